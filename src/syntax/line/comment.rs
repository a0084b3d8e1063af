//! Where a comment starts.

use itertools::Itertools;

use super::symbol::Class;
use crate::board::MIN_SIDE;

/// So many semicolons part fields, even on a line with words.
const SEMICOLONS_BESIDE_WORDS: usize = 6;
/// What a spreadsheet writes in a field that it cannot work out.
const ERROR_FIELDS: [&str; 7] =
    ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];

/// Where the line's comment starts, or else its length. A marker counts at the start of the line or
/// after a space, so that a slip of the shift key and a web address are not comments.
pub(crate) fn comment_start(text: &str) -> usize {
    comment_start_beside(text, "")
}

/// As [`comment_start`], on a board whose empty cell is `symbol`.
pub(super) fn comment_start_beside(text: &str, symbol: &str) -> usize {
    let bytes = text.as_bytes();
    let has_fields = std::cell::LazyCell::new(|| {
        let has_words =
            text.chars().tuple_windows().any(|(a, b)| a.is_alphabetic() && b.is_alphabetic());
        let least = if has_words { SEMICOLONS_BESIDE_WORDS } else { MIN_SIDE - 1 };
        memchr::memchr_iter(b';', bytes).count() >= least
    });
    let is_marker = |at: usize| match bytes[at] {
        b'#' => !ERROR_FIELDS.iter().any(|error| text[at..].starts_with(error)),
        b'%' => true,
        b';' => !*has_fields,
        b'/' => bytes.get(at + 1) == Some(&b'/'),
        b'<' => bytes[at..].starts_with(b"<!--"),
        _ => false,
    };
    let is_apart =
        |at: usize| text[..at].chars().next_back().is_none_or(|c| Class::of(c) == Class::Space);
    (0..bytes.len())
        .find(|&at| is_marker(at) && symbol.as_bytes() != [bytes[at]] && is_apart(at))
        .unwrap_or(text.len())
}

/// The quotation marks and the indentation that a line starts with.
pub(crate) fn prefix(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches(['>', ' ', '\t']).len()]
}
