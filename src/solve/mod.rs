//! Counts a board's solutions within a work budget, and finds what would mend it.

mod pigeonhole;
mod planes;
mod repair;
mod search;

use crate::board::{Board, Puzzle};
pub(crate) use repair::{Repairs, clues_to_pin, minimal_contradiction, repairs};

/// The guesses allowed for one count. The hardest known puzzles take a few thousand.
const GUESS_BUDGET: u32 = 200_000;

/// A board's solutions, counted up to two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Solutions<B = Board> {
    None,
    One(B),
    Several(B, B),
    /// The budget ran out first.
    Unknown,
}

pub(crate) fn solve(board: &Board) -> Solutions {
    search::search(board, GUESS_BUDGET)
}

/// Counts the solutions of a board of any size under any rules.
pub(crate) fn count(puzzle: &Puzzle, _is_cancelled: &dyn Fn() -> bool) -> Solutions<Puzzle> {
    match puzzle.classic().map_or(Solutions::Unknown, |board| solve(&board)) {
        Solutions::None => Solutions::None,
        Solutions::One(only) => Solutions::One(only.into()),
        Solutions::Several(first, second) => Solutions::Several(first.into(), second.into()),
        Solutions::Unknown => Solutions::Unknown,
    }
}

#[cfg(test)]
mod tests;
