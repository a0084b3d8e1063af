use fastrand::Rng;
use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::board::{Board, Digit, Place, Puzzle};
use crate::solve::general::samples::random_variant;
use crate::solve::{Solutions, count};
use crate::testing::*;

fn is_unique(puzzle: &Puzzle) -> bool {
    matches!(count(puzzle, &|| false), Solutions::One(_))
}

/// One slip of any kind within a row.
fn slipped(rng: &mut Rng, puzzle: &Puzzle) -> Puzzle {
    let side = puzzle.side();
    let row = rng.usize(..side);
    let mut cells = puzzle.cells()[row * side..][..side].to_vec();
    let at = rng.usize(..side - 1);
    match (rng.bool(), cells[at]) {
        (true, _) => cells.swap(at, at + 1),
        (false, Some(_)) => cells[at] = Some(Digit::from_index(rng.usize(..side))),
        (false, None) => {
            cells.remove(at);
            cells.insert(rng.usize(..side), None);
        }
    }
    let mut slipped = puzzle.clone();
    cells
        .into_iter()
        .enumerate()
        .for_each(|(column, digit)| slipped.set(Place::at(row, column), digit));
    slipped
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn the_puzzle_is_among_the_repairs_for_any_size_and_rules(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let side = [4, 6, 9][rng.usize(..3)];
        let puzzle = if rng.bool() { random_variant(rng, side).0 } else { random_puzzle(rng).0.into() };
        let slipped = slipped(rng, &puzzle);
        let ranking = diagnose(&slipped, [], &|| false);
        prop_assert_eq!(ranking.repairs.iter().any(|repair| repair.puzzle == puzzle), !is_unique(&slipped));
        prop_assert!(ranking.repairs.iter().all(|repair| is_unique(&repair.puzzle)));
        prop_assert!(diagnose(&slipped, [], &|| true).repairs.is_empty());
    }
}

#[test]
fn a_lost_clue_is_added_where_it_restores_the_symmetry() {
    let classic = Puzzle::from(CLASSIC.parse::<Board>().unwrap());
    let open = classic
        .filled()
        .iter()
        .filter(|&place| !is_unique(&classic.with(place, None)))
        .collect_vec();
    assert!(!open.is_empty());
    for place in open {
        let ranking = diagnose(&classic.with(place, None), [], &|| false);
        let added = ranking.repairs.iter().find(|it| matches!(it.slip, Slip::Add(..))).unwrap();
        assert_eq!(added.puzzle.filled(), classic.filled());
    }
}

#[test]
fn the_last_clues_of_a_puzzle_that_is_typed_in_are_not_blamed_for_an_earlier_slip() {
    let rng = &mut Rng::with_seed(3);
    let mut traps = 0;
    while traps < 5 {
        let (puzzle, solution) = random_puzzle(rng);
        let spare = shuffled_cells(rng)
            .into_iter()
            .take(12)
            .fold(puzzle.filled(), |all, cell| all.with(cell));
        let typed = slipped(rng, &solution.only(spare).into());
        let clues = typed.filled().iter().collect_vec();
        let states = (0..clues.len())
            .rev()
            .map(|count| typed.only(clues[..count].iter().copied().collect()));
        if !is_unique(&typed) && states.clone().any(|state| is_unique(&state)) {
            traps += 1;
            assert!(!diagnose(&typed, states, &|| false).is_exact());
        }
    }
}
