//! Cuts text into words, and says which could be cells.

use crate::board::MAX_SIDE;

const EMPTY_WORDS: [&[u8]; 5] = [b"null", b"None", b"nil", b"undefined", b"-1"];
/// A shorter word with letters is no packed row: `name`, `1E0A`.
const MIN_ROW_WITH_LETTERS: usize = 9;

#[derive(Clone, Copy)]
pub(super) enum Word<'a> {
    /// A digit's rank from 1, or 0 for an empty cell.
    Cell(u8),
    /// A cell for each byte, whose [`rank`] it has.
    Packed(&'a [u8]),
    /// An empty field between bars or tabs, which may as well be a margin.
    Blank,
    /// A sign that code is full of, and of which a row has one or two at most.
    Sign,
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
            // What starts a character of another script.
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
    pub(super) text: &'a [u8],
    /// The end of the last word.
    pub(super) at: usize,
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    #[inline]
    fn next(&mut self) -> Option<Word<'a>> {
        let mut delimiter = None;
        loop {
            let rest = &self.text[self.at..];
            let (length, word) = match rest {
                [] => return None,
                [first, ..] if kind(*first) != 0 => first_word(rest),
                [b'\n' | b'\r' | b']', ..] => (1, Some(Word::LineEnd)),
                [b'\\', b'n' | b'r' | b't', ..] => (2, None),
                // The middle dot.
                [0xC2, 0xB7, ..] => (2, Some(Word::Cell(0))),
                // The last byte of `│` is among them.
                &[byte @ (b',' | b';' | b'&' | b'\t' | b'|' | 0x82), ..] => {
                    if delimiter.replace(byte) == Some(byte) {
                        return Some(if byte == b',' || byte == b';' {
                            Word::Cell(0)
                        } else {
                            Word::Blank
                        });
                    }
                    (1, None)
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
                return word;
            }
        }
    }
}

/// The length of the word that `text` starts with, and what it is. A border says nothing either way.
#[inline]
fn first_word(text: &[u8]) -> (usize, Option<Word<'_>>) {
    let mut kinds = 0;
    let length = text
        .iter()
        .take_while(|&&byte| kind(byte) != 0)
        .inspect(|&&byte| kinds |= kind(byte))
        .count();
    let word = &text[..length];
    let has = |wanted: u8| kinds & wanted != 0;
    let found = match *word {
        [byte] if !has(LETTER) => Word::Cell(rank(byte)),
        [tens @ b'0'..=b'2', ones @ b'0'..=b'9']
            if rank(tens) * 10 + rank(ones) <= MAX_SIDE as u8 =>
        {
            Word::Cell(rank(tens) * 10 + rank(ones))
        }
        // The entry of a game in SudoCue.
        [b'u', digit @ b'1'..=b'9'] => Word::Cell(rank(digit)),
        _ if kinds == OTHER_EMPTY => return (length, None),
        _ if EMPTY_WORDS.contains(&word) => Word::Cell(0),
        _ if has(LETTER) => Word::Prose,
        _ if has(LETTER_DIGIT) && length < MIN_ROW_WITH_LETTERS => Word::Prose,
        // A checksum. With both, a board is at least a 10x10.
        _ if has(LETTER_DIGIT) && has(DIGIT) && (MAX_SIDE + 1..99).contains(&length) => Word::Prose,
        // A board has one empty symbol, unlike `1.0.2`. Only beside letters is 0 a digit.
        _ if !has(LETTER_DIGIT)
            && (kinds & (ZERO | DOT | OTHER_EMPTY)).count_ones() > 1
            && length < MAX_SIDE =>
        {
            Word::Prose
        }
        _ => Word::Packed(word),
    };
    (length, Some(found))
}
