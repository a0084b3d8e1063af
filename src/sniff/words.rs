//! Cuts text into words, and says which could be cells.

use crate::board::{CLASSIC_SIDE, MAX_SIDE};

const EMPTY_WORDS: [&[u8]; 5] = [b"null", b"None", b"nil", b"undefined", b"-1"];
/// A shorter word with letters is no packed row: `name`, `1E0A`.
const MIN_ROW_WITH_LETTERS: usize = 9;
/// A 10x10 that has lost a cell has so many.
const MIN_CELLS_WITH_LETTERS: usize = 99;
/// A board on one line may have so many typos such as `l` for 1.
const MAX_STRAY_LETTERS: usize = 2;

#[derive(Clone, Copy)]
pub(super) enum Word<'a> {
    /// A digit's rank from 1, or 0 for an empty cell.
    Cell(u8),
    /// A cell for each byte, whose [`rank`] it has.
    Packed(&'a [u8]),
    /// The same between two bars, where a space is a cell too.
    Spaced(&'a [u8]),
    /// A dash, or an empty field between bars or tabs. It may as well be a bullet or a margin.
    Blank,
    /// A sign that code is full of, and of which a row has one or two at most.
    Sign,
    /// A decimal or a version, which is no packed row.
    Number,
    Prose,
    LineEnd,
}

// The kinds of bytes, as bits, so that a word has those of all its bytes.
const DIGIT: u8 = 1;
const ZERO: u8 = 2;
const DOT: u8 = 4;
const OTHER_EMPTY: u8 = 8;
const LETTER_DIGIT: u8 = 16;
const LETTER: u8 = 32;

/// It is 0 for a byte that is in no word.
static KINDS: [u8; 256] = {
    let (mut kinds, mut byte) = ([0; 256], 0);
    while byte < kinds.len() {
        kinds[byte] = match (byte as u8).to_ascii_lowercase() {
            b'0' => ZERO,
            b'1'..=b'9' => DIGIT,
            b'.' => DOT,
            b'_' | b'*' | b'?' | b'x' | b'-' => OTHER_EMPTY,
            b'a'..=b'p' => LETTER_DIGIT,
            // In UTF-8 these start the letters of other scripts. 0xC2 and 0xE2 start signs, such as `·` and `│`.
            b'q'..=b'z' | 0xC3..=0xE1 | 0xE3.. => LETTER,
            _ => 0,
        };
        byte += 1;
    }
    kinds
};

fn kind(byte: u8) -> u8 {
    KINDS[usize::from(byte)]
}

/// That of a byte in [`Word::Packed`], with 10 for A.
pub(super) fn rank(byte: u8) -> u8 {
    match kind(byte) {
        DIGIT => byte - b'0',
        LETTER_DIGIT => byte.to_ascii_lowercase() - b'a' + 10,
        _ => 0,
    }
}

pub(super) struct Words<'a> {
    text: &'a [u8],
    /// The end of the last word.
    pub(super) at: usize,
    /// Whether a field such as `|53 |` has come since the last prose.
    spaces_are_cells: bool,
}

impl<'a> Words<'a> {
    pub(super) fn new(text: &'a [u8]) -> Words<'a> {
        Words { text, at: 0, spaces_are_cells: false }
    }

    /// Goes on with the word that has this byte.
    pub(super) fn skip_to(&mut self, byte: usize) {
        let before = self.text[self.at..byte].iter().rev().take_while(|&&it| kind(it) != 0);
        self.at = byte - before.count();
    }

    /// What is left of the line, unless that is more than a note.
    pub(super) fn rest_of_line(&self) -> Option<&'a [u8]> {
        const MAX_NOTE_BYTES: usize = 120;
        let rest = &self.text[self.at..];
        let near = &rest[..rest.len().min(MAX_NOTE_BYTES)];
        Some(&rest[..memchr::memchr2(b'\n', b'\r', near)?])
    }

