use fastrand::Rng;
use proptest::prelude::*;

use super::*;
use crate::board::Cell;
use crate::testing::*;

/// Plain backtracking, which counts up to two.
fn count_naively(board: &Board) -> usize {
    let empty = Cell::all().filter(|&cell| board.get(cell).is_none());
    let Some(cell) = empty.min_by_key(|&cell| board.candidates(cell).len()) else {
        return 1;
    };
    let mut count = 0;
    for digit in board.candidates(cell).iter() {
        if count < 2 {
            count += count_naively(&board.with(cell, Some(digit)));
        }
    }
    count.min(2)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn counts_agree_with_plain_backtracking(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut board = random_solution(rng).only(shuffled_cells(rng).into_iter().take(rng.usize(28..50)).collect());
        if rng.bool() {
            let cell = random_cell(rng);
            board.set(cell, board.candidates(cell).first());
        }
        let solutions = match solve(&board) {
            Solutions::None | Solutions::Unknown => vec![],
            Solutions::One(only) => vec![only],
            Solutions::Several(first, second) => vec![first, second],
        };
        prop_assert_eq!(solutions.len(), count_naively(&board));
        prop_assert!(solutions.len() < 2 || solutions[0] != solutions[1]);
        for solution in solutions {
            prop_assert!(solution.is_valid() && solution.filled().len() == 81);
            prop_assert_eq!(solution.only(board.filled()), board);
        }
    }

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

#[test]
fn three_digits_in_two_cells_are_refuted_in_few_guesses() {
    // In box 9, the digits 1, 2 and 3 can only stand in r8c9 and r9c9.
    let board =
        "......1../......2../......3../.......2./.......3./.......1./123....../........./.........";
    let board = board.parse().unwrap();
    assert_eq!(search::search(&board, 2000), Solutions::None);
}

#[test]
fn a_spent_budget_gives_unknown() {
    assert_eq!(search::search(&Board::EMPTY, 3), Solutions::Unknown);
}
