//! Comments, and what they ask of the reader.

use std::ops::Range;

use super::symbol::Class;
use crate::syntax::declaration::{Declaration, UnknownRule, nearest_word};

const KEYWORD: &str = "sudoku:";
const IGNORE: &str = "ignore";

/// Where the line's comment starts, or else its length. A marker counts at the start of the line or
/// after a space, so that a slip of the shift key and a web address are not comments.
pub(crate) fn comment_start(text: &str) -> usize {
    comment_start_beside(text, "")
}

/// As [`comment_start`], on a board whose empty cell is `symbol`.
pub(super) fn comment_start_beside(text: &str, symbol: &str) -> usize {
    let bytes = text.as_bytes();
    let has_fields = std::cell::LazyCell::new(|| match memchr::memchr_iter(b';', bytes).count() {
        ..3 => false,
        3..6 => !text.contains(|c| Class::of(c) == Class::Other),
        _ => true,
    });
    let is_marker = |at: usize| match bytes[at] {
        // A spreadsheet writes `#N/A` or `#DIV/0!` in a field.
        b'#' => !is_error_field(&bytes[at..]),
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

fn is_error_field(rest: &[u8]) -> bool {
    let is_delimiter = |byte: &u8| matches!(byte, b',' | b';' | b'\t');
    let name = rest[1..]
        .iter()
        .take_while(|byte| byte.is_ascii_uppercase() || b"/0!?".contains(byte))
        .count();
    let is_name =
        name >= 3 && rest[1].is_ascii_uppercase() && rest.get(1 + name).is_some_and(is_delimiter);
    is_name && rest.iter().filter(|byte| is_delimiter(byte)).nth(2).is_some()
}

pub(crate) fn asks_to_ignore(comment: &str) -> bool {
    let rests = comment.match_indices(KEYWORD).map(|(at, _)| &comment[at + KEYWORD.len()..]);
    comment.contains(':') && rests.into_iter().any(|rest| rest.trim_start().starts_with(IGNORE))
}

/// A comment that declares rules.
#[derive(Clone, Debug)]
pub(crate) struct RuleComment {
    /// The words after `sudoku:`.
    pub(crate) bytes: Range<usize>,
    /// Or else the bytes of the word that is no rule.
    pub(crate) rules: Result<Declaration, (Range<usize>, UnknownRule)>,
}

/// The rules that the comment at `start` declares. Other words after `sudoku:` are a title.
pub(crate) fn declared_rules(text: &str, start: usize) -> Option<RuleComment> {
    let comment = text[start..].trim_start_matches(['#', '%', ';', '/', '<', '!', '-', ' ', '\t']);
    comment.get(..KEYWORD.len()).filter(|word| word.eq_ignore_ascii_case(KEYWORD))?;
    let rest = comment[KEYWORD.len()..].trim_start();
    let from = text.len() - rest.len();
    // Another comment may follow, and a spreadsheet adds delimiters.
    let words = rest[..comment_start(rest)].split("-->").next()?;
    let words = words.trim_end_matches(|c| Class::of(c).separates());
    let bytes = from..from + words.len();
    let mut unknown = match words.parse::<Declaration>() {
        Ok(rules) => return (!rules.is_empty()).then_some(RuleComment { bytes, rules: Ok(rules) }),
        Err(unknown) => unknown,
    };

    let lower = words.to_ascii_lowercase();
    let is_rule = |part: &str| nearest_word(part).is_some() || part.starts_with("boxes ");
    let parts = || lower.split(',').map(str::trim);
    let is_list = parts().any(is_rule) && parts().all(|part| is_rule(part) || !part.contains(' '));
    let is_spaced_list = lower.split_whitespace().all(|word| {
        is_rule(word.trim_matches(',')) || word.starts_with(|c: char| c.is_ascii_digit())
    });
    let starts_with_rule = lower.split_whitespace().next().is_some_and(is_rule);
    if !(is_list || is_spaced_list && starts_with_rule) {
        return None;
    }
    // `anti knight` is one misspelt rule, and not two.
    if let Some(part) = parts().find(|part| part.contains(&unknown.word))
        && let Some(meant) = nearest_word(part).filter(|_| unknown.meant.is_none())
    {
        unknown = UnknownRule { word: part.to_owned(), meant: Some(meant) };
    }
    let is_whole_word =
        |at: &usize| !lower[at + unknown.word.len()..].starts_with(char::is_alphanumeric);
    let place = lower.match_indices(&unknown.word).map(|(at, _)| at).find(is_whole_word);
    let word = place.map_or(bytes.clone(), |at| from + at..from + at + unknown.word.len());
    Some(RuleComment { bytes, rules: Err((word, unknown)) })
}