    /// The three or four cells after the bar that `rest` starts with, if spaces are among the cells here.
    fn spaced_field(&mut self, rest: &'a [u8]) -> Option<&'a [u8]> {
        let is_cell = |byte: &&u8| matches!(byte, b' ' | b'1'..=b'9' | b'A'..=b'P');
        let (field, after) =
            rest[1..].split_at(rest[1..].iter().take(4).take_while(is_cell).count());
        if field.len() < 3 || !after.starts_with(b"|") && !after.starts_with("│".as_bytes()) {
            return None;
        }
        let is_padded = field.starts_with(b" ") && field.ends_with(b" ");
        self.spaces_are_cells |= !is_padded;
        self.spaces_are_cells.then_some(field)
    }

    /// The cell that ends at this delimiter, if its field is blank.
    fn field_before(&self, delimiter: u8) -> Option<Word<'a>> {
        let is_filling = |byte: &&u8| matches!(byte, b' ' | b'"' | b'\'' | 0xE2 | 0x94);
        let before = *self.text[..self.at].iter().rfind(|byte| !is_filling(byte))?;
        let is_first_field = before == b'\n' && matches!(delimiter, b',' | b';' | b'&' | b'\t');
        let cell = if matches!(delimiter, b',' | b';') { Word::Cell(0) } else { Word::Blank };
        (before == delimiter && !self.spaces_are_cells || is_first_field).then_some(cell)
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    #[inline]
    fn next(&mut self) -> Option<Word<'a>> {
        loop {
            let rest = &self.text[self.at..];
            if matches!(rest, [b'|' | 0x82, ..])
                && let Some(field) = self.spaced_field(rest)
            {
                self.at += 1 + field.len();
                return Some(Word::Spaced(field));
            }
            let (length, word) = match rest {
                [] => return None,
                [first, ..] if kind(*first) != 0 => first_word(rest),
                [b'\n' | b'\r' | b']' | b'/', ..] => (1, Some(Word::LineEnd)),
                [b'\\', b'n' | b'r' | b't', ..] => (2, None),
                // The middle dot.
                [0xC2, 0xB7, ..] => (2, Some(Word::Cell(0))),
                // 0x82 ends `│`, which starts with 0xE2 and 0x94.
                &[byte @ (b',' | b';' | b'&' | b'\t' | b'|' | 0x82), ..] => {
                    (1, self.field_before(byte))
                }
                [
                    b'(' | b')' | b'{' | b'}' | b'<' | b'>' | b'\\' | b'$' | b'^' | b'#' | b'%'
                    | b':',
                    ..,
                ] => (1, Some(Word::Sign)),
                _ => (1, None),
            };
            self.at += length;
            if word.is_some() {
                self.spaces_are_cells &= !matches!(word, Some(Word::Prose));
                return word;
            }
        }
    }
}

/// The length of the word that `text` starts with, and what it is. A border says nothing either way.
#[inline]
fn first_word(text: &[u8]) -> (usize, Option<Word<'_>>) {
    let mut kinds = 0;
    let own = text.iter().map(|&byte| kind(byte)).take_while(|&kind| kind != 0);
    let word = &text[..own.inspect(|kind| kinds |= kind).count()];
    let found = match *word {
        [b'-'] => Word::Blank,
        [byte] if kinds != LETTER => Word::Cell(rank(byte)),
        [tens @ b'0'..=b'2', ones @ b'0'..=b'9']
            if rank(tens) * 10 + rank(ones) <= MAX_SIDE as u8 =>
        {
            Word::Cell(rank(tens) * 10 + rank(ones))
        }
        // The entry of a game in SudoCue.
        [b'u', digit @ b'1'..=b'9'] => Word::Cell(rank(digit)),
        // `______` may be an empty row.
        [first, ..] if kinds == OTHER_EMPTY && (first == b'-' || word.len() > CLASSIC_SIDE) => {
            return (word.len(), None);
        }
        _ if EMPTY_WORDS.contains(&word) => Word::Cell(0),
        _ if is_packed(word, kinds) => Word::Packed(word),
        _ if kinds & (LETTER | LETTER_DIGIT) == 0 => Word::Number,
        _ => Word::Prose,
    };
    (word.len(), Some(found))
}

/// Whether a word whose bytes have these `kinds` could be cells side by side.
fn is_packed(word: &[u8], kinds: u8) -> bool {
    let is_row = word.len() <= MAX_SIDE;
    if kinds & (LETTER | LETTER_DIGIT) == 0 {
        // A board has one empty symbol, unlike `1.0.2`.
        return !is_row || (kinds & (ZERO | DOT | OTHER_EMPTY)).count_ones() <= 1;
    }
    if is_row {
        return kinds & LETTER == 0 && word.len() >= MIN_ROW_WITH_LETTERS;
    }
    // With digits and letters, a board is at least a 10x10, and anything shorter is a checksum.
    let has_letters_as_digits =
        kinds & LETTER == 0 && (kinds & DIGIT == 0 || word.len() >= MIN_CELLS_WITH_LETTERS);
    let mut letters = word.iter().filter(|&&byte| kind(byte) & (LETTER | LETTER_DIGIT) != 0);
    has_letters_as_digits || letters.nth(MAX_STRAY_LETTERS).is_none()
}

/// Whether a text has more decimals, dates or numbers such as `4711` than a title and some typos explain.
pub(super) fn are_other_numbers(text: &[u8]) -> bool {
    const MAX_NUMBERS: usize = 5;
    let repeats_digit = |word: &[u8]| {
        word.iter().enumerate().any(|(at, byte)| kind(*byte) == DIGIT && word[..at].contains(byte))
    };
    let is_number = |word: &Word<'_>| match word {
        Word::Packed(bytes) => bytes.len() <= CLASSIC_SIDE && repeats_digit(bytes),
        other => matches!(other, Word::Number),
    };
    Words::new(text).filter(is_number).nth(MAX_NUMBERS).is_some()
}
