//! The solution that a file gives for a puzzle.

use crate::board::Puzzle;
use crate::syntax::Grid;

/// For whoever hands on the puzzle alone.
pub(crate) const MISFIT: &str =
    "the board that stands as this puzzle's solution does not solve it, and is not used";

#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) enum Stated {
    #[default]
    Nothing,
    /// Under the puzzle's rules.
    Solution(Puzzle),
    Misfit,
}

impl Stated {
    pub(crate) fn of(grid: &Grid) -> Stated {
        let Some(board) = grid.pair.solution.as_deref().filter(|it| !it.text.is_blank()) else {
            return Stated::Nothing;
        };
        let puzzle = grid.given();
        if board.side() != puzzle.side() {
            return Stated::Misfit;
        }
        let board = board.puzzle.under(puzzle.rules().clone());
        let keeps_clues = board.only(puzzle.filled()) == *puzzle;
        if keeps_clues && board.is_full() && board.is_valid() {
            Stated::Solution(board)
        } else {
            Stated::Misfit
        }
    }

    pub(crate) fn solution(&self) -> Option<&Puzzle> {
        match self {
            Stated::Solution(solution) => Some(solution),
            Stated::Nothing | Stated::Misfit => None,
        }
    }
}
