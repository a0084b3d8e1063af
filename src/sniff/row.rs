//! What the words of one line could be as a row.

use super::digits::{Digits, LARGE_SIDE, digit};
use super::tally::Tally;
use super::words::cells;
use crate::board::{CLASSIC_SIDE, MAX_SIDE};

/// A row is no longer than its cells, and so many bytes of margins and notes.
const MAX_BYTES_BESIDE_CELLS: usize = 80;
const MAX_BYTES_PER_SYMBOL: usize = 4;

/// Only the reader knows how many cells it has. Here `12` may be one or two, and `-` one or none.
#[derive(Default)]
pub(super) struct Row<'a> {
    pub(super) least_cells: usize,
    pub(super) symbols: usize,
    pub(super) delimiters: usize,
    bars: usize,
    pub(super) words_beside: usize,
    pub(super) line_bytes: usize,
    pub(super) tally: Tally,
    /// Its digits that are neither a label nor pencil marks.
    placed: Digits,
    pub(super) repeats: usize,
    /// Those of its last packed word, and whether another has had more or fewer.
    cells_per_word: usize,
    has_uneven_words: bool,
    /// Its last packed word, unless that may be pencil marks.
    pub(super) packed: &'a [u8],
}

impl<'a> Row<'a> {
    #[inline]
    pub(super) fn add_cell(&mut self, digit: u8) {
        let may_be_label = self.symbols == 0;
        self.symbols += 1;
        if !may_be_label {
            self.least_cells += 1;
            self.repeats += usize::from(self.placed.add(digit));
        }
    }

    pub(super) fn add_pair(&mut self, digit: u8) {
        let may_be_marks = (1..digit % 10).contains(&(digit / 10));
        self.add_cell(if may_be_marks { 0 } else { digit });
        self.symbols += 1;
    }

    pub(super) fn add_packed(&mut self, word: &'a [u8]) {
        let is_rising =
            |one: &u8, next: &u8| (b'1'..*next).contains(one) && next.is_ascii_alphanumeric();
        let may_be_marks = word.is_sorted_by(is_rising);
        self.least_cells += usize::from(may_be_marks);
        let count = cells(word).count();
        self.has_uneven_words |= self.cells_per_word != 0 && self.cells_per_word != count;
        self.cells_per_word = count;
        self.packed = if may_be_marks { &[] } else { word };
        for byte in cells(word) {
            self.symbols += 1;
            if !may_be_marks {
                self.least_cells += usize::from(byte != b'-');
                self.repeats += usize::from(self.placed.add(digit(byte)));
            }
        }
    }

    pub(super) fn add_bar(&mut self) {
        self.delimiters += 1;
        self.bars += 1;
    }

    pub(super) fn most_cells(&self) -> usize {
        let may_have_spaces_as_cells = self.bars > 1 && self.words_beside == 0;
        let with_spaces = if may_have_spaces_as_cells { self.line_bytes } else { 0 };
        self.symbols.max(self.delimiters + 1).max(with_spaces)
    }

    pub(super) fn fits(&self, side: usize) -> bool {
        let largest_side = if side == LARGE_SIDE { MAX_SIDE } else { side };
        let most_bytes =
            MAX_BYTES_PER_SYMBOL * (self.symbols + self.delimiters) + MAX_BYTES_BESIDE_CELLS;
        // "Puzzle 1990 ........."
        let has_leader = self.has_uneven_words && self.tally.count_empty_symbols() > side / 2;
        !has_leader
            && self.line_bytes <= most_bytes
            && self.least_cells <= largest_side
            && side <= self.most_cells()
            && self.tally.used.fit(side)
    }

    /// Nine cells with dots or with the bars of boxes are a row however many digits repeat.
    pub(super) fn is_drawn(&self) -> bool {
        let has_boxes = (2..=4).contains(&self.bars);
        self.symbols == CLASSIC_SIDE && (self.tally.count_empty_symbols() > 0 || has_boxes)
    }

    /// `\hline` is one too.
    pub(super) fn is_border(&self) -> bool {
        self.tally.used.len() == 0 && self.words_beside <= 1
    }
}
