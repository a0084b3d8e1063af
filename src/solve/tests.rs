use fastrand::Rng;
use proptest::prelude::*;

use super::*;
use crate::testing::*;

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_typo_is_among_the_repairs_and_no_other_cell_is_blamed(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (puzzle, _) = random_puzzle(rng);
        let (mistyped, cell) = with_typo(rng, &puzzle);
        prop_assert_eq!(solve(&mistyped), Solutions::None);
        let Repairs { changes, culprit } = repairs(&mistyped);
        prop_assert!(changes.contains(&(cell, puzzle.get(cell))));
        prop_assert_eq!(culprit, changes.iter().all(|change| change.0 == cell).then_some(cell));
    }

    #[test]
    fn contradictions_and_added_clues_are_minimal(seed: u64) {
        let board = random_clues(&mut Rng::with_seed(seed), 26);
        match solve(&board) {
            Solutions::Several(solution, _) => {
                let added = clues_to_pin(&board, &solution).unwrap();
                let is_unique = |clues| solve(&solution.only(board.filled() | clues)) == Solutions::One(solution);
                prop_assert!(is_unique(added) && added.iter().all(|cell| !is_unique(added.without(cell))));
            }
            Solutions::None => {
                let core = minimal_contradiction(&board, board.filled());
                let is_impossible = |clues| solve(&board.only(clues)) == Solutions::None;
                prop_assert!(is_impossible(core) && core.iter().all(|cell| !is_impossible(core.without(cell))));
            }
            other => prop_assert!(matches!(other, Solutions::One(_))),
        }
    }
}
