//! A text in one piece, in which a byte offset can be turned into a line and back.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use bytestring::ByteString;

use crate::syntax::{Lines, Point, Span, line_ranges};

pub(super) struct FlatText {
    pub(super) text: ByteString,
    /// The number of its first line, where it is a part of a longer text.
    first_line: usize,
    /// Valid records need no line numbers, so these are found only when one is asked for.
    starts: OnceLock<Vec<u32>>,
}

impl FlatText {
    pub(super) fn new(text: ByteString, first_line: usize) -> FlatText {
        FlatText { text, first_line, starts: OnceLock::new() }
    }

    fn starts(&self) -> &[u32] {
        self.starts.get_or_init(|| line_ranges(&self.text).map(|line| line.start as u32).collect())
    }

    pub(super) fn point(&self, offset: usize) -> Point {
        let index = self.starts().partition_point(|&start| start as usize <= offset) - 1;
        Point { line: self.first_line + index, byte: offset - self.starts()[index] as usize }
    }

    pub(super) fn offset(&self, point: Point) -> usize {
        self.starts()[point.line - self.first_line] as usize + point.byte
    }

    /// That of a line above this text is 0, and of one below it the end.
    pub(super) fn start_of_line(&self, number: usize) -> usize {
        match number.checked_sub(self.first_line) {
            None | Some(0) => 0,
            Some(index) => {
                line_ranges(&self.text).nth(index).map_or(self.text.len(), |it| it.start)
            }
        }
    }

    pub(super) fn points(&self, bytes: Range<usize>) -> Range<Point> {
        self.point(bytes.start)..self.point(bytes.end)
    }

    /// As much of `bytes` as is on their first line.
    pub(super) fn span(&self, bytes: Range<usize>) -> Span {
        let start = self.point(bytes.start);
        let length = self.line_bytes(start.line).map_or(0, |line| line.len());
        Span::new(start.line, start.byte.min(length)..(start.byte + bytes.len()).min(length))
    }

    /// Without the line's end.
    pub(super) fn line_bytes(&self, number: usize) -> Option<Range<usize>> {
        let index = number.checked_sub(self.first_line)?;
        let start = *self.starts().get(index)? as usize;
        let next = self.starts().get(index + 1).map_or(self.text.len(), |&next| next as usize);
        Some(start..start + self.text[start..next].trim_end_matches(['\n', '\r']).len())
    }

    /// The line, without a copy.
    pub(super) fn shared_line(&self, number: usize) -> ByteString {
        self.line_bytes(number).map(|bytes| self.text.slice(bytes)).unwrap_or_default()
    }
}

impl Lines for FlatText {
    fn line(&self, number: usize) -> Option<Cow<'_, str>> {
        Some(Cow::Borrowed(&self.text[self.line_bytes(number)?]))
    }
}
