//! How hard a puzzle is, by the techniques that suit it. It must be known to have exactly one solution.

use crate::board::Puzzle;
use crate::cancel::IsCancelled;
use crate::logic::classic::{Reasoner, Score, State};
use crate::logic::{Difficulty, general};

#[derive(Clone, Copy)]
pub(crate) struct Assessment {
    pub(crate) difficulty: Difficulty,
    /// The scale of numbers is for classic 9x9 puzzles.
    pub(crate) score: Option<Score>,
}

impl From<Score> for Assessment {
    fn from(score: Score) -> Assessment {
        Assessment { difficulty: score.rating.difficulty(), score: Some(score) }
    }
}

pub(crate) fn assess(puzzle: &Puzzle, is_cancelled: IsCancelled<'_>) -> Assessment {
    match classic_reasoner(puzzle, is_cancelled) {
        Some(reasoner) => reasoner.score().into(),
        None => Assessment { difficulty: general::difficulty(puzzle), score: None },
    }
}

/// That of [`assess`], which is quicker without the number.
pub(super) fn difficulty(puzzle: &Puzzle, is_cancelled: IsCancelled<'_>) -> Difficulty {
    classic_reasoner(puzzle, is_cancelled)
        .map_or_else(|| general::difficulty(puzzle), Reasoner::difficulty)
}

fn classic_reasoner<'a>(puzzle: &Puzzle, is_cancelled: IsCancelled<'a>) -> Option<Reasoner<'a>> {
    Some(Reasoner::for_unique_puzzle(State::new(&puzzle.classic()?), is_cancelled))
}
