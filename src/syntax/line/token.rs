//! One cell as it is written, and what it stands for.

use std::ops::Range;

use super::lexed::Line;
use super::symbol::{Class, commonest};
use crate::board::{Digit, DigitSet};
use crate::syntax::alphabet::WIDEST_DIGIT;

/// With fewer cells of several digits than this, each is a slip and not a pencil mark, unless the clues
/// are known.
pub(crate) const MANY_MARKS: usize = 4;
/// What SudoCue and HoDoKu write before a digit that is no clue.
pub(crate) const ENTRY_PREFIXES: [char; 2] = ['u', '+'];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    Digit(Digit),
    Empty,
    /// Pencil marks: the digits that the author still thinks possible.
    Marks(DigitSet),
    Invalid,
}

impl Value {
    /// Stands for any cell whose value only the board's alphabet can tell.
    pub(in crate::syntax) const UNSETTLED: Value = Value::Marks(DigitSet::EMPTY);

    pub(crate) fn digit(self) -> Option<Digit> {
        match self {
            Value::Digit(digit) => Some(digit),
            _ => None,
        }
    }

    /// Any other cell has none.
    pub(crate) fn marks(self) -> DigitSet {
        match self {
            Value::Marks(digits) => digits,
            _ => DigitSet::EMPTY,
        }
    }

    pub(crate) fn of(digit: Option<Digit>) -> Value {
        digit.map_or(Value::Empty, Value::Digit)
    }

    /// A table keeps this free of branches, which would be mispredicted on every other cell.
    #[inline]
    pub(super) fn of_byte(byte: u8, class: Class) -> Value {
        static VALUES: [Value; 256] = {
            let (mut values, mut index) = ([Value::UNSETTLED; 256], 0);
            (values[0], values[1]) = (Value::Invalid, Value::Empty);
            while index < 9 {
                values[b'1' as usize + index] = Value::Digit(Digit::from_index(index));
                index += 1;
            }
            values
        };
        // A digit is found by its byte, an empty cell at 1, and anything else at 0.
        let index = byte * u8::from(class == Class::Digit) + u8::from(class == Class::Empty);
        VALUES[usize::from(index)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    start: u32,
    end: u32,
    pub(crate) value: Value,
    /// How many spaces are missing up to the cell's end, in a row whose trailing spaces were trimmed.
    missing: u8,
    /// Whether the byte before it says that it is an entry, as in `u5` and `+5`.
    pub(in crate::syntax) has_prefix: bool,
}

impl Token {
    pub(super) fn new(bytes: Range<usize>, value: Value) -> Token {
        let (start, end) = (bytes.start as u32, bytes.end as u32);
        Token { start, end, value, missing: 0, has_prefix: false }
    }

    /// An empty cell that would stand `padding` spaces past the end of its row.
    pub(super) fn trimmed(end: usize, padding: usize) -> Token {
        Token { missing: padding as u8 + 1, ..Token::new(end..end, Value::Empty) }
    }

    /// The same cell at other `bytes` of another line.
    pub(in crate::syntax) fn moved(&self, bytes: Range<usize>, line: &str) -> Token {
        let has_prefix = self.has_prefix && line[..bytes.start].ends_with(ENTRY_PREFIXES);
        Token { has_prefix, ..Token::new(bytes, self.value) }
    }

    pub(crate) fn bytes(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Its bytes with an entry's prefix, which comes and goes with the digit.
    pub(crate) fn written(&self) -> Range<usize> {
        self.start as usize - usize::from(self.has_prefix)..self.end as usize
    }

    /// Those, or the ones that it would have if its row had not been trimmed.
    pub(in crate::syntax) fn untrimmed(&self) -> Range<usize> {
        let missing = usize::from(self.missing);
        self.written().start + missing.saturating_sub(1)..self.end as usize + missing
    }

    /// Whether the cell is written as nothing, or as a space.
    pub(crate) fn is_blank(&self, text: &str) -> bool {
        text[self.bytes()].chars().all(|character| Class::of(character) == Class::Space)
    }

    #[inline]
    pub(super) fn of_atom(line: &Line, mut bytes: Range<usize>) -> Token {
        let atom = &line.text.as_bytes()[bytes.clone()];
        let value = if let &[only] = atom {
            Value::of_byte(only, line.classes[bytes.start])
        } else if let Some(digits) = rising_digits(atom) {
            Value::Marks(digits)
        } else {
            bytes = undressed(&line.text, bytes);
            value_of_long_atom(&line.text[bytes.clone()], &line.classes[bytes.clone()])
        };
        Token::new(bytes, value)
    }
}

fn value_of_long_atom(atom: &str, classes: &[Class]) -> Value {
    let is_alphanumeric = |(byte, class): (u8, &Class)| byte == b'0' || *class == Class::Digit;
    if let &[only] = atom.as_bytes() {
        Value::of_byte(only, classes[0])
    } else if classes.iter().all(|&class| class == Class::Empty) {
        Value::Empty
    } else if atom.bytes().zip(classes).all(is_alphanumeric) {
        Value::UNSETTLED
    } else {
        Value::Invalid
    }
}

/// As in `1379`. Up to 9x9, those can only be pencil marks.
#[inline]
fn rising_digits(atom: &[u8]) -> Option<DigitSet> {
    let (mut digits, mut last) = (DigitSet::EMPTY, b'0');
    for &byte in atom {
        digits |= Digit::from_char(byte.into()).filter(|_| byte > last)?.into();
        last = byte;
    }
    Some(digits)
}

/// An atom without what is written onto its cell: bold in Markdown, which may span cells, the `u` of an entry
/// in SudoCue, or the `.0` of a data frame.
fn undressed(text: &str, bytes: Range<usize>) -> Range<usize> {
    const DRESSES: [(&str, &str); 5] =
        [("**", "**"), ("**", ""), ("", "**"), ("u", ""), ("", ".0")];
    let atom = &text[bytes.clone()];
    if !matches!(atom.as_bytes(), [b'*' | b'u', _, ..] | [.., b'.' | b'*', _]) {
        return bytes;
    }
    let fits = |&&(before, after): &&(&str, &str)| {
        let Some(cell) = atom.strip_prefix(before).and_then(|rest| rest.strip_suffix(after)) else {
            return false;
        };
        let is_number = cell.bytes().all(|byte| byte.is_ascii_digit());
        (1..=WIDEST_DIGIT).contains(&cell.len()) && (is_number || before == after)
    };
    match DRESSES.iter().find(fits) {
        Some((before, after)) => bytes.start + before.len()..bytes.end - after.len(),
        None => bytes,
    }
}

pub(crate) fn count_invalid(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| matches!(token.value, Value::Invalid)).count()
}

/// The cells that stand side by side.
pub(crate) fn groups(tokens: &[Token]) -> impl Iterator<Item = &[Token]> + Clone {
    tokens.chunk_by(|left, right| left.bytes().end == right.written().start)
}

/// Whether its groups are cells, boxes, rows or bands, unlike those of `12, 345, 6789`. Where a cell is
/// missing or extra, one group may differ.
pub(crate) fn has_even_groups(tokens: &[Token], side: usize) -> bool {
    let lengths = groups(tokens).map(<[Token]>::len);
    let count = lengths.clone().count();
    if count <= 1 || count == tokens.len() {
        return true;
    }
    let fits =
        |&(length, _): &(usize, usize)| side.is_multiple_of(length) || length.is_multiple_of(side);
    let even = commonest(lengths).filter(fits).map_or(0, |(_, uses)| uses);
    count - even <= usize::from(!tokens.len().is_multiple_of(side))
}
