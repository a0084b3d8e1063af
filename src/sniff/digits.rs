//! The digits of some cells, before a board's size and alphabet are known.

use std::ops::BitOrAssign;

use crate::board::{MAX_SIDE, MIN_SIDE};

/// From this side on, any digit will do: it could be a board of 8x8 or of 25x25.
pub(super) const LARGE_SIDE: usize = 8;

/// An empty cell is 0, a number is itself, and the letters follow from this one on.
const A: u8 = MAX_SIDE as u8 + 1;
const NUMBERS: u64 = (1 << A) - 1;

/// That of a cell of one byte.
#[inline]
pub(super) fn digit(byte: u8) -> u8 {
    static DIGITS: [u8; 256] = {
        let (mut digits, mut byte) = ([0; 256], 0);
        while byte < digits.len() {
            digits[byte] = match (byte as u8).to_ascii_lowercase() {
                b'o' | b'x' => 0,
                number @ b'1'..=b'9' => number - b'0',
                letter @ b'a'..=b'z' => letter - b'a' + A,
                _ => 0,
            };
            byte += 1;
        }
        digits
    };
    DIGITS[usize::from(byte)]
}

pub(super) fn is_letter(digit: u8) -> bool {
    digit >= A
}

/// How many digits two packed rows have in the same column, as `2011` and `2012` do.
pub(super) fn count_shared(above: &[u8], below: &[u8]) -> usize {
    // Shorter words are the rows of boxes, and may be in other columns.
    if above.len() != below.len() || below.len() < MIN_SIDE {
        return 0;
    }
    above.iter().zip(below).filter(|&(above, below)| above == below && digit(*above) > 0).count()
}

#[derive(Clone, Copy, Default)]
pub(super) struct Digits(u64);

impl Digits {
    /// Says whether it is a repeat. An empty cell is not added.
    #[inline]
    pub(super) fn add(&mut self, digit: u8) -> bool {
        let bit = (1 << digit) & !1;
        let is_repeat = self.0 & bit != 0;
        self.0 |= bit;
        is_repeat
    }

    pub(super) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(super) fn has_letters(self) -> bool {
        self.0 & !NUMBERS != 0
    }

    /// Whether a board of this side could have them all.
    pub(super) fn fit(self, side: usize) -> bool {
        if side >= LARGE_SIDE {
            return true;
        }
        let first_few = (1 << side) - 1;
        // On a small board, `12` and `21` are two cells or pencil marks.
        let with_zero = first_few << 1 | 1;
        let numbers = with_zero | with_zero << 10 | (with_zero << 20) & NUMBERS;
        self.0 & !numbers == 0 || self.0 & !(first_few << A) == 0
    }

    /// Whether they are most of the digits of a board of this side. Beside numbers, letters may be labels.
    pub(super) fn are_varied(self, side: usize) -> bool {
        let numbers = Digits(self.0 & NUMBERS);
        let own = if numbers.len() > 0 { numbers } else { self };
        2 * own.len() > side.min(LARGE_SIDE)
    }
}

impl BitOrAssign for Digits {
    fn bitor_assign(&mut self, other: Digits) {
        self.0 |= other.0;
    }
}
