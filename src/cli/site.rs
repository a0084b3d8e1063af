//! Where in which source something was found.

use std::cell::{Cell, OnceCell};

use tracing::{Dispatch, dispatcher};

use super::settings::SourceSettings;
use super::source::Source;
use crate::data::Records;
use crate::syntax::{self, Boundary, Content, Grid, Lines, Point, Scanner, TextLines};

/// A block within a piece of its source. Its line numbers count from the start of [`Site::lines`].
pub(super) struct Site<'a> {
    pub(super) source: &'a Source,
    text: Text<'a>,
    /// The number of the piece's first line in the source, from 0.
    first_line: usize,
    pub(super) position: Position,
    /// The last point whose column was asked for, and that column.
    counted: Cell<(Point, usize)>,
}

enum Text<'a> {
    /// Most pieces have no finding, and need not be decoded again.
    Plain(&'a dyn Fn() -> &'a str, OnceCell<TextLines<'a>>),
    /// Nor need most rows be parsed.
    Data(&'a dyn Fn() -> &'a Records),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    /// In a data file, its `line` is the index of the record.
    pub(super) start: Boundary,
    /// The line after the board before.
    pub(super) floor: usize,
    pub(super) boards_before: usize,
}

impl Position {
    /// That of a block which is written alike, so many lines or records and so many boards further on.
    pub(super) fn after(self, steps: usize, boards: usize) -> Position {
        let start = Boundary { line: self.start.line + steps, ..self.start };
        Position { start, floor: self.floor + steps, boards_before: self.boards_before + boards }
    }
}

/// What a worker knows of a block, beside the block.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub(super) lines: &'a (dyn Lines + Sync),
    /// As [`Position::floor`].
    pub(super) floor: usize,
    pub(super) settings: &'a SourceSettings,
}

impl Surroundings<'_> {
    pub(super) fn title(&self, grid: &Grid) -> Option<String> {
        syntax::title(self.lines, grid, self.floor)
    }
}

impl<'a> Site<'a> {
    pub(super) fn in_text(
        source: &'a Source,
        text: &'a dyn Fn() -> &'a str,
        first_line: usize,
    ) -> Site<'a> {
        Site::new(source, Text::Plain(text, OnceCell::new()), first_line)
    }

    pub(super) fn in_records(
        source: &'a Source,
        records: &'a dyn Fn() -> &'a Records,
        first_line: usize,
    ) -> Site<'a> {
        Site::new(source, Text::Data(records), first_line)
    }

    fn new(source: &'a Source, text: Text<'a>, first_line: usize) -> Site<'a> {
        let counted = Cell::new((Point { line: 0, byte: 0 }, 1));
        Site { source, text, first_line, position: Position::default(), counted }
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

    pub(super) fn lines(&self) -> &dyn Lines {
        match &self.text {
            Text::Plain(text, lines) => lines.get_or_init(|| TextLines::new(text())),
            Text::Data(records) => records().lines(),
        }
    }

    /// Reads the block again. Few are wanted in full, so workers do not keep them.
    pub(super) fn content(&self) -> Option<Content> {
        let (start, options) = (self.position.start, self.source.settings.options);
        // The first reading is in the log already.
        dispatcher::with_default(&Dispatch::none(), || match self.text {
            Text::Plain(..) => {
                Scanner::new(self.lines(), start, options).next().map(|it| it.content)
            }
            Text::Data(records) => Some(records().read(start.line)),
        })
    }

    pub(super) fn title(&self, grid: &Grid) -> Option<String> {
        syntax::title(self.lines(), grid, self.position.floor)
    }
}
