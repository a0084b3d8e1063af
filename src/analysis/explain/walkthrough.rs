//! The way through a whole puzzle, and how hard it is.

use super::start::{NoHint, Start};
use super::wording::{Deduction, Wording};
use crate::analysis::grading::{Assessment, assess};
use crate::analysis::solved;
use crate::cancel::IsCancelled;
use crate::logic::classic::Path;
use crate::logic::general;
use crate::syntax::Grid;

pub(crate) struct Walkthrough {
    pub(crate) steps: Vec<Deduction>,
    pub(crate) is_solved: bool,
    /// `None` for a game whose clues do not have exactly one solution.
    pub(crate) assessment: Option<Assessment>,
}

/// The deductions that solve a well-formed board, or why none are looked for. A game is explained from where
/// it stands, and rated by its clues.
pub(crate) fn walkthrough(
    grid: &Grid,
    is_cancelled: IsCancelled<'_>,
) -> Result<Walkthrough, NoHint> {
    let wording = Wording::of(grid);
    let (steps, is_solved, score) = match Start::of(grid, is_cancelled)? {
        Start::Classic(reasoner) => {
            let Path { steps, score } = reasoner.path();
            let steps = steps.iter().map(|step| wording.classic_deduction(step)).collect();
            (steps, score.is_exact, Some(score))
        }
        Start::General(state) => {
            let (steps, is_solved) = general::path(state, is_cancelled);
            (steps.iter().map(|step| wording.general_deduction(step)).collect(), is_solved, None)
        }
    };
    let assessment = match (&grid.clues, score) {
        (None, Some(score)) => Some(score.into()),
        (Some(clues), _) if !solved::is_unique(clues, is_cancelled) => None,
        _ => Some(assess(grid.given(), is_cancelled)),
    };
    Ok(Walkthrough { steps, is_solved, assessment })
}
