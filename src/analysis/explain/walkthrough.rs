//! The way through a whole puzzle, and how hard it is.

use super::start::{NoHint, Start};
use super::wording::{Deduction, Wording};
use crate::board::Puzzle;
use crate::cancel::IsCancelled;
use crate::logic::classic::{Path, Rating, Reasoner, State};
use crate::logic::general;
use crate::syntax::Grid;

pub(crate) struct Walkthrough {
    pub(crate) steps: Vec<Deduction>,
    pub(crate) is_solved: bool,
    /// Only classic 9x9 boards have one. Unless the puzzle is solved, it is a lower bound.
    pub(crate) rating: Option<Rating>,
}

/// The deductions that solve a well-formed board, or why none are looked for.
pub(crate) fn walkthrough(
    grid: &Grid,
    is_cancelled: IsCancelled<'_>,
) -> Result<Walkthrough, NoHint> {
    let wording = Wording::of(grid);
    Ok(match Start::of(grid, is_cancelled)? {
        Start::Classic(reasoner) => {
            let Path { steps, is_solved, rating } = reasoner.path();
            let steps = steps.iter().map(|step| wording.classic_deduction(step)).collect();
            Walkthrough { steps, is_solved, rating: Some(rating) }
        }
        Start::General(state) => {
            let (steps, is_solved) = general::path(state, is_cancelled);
            let steps = steps.iter().map(|step| wording.general_deduction(step)).collect();
            Walkthrough { steps, is_solved, rating: None }
        }
    })
}

/// The rating of a puzzle that is known to have one solution, if it is classic.
pub(crate) fn rating(puzzle: &Puzzle, is_cancelled: IsCancelled<'_>) -> Option<Rating> {
    let state = State::new(&puzzle.classic()?);
    Some(Reasoner::for_unique_puzzle(state, is_cancelled).path().rating)
}
