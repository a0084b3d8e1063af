//! Whether a board is written in a usual way, so that it is a board even where it is damaged.

use itertools::Itertools;

use super::context::Context;
use crate::board::Boxes;
use crate::syntax::line::labels::{is_row_word, rank};
use crate::syntax::written::dialect::is_usual_empty;
use crate::syntax::{BoardText, Delimiter, Form, Row, comment_start};

pub(super) fn is_usual(text: &BoardText, context: Context) -> bool {
    // A 5x5 has no boxes.
    if Boxes::usual(text.side()).is_none() && !context.rules.jigsaw {
        return false;
    }
    if context.is_declared {
        return true;
    }
    let has_usual_lines = match text.form {
        Form::Rows => !is_table(text, context) && !in_most_rows(text, is_among_words),
        Form::OneLine => !has_words_between_cells(text.first_row()),
        Form::Wrapped => false,
    };
    has_usual_lines && !has_own_empty_symbol(text) && !has_own_delimiter(text)
}

/// `5$3$0$0$7`
fn has_own_delimiter(text: &BoardText) -> bool {
    text.dialect.cut.delimiter().is_some_and(Delimiter::is_own)
}

/// `\x05\x03\x00`
fn has_words_between_cells(row: &Row) -> bool {
    has_word(&row.text[row.cells_span().bytes()]) && row.gaps().any(has_word)
}

/// A letter, a word or a symbol that is not listed.
pub(super) fn has_own_empty_symbol(text: &BoardText) -> bool {
    let empty = text.dialect.empty.trim();
    !empty.is_empty() && !is_usual_empty(empty, text.side())
}

/// Whether its line has other words, or else any of its rows but the first and the last.
pub(super) fn is_beside_words(text: &BoardText) -> bool {
    match &text.rows[..] {
        [only] => is_among_words(only),
        [_, inner @ .., _] => inner.iter().any(is_among_words),
        [] => false,
    }
}

/// Fields below "Mon,Tue,Wed,Thu".
pub(super) fn is_table(text: &BoardText, context: Context) -> bool {
    text.form == Form::Rows
        && context.is_in_table
        && text.first_row().gaps().all(|gap| !gap.trim_matches(' ').is_empty())
}

pub(super) fn in_most_rows(text: &BoardText, holds: impl Fn(&Row) -> bool) -> bool {
    let mut others = text.rows.iter().filter(|row| !holds(row));
    others.nth(text.rows.len() / 2).is_none()
}

/// `add("53..7....");`, `<td>5</td><td>3</td>`, `"a": [5, 3]` or `[[5], [3], []]`.
pub(super) fn is_among_words(row: &Row) -> bool {
    let cells = row.cells_span().bytes();
    let follows_key = row.text[..cells.start].contains("\":");
    if follows_key || has_lists(&row.text[cells.clone()]) {
        return true;
    }
    if !has_word(&row.text) {
        return false;
    }
    let after = row.text.get(cells.end..comment_start(&row.text)).unwrap_or_default();
    // What follows the end of a row in LaTeX is its border: `\\ \hline`.
    let after = after.split_once(r"\\").map_or(after, |(own, _)| own);
    let before = Some(&row.text[..cells.start]).filter(|before| !is_row_label(before));
    row.gaps().chain(before).chain([after]).any(has_word)
}

/// `[5], [3]` or `5 3 {124}`. In `[5][3][.]`, the brackets only part the cells.
fn has_lists(cells: &str) -> bool {
    memchr::memchr2(b'[', b'{', cells.as_bytes()).is_some() && !cells.contains("][")
}

/// Two letters, or an escape such as `\u`.
fn has_word(text: &str) -> bool {
    let pairs = text.as_bytes().iter().zip(text.as_bytes().get(1..).unwrap_or_default());
    // Without an early exit, this is done with vectors.
    pairs.fold(false, |found, (&first, second)| {
        found | (first.is_ascii_alphabetic() | (first == b'\\')) & second.is_ascii_alphabetic()
    })
}

/// As in `Row 3: `.
fn is_row_label(margin: &str) -> bool {
    let mut words = margin.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.next().is_some_and(is_row_word) && words.exactly_one().is_ok_and(|it| rank(it).is_some())
}
