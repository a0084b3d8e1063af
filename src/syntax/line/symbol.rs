//! What each character can be.

use arrayvec::ArrayVec;

use crate::board::Digit;

/// The characters that stand for an empty cell on any board. Any other does where it fills a board.
pub(crate) const EMPTY_SYMBOLS: [char; 9] = ['.', '0', '_', '-', '*', 'x', 'X', '?', '·'];
/// The ways in which programs write an empty cell.
pub(crate) const EMPTY_WORDS: [&str; 5] = ["-1", "null", "None", "nil", "undefined"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Digit,
    Empty,
    /// A letter, or a symbol that has no other class.
    Other,
    Space,
    /// A piece of a frame that can stand between two cells.
    Bar,
    /// A comma, a semicolon, a slash, a plus or an ampersand.
    Punctuation,
    Quote,
    Open,
    Close,
    /// A tag, an entity, a command after a backslash, or the `>` of a quotation.
    Markup,
}

impl Class {
    #[inline]
    pub(crate) fn of(character: char) -> Class {
        if character.is_ascii() {
            Class::of_ascii(character as u8)
        } else {
            Class::work_out(character)
        }
    }

    /// Any other byte is [`Class::Other`].
    #[inline]
    pub(crate) fn of_ascii(byte: u8) -> Class {
        static CLASSES: [Class; 256] = {
            let mut classes = [Class::Other; 256];
            let mut byte = 0u8;
            while byte.is_ascii() {
                classes[byte as usize] = Class::work_out(byte as char);
                byte += 1;
            }
            classes
        };
        CLASSES[usize::from(byte)]
    }

    pub(super) const fn work_out(character: char) -> Class {
        let mut index = 0;
        while index < EMPTY_SYMBOLS.len() {
            if EMPTY_SYMBOLS[index] == character {
                return Class::Empty;
            }
            index += 1;
        }
        match character {
            '1'..='9' => Class::Digit,
            // A byte that was not UTF-8 is most often Latin-1's broken bar or its no-break space.
            '|' | '!' | ':' | '¦' | char::REPLACEMENT_CHARACTER | '\u{2500}'..='\u{257f}' => {
                Class::Bar
            }
            ',' | ';' | '/' | '+' | '&' => Class::Punctuation,
            '"' | '\'' | '`' | '“' | '”' | '‘' | '’' => Class::Quote,
            '[' | '{' | '(' => Class::Open,
            ']' | '}' | ')' => Class::Close,
            '\\' => Class::Markup,
            '\u{feff}' | '\u{200b}' => Class::Space,
            _ if character.is_whitespace() => Class::Space,
            _ => Class::Other,
        }
    }

    pub(crate) fn count(self, text: &str) -> usize {
        text.matches(|character| Class::of(character) == self).count()
    }

    pub(crate) fn is_cell(self) -> bool {
        matches!(self, Class::Digit | Class::Empty)
    }

    pub(crate) fn separates(self) -> bool {
        !matches!(self, Class::Digit | Class::Empty | Class::Other)
    }

    /// Whether it can stand around a cell within its field.
    pub(crate) fn wraps(self) -> bool {
        matches!(self, Class::Space | Class::Quote | Class::Open | Class::Close | Class::Markup)
    }
}

/// Whether a character can only part cells: a space, a bar, a comma, a quote or a bracket.
pub(crate) fn is_separator(character: char) -> bool {
    Class::of(character).separates()
}

/// Whether a line is data and not text: control characters outnumber its digits and dots, or stand
/// beside bytes that were not UTF-8. Escape does not count, nor NUL at the end, because they colour and pad text that is otherwise sound.
pub(crate) fn is_binary(text: &str) -> bool {
    let is_control = |byte: &u8| matches!(byte, 0..=8 | 14..=26 | 28..=31);
    if text.bytes().min().is_none_or(|lowest| lowest >= b' ') {
        return false;
    }
    let bytes = || text.trim_end_matches('\0').bytes();
    let controls = bytes().filter(is_control).count();
    let cells = bytes().filter(|byte| matches!(byte, b'0'..=b'9' | b'.')).count();
    let has_lost_bytes = text.contains(char::REPLACEMENT_CHARACTER);
    controls > 0 && has_lost_bytes || controls > 1 && controls >= cells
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

/// Whether a character that is no cell still speaks for its line being a row. Most letters that look
/// like digits do not, because prose is full of them.
pub(crate) fn suggests_cell(character: char) -> bool {
    (character == 'O' || !character.is_ascii()) && look_alike(character).is_some()
}

/// Whether a character could draw a line.
pub(crate) fn is_stroke(character: char) -> bool {
    matches!(character, '-' | '_' | '*' | '=' | '~' | '—' | '–' | '‾')
}

/// Whether a character is a piece of a drawn frame that no row has.
pub(crate) fn is_drawn_joint(character: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&character) && !"│┃║╎╏┆┇┊┋".contains(character)
}

/// The first of the commonest items, and how often it comes.
pub(crate) fn commonest<T: PartialEq>(items: impl Iterator<Item = T>) -> Option<(T, usize)> {
    /// A board has fewer kinds of anything, and prose with more must not take quadratic time.
    const MAX_KINDS: usize = 64;
    let mut counts = ArrayVec::<(T, usize), MAX_KINDS>::new();
    for item in items {
        match counts.iter().position(|(known, _)| *known == item) {
            Some(index) => counts[index].1 += 1,
            None if !counts.is_full() => counts.push((item, 1)),
            None => {}
        }
    }
    let first_of_most = (0..counts.len()).rev().max_by_key(|&index| counts[index].1)?;
    counts.swap_pop(first_of_most)
}
