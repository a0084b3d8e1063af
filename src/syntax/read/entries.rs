//! The signs that other programs write before a digit that is no clue: `u5` and `+5`.

use itertools::Itertools;

use crate::syntax::{ENTRY_PREFIXES, Form, Row, Value};

/// What the rows write before a digit that is no clue. The tokens that have it are told.
pub(super) fn take_entry_prefix(form: Form, rows: &mut [Row], side: usize) -> Option<char> {
    let bodies = || rows.iter().map(|row| &row.text.as_bytes()[row.body.clone()]);
    let count = |prefix: char| -> usize {
        bodies().map(|body| memchr::memchr_iter(prefix as u8, body).count()).sum()
    };
    let is_used = |&prefix: &char| {
        let entries = rows.iter().flat_map(|row| prefixed(row, prefix)).collect_vec();
        let is_separator =
            is_regular(&entries, side) || count(prefix) > entries.iter().filter(|&&it| it).count();
        entries.contains(&true) && !(prefix == '+' && is_separator)
    };
    let [one, other] = ENTRY_PREFIXES.map(|prefix| prefix as u8);
    let has_any = bodies().any(|body| memchr::memchr2(one, other, body).is_some());
    let found = if has_any { ENTRY_PREFIXES.into_iter().find(is_used) } else { None };
    let prefix = found.or((form == Form::OneLine && is_hodoku_case(&rows[0])).then_some('+'))?;
    for row in rows {
        let entries = prefixed(row, prefix).collect_vec();
        row.tokens
            .iter_mut()
            .zip(entries)
            .for_each(|(token, is_entry)| token.has_prefix = is_entry);
    }
    Some(prefix)
}

/// Whether the pluses stand as they would between the cells, the boxes, the rows or the bands.
fn is_regular(has_plus: &[bool], side: usize) -> bool {
    let later_rows = has_plus.chunks(side).skip(1).all_equal_value();
    let bands = (0..has_plus.len()).step_by(side * side.isqrt()).skip(1);
    later_rows.is_ok_and(|row| row.contains(&true)) || has_plus.iter().positions(|&it| it).eq(bands)
}

/// For each cell, whether it is a digit with `prefix` between it and the cell before.
fn prefixed(row: &Row, prefix: char) -> impl Iterator<Item = bool> {
    let lead = row.text.get(row.body.start..row.cells_span().start).unwrap_or_default();
    let gaps = [lead].into_iter().chain(row.gaps()).zip(&row.tokens);
    gaps.map(move |(gap, token)| {
        gap.ends_with(prefix) && !matches!(token.value, Value::Empty | Value::Invalid)
    })
}

/// A line of HoDoKu's libraries starts with a technique and its digits, as in `:0100:3:`. It says which
/// digits are clues even while all are.
pub(super) fn is_hodoku_case(row: &Row) -> bool {
    let lead = row.text[..row.body.start].strip_prefix(':');
    let fields = lead.and_then(|it| it.split(':').collect_tuple());
    matches!(fields, Some((technique, _, "")) if technique.len() >= "0100".len())
}
