//! Ordinary numbers, whose characters could be taken for cells.

use itertools::Itertools;

use super::cell_counts::CellCounts;
use super::usual::{in_most_rows, is_among_words};
use crate::board::MIN_SIDE;
use crate::syntax::line::token::{groups, has_even_groups};
use crate::syntax::{BoardText, Cut, Row, Value};

/// An address has four parts.
const MAX_PARTS: usize = 4;

/// `is_nearly_valid` says that as cells they make a whole board with few repeats.
pub(super) fn are_numbers(text: &BoardText, cells: &CellCounts, is_nearly_valid: bool) -> bool {
    // Rows with dots for all their empty cells have only drifted.
    let has_only_dots = cells.has_dots && cells.zeros == 0;
    // `price 12.34` is a decimal, and `add("23.1")` may be a row.
    let is_in_words = || {
        !is_nearly_valid && text.rows.iter().all(is_among_words) && !has_dot_outside_number(text)
    };
    match text.dialect.cut {
        Cut::Characters => in_most_rows(text, |row| {
            is_decimals(row, is_in_words) || !has_only_dots && is_integers(row, text.side())
        }),
        _ => !has_only_dots && in_most_rows(text, has_unordered_marks),
    }
}

/// `12 345 6789`, `100, 201, 302` or `122: 203`.
fn is_integers(row: &Row, side: usize) -> bool {
    let has_commas_between_groups = || {
        row.tokens.len() <= side
            && row.gaps().any(str::is_empty)
            && row.gaps().any(|gap| gap.starts_with([',', ':']) && gap != ":")
    };
    !row.is_packed() && (!has_even_groups(&row.tokens, side) || has_commas_between_groups())
}

/// Pencil marks are written in order, and the digits of `98 41 7` are not.
fn has_unordered_marks(row: &Row) -> bool {
    // In most rows no character is followed by a lower digit. Without an early exit, that is seen with vectors.
    let bytes = row.text[row.cells_span().bytes()].as_bytes();
    let falls = |pair: &[u8]| (pair[0] > pair[1]) & (pair[1] > b'0') & (pair[0] <= b'z');
    if !bytes.windows(2).fold(false, |found, pair| found | falls(pair)) {
        return false;
    }
    let mut marks = row.tokens.iter().filter(|token| matches!(token.value, Value::Marks(_)));
    marks.any(|token| !row.text_of(token).as_bytes().is_sorted())
}

/// `0.25 -1.5`, `10.0.0.12` or `0x1f`.
fn is_decimals(row: &Row, is_in_words: impl Fn() -> bool) -> bool {
    let texts = group_texts(row);
    let is_decimal = |text: &str| {
        let mut parts = text.strip_prefix('-').unwrap_or(text).split('.');
        text.starts_with("0x")
            || (2..=MAX_PARTS).contains(&parts.clone().count())
                && parts.all(|it| it.parse::<u64>().is_ok())
    };
    if !texts.clone().all(is_decimal) {
        return false;
    }
    // "id7 113.1342222332.4 hard" is a 4x4.
    if texts.clone().count() == 1 && row.tokens.len() >= MIN_SIDE * MIN_SIDE {
        return false;
    }
    // By itself, "1234.6789" is a row with one empty cell.
    texts.clone().count() > 1 || texts.clone().any(|it| it.contains('0')) || is_in_words()
}

/// `4..453` or `54263.` shows that `4.3162` above it is no decimal.
fn has_dot_outside_number(text: &BoardText) -> bool {
    let mut packed = text.rows.iter().filter_map(|row| group_texts(row).exactly_one().ok());
    packed.any(|cells| cells.split('.').any(str::is_empty))
}

/// Whether most rows are like `-16 105 -19`: several integers, of which some are negative.
pub(super) fn are_negative_numbers(text: &BoardText) -> bool {
    let is_negative_numbers = |row: &Row| {
        let texts = group_texts(row);
        texts.clone().count() > 1
            && texts.clone().all(|text| text.parse::<i64>().is_ok())
            && texts.clone().any(|text| text.starts_with('-'))
    };
    text.dialect.cut == Cut::Characters && in_most_rows(text, is_negative_numbers)
}

fn group_texts(row: &Row) -> impl Iterator<Item = &str> + Clone {
    groups(&row.tokens).map(|it| &row.text[it[0].bytes().start..it[it.len() - 1].bytes().end])
}
