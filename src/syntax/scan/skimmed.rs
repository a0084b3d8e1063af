//! What the fast path yields in place of a block.

use super::boundary::Boundary;
use super::template::{Cells, MOST_BOARDS};
use crate::board::{Identity, RepeatKinds};

/// A block of boards without problems, with the lines that lead up to it, read the short way. A silenced
/// board is never among them.
pub(crate) struct Skimmed<'a> {
    /// Before the lines that lead up to it.
    pub(crate) start: Boundary,
    /// Where the block itself starts: a scanner that starts here gives it in full.
    pub(crate) block_start: Boundary,
    pub(crate) end: Boundary,
    /// As [`Block::reach`].
    pub(crate) reach: usize,
    pub(crate) boards: usize,
    /// Whether they are a pair, and were held against each other.
    pub(crate) is_compared: bool,
    /// As [`Block::may_have_drifted`].
    pub(crate) may_have_drifted: bool,
    pub(super) cells: &'a [Cells; MOST_BOARDS],
    /// The index of the pair's solution.
    pub(super) solution: Option<usize>,
    /// How far below `start` each board's first row is.
    pub(super) first_rows: [usize; MOST_BOARDS],
}

impl Skimmed<'_> {
    /// The line of the first row of the block's board at `index`.
    pub(crate) fn line_of(&self, index: usize) -> usize {
        self.start.line + self.first_rows[index]
    }

    /// Those of its boards that are not the solution of a pair, each with its index in the block.
    pub(crate) fn identities(&self, kinds: RepeatKinds) -> impl Iterator<Item = (usize, Identity)> {
        let of = move |cells: &Cells| {
            Identity::of_classic(&cells.map(|byte| byte.saturating_sub(b'0')), kinds)
        };
        let puzzles = (0..self.boards).filter(|&index| Some(index) != self.solution);
        puzzles.map(move |index| (index, of(&self.cells[index])))
    }
}
