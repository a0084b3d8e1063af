//! The way through a whole puzzle, and how hard it is.

use super::start::{NoHint, Start};
use super::wording::{Deduction, Wording};
use crate::analysis::solved;
use crate::board::Puzzle;
use crate::cancel::IsCancelled;
use crate::logic::classic::{Path, Rating, Reasoner, State};
use crate::logic::general;
use crate::syntax::Grid;

pub(crate) struct Walkthrough {
    pub(crate) steps: Vec<Deduction>,
    pub(crate) is_solved: bool,
    /// Or else a clause that says why it has none.
    pub(crate) rating: Result<Grade, &'static str>,
}

#[derive(Clone, Copy)]
pub(crate) struct Grade {
    pub(crate) rating: Rating,
    /// Where the known techniques run out, the rating is only a lower bound.
    pub(crate) is_exact: bool,
}

/// The deductions that solve a well-formed board, or why none are looked for. A game is explained from where
/// it stands, and rated by its clues.
pub(crate) fn walkthrough(
    grid: &Grid,
    is_cancelled: IsCancelled<'_>,
) -> Result<Walkthrough, NoHint> {
    let wording = Wording::of(grid);
    Ok(match Start::of(grid, is_cancelled)? {
        Start::Classic(reasoner) => {
            let Path { steps, is_solved, rating } = reasoner.path();
            let steps = steps.iter().map(|step| wording.classic_deduction(step)).collect();
            let rating = match &grid.clues {
                None => Some(Grade { rating, is_exact: is_solved }),
                Some(clues) if solved::is_unique(clues, is_cancelled) => grade(clues, is_cancelled),
                Some(_) => None,
            };
            let rating = rating.ok_or("its clues do not have exactly one solution");
            Walkthrough { steps, is_solved, rating }
        }
        Start::General(state) => {
            let (steps, is_solved) = general::path(state, is_cancelled);
            let steps = steps.iter().map(|step| wording.general_deduction(step)).collect();
            Walkthrough { steps, is_solved, rating: Err("only classic 9x9 boards get a rating") }
        }
    })
}

/// That of a puzzle that is known to have one solution, if it is classic.
pub(crate) fn grade(puzzle: &Puzzle, is_cancelled: IsCancelled<'_>) -> Option<Grade> {
    let state = State::new(&puzzle.classic()?);
    let Path { rating, is_solved, .. } = Reasoner::for_unique_puzzle(state, is_cancelled).path();
    Some(Grade { rating, is_exact: is_solved })
}
