use fastrand::Rng;
use proptest::prelude::*;

use super::search::{search, solve};
use crate::board::{Board, Cell};
use crate::solve::solutions::Solutions;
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
}

#[test]
fn three_digits_in_two_cells_are_refuted_in_few_guesses() {
    // In box 9, the digits 1, 2 and 3 can only stand in r8c9 and r9c9.
    let board =
        "......1../......2../......3../.......2./.......3./.......1./123....../........./.........";
    let board = board.parse().unwrap();
    assert_eq!(search(&board, 2000).0, Solutions::None);
}

#[test]
fn a_spent_budget_gives_unknown() {
    assert_eq!(search(&Board::EMPTY, 3).0, Solutions::Unknown);
}
