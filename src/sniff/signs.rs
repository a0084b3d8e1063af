//! Signs that give a board away where its cells make no run.

use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use memchr::memmem::Finder;

use super::digits::{Digits, digit};
use crate::board::MIN_SIDE;

/// A 4x4 has at least so many clues.
const MIN_DIGITS: usize = 4;
/// A log or a table has more, and takes too long to read.
const MAX_STRETCHES: usize = 128;

static NAMES: LazyLock<[Finder<'_>; 2]> = LazyLock::new(|| ["udoku", "UDOKU"].map(Finder::new));
static FIELD: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("uzzle"));
static KEY: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("value"));
static TAG: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("</td>"));

/// Whether all of a data file is worth reading, with or without a run.
pub(super) fn vouch_for_data(text: &[u8]) -> bool {
    /// A longer data set is not parsed just for a word: one of its boards will make a run.
    const MAX_NAMED_BYTES: usize = 64 << 10;
    text.len() <= MAX_NAMED_BYTES && names_puzzles(text) || labelled_digits(text).next().is_some()
}

pub(super) fn names_sudoku(text: &[u8]) -> bool {
    NAMES.iter().any(|name| name.find(text).is_some())
}

/// The same, or it has a key or a column such as `puzzle`.
pub(super) fn names_puzzles(text: &[u8]) -> bool {
    let ends_name = |at: usize| {
        let rest = &text[at + FIELD.needle().len()..];
        rest.strip_prefix(b"s")
            .unwrap_or(rest)
            .first()
            .is_some_and(|it| b"\"':,;\t\r\n".contains(it))
    };
    names_sudoku(text) || FIELD.find_iter(text).any(ends_name)
}

/// The start of the text, if it has little but digits and symbols that could be empty cells. Any one symbol can be,
/// even one that `words` takes for a separator: `53::7::::`.
pub(super) fn bare_start(text: &[u8]) -> Option<Range<usize>> {
    /// A 9x9 with a frame and a title fits in so many.
    const START_BYTES: usize = 512;
    const PROSE_LETTERS_OF_TITLE: usize = 8;
    let start = &text[..text.len().min(START_BYTES)];
    let count = |is_counted: fn(u8) -> bool| start.iter().filter(|&&byte| is_counted(byte)).count();
    let mut prose = start.iter().filter(|byte| matches!(byte, b'q'..=b'z'));
    if prose.nth(PROSE_LETTERS_OF_TITLE).is_some() {
        return None;
    }
    let digits = count(|byte| byte.is_ascii_digit());
    let symbols = count(|byte| !byte.is_ascii_hexdigit() && !b" \t\r\n.,;|-[]\"".contains(&byte));
    (digits >= MIN_DIGITS && 2 * symbols >= digits).then_some(0..start.len())
}

/// Each `sudoku:`, and each fence that is marked `sudoku`, with what may be its first rows.
pub(super) fn declarations(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    const BYTES_OF_FIRST_ROWS: usize = 256;
    let names = NAMES[0].find_iter(text).filter(|&at| {
        let before = text[..at.saturating_sub(1)].trim_ascii_end();
        let is_fence = before.ends_with(b"```") || before.ends_with(b"~~~");
        is_fence || text[at + NAMES[0].needle().len()..].starts_with(b":")
    });
    names.map(|at| at..text.len().min(at + BYTES_OF_FIRST_ROWS)).take(MAX_STRETCHES)
}

/// The first lines that have a row's worth of digits, dots or delimiters, among few enough letters.
pub(super) fn possible_rows(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    const MAX_LETTERS_PER_CELL: usize = 4;
    let is_cell = |byte: &&u8| {
        byte.is_ascii_digit() || matches!(byte, b'.' | b'_' | b'*' | b',' | b'|' | b'&' | b'\t')
    };
    let line_ends = memchr::memchr2_iter(b'\n', b'\r', text).chain([text.len()]);
    let lines = line_ends
        .scan(0, |start, end| Some(std::mem::replace(start, text.len().min(end + 1))..end));
    let rows = lines.filter(move |bytes| {
        let line = &text[bytes.clone()];
        let cells = line.iter().filter(is_cell).count();
        let letters = || line.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
        cells >= MIN_SIDE && letters() <= MAX_LETTERS_PER_CELL * cells
    });
    rows.take(MAX_STRETCHES)
}

/// The first digits that are written as in `{"value": 5}` or `<td>5</td>`, if they could be those of a board.
pub(super) fn labelled_digits(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let after_keys =
        KEY.find_iter(text).filter_map(|at| digit_after_key(text, at + KEY.needle().len()));
    let mut after_keys = first_if_varied(text, after_keys);
    if !after_keys.is_empty() && !has_rows_of_objects(text) {
        after_keys.clear();
    }
    let tags = TAG.find_iter(text).filter(|&at| matches!(text[..at], [.., b'>', b'1'..=b'9']));
    let before_tags = first_if_varied(text, tags.map(|at| at - 1));
    after_keys.into_iter().merge(before_tags).map(|at| at..at + 1)
}

/// `[[{` in JSON, or `- - value:` in YAML.
fn has_rows_of_objects(text: &[u8]) -> bool {
    memchr::memchr2_iter(b'[', b'-', text).any(|at| {
        let Some(item) = text[at + 1..].trim_ascii_start().strip_prefix(&text[at..=at]) else {
            return false;
        };
        let item = item.trim_ascii_start();
        let word = item.iter().take_while(|it| it.is_ascii_alphabetic()).count();
        item.starts_with(b"{")
            || item.starts_with(b"null")
            || word > 0 && item[word..].starts_with(b":")
    })
}

/// Where the digit is, if the key that ends at this byte has one as its value.
fn digit_after_key(text: &[u8], key_end: usize) -> Option<usize> {
    let is_link = |byte: &&u8| matches!(byte, b'"' | b'\'' | b':' | b' ');
    let at = key_end + text[key_end..].iter().take_while(is_link).count();
    let is_digit = matches!(text[at..], [b'1'..=b'9', next, ..] if !next.is_ascii_alphanumeric() && next != b'.');
    (is_digit && text[key_end..at].contains(&b':')).then_some(at)
}

/// The first of these `places` in the text, or none unless they are enough and have most of a 4x4's digits.
fn first_if_varied(text: &[u8], places: impl Iterator<Item = usize>) -> Vec<usize> {
    let places = places.take(MAX_STRETCHES).collect_vec();
    let mut used = Digits::default();
    for &at in &places {
        used.add(digit(text[at]));
    }
    if places.len() >= MIN_DIGITS && used.are_varied(MIN_SIDE) { places } else { Vec::new() }
}
