//! Finds the `sudoku:` that starts a directive, also where it is not quite written so.

use std::ops::Range;

use crate::syntax::declaration::{KEYWORD, count_typos};

/// The last character of whatever opens a comment.
const MARKERS: [char; 7] = ['#', '%', ';', '/', '!', '-', '*'];

pub(super) struct Keyword {
    pub(super) bytes: Range<usize>,
    /// It stands right after a comment's marker.
    pub(super) opens: bool,
    /// Without one, the words after it count only if they are exactly a directive.
    pub(super) has_colon: bool,
}

/// A quick test, which any line with a keyword passes.
pub(super) fn may_be_in(line: &str) -> bool {
    memchr::memchr(b':', line.as_bytes()).is_some() || line.contains(KEYWORD)
}

/// Those of the comment that starts at byte `from` of the `line`.
pub(super) fn all_in(line: &str, from: usize) -> impl Iterator<Item = Keyword> {
    let colons = line[from..].match_indices(':').map(move |(at, _)| from + at);
    let with_colons = colons.filter_map(move |colon| before_colon(line, from, colon));
    without_colon(line, from).into_iter().chain(with_colons)
}

/// `sudoku:` in any case, and also `sudoku :`, `soduku:` and `sudoku-lsp:`.
fn before_colon(line: &str, from: usize, colon: usize) -> Option<Keyword> {
    let before = line[from..colon].trim_end();
    let before = before.strip_suffix("-lsp").unwrap_or(before);
    let start = before.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
    let word = before[start..].to_ascii_lowercase();
    let is_name =
        word.ends_with(KEYWORD) || word.starts_with('s') && count_typos(KEYWORD, &word).is_some();
    let opens = word.starts_with('s') && before[..start].trim_end().ends_with(MARKERS);
    is_name.then_some(Keyword { bytes: from + start..colon + 1, opens, has_colon: true })
}

/// `sudoku diagonal` or `sudoku = diagonal`, as the comment's first words. With a capital they are a title.
fn without_colon(line: &str, from: usize) -> Option<Keyword> {
    let comment = line[from..].trim_start().trim_start_matches(['<', '"']);
    let words = comment.trim_start_matches(MARKERS).trim_start();
    let after = words.strip_prefix(KEYWORD)?;
    let rest = after.trim_start_matches([' ', '\t', '=', '-', '：']);
    let is_parted = rest.len() < after.len() && !rest.starts_with(':');
    let bytes = line.len() - words.len()..line.len() - rest.len();
    is_parted.then_some(Keyword { bytes, opens: true, has_colon: false })
}
