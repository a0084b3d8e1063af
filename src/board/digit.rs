//! Digits, and sets of them.

use std::fmt;

use super::sets::bit_set;

/// A digit from 1 to 9.
// Within the crate, larger boards have digits up to 25.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(std::num::NonZeroU8);

impl Digit {
    /// The digit as a number from 1 to 9.
    pub const fn get(self) -> u8 {
        self.0.get()
    }

    pub(crate) fn from_char(character: char) -> Option<Digit> {
        matches!(character, '1'..='9').then(|| Digit::from_index(character as usize - '1' as usize))
    }

    pub(crate) const fn from_index(index: usize) -> Digit {
        debug_assert!(index < 25);
        Digit(std::num::NonZeroU8::MIN.saturating_add(index as u8))
    }

    pub(crate) const fn index(self) -> usize {
        self.get() as usize - 1
    }

    pub(crate) const fn to_char(self) -> char {
        (b'0' + self.get()) as char
    }

    pub(crate) fn all() -> impl Iterator<Item = Digit> + Clone {
        (0..9).map(Digit::from_index)
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

// `ALL` is the nine digits of a classic board.
bit_set!(DigitSet, Digit, u32, 9);

impl DigitSet {
    /// The digits of a board of this side.
    pub(crate) const fn up_to(side: usize) -> DigitSet {
        DigitSet((1 << side) - 1)
    }

    /// A bit for each digit, from the lowest.
    pub(crate) const fn bits(self) -> u32 {
        self.0
    }

    /// The set of what a cell holds.
    pub(crate) fn of(digit: Option<Digit>) -> DigitSet {
        DigitSet(1 << digit.map_or(0, Digit::get) >> 1)
    }
}
