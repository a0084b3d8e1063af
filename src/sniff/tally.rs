//! What some cells hold, and whether that is what a board holds.

use super::digits::{Digits, LARGE_SIDE, digit};
use super::words::{Word, cells, is_empty_symbol};

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) used: Digits,
    digits: usize,
    has_zero: bool,
    empty_symbols: usize,
}

impl Tally {
    #[inline]
    pub(super) fn add(&mut self, word: Word<'_>) {
        match word {
            Word::Cell(0) | Word::Pair(0) => self.has_zero = true,
            Word::Cell(digit) | Word::Pair(digit) => self.add_digit(digit),
            Word::Empty | Word::Dash => self.empty_symbols += 1,
            Word::Packed(bytes) => {
                let mut symbols = 0;
                for byte in cells(bytes) {
                    self.add_digit(digit(byte));
                    self.has_zero |= byte == b'0';
                    symbols += usize::from(is_empty_symbol(byte));
                }
                // A single dot may be a decimal point.
                self.empty_symbols += if symbols > 1 { symbols } else { 0 };
            }
            _ => {}
        }
    }

    fn add_digit(&mut self, digit: u8) {
        self.used.add(digit);
        self.digits += usize::from(digit > 0);
    }

    pub(super) fn extend(&mut self, other: Tally) {
        self.used |= other.used;
        self.digits += other.digits;
        self.has_zero |= other.has_zero;
        self.empty_symbols += other.empty_symbols;
    }

    /// The empty cells such as `.` or `null`, which no other numbers have. Beside zeros or letters they could be
    /// code, and do not count.
    pub(super) fn count_empty_symbols(self) -> usize {
        if self.has_zero || self.used.has_letters() { 0 } else { self.empty_symbols }
    }

    /// Whether they could be a board of this side, and not just any matrix. Among dots, two digits are enough.
    pub(super) fn is_of_board(self, side: usize) -> bool {
        let least_side = side.min(LARGE_SIDE);
        let is_varied = self.used.are_varied(side) && self.digits >= least_side;
        let is_nearly_empty =
            self.digits >= 2 && 2 * self.count_empty_symbols() >= least_side * least_side;
        is_varied || is_nearly_empty
    }
}
