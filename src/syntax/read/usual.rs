//! Whether a board is written in a usual way, so that it is a board even where it is damaged.

use itertools::Itertools;

use super::context::Context;
use crate::board::Boxes;
use crate::syntax::line::token::{groups, has_even_groups};
use crate::syntax::written::dialect::is_usual_empty;
use crate::syntax::{BoardText, Cut, Form, Row, Value, comment_start};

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
        Form::OneLine => true,
        Form::Wrapped => false,
    };
    has_usual_lines && !has_own_empty_symbol(text) && !is_numbers(text)
}

/// A letter, a word or a symbol that is not listed.
pub(super) fn has_own_empty_symbol(text: &BoardText) -> bool {
    let empty = text.dialect.empty.trim();
    !empty.is_empty() && !is_usual_empty(empty, text.side())
}

/// Whether its cells are the characters of ordinary numbers.
pub(super) fn is_numbers(text: &BoardText) -> bool {
    let side = text.side();
    match text.dialect.cut {
        // "12, 345, 6789" and "0.1 0.5 0.3"
        Cut::Characters => {
            in_most_rows(text, |row| !has_even_groups(&row.tokens, side) || is_decimals(row))
        }
        // "12 98 41 7"
        _ => in_most_rows(text, has_unordered_marks),
    }
}

/// Fields below "Mon,Tue,Wed,Thu".
pub(super) fn is_table(text: &BoardText, context: Context) -> bool {
    text.form == Form::Rows
        && context.is_in_table
        && text.first_row().gaps().all(|gap| !gap.trim_matches(' ').is_empty())
}

fn in_most_rows(text: &BoardText, holds: impl Fn(&Row) -> bool) -> bool {
    let mut others = text.rows.iter().filter(|row| !holds(row));
    others.nth(text.rows.len() / 2).is_none()
}

/// `add("53..7....");`, `<td>5</td><td>3</td>` or `[[5], [3], []]`.
fn is_among_words(row: &Row) -> bool {
    let has_word = |text: &str| {
        text.bytes()
            .tuple_windows()
            .any(|(a, b)| a.is_ascii_alphabetic() && b.is_ascii_alphabetic())
    };
    let cells = row.cells_span().bytes();
    if row.text[cells.clone()].contains(['[', '{']) {
        return true;
    }
    if !has_word(&row.text) {
        return false;
    }
    let after = row.text.get(cells.end..comment_start(&row.text)).unwrap_or_default();
    row.gaps().chain([&row.text[..cells.start], after]).any(has_word)
}

/// Pencil marks are written in order, and the digits of numbers seldom are.
fn has_unordered_marks(row: &Row) -> bool {
    let mut marks = row.tokens.iter().filter(|token| matches!(token.value, Value::Marks(_)));
    marks.any(|token| !row.text_of(token).as_bytes().is_sorted())
}

/// Whether it is made of numbers such as `0.25`, `10.0.0.12` and `0x1f`. By itself, `1234.6789` is a row with
/// one empty cell.
fn is_decimals(row: &Row) -> bool {
    let texts =
        groups(&row.tokens).map(|it| &row.text[it[0].bytes().start..it[it.len() - 1].bytes().end]);
    let is_decimal = |text: &str| {
        text.starts_with("0x")
            || text.contains('.') && text.split('.').all(|it| it.parse::<u64>().is_ok())
    };
    texts.clone().all(is_decimal)
        && (texts.clone().count() > 1 || texts.clone().any(|it| it.contains('0')))
}
