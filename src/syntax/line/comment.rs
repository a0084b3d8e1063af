//! Where a comment starts.

use std::cell::LazyCell;

use itertools::Itertools;

use super::symbol::Class;
use crate::board::MIN_SIDE;
use crate::syntax::declaration::KEYWORD;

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
    let may_be_marker = |byte: u8| matches!(byte, b'#' | b'%' | b';' | b'/' | b'<');
    // Without an early exit, this is done with vectors.
    if !text.bytes().fold(false, |found, byte| found | may_be_marker(byte)) {
        return text.len();
    }
    let has_fields = LazyCell::new(|| has_semicolon_fields(text));
    let is_table_row =
        text[prefix(text).len()..].starts_with('|') && text.trim_end().ends_with('|');
    let starts_comment = |&at: &usize| {
        let (before, rest) = text.split_at(at);
        let is_apart = before.chars().next_back().is_none_or(|c| Class::of(c) == Class::Space);
        if !is_apart || &rest[..1] == symbol && !speaks_to_reader(rest) {
            return false;
        }
        let is_marker = match rest.as_bytes()[0] {
            b'#' => {
                !is_number_sign(before, rest) && !ERROR_FIELDS.iter().any(|it| rest.starts_with(it))
            }
            b'%' => true,
            b';' => !*has_fields,
            b'/' => rest.starts_with("//"),
            _ => return rest.starts_with("<!--"),
        };
        // "| #12 | 53..7.... |"
        is_marker && (!is_table_row || speaks_to_reader(rest))
    };
    text.bytes().positions(may_be_marker).find(starts_comment).unwrap_or(text.len())
}

/// As in `Puzzle #12`.
fn is_number_sign(before: &str, rest: &str) -> bool {
    rest[1..].starts_with(|c: char| c.is_ascii_digit())
        && before.trim_end().ends_with(|c: char| c.is_lowercase() && c != 'x')
}

fn speaks_to_reader(comment: &str) -> bool {
    let words = comment.trim_start_matches(['#', '%', ';', '/', ' ']);
    words.get(..KEYWORD.len()).is_some_and(|start| start.eq_ignore_ascii_case(KEYWORD))
}

fn has_semicolon_fields(text: &str) -> bool {
    let has_words =
        text.chars().tuple_windows().any(|(a, b)| a.is_alphabetic() && b.is_alphabetic());
    let least = if has_words { SEMICOLONS_BESIDE_WORDS } else { MIN_SIDE - 1 };
    memchr::memchr_iter(b';', text.as_bytes()).count() >= least
}

/// The quotation marks and the indentation that a line starts with.
pub(crate) fn prefix(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches(['>', ' ', '\t']).len()]
}
