//! Places in a text, and the limits on what is read at once.

use std::ops::Range;

/// A longer line is not read at all.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;
/// A longer line may hold one-line boards, but is no row. The scanner never looks past one. A 25x25 on one line
/// fits, with `undefined` for its empty cells, so that its region map is found.
pub(crate) const MAX_ROW_BYTES: usize = 8192;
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
