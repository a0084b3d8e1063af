//! Where in which source something was found.

use std::cell::{Cell, OnceCell};

use tracing::{Dispatch, dispatcher};

use super::settings::SourceSettings;
use super::source::Source;
use crate::syntax::{self, Block, Boundary, Grid, Lines, Point, Scanner, TextLines};

/// A block within a piece of its source. Its line numbers count from the start of [`Site::lines`].
pub(super) struct Site<'a> {
    pub(super) source: &'a Source,
    /// Most pieces have no finding, and need not be decoded again.
    text: &'a dyn Fn() -> &'a str,
    /// The first line of the source.
    header: &'a str,
    lines: OnceCell<TextLines<'a>>,
    /// The number of the piece's first line in the source, from 0.
    first_line: usize,
    pub(super) position: Position,
    /// The last point whose column was asked for, and that column.
    counted: Cell<(Point, usize)>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    pub(super) start: Boundary,
    /// The line after the board before.
    pub(super) floor: usize,
    pub(super) boards_before: usize,
}

impl Position {
    /// That of a block which is written alike, so many lines and boards further on.
    pub(super) fn after(self, lines: usize, boards: usize) -> Position {
        let start = Boundary { line: self.start.line + lines, ..self.start };
        Position { start, floor: self.floor + lines, boards_before: self.boards_before + boards }
    }
}

/// What a worker knows of a block, beside the block.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub(super) lines: &'a TextLines<'a>,
    /// The first line of the source.
    pub(super) header: &'a str,
    /// As [`Position::floor`].
    pub(super) floor: usize,
    pub(super) settings: &'a SourceSettings,
}

impl Surroundings<'_> {
    pub(super) fn title(&self, grid: &Grid) -> Option<String> {
        syntax::title(self.lines, grid, self.floor, self.header)
    }
}

impl<'a> Site<'a> {
    pub(super) fn new(
        source: &'a Source,
        text: &'a dyn Fn() -> &'a str,
        header: &'a str,
        first_line: usize,
    ) -> Site<'a> {
        let (lines, counted) = (OnceCell::new(), Cell::new((Point { line: 0, byte: 0 }, 1)));
        Site { source, text, header, lines, first_line, position: Position::default(), counted }
    }

    /// The number in the source, from 1, of the block's board at `index`.
    pub(super) fn board_number(&self, index: usize) -> usize {
        self.position.boards_before + index + 1
    }

    /// The number in the source, from 1, of a line of the piece.
    pub(super) fn line_number(&self, line: usize) -> usize {
        self.first_line + line + 1
    }

    /// In characters, from 1. It counts on from the last answer, as a line can hold thousands of boards.
    pub(super) fn column(&self, point: Point) -> usize {
        let text = self.lines().line(point.line).unwrap_or_default();
        let (from, column) = match self.counted.get() {
            (last, column) if last.line == point.line => (last.byte, column),
            _ => (0, 1),
        };
        let between = text[from.min(point.byte)..from.max(point.byte)].chars().count();
        let column = if point.byte < from { column - between } else { column + between };
        self.counted.set((point, column));
        column
    }

    pub(super) fn lines(&self) -> &TextLines<'a> {
        self.lines.get_or_init(|| TextLines::new((self.text)()))
    }

    /// Reads the block again. Few are wanted in full, so workers do not keep them.
    pub(super) fn block(&self) -> Option<Block> {
        let options = self.source.settings.options;
        // The first reading is in the log already.
        dispatcher::with_default(&Dispatch::none(), || {
            Scanner::new(self.lines(), self.position.start, options).next()
        })
    }

    pub(super) fn title(&self, grid: &Grid) -> Option<String> {
        syntax::title(self.lines(), grid, self.position.floor, self.header)
    }
}
