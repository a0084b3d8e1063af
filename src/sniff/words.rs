//! Cuts text into words, and says which could be cells.

use super::digits::digit;
use crate::board::{CLASSIC_SIDE, MAX_SIDE};

const EMPTY_WORDS: [&[u8]; 7] = [b"null", b"None", b"nil", b"undefined", b"NA", b"NaN", b"nan"];
/// A board on one line may have a typo such as `s` for 5 in so many cells.
const CELLS_PER_STRAY_LETTER: usize = 16;

#[derive(Clone, Copy)]
pub(super) enum Word<'a> {
    /// Its [`digit`].
    Cell(u8),
    /// An empty cell that is no zero.
    Empty,
    /// An empty cell, or else the bullet of a list.
    Dash,
    /// Two figures that could be one digit of a large board, or else two cells or pencil marks.
    Pair(u8),
    /// Symbols side by side, as in a row, a board or pencil marks. [`cells`] takes them apart.
    Packed(&'a [u8]),
    /// It ends a field, which may be blank.
    Delimiter,
    /// A delimiter between two of which spaces may be cells.
    Bar,
    /// A decimal or a version.
    Number,
    Prose,
    /// Also a string's `\n`.
    LineEnd,
    /// A line end before a blank line.
    BlankLine,
}

// The kinds of bytes, as bits, so that a word has those of all its bytes.
const DIGIT: u8 = 1;
const ZERO: u8 = 2;
const DOT: u8 = 4;
const OTHER_EMPTY: u8 = 8;
const CAPITAL: u8 = 16;
/// It may be a digit of a large board, as `a` is.
const EARLY_LETTER: u8 = 32;
const LATE_LETTER: u8 = 64;
/// It may be an empty cell, part two cells, or be a piece of a border.
const DASH: u8 = 128;
const EMPTY: u8 = ZERO | DOT | OTHER_EMPTY;

/// In UTF-8 it starts `□` and `•`, but also `│` and `─`.
const SYMBOL: u8 = 0xE2;
/// In UTF-8 it starts `·`.
const LATIN_SYMBOL: u8 = 0xC2;
const NO_BREAK_SPACE: &[u8] = "\u{A0}".as_bytes();

/// It is 0 for a byte that is in no word.
fn kind(byte: u8) -> u8 {
    static KINDS: [u8; 256] = {
        let (mut kinds, mut byte) = ([0; 256], 0);
        while byte < kinds.len() {
            kinds[byte] = match byte as u8 {
                b'0' => ZERO,
                b'1'..=b'9' => DIGIT,
                b'.' => DOT,
                b'-' | b'+' => DASH,
                b'_' | b'*' | b'?' | b'#' => OTHER_EMPTY,
                b'x' | b'X' | b'o' | b'O' | 0x80..=LATIN_SYMBOL | SYMBOL => OTHER_EMPTY,
                b'A'..=b'P' => CAPITAL,
                b'a'..=b'p' => EARLY_LETTER,
                // The others start the letters of other scripts.
                b'q'..=b'z' | b'Q'..=b'Z' | 0xC3.. => LATE_LETTER,
                _ => 0,
            };
            byte += 1;
        }
        kinds
    };
    KINDS[usize::from(byte)]
}

/// The first byte of each cell in a packed word. A plus only marks an entry.
pub(super) fn cells(word: &[u8]) -> impl Iterator<Item = u8> {
    word.iter().copied().filter(|byte| !matches!(byte, 0x80..=0xBF | b'+'))
}

/// Whether one of those [`cells`] is like [`Word::Empty`].
pub(super) fn is_empty_symbol(byte: u8) -> bool {
    kind(byte) & (DOT | OTHER_EMPTY) != 0
}

