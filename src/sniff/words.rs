//! Cuts text into words, and says which could be cells.

use crate::board::MAX_SIDE;

const EMPTY_WORDS: [&[u8]; 4] = [b"null", b"None", b"nil", b"undefined"];
/// In lower case, fewer letters are a word, even if all could be digits: `name`.
const MIN_ROW_OF_LETTERS: usize = 9;

pub(super) enum Word<'a> {
    /// A digit's rank from 1, or 0 for a cell that is empty or has pencil marks.
    Cell(u8),
    /// A cell for each byte, whose [`rank`] it has.
    Packed(&'a [u8]),
    /// It has too few letters to speak against a board: `td`.
    Short,
    Other,
    LineEnd,
}

/// The rank of a byte that is no cell.
const FOREIGN: u8 = u8::MAX;
/// And of one that is in no word.
const APART: u8 = u8::MAX - 1;

static RANKS: [u8; 256] = {
    let (mut ranks, mut byte) = ([APART; 256], 0_u8);
    while byte < 128 {
        ranks[byte as usize] = match byte.to_ascii_lowercase() {
            b'.' | b'_' | b'*' | b'?' | b'x' | b'-' => 0,
            digit @ b'0'..=b'9' => digit - b'0',
            letter @ b'a'..=b'p' => letter - b'a' + 10,
            b'q'..=b'z' => FOREIGN,
            _ => APART,
        };
        byte += 1;
    }
    ranks
};

pub(super) fn rank(byte: u8) -> u8 {
    RANKS[usize::from(byte)]
}

pub(super) struct Words<'a> {
    text: &'a [u8],
    /// The end of the last word.
    pub(super) at: usize,
}

impl<'a> Words<'a> {
    pub(super) fn new(text: &'a [u8], at: usize) -> Words<'a> {
        Words { text, at }
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    #[inline]
    fn next(&mut self) -> Option<Word<'a>> {
        let mut has_delimiter = false;
        loop {
            let rest = &self.text[self.at..];
            if rank(*rest.first()?) != APART {
                let length = rest.iter().take_while(|&&byte| rank(byte) != APART).count();
                self.at += length;
                return Some(Word::of(&rest[..length]));
            }
            match rest {
                [b'\\', b'n' | b'r' | b't', ..] => self.at += 1,
                [b',' | b';' | b'\t' | b'&', ..] if has_delimiter => return Some(Word::Cell(0)),
                [b',' | b';' | b'\t' | b'&', ..] => has_delimiter = true,
                [b'\n' | b'\r' | b']', ..] => {
                    self.at += 1;
                    return Some(Word::LineEnd);
                }
                // Bars stand for the spaces between them that may be cells. So does a symbol such as `·`.
                [b'|' | b'>' | 0xC2 | 0xE2, ..] => {
                    self.at += 1;
                    return Some(Word::Cell(0));
                }
                _ => {}
            }
            self.at += 1;
        }
    }
}

impl Word<'_> {
    fn of(word: &[u8]) -> Word<'_> {
        let is_marks =
            || word.is_sorted_by(|one, next| (b'1'..*next).contains(one) && *next <= b'9');
        match *word {
            [tens @ b'0'..=b'2', ones @ b'0'..=b'9']
                if rank(tens) * 10 + rank(ones) <= MAX_SIDE as u8 =>
            {
                Word::Cell(rank(tens) * 10 + rank(ones))
            }
            // The entry of a game in SudoCue.
            [b'u', digit @ b'1'..=b'9'] => Word::Cell(rank(digit)),
            [b'o' | b'O'] | [b'-', b'1'] => Word::Cell(0),
            [byte] if rank(byte) != FOREIGN => Word::Cell(rank(byte)),
            [_] => Word::Short,
            _ if is_marks() || EMPTY_WORDS.contains(&word) => Word::Cell(0),
            _ if is_packed(word) => Word::Packed(word),
            [_, _] => Word::Short,
            _ => Word::Other,
        }
    }
}

fn is_packed(word: &[u8]) -> bool {
    let is_prose = || {
        word.len() < MIN_ROW_OF_LETTERS
            && word.iter().all(u8::is_ascii_lowercase)
            && !word.contains(&b'x')
    };
    // One stray letter in a long row is a typo.
    let foreign = word.iter().filter(|&&byte| rank(byte) == FOREIGN).count();
    foreign <= usize::from(word.len() > 4 * MIN_ROW_OF_LETTERS) && !is_prose()
}
