//! Text to boards, with the span of every cell, and boards back to text.
//!
//! Reading never fails: it gives what it could read, and the problems. It takes two steps. `line`
//! reads each line alone, and the [`Scanner`] groups those readings into boards, looking at most
//! [`WINDOW`] lines ahead and never back.

mod alphabet;
mod assemble;
mod bounds;
mod columns;
mod cut;
mod declaration;
mod dialect;
mod from_text;
mod grid;
mod line;
mod lines;
mod lookahead;
pub(crate) mod nine;
mod one_line;
mod options;
mod packed;
mod problem;
mod run;
mod scanner;
mod style;
mod surroundings;
mod symbol;
mod token;
mod write;

use std::ops::Range;

pub(crate) use alphabet::Alphabet;
pub(crate) use cut::Cut;
pub(crate) use declaration::{Declaration, UnknownRule};
pub(crate) use dialect::Dialect;
pub use from_text::ParseBoardError;
pub(crate) use grid::{Declared, Form, Grid, Row};
pub(crate) use line::comment_start;
pub(crate) use lines::{Lines, TextLines};
pub(crate) use options::{Kind, Options};
pub(crate) use problem::{Fault, Problem, RuleFault};
pub(crate) use scanner::{Block, Boundary, Carry, Content, Scanner, Skimmed, Unread, Why};
pub(crate) use surroundings::{TITLE_REACH, extent, is_frame, is_row, title};
pub(crate) use symbol::{Class, EMPTY_SYMBOLS, is_binary, look_alike};
pub(crate) use token::{Token, Value};
pub(crate) use write::Layout;

/// A longer line is not read at all.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;
/// A longer line may hold one-line boards, but is no part of a board of nine rows. The scanner never
/// looks past one.
pub(crate) const MAX_ROW_BYTES: usize = 1024;
/// How many lines, from its first, can decide what a board is.
pub(crate) const WINDOW: usize = 128;

/// Bytes within one line. Both count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub(crate) line: usize,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Span {
    pub(crate) fn new(line: usize, bytes: Range<usize>) -> Span {
        Span { line, start: bytes.start, end: bytes.end }
    }

    pub(crate) fn bytes(self) -> Range<usize> {
        self.start..self.end
    }

    /// Whether a cursor at `point` is on the span. An empty span is met at its one position.
    pub(crate) fn is_under(self, point: Point) -> bool {
        self.line == point.line && (point.byte == self.start || self.bytes().contains(&point.byte))
    }

    pub(crate) fn start_point(self) -> Point {
        Point { line: self.line, byte: self.start }
    }

    pub(crate) fn end_point(self) -> Point {
        Point { line: self.line, byte: self.end }
    }
}

/// A position between two characters: a line, and a byte within it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Point {
    pub(crate) line: usize,
    pub(crate) byte: usize,
}

#[cfg(test)]
pub(crate) mod tests;
