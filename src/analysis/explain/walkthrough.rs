//! The way through a whole puzzle, and how hard it is.

use super::start::{NoHint, Start};
use super::wording::{Deduction, Wording};
use crate::analysis::solved;
use crate::board::Puzzle;
use crate::cancel::IsCancelled;
use crate::logic::classic::{Grade, Path, Reasoner, State};
use crate::logic::{Difficulty, general};
use crate::syntax::Grid;

pub(crate) struct Walkthrough {
    pub(crate) steps: Vec<Deduction>,
    pub(crate) is_solved: bool,
    /// `None` for a game whose clues do not have exactly one solution.
    pub(crate) assessment: Option<Assessment>,
}

/// How hard a puzzle is.
#[derive(Clone, Copy)]
pub(crate) struct Assessment {
    pub(crate) difficulty: Difficulty,
    /// The scale of numbers is for classic 9x9 puzzles.
    pub(crate) grade: Option<Grade>,
}

impl From<Grade> for Assessment {
    fn from(grade: Grade) -> Assessment {
        Assessment { difficulty: grade.rating.difficulty(), grade: Some(grade) }
    }
}

/// The deductions that solve a well-formed board, or why none are looked for. A game is explained from where
/// it stands, and rated by its clues.
pub(crate) fn walkthrough(
    grid: &Grid,
    is_cancelled: IsCancelled<'_>,
) -> Result<Walkthrough, NoHint> {
    let wording = Wording::of(grid);
    let (steps, is_solved, grade) = match Start::of(grid, is_cancelled)? {
        Start::Classic(reasoner) => {
            let Path { steps, grade } = reasoner.path();
            let steps = steps.iter().map(|step| wording.classic_deduction(step)).collect();
            (steps, grade.is_exact, Some(grade))
        }
        Start::General(state) => {
            let (steps, is_solved) = general::path(state, is_cancelled);
            (steps.iter().map(|step| wording.general_deduction(step)).collect(), is_solved, None)
        }
    };
    let assessment = match (&grid.clues, grade) {
        (None, Some(grade)) => Some(grade.into()),
        (Some(clues), _) if !solved::is_unique(clues, is_cancelled) => None,
        _ => Some(assess(grid.given(), is_cancelled)),
    };
    Ok(Walkthrough { steps, is_solved, assessment })
}

/// The puzzle must be known to have one solution.
pub(crate) fn assess(puzzle: &Puzzle, is_cancelled: IsCancelled<'_>) -> Assessment {
    match puzzle.classic() {
        Some(board) => Reasoner::for_unique_puzzle(State::new(&board), is_cancelled).grade().into(),
        None => Assessment { difficulty: general::difficulty(puzzle), grade: None },
    }
}
