//! Gives each board to the solver that suits it.

use super::budget::Budget;
use super::solutions::{Solutions, Tally};
use super::{classic, general};
use crate::board::{Board, Puzzle};
use crate::cancel::IsCancelled;

/// A guess of the classic solver takes about as long as so many steps of the general one.
const STEPS_PER_GUESS: u64 = 30;

/// Counts the solutions of a board of any size under any rules.
pub(crate) fn count(puzzle: &Puzzle, is_cancelled: IsCancelled<'_>) -> Solutions<Puzzle> {
    count_within(puzzle, &mut { Budget::FULL }, is_cancelled)
}

/// As [`count`], with its work taken out of a budget that many counts can share.
pub(crate) fn count_within(
    puzzle: &Puzzle,
    budget: &mut Budget,
    is_cancelled: IsCancelled<'_>,
) -> Solutions<Puzzle> {
    if budget.is_spent() || is_cancelled() || !puzzle.rules().is_fully_checked() {
        return Solutions::Unknown;
    }
    let Some(board) = puzzle.classic() else { return general::count(puzzle, budget, is_cancelled) };
    count_classic_within(&board, budget).map(Puzzle::from)
}

pub(crate) fn count_classic_within(board: &Board, budget: &mut Budget) -> Solutions {
    let allowed = (budget.steps() / STEPS_PER_GUESS).min(classic::MAX_GUESSES.into());
    let (solutions, guesses) = classic::search(board, allowed as u32);
    budget.spend(u64::from(guesses + 1) * STEPS_PER_GUESS);
    solutions
}

/// Each solution has a budget of its own, so the time grows with the `limit`.
pub(crate) fn count_up_to(puzzle: &Puzzle, limit: u64) -> Tally<Puzzle> {
    if !puzzle.rules().is_fully_checked() {
        return Tally::default();
    }
    let Some(board) = puzzle.classic() else { return general::count_up_to(puzzle, limit) };
    let Tally { first, count, is_complete } = classic::count_up_to(&board, limit);
    Tally { first: first.map(Puzzle::from), count, is_complete }
}
