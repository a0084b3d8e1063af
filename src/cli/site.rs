//! Where in which source something was found.

use std::cell::OnceCell;

use super::walk::Source;
use crate::syntax::{self, Block, Boundary, Grid, Scanner, TextLines};

/// A block within a piece of its source. Its line numbers count from the start of [`Site::lines`].
pub(super) struct Site<'a> {
    pub(super) source: &'a Source,
    text: &'a str,
    lines: OnceCell<TextLines<'a>>,
    /// The number of the piece's first line in the source, from 0.
    pub(super) first_line: usize,
    pub(super) place: Place,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub(super) start: Boundary,
    /// The line after the board before.
    pub(super) floor: usize,
    pub(super) boards_before: usize,
}

impl<'a> Site<'a> {
    pub(super) fn new(source: &'a Source, text: &'a str, first_line: usize) -> Site<'a> {
        Site { source, text, lines: OnceCell::new(), first_line, place: Place::default() }
    }

    /// The number in the source, from 1, of the block's board at `index`.
    pub(super) fn board_number(&self, index: usize) -> usize {
        self.place.boards_before + index + 1
    }

    pub(super) fn lines(&self) -> &TextLines<'a> {
        self.lines.get_or_init(|| TextLines::new(self.text))
    }

    /// Reads the block again. Few are wanted in full, so workers do not keep them.
    pub(super) fn block(&self) -> Option<Block> {
        Scanner::new(self.lines(), self.place.start, syntax::Options::default()).next()
    }

    pub(super) fn title(&self, grid: &Grid) -> Option<String> {
        syntax::title(self.lines(), grid, self.place.floor)
    }
}
