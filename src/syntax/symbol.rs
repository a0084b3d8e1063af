//! What each character can be, and how characters form atoms and words.

use std::ops::Range;

use crate::board::Digit;

/// The characters that stand for an empty cell.
pub(crate) const EMPTY_SYMBOLS: [char; 9] = ['.', '0', '_', '-', '*', 'x', 'X', '?', '·'];
/// The ways in which programs write an empty cell.
pub(super) const EMPTY_WORDS: [&str; 4] = ["-1", "null", "None", "nil"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Digit,
    Empty,
    Space,
    /// A piece of a frame that can stand between two cells.
    Bar,
    /// A comma, a semicolon, a slash or a plus.
    Punctuation,
    Quote,
    Open,
    Close,
    Other,
}

impl Class {
    #[inline]
    pub(crate) fn of(character: char) -> Class {
        static ASCII: [Class; 128] = {
            let mut classes = [Class::Other; 128];
            let mut byte = 0u8;
            while byte < 128 {
                classes[byte as usize] = Class::work_out(byte as char);
                byte += 1;
            }
            classes
        };
        ASCII.get(character as usize).copied().unwrap_or_else(|| Class::work_out(character))
    }

    pub(super) const fn work_out(character: char) -> Class {
        match character {
            '1'..='9' => Class::Digit,
            '.' | '0' | '_' | '-' | '*' | 'x' | 'X' | '?' | '·' => Class::Empty,
            '|' | '!' | ':' | '¦' | '\u{2500}'..='\u{257f}' => Class::Bar,
            ',' | ';' | '/' | '+' => Class::Punctuation,
            '"' | '\'' | '`' | '“' | '”' | '‘' | '’' => Class::Quote,
            '[' | '{' | '(' => Class::Open,
            ']' | '}' | ')' => Class::Close,
            '\u{feff}' | '\u{200b}' => Class::Space,
            _ if character.is_whitespace() => Class::Space,
            _ => Class::Other,
        }
    }

    pub(crate) fn is_cell(self) -> bool {
        matches!(self, Class::Digit | Class::Empty)
    }

    pub(super) fn separates(self) -> bool {
        !matches!(self, Class::Digit | Class::Empty | Class::Other)
    }
}

/// Whether a line is data and not text.
pub(crate) fn is_binary(text: &str) -> bool {
    text.contains(|c: char| c.is_control() && !c.is_whitespace() && c != '\x1b')
}

pub(super) fn is_space(character: char) -> bool {
    Class::of(character) == Class::Space
}

/// What a character that is no cell was probably meant as: a digit, or `None` for an empty cell.
pub(crate) fn look_alike(character: char) -> Option<Option<Digit>> {
    let meant = match character {
        'l' | 'I' | 'i' => '1',
        'Z' => '2',
        'S' => '5',
        'B' => '8',
        'O' | 'o' | '．' | '。' | '•' | '–' | '—' | '□' => '0',
        '０'..='９' => char::from_digit(character as u32 - '０' as u32, 10)?,
        _ => return None,
    };
    Some(Digit::from_char(meant))
}

/// Whether a character speaks for its line being a board. Most letters that look like digits do
/// not, because prose is full of them.
pub(super) fn suggests_cell(character: char) -> bool {
    Class::of(character).is_cell()
        || (character == 'O' || !character.is_ascii()) && look_alike(character).is_some()
}

/// The runs of characters between separators, within `range` of `text`.
pub(super) fn atoms(text: &str, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    runs(text, range, |character| !Class::of(character).separates())
}

/// The longest runs of characters that `belong`, within `range` of `text`.
pub(super) fn runs(
    text: &str,
    mut range: Range<usize>,
    belongs: impl Fn(char) -> bool,
) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let start = range.start + text[range.clone()].find(&belongs)?;
        let length = text[start..range.end].find(|character| !belongs(character));
        range.start = length.map_or(range.end, |length| start + length);
        Some(start..range.start)
    })
}

/// Whether an atom is prose. Capitals from A to G alone are not: they are the cells of a 16x16 board.
pub(super) fn is_word(atom: &str) -> bool {
    let letters = || atom.chars().filter(|&c| c.is_alphabetic() && !suggests_cell(c));
    let count = letters().count();
    count >= 2
        && count >= count_cells(atom)
        && !letters().all(|letter| matches!(letter, 'A'..='G'))
        && !EMPTY_WORDS.contains(&atom)
}

pub(super) fn count_cells(atom: &str) -> usize {
    if EMPTY_WORDS.contains(&atom) { 1 } else { atom.chars().filter(|&c| suggests_cell(c)).count() }
}

/// `range` without the characters at its ends that `trimmed` holds for.
pub(super) fn trim(
    text: &str,
    range: Range<usize>,
    trimmed: impl Fn(char) -> bool,
) -> Range<usize> {
    let rest = text[range.clone()].trim_start_matches(&trimmed);
    let start = range.end - rest.len();
    start..start + rest.trim_end_matches(&trimmed).len()
}
