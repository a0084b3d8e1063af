use std::collections::HashSet;

use itertools::Itertools;

use super::{Order, Wish};
use crate::analysis::grading::assess;
use crate::board::{Place, Puzzle};
use crate::document::Document;
use crate::logic::Difficulty::{self, Diabolical, Easy, Hard, Medium};
use crate::logic::general;
use crate::solve::{Solutions, count};
use crate::syntax::{Alphabet, Declaration, Layout};
use crate::testing::with_rules;

fn wish(side: usize, rules: &str, difficulty: Option<Difficulty>) -> Wish {
    Wish { side, rules: rules.parse().unwrap(), difficulty, clues: None }
}

fn order(side: usize, rules: &str, difficulty: Option<Difficulty>) -> Result<Order, String> {
    Order::new(wish(side, rules, difficulty), &|| false)
}

impl Order {
    /// For the tests of other modules.
    pub(crate) fn of_any(side: usize, rules: &str) -> Order {
        order(side, rules, None).unwrap()
    }
}

fn with_clues(side: usize, difficulty: Option<Difficulty>, clues: usize) -> Result<Order, String> {
    Order::new(Wish { clues: Some(clues), ..wish(side, "", difficulty) }, &|| false)
}

/// It checks what holds for every puzzle.
fn made(order: &Order, seed: u64) -> Puzzle {
    let puzzle = order.puzzle(seed, &|| false).unwrap();
    let has_clue = |place: Place| puzzle.get(place).is_some();
    assert!(matches!(count(&puzzle, &|| false), Solutions::One(_)) && !puzzle.is_full());
    assert!(puzzle.places().all(|at| has_clue(at) == has_clue(at.opposite(puzzle.side()))));
    puzzle
}

fn rated(puzzle: &Puzzle) -> Difficulty {
    assess(puzzle, &|| false).difficulty
}

#[test]
fn a_classic_puzzle_above_easy_has_its_difficulty_and_no_needless_pair() {
    for (difficulty, seed) in [Medium, Hard, Diabolical].into_iter().cartesian_product(0..10) {
        let puzzle = made(&order(9, "", Some(difficulty)).unwrap(), seed);
        assert_eq!(rated(&puzzle), difficulty);
        for place in puzzle.filled().iter() {
            let fewer = puzzle.with(place, None).with(place.opposite(9), None);
            assert!(matches!(count(&fewer, &|| false), Solutions::Several(..)));
        }
    }
}

#[test]
fn an_easy_puzzle_has_half_of_its_cells_filled() {
    for (side, seed) in [4, 6, 9, 12, 16].into_iter().cartesian_product(0..4) {
        let puzzle = made(&order(side, "", Some(Easy)).unwrap(), seed);
        let half = side * side / 2;
        assert!((half..half + 2).contains(&puzzle.filled().len()), "{puzzle:?}");
        assert_eq!(rated(&puzzle), Easy);
    }
}

#[test]
fn every_rule_has_every_difficulty_and_the_hints_solve_all_but_the_hardest() {
    let rules = ["jigsaw", "diagonal", "windoku", "disjoint", "anti-knight", "anti-king"];
    let kinds = rules.map(|it| (9, it)).into_iter().chain([(6, "diagonal"), (8, ""), (12, "")]);
    for ((side, rules), difficulty) in kinds.cartesian_product(Difficulty::ALL) {
        let puzzle = made(&order(side, rules, Some(difficulty)).unwrap(), 1);
        assert_eq!(rated(&puzzle), difficulty, "{side} {rules}");
        let (steps, is_solved) = general::path(general::State::new(&puzzle), &|| false);
        let uses = |word: &str| steps.iter().any(|step| step.technique.contains(word));
        assert_eq!(!is_solved || uses("quad"), difficulty == Diabolical);
        let eliminates = steps.iter().any(|step| step.placed.is_none());
        assert_eq!(!is_solved || eliminates, difficulty >= Hard);
        assert!(difficulty != Easy || !uses("naked"));
    }
}

#[test]
fn the_largest_windoku_is_made_and_differs_from_seed_to_seed() {
    let order = order(25, "windoku", Some(Easy)).unwrap();
    let [one, other] = [1, 2].map(|seed| count(&made(&order, seed), &|| false));
    let alike =
        |board: &Puzzle| board.cells().iter().map(|it| *it == board.cells()[0]).collect_vec();
    assert_ne!(alike(one.first().unwrap()), alike(other.first().unwrap()));
}

#[test]
fn a_puzzle_has_the_clues_asked_for_or_one_more_without_a_middle_cell() {
    for (side, difficulty, asked, expected) in [
        (9, None, 23, 23),
        (9, None, 24, 24),
        (9, None, 80, 80),
        (9, Some(Easy), 29, 29),
        (9, Some(Medium), 36, 36),
        (9, Some(Diabolical), 41, 41),
        (6, None, 15, 16),
        (8, Some(Hard), 28, 28),
        (8, Some(Diabolical), 20, 20),
    ] {
        let puzzle = made(&with_clues(side, difficulty, asked).unwrap(), 5);
        assert_eq!(puzzle.filled().len(), expected);
        assert!(difficulty.is_none_or(|it| it == rated(&puzzle)));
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
    assert!(with_clues(4, None, 15).err().unwrap().contains("has at most 14"));
    assert!(order(9, "", Some(Hard)).unwrap().puzzle(0, &|| true).is_err());
}

#[test]
fn the_refusal_of_a_4x4_above_easy_is_true() {
    assert!(order(4, "", Some(Medium)).err().unwrap().starts_with("Every 4x4 puzzle"));
    let any = Order::of_any(4, "");
    let solutions =
        (0..400).map(|seed| count(&made(&any, seed), &|| false).first().unwrap().clone());
    // There are twelve, once their digits are renamed alike.
    let pattern = |board: &Puzzle| {
        board
            .cells()
            .iter()
            .map(|it| board.cells().iter().position(|other| other == it))
            .collect_vec()
    };
    let solutions = solutions.unique_by(pattern).collect_vec();
    assert_eq!(solutions.len(), 12);
    for (solution, kept) in solutions.iter().cartesian_product(0..256) {
        let is_kept = |at: &Place| kept >> (*at).min(at.opposite(4)).index(4) & 1 == 1;
        let puzzle = solution.only(solution.places().filter(is_kept).collect());
        assert!(!matches!(count(&puzzle, &|| false), Solutions::One(_)) || rated(&puzzle) == Easy);
    }
}

#[test]
fn a_search_in_vain_ends_with_advice() {
    let why = |order: Result<Order, String>| order.unwrap().puzzle(0, &|| false).unwrap_err();
    assert_eq!(
        why(order(4, "jigsaw", Some(Diabolical))),
        "No diabolical 4x4 puzzle (jigsaw) was found: ask for an easier one or a larger size"
    );
    assert_eq!(
        why(with_clues(4, None, 0)),
        "No 4x4 puzzle with 0 clues was found: the search got no lower than 4 symmetric clues, so ask for more"
    );
}
