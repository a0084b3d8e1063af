use std::collections::HashSet;

use itertools::Itertools;

use super::Order;
use crate::analysis::explain::{Rating, grade};
use crate::board::{Place, Puzzle};
use crate::document::Document;
use crate::solve::{Solutions, count};
use crate::syntax::{Alphabet, Declaration, Layout};
use crate::testing::with_rules;

fn order(side: usize, rules: &str, difficulty: Option<&'static str>) -> Result<Order, String> {
    Order::new(side, rules.parse().unwrap(), difficulty, &|| false)
}

/// It checks what holds for every puzzle.
fn made(order: &Order, seed: u64) -> Puzzle {
    let puzzle = order.puzzle(seed, &|| false).unwrap();
    let has_clue = |place: Place| puzzle.get(place).is_some();
    assert!(matches!(count(&puzzle, &|| false), Solutions::One(_)) && !puzzle.is_full());
    assert!(puzzle.places().all(|at| has_clue(at) == has_clue(at.opposite(puzzle.side()))));
    puzzle
}

#[test]
fn a_puzzle_has_the_difficulty_that_it_is_rated_at_and_no_needless_pair() {
    for (difficulty, seed) in Rating::DIFFICULTIES.into_iter().cartesian_product(0..10) {
        let puzzle = made(&order(9, "", Some(difficulty)).unwrap(), seed);
        assert_eq!(grade(&puzzle, &|| false).unwrap().rating.difficulty(), difficulty);
        for place in puzzle.filled().iter() {
            let fewer = puzzle.with(place, None).with(place.opposite(9), None);
            assert!(matches!(count(&fewer, &|| false), Solutions::Several(..)));
        }
    }
}

#[test]
fn other_sizes_and_rules_are_read_back_as_they_were_made() {
    let kinds = [
        (4, ""),
        (4, "jigsaw"),
        (6, ""),
        (6, "boxes 3x2"),
        (6, "jigsaw"),
        (8, "diagonal"),
        (9, "windoku, jigsaw"),
        (9, "disjoint"),
        (9, "anti-knight, anti-king"),
        (10, ""),
        (12, "boxes 2x6"),
    ];
    for (side, rules) in kinds {
        let order = order(side, rules, None).unwrap();
        let puzzles =
            (0..if side < 8 { 60 } else { 3 }).map(|seed| made(&order, seed)).collect_vec();
        let puzzle = &puzzles[0];
        assert_eq!(
            (puzzle.side(), Declaration::of(puzzle.rules())),
            (side, rules.parse().unwrap())
        );
        for layout in Layout::ALL.into_iter().filter(|it| it.has_comments() || rules.is_empty()) {
            let text =
                puzzles.iter().map(|it| with_rules(layout, it, Alphabet::Numbers)).join("\n\n");
            let document = Document::new(&text);
            let blocks = document.blocks_in(0..usize::MAX).flat_map(|it| it.block.grids().to_vec());
            assert!(blocks.map(|grid| grid.puzzle).eq(puzzles.clone()), "\n{text}");
        }
    }
}

#[test]
fn a_jigsaw_has_regions_in_one_piece_that_are_no_boxes() {
    for (side, seed) in [4, 6, 9].into_iter().cartesian_product(0..10) {
        let puzzle = made(&order(side, "jigsaw", None).unwrap(), seed);
        let rules = puzzle.rules();
        assert_ne!(rules.regions, Some(rules.boxes_as_regions()));
        for region in &rules.houses()[..side] {
            let mut reached = HashSet::from([region.places[0]]);
            for &place in region.places.iter().cycle().take(side * side) {
                if place.neighbours(side).any(|next| reached.contains(&next)) {
                    reached.insert(place);
                }
            }
            assert_eq!(reached.len(), side);
        }
    }
}

#[test]
fn what_cannot_be_made_is_refused_with_its_reason() {
    let why = |side, rules, difficulty| order(side, rules, difficulty).err().unwrap();
    assert!(why(7, "", None).contains("a 7x7 board has none"));
    assert_eq!(
        why(6, "boxes 3x3", None),
        "Boxes of 3x3 do not fit a 6x6 board: expected 2x3 or 3x2"
    );
    assert_eq!(
        why(4, "anti-king", None),
        "No 4x4 board with boxes of 2x2 keeps these rules: anti-king"
    );
    for (side, rules) in [(16, ""), (9, "diagonal"), (9, "jigsaw")] {
        assert!(why(side, rules, Some("easy")).starts_with("Only classic 9x9 puzzles have"));
    }
    assert_eq!(order(9, "", Some("hard")).unwrap().puzzle(0, &|| true), None);
}
