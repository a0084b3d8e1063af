//! How one board is written.

use super::alphabet::Alphabet;
use super::cut::Cut;
use super::token::Value;
use crate::board::{Digit, DigitSet};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dialect {
    pub(crate) side: usize,
    pub(crate) alphabet: Alphabet,
    pub(crate) cut: Cut,
    /// How it writes an empty cell, or how its layout usually does if it has none. It is `""` for an
    /// empty field, and `" "` where a space is the cell.
    pub(crate) empty: Box<str>,
}

impl Dialect {
    /// The text of a cell that holds `digit`.
    pub(crate) fn symbol(&self, digit: Option<Digit>) -> String {
        digit.map_or_else(|| self.empty.to_string(), |digit| self.alphabet.name(digit))
    }

    /// The text of a cell with these pencil marks. Only single characters can be marks.
    pub(crate) fn marks(&self, digits: DigitSet) -> Option<String> {
        let names = digits.iter().map(|digit| self.alphabet.name(digit));
        (self.alphabet.width(self.side) == 1).then(|| names.collect())
    }

    /// What `text` would be as one cell of this board: a digit, an empty symbol or invalid.
    pub(crate) fn value_of(&self, text: &str) -> Value {
        match self.alphabet.digit(text, self.side) {
            Some(digit) => Value::Digit(digit),
            None if *text == *self.empty => Value::Empty,
            None if text.chars().count() == 1 && text.contains(super::EMPTY_SYMBOLS) => {
                Value::Empty
            }
            None => Value::Invalid,
        }
    }
}
