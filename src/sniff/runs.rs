//! Finds the runs of cells that could be a board.
//!
//! Vectors skip to some cells, and from there `follow` takes the words one by one.

use std::ops::Range;

use fearless_simd::Level;

use super::budget::Budget;
use super::follow::{Met, follow};
use super::skip::{self, Cells};
use super::words::Words;

/// The first cell that vectors see may be so far into its row.
const MAX_BYTES_BEFORE_CELL: usize = 48;
/// A list of other numbers is looked at again every so many bytes, in case boards follow it directly.
const MAX_SKIPPED_BYTES: usize = 32 << 10;

/// The bytes of each, in order.
pub(super) fn all_in(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    Runs { text, level: Level::new(), at: 0, budget: Budget::new() }
}

struct Runs<'a> {
    text: &'a [u8],
    level: Level,
    at: usize,
    budget: Budget,
}

impl Iterator for Runs<'_> {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        loop {
            let (cell, kind) = self.next_cell()?;
            let start = self.start_of_row(cell);
            let mut words = Words { text: self.text, at: start };
            let met = follow(&mut words);
            self.at = words.at;
            // After a real board nobody asks for more.
            self.budget.spend(start..self.at, kind);
            match met {
                Met::Board { start } => return Some(start..self.at),
                Met::Prose => {}
                Met::Numbers => {
                    let ahead = self.part(self.at..self.at + MAX_SKIPPED_BYTES);
                    self.at = self.start_of_row(self.at + skip::past_numbers(self.level, ahead));
                }
            }
        }
    }
}

impl Runs<'_> {
    fn next_cell(&self) -> Option<(usize, Cells)> {
        /// A board that starts in one part of the text has shown its cells within so many bytes of the next.
        const OVERLAP: usize = 256;
        let mut from = self.at;
        while from < self.text.len() {
            let (kind, end) = self.budget.allows(from);
            let part = self.part(from..end.saturating_add(OVERLAP));
            if let Some(cell) = skip::to_cells(self.level, part, kind) {
                return Some((from + cell, kind));
            }
            from = end;
        }
        None
    }

    fn part(&self, bytes: Range<usize>) -> &[u8] {
        &self.text[bytes.start..bytes.end.min(self.text.len())]
    }

    /// Goes back from a cell to the start of its line, or to prose.
    fn start_of_row(&self, cell: usize) -> usize {
        let near = self.at.max(cell.saturating_sub(MAX_BYTES_BEFORE_CELL));
        let is_edge = |byte: &u8| matches!(byte, b'\n' | b'\r' | b'q'..=b't');
        let Some(edge) = self.text[near..cell].iter().rposition(is_edge).map(|it| near + it) else {
            return near;
        };
        edge + self.text[edge..cell].iter().take_while(|it| it.is_ascii_alphabetic()).count()
    }
}
