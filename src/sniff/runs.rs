//! Finds the runs of cells that could be a board.
//!
//! Vectors skip to some cells, and from there `follow` takes the words one by one.

use std::mem::replace;
use std::ops::Range;

use fearless_simd::Level;

use super::budget::Budget;
use super::follow::{Outcome, follow};
use super::skip::{self, CellKind};
use super::words::Words;

/// The first cell that vectors see may be so far into its row, and come after so many bytes of empty cells.
const MAX_BYTES_INTO_ROW: usize = 48;
const MAX_BYTES_OF_EMPTY_CELLS: usize = 256;
/// A list of other numbers is looked at again every so many bytes, in case boards follow it directly.
const MAX_SKIPPED_BYTES: usize = 32 << 10;
/// Blank lines are looked for so far ahead.
const STEP_BYTES: usize = 4 << 10;
/// A board that starts in one part of the text has shown its cells within so many bytes of the next.
const OVERLAP_BYTES: usize = 256;

/// The bytes of each, in order.
pub(super) fn all_in(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    Runs { text, level: Level::new(), at: 0, budget: Budget::new(), was_numbers: false }
}

struct Runs<'a> {
    text: &'a [u8],
    level: Level,
    at: usize,
    budget: Budget,
    /// Whether the last cells have turned out to be other numbers.
    was_numbers: bool,
}

impl Iterator for Runs<'_> {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        loop {
            let (cell, kind) = self.next_cell()?;
            let start = self.start_of_board(cell);
            let mut words = Words { text: self.text, at: start };
            let outcome = follow(&mut words);
            self.at = words.at;
            self.budget.spend_on_following(start..self.at, kind);
            let was_numbers = replace(&mut self.was_numbers, matches!(outcome, Outcome::Numbers));
            match outcome {
                Outcome::Board { start } => {
                    // After a real board nobody asks for more.
                    self.budget.spend_on_reading(start..self.at);
                    return Some(start..self.at);
                }
                Outcome::Prose => {}
                Outcome::Numbers => self.skip_numbers(was_numbers),
            }
        }
    }
}

impl Runs<'_> {
    fn next_cell(&mut self) -> Option<(usize, CellKind)> {
        let mut from = self.at;
        while from < self.text.len() {
            let (kind, mut end) = self.budget.allows(from);
            let mut blank_line = None;
            if kind != Some(CellKind::Any) {
                end = end.min(from + STEP_BYTES);
                blank_line = self.blank_line_in(from.max(self.budget.forgives_from())..end);
                end = blank_line.unwrap_or(end);
            }
            let overlap = if blank_line.is_some() { 0 } else { OVERLAP_BYTES };
            let part = self.part(from..end.saturating_add(overlap));
            if let Some(kind) = kind
                && let Some(cell) = skip::to_cells(self.level, part, kind)
            {
                return Some((from + cell, kind));
            }
            if let Some(blank_line) = blank_line {
                self.budget.forgive(blank_line);
                self.at = blank_line;
            }
            from = end;
        }
        None
    }

    fn blank_line_in(&self, bytes: Range<usize>) -> Option<usize> {
        let start = bytes.start.saturating_sub(1).max(self.at);
        Some(start + skip::to_blank_line(self.level, self.part(start..bytes.end))?)
    }

    /// One line of them may be the header of a table of cells, so it takes two to skip the lines below.
    fn skip_numbers(&mut self, is_second: bool) {
        let mut ahead = self.part(self.at..self.at + MAX_SKIPPED_BYTES);
        if !is_second && let Some(line_end) = memchr::memchr2(b'\n', b'\r', ahead) {
            ahead = &ahead[..=line_end];
        }
        self.at = self.start_of_row(self.at + skip::past_numbers(self.level, ahead));
    }

    /// As much of these bytes as the text has.
    fn part(&self, bytes: Range<usize>) -> &[u8] {
        self.text.get(bytes.start..bytes.end.min(self.text.len())).unwrap_or_default()
    }

    /// Goes back from a cell over its row, and over empty cells that vectors do not see, such as `null`.
    fn start_of_board(&self, cell: usize) -> usize {
        self.back_to(self.start_of_row(cell), MAX_BYTES_OF_EMPTY_CELLS, u8::is_ascii_digit)
    }

    fn start_of_row(&self, cell: usize) -> usize {
        self.back_to(cell, MAX_BYTES_INTO_ROW, |byte| matches!(byte, b'\n' | b'\r'))
    }

    /// Goes back from a byte to the end of the last word of prose or of the last edge, but no more than `most`.
    fn back_to(&self, byte: usize, most: usize, is_edge: impl Fn(&u8) -> bool) -> usize {
        let farthest = self.at.max(byte.saturating_sub(most));
        let before = &self.text[farthest..byte];
        let is_prose = |byte: &u8| matches!(byte, b'q'..=b't' | b'v' | b'w' | b'y' | b'z');
        let Some(stop) = before.iter().rposition(|it| is_edge(it) || is_prose(it)) else {
            return farthest;
        };
        let rest_of_word = before[stop..].iter().take_while(|it| it.is_ascii_alphabetic()).count();
        farthest + stop + rest_of_word.max(1)
    }
}
