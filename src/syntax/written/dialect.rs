//! How one board is written.

use crate::board::{CLASSIC_SIDE, Digit, DigitSet};
use crate::syntax::line::symbol::EMPTY_WORDS;
use crate::syntax::{Alphabet, Class, Cut, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dialect {
    pub(crate) side: usize,
    pub(crate) alphabet: Alphabet,
    pub(in crate::syntax) cut: Cut,
    /// How it writes an empty cell, or how its layout usually does if it has none. It is `""` for an
    /// empty field, and `" "` where a space is the cell.
    pub(crate) empty: Box<str>,
    /// What it writes before a digit that is no clue, if anything.
    pub(crate) entry_prefix: Option<char>,
}

impl Dialect {
    /// One whose alphabet and empty symbol are still to be settled.
    pub(in crate::syntax) fn new(side: usize, cut: Cut) -> Dialect {
        Dialect { side, alphabet: Alphabet::default(), cut, empty: "".into(), entry_prefix: None }
    }

    /// Whether a cell is known by its place between bars, so that a character more moves the others.
    pub(crate) fn counts_columns(&self) -> bool {
        matches!(self.cut, Cut::Columns(_))
    }

    /// The text of a cell that holds `digit`.
    pub(crate) fn symbol(&self, digit: Option<Digit>) -> String {
        digit.map_or_else(|| self.empty.to_string(), |digit| self.alphabet.name(digit))
    }

    /// The text of a cell with these pencil marks. Only single characters can be marks. A lone one
    /// follows the empty symbol, or else a dot.
    pub(crate) fn marks(&self, digits: DigitSet) -> Option<String> {
        let lead = self.empty.chars().next().filter(|&it| can_lead_mark(it)).unwrap_or('.');
        let names = digits.iter().map(|digit| self.alphabet.name(digit));
        let text = digits.single().map(|_| lead.to_string()).into_iter().chain(names).collect();
        (self.alphabet.width(self.side) == 1).then_some(text)
    }

    /// The text of each cell that a `clues` comment has.
    pub(crate) fn split_clues<'c>(&self, cells: &'c str) -> Vec<&'c str> {
        if self.alphabet.width(self.side) > 1 {
            return cells.split_whitespace().collect();
        }
        let mut texts = Vec::with_capacity(cells.len());
        let characters = cells.char_indices().filter(|(_, character)| !character.is_whitespace());
        texts.extend(characters.map(|(at, character)| &cells[at..at + character.len_utf8()]));
        texts
    }

    /// What `text` would be as one cell of this board: a digit, an empty symbol or invalid.
    pub(crate) fn value_of(&self, text: &str) -> Value {
        match self.alphabet.digit(text, self.side) {
            Some(digit) => Value::Digit(digit),
            None if is_usual_empty(text, self.side) || *text == *self.empty => Value::Empty,
            None => Value::Invalid,
        }
    }
}

/// Whether a lone pencil mark can follow this symbol and not make a number, as `05` and `-1` are.
fn can_lead_mark(symbol: char) -> bool {
    Class::of(symbol) == Class::Empty && !matches!(symbol, '0' | '-')
}

/// Whether a cell is written as [`Dialect::marks`] writes a lone one.
pub(in crate::syntax) fn looks_like_lone_mark(text: &str) -> bool {
    matches!(text.strip_prefix(can_lead_mark).map(str::as_bytes), Some([b'1'..=b'9']))
}

/// Beside numbers of two digits, an empty symbol may be doubled.
pub(in crate::syntax) fn is_usual_empty(text: &str, side: usize) -> bool {
    let mut symbols = text.chars();
    match (symbols.next(), symbols.next(), symbols.next()) {
        (Some(only), None, _) => {
            Class::of(only) == Class::Empty || only == char::REPLACEMENT_CHARACTER
        }
        (Some(first), Some(second), None) if first == second => {
            side > CLASSIC_SIDE && Class::of(first) == Class::Empty
        }
        _ => EMPTY_WORDS.contains(&text),
    }
}
