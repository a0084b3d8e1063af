//! A row's line, cut at the edges of its cells.

use std::ops::Range;

use itertools::Itertools;

use crate::syntax::{Class, Row};

pub(super) struct Pieces<'a> {
    pub(super) lead: &'a str,
    /// Each with what is written onto it, such as the `u` of `u7` or the stars of `**7**`.
    pub(super) cells: Vec<&'a str>,
    /// Where each of `cells` is in the line.
    pub(super) bytes: Vec<Range<usize>>,
    pub(super) gaps: Vec<&'a str>,
    pub(super) tail: &'a str,
}

impl<'a> Pieces<'a> {
    /// Of the row's first `count` cells. Any others are part of the tail.
    pub(super) fn of(row: &'a Row, count: usize) -> Pieces<'a> {
        let (text, mut bytes) = (&*row.text, Vec::new());
        let mut passed = row.body.start.min(row.cells_span().start);
        for (index, token) in row.tokens.iter().enumerate().take(count) {
            let Range { start, end } = token.bytes();
            let next = row.tokens.get(index + 1).map_or(row.body.end, |next| next.bytes().start);
            let (before, after) = (&text[passed.min(start)..start], &text[end..next.max(end)]);
            let start = start - before.len() + before.trim_end_matches(is_ink).len();
            passed = end + after.len() - after.trim_start_matches(is_ink).len();
            bytes.push(start..passed);
        }
        Pieces {
            lead: &text[..bytes.first().map_or(passed, |first| first.start)],
            cells: bytes.iter().map(|cell| &text[cell.clone()]).collect(),
            gaps: bytes
                .iter()
                .tuple_windows()
                .map(|(a, b)| &text[a.end..b.start.max(a.end)])
                .collect(),
            tail: &text[passed..],
            bytes,
        }
    }

    pub(super) fn of_all(row: &'a Row) -> Pieces<'a> {
        Pieces::of(row, row.tokens.len())
    }
}

/// Whether a character is no separator.
pub(super) fn is_ink(character: char) -> bool {
    matches!(Class::of(character), Class::Digit | Class::Empty | Class::Other)
}
