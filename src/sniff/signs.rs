//! Words that give a board away where its cells make no run.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::digits::{Digits, digit};
use crate::board::MIN_SIDE;

/// A 4x4 has at least so many clues.
const MIN_DIGITS: usize = 4;

static NAMES: LazyLock<[Finder<'_>; 2]> = LazyLock::new(|| ["udoku", "UDOKU"].map(Finder::new));
static KEY: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("value"));
static TAG: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("</td>"));

/// Whether all of a data file is worth reading, with or without a run.
pub(super) fn vouch_for_data(text: &[u8]) -> bool {
    /// A longer data set is not parsed just for a word: one of its boards will make a run.
    const MAX_NAMED_BYTES: usize = 64 << 10;
    text.len() <= MAX_NAMED_BYTES && names_sudoku(text) || has_labelled_digits(text)
}

/// Every declaration does, and every fence for a board.
pub(super) fn names_sudoku(text: &[u8]) -> bool {
    NAMES.iter().any(|name| name.find(text).is_some())
}

/// The first lines that have a row's worth of digits, dots or delimiters, among few enough letters.
pub(super) fn possible_rows(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    const MAX_LETTERS_PER_CELL: usize = 4;
    /// A solver's log has more, and takes too long to read.
    const MAX_LINES: usize = 256;
    let is_cell = |byte: &&u8| {
        byte.is_ascii_digit() || matches!(byte, b'.' | b'_' | b'*' | b',' | b'|' | b'&' | b'\t')
    };
    let line_ends = memchr::memchr_iter(b'\n', text).chain([text.len()]);
    let lines = line_ends
        .scan(0, |start, end| Some(std::mem::replace(start, text.len().min(end + 1))..end));
    let rows = lines.filter(move |bytes| {
        let line = &text[bytes.clone()];
        let cells = line.iter().filter(is_cell).count();
        let letters = || line.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
        cells >= MIN_SIDE && letters() <= MAX_LETTERS_PER_CELL * cells
    });
    rows.take(MAX_LINES)
}

/// As in `{"value": 5}` and `<td>5</td>`.
pub(super) fn has_labelled_digits(text: &[u8]) -> bool {
    let after_keys =
        KEY.find_iter(text).filter_map(|at| digit_after_key(&text[at + KEY.needle().len()..]));
    let before_tags = TAG.find_iter(text).filter_map(|at| match text[..at] {
        [.., b'>', digit @ b'1'..=b'9'] => Some(digit),
        _ => None,
    });
    are_varied(after_keys) && has_list_of_lists(text) || are_varied(before_tags)
}

/// `[[` in JSON, or `- -` in YAML.
fn has_list_of_lists(text: &[u8]) -> bool {
    memchr::memchr2_iter(b'[', b'-', text).any(|at| {
        let (opener, rest) = (text[at], &text[at + 1..]);
        rest.trim_ascii_start().first() == Some(&opener) && !rest.starts_with(b"-")
    })
}

fn digit_after_key(rest: &[u8]) -> Option<u8> {
    let is_link = |byte: &&u8| matches!(byte, b'"' | b'\'' | b':' | b' ');
    let link = rest.iter().take_while(is_link).count();
    match rest[link..] {
        [digit @ b'1'..=b'9', next, ..] if !next.is_ascii_alphanumeric() && next != b'.' => {
            rest[..link].contains(&b':').then_some(digit)
        }
        _ => None,
    }
}

/// Whether there are enough, and most of a 4x4's are among them.
fn are_varied(digits: impl Iterator<Item = u8>) -> bool {
    let mut used = Digits::default();
    digits.enumerate().any(|(index, byte)| {
        used.add(digit(byte));
        index + 1 >= MIN_DIGITS && used.are_varied(MIN_SIDE)
    })
}
