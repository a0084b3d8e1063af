//! How a board writes its digits.

use crate::board::{CLASSIC_SIDE, Digit};

/// A digit, or the name of a region, has at most so many characters.
pub(super) const WIDEST_DIGIT: usize = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Alphabet {
    /// `1`, `2`, ... `25`.
    #[default]
    Numbers,
    /// `01`, `02`, ... `25`.
    TwoDigits,
    /// A character for each digit, counting on from `first`, and from `9` to `A`: `1-9A-G`, `0-9A-F`
    /// or `A-P`. Either case is read, and the board's own is written.
    Characters { first: char, is_lower: bool },
}

impl Alphabet {
    /// The usual single characters: `1-9A-P`.
    pub(crate) const COMPACT: Alphabet = Alphabet::Characters { first: '1', is_lower: false };

    pub(crate) fn name(self, digit: Digit) -> String {
        match self {
            Alphabet::Numbers => digit.to_string(),
            Alphabet::TwoDigits => format!("{:02}", digit.get()),
            Alphabet::Characters { first, is_lower } => {
                let rank = first.to_digit(36).unwrap_or(1) + digit.index() as u32;
                let character = char::from_digit(rank, 36).unwrap_or('?');
                if is_lower { character } else { character.to_ascii_uppercase() }.to_string()
            }
        }
    }

    /// The digit that `text` names on a board of this side.
    pub(crate) fn digit(self, text: &str, side: usize) -> Option<Digit> {
        let decimal = |byte: u8| char::from(byte).to_digit(10);
        let index = match (self, text.as_bytes()) {
            (Alphabet::Characters { first, .. }, &[only]) => {
                char::from(only).to_digit(36)?.checked_sub(first.to_digit(36)?)?
            }
            (Alphabet::Characters { .. }, _) => return None,
            (_, &[only]) => decimal(only)?.checked_sub(1)?,
            (_, &[tens, ones]) if side > 9 || tens == b'0' && self == Alphabet::TwoDigits => {
                (decimal(tens)? * 10 + decimal(ones)?).checked_sub(1)?
            }
            _ => return None,
        };
        ((index as usize) < side).then(|| Digit::from_index(index as usize))
    }

    /// How many characters the longest digit of a board of this side has.
    pub(crate) fn width(self, side: usize) -> usize {
        match self {
            Alphabet::Characters { .. } => 1,
            Alphabet::Numbers if side <= CLASSIC_SIDE => 1,
            Alphabet::Numbers | Alphabet::TwoDigits => WIDEST_DIGIT,
        }
    }
}