pub(super) struct Words<'a> {
    pub(super) text: &'a [u8],
    /// The end of the last word.
    pub(super) at: usize,
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    #[inline]
    fn next(&mut self) -> Option<Word<'a>> {
        loop {
            let rest = &self.text[self.at..];
            let (length, word) = match rest {
                [] => return None,
                [b' ', ..] => (1, None),
                _ if starts_with_frame(rest) => {
                    let is_bar = ["│", "┃", "║"].iter().any(|bar| rest.starts_with(bar.as_bytes()));
                    ("│".len(), is_bar.then_some(Word::Bar))
                }
                _ if rest.starts_with(NO_BREAK_SPACE) => (NO_BREAK_SPACE.len(), None),
                [first, ..] if kind(*first) != 0 => {
                    let (length, word) = first_word(rest);
                    (length, Some(word))
                }
                [b'"', b'"', ..] | [b'\'', b'\'', ..] => (2, Some(Word::Cell(0))),
                [b'|', ..] => (1, Some(Word::Bar)),
                [b',' | b';' | b'&' | b'\t', ..] => (1, Some(Word::Delimiter)),
                // JSON may spell out `·`, `□` and the lines of a frame.
                [b'\\', b'u', b'2', b'5', b'0'..=b'7', _, ..] => (6, None),
                [b'\\', b'u', b'0', b'0', b'b', b'7', ..] | [b'\\', b'u', b'2', _, _, _, ..] => {
                    (6, Some(Word::Empty))
                }
                [b'\\', b't', ..] => (2, Some(Word::Delimiter)),
                [b'\n', b'\n' | b'\r', ..] => (1, Some(Word::BlankLine)),
                [b'\n' | b'\r', ..] => (1, Some(Word::LineEnd)),
                [b'\\', b'n' | b'r', ..] => (2, Some(Word::LineEnd)),
                _ => (1, None),
            };
            self.at += length;
            if word.is_some() {
                return word;
            }
        }
    }
}

/// Whether its first character is one of those for drawing boxes.
fn starts_with_frame(text: &[u8]) -> bool {
    matches!(text, [SYMBOL, 0x94 | 0x95, _, ..])
}

/// The length of the word that `text` starts with, and what it is.
#[inline]
fn first_word(text: &[u8]) -> (usize, Word<'_>) {
    let (mut length, mut kinds) = (0, 0);
    while let rest @ [byte, ..] = &text[length..]
        && kind(*byte) != 0
        && (byte.is_ascii() || !starts_with_frame(rest) && !rest.starts_with(NO_BREAK_SPACE))
    {
        (length, kinds) = (length + 1, kinds | kind(*byte));
    }
    let word = &text[..length];
    let has_letters = kinds & (CAPITAL | EARLY_LETTER | LATE_LETTER) != 0;
    let found = match *word {
        [byte] if digit(byte) > 0 || kinds == ZERO => Word::Cell(digit(byte)),
        [tens @ b'0'..=b'2', ones @ b'0'..=b'9']
            if digit(tens) * 10 + digit(ones) <= MAX_SIDE as u8 =>
        {
            Word::Pair(digit(tens) * 10 + digit(ones))
        }
        // The entries of games in SudoCue and HoDoKu.
        [b'u' | b'+', byte @ b'1'..=b'9'] => Word::Cell(digit(byte)),
        // As NumPy writes them.
        [byte @ b'0'..=b'9', b'.', b'0'] => Word::Cell(digit(byte)),
        [b'-'] => Word::Dash,
        [_] | [LATIN_SYMBOL, _] | [SYMBOL, _, _] => Word::Empty,
        [b'-', b'1'] => Word::Empty,
        // A row has one empty symbol, unlike `1.0.2`.
        _ if !has_letters && (kinds & EMPTY).count_ones() > 1 && length <= MAX_SIDE => Word::Number,
        _ if !has_letters => Word::Packed(word),
        _ if EMPTY_WORDS.contains(&word) => Word::Empty,
        _ if is_prose(word, kinds) => Word::Prose,
        _ => Word::Packed(word),
    };
    (length, found)
}

/// `kinds` are those of its bytes.
fn is_prose(word: &[u8], kinds: u8) -> bool {
    // A 25x25 may count from A to Y.
    let may_be_largest = word.len() >= MAX_SIDE && kinds & (CAPITAL | EARLY_LETTER) == CAPITAL;
    if kinds & LATE_LETTER != 0 && !may_be_largest {
        let mut late_letters = word.iter().filter(|&&byte| kind(byte) == LATE_LETTER);
        return late_letters.nth(word.len() / CELLS_PER_STRAY_LETTER).is_some();
    }
    // A large board may have `.b..` or `3fa2`, but not `add`.
    let is_short_word = kinds & (EARLY_LETTER | DIGIT) == EARLY_LETTER && word.len() < CLASSIC_SIDE;
    is_short_word && 2 * word.iter().filter(|it| it.is_ascii_alphabetic()).count() > word.len()
}
