//! What starts at one line: boards, text that should have been one, or nothing.

use std::ops::Range;

use super::{list, one_line, search, unread};
use crate::board::DigitSet;
use crate::syntax::grid::{Form, Grid, Row};
use crate::syntax::line::lexed::Sort;
use crate::syntax::line::symbol::Class;
use crate::syntax::line::token::{Token, Value};
use crate::syntax::problem::Why;
use crate::syntax::scan::window::Window;

/// Each kind comes with the line after it.
pub(crate) enum Found {
    Boards(Vec<Grid>, usize),
    /// The bytes of the first line that show it.
    Unread(Range<usize>, Why, usize),
    Nothing(usize),
}

pub(crate) fn find(window: &mut Window<'_>, start: usize) -> Found {
    let next = start + 1;
    let Some(line) =
        window.line(start).filter(|line| !matches!(line.sort, Sort::Blank | Sort::Opaque))
    else {
        return Found::Nothing(next);
    };
    let is_rule = line.sort == Sort::Rule;
    let boards = if is_rule { Vec::new() } else { one_line::large(start, &line) };
    if !boards.is_empty() {
        return Found::Boards(boards, next);
    }
    if line.has(line.code(), Class::Open)
        && let Some(grid) = list::read(window, start)
    {
        let end = grid.last_row().line + 1;
        return Found::Boards(vec![grid], end);
    }
    if is_rule {
        return Found::Nothing(next);
    }
    if let Some(reading) = search::cheapest(window, start) {
        let first = reading.grid.first_row().line;
        if first > start {
            tracing::debug!(
                "line {}: a heading, as the rows below it make a better board",
                start + 1
            );
            return Found::Nothing(first);
        }
        tracing::debug!(
            "line {}: rows in the cheapest dialect, at cost {}",
            start + 1,
            reading.cost
        );
        return Found::Boards(vec![reading.grid], reading.last_line + 1);
    }
    let stands_alone =
        line.sort == Sort::Cells && window.line(next).is_none_or(|below| below.sort != Sort::Cells);
    let boards = one_line::small(start, &line, stands_alone);
    if !boards.is_empty() {
        return Found::Boards(boards, next);
    }
    match unread::find(window, start) {
        Some((bytes, why, lines)) => Found::Unread(bytes, why, start + lines),
        None => Found::Nothing(next),
    }
}

/// Whether a board counts in prose or code: it is whole but for a slip or two, and not plainly a table of
/// other numbers.
pub(crate) fn is_plainly_a_board(grid: &Grid) -> bool {
    let side = grid.side();
    let tokens =
        || grid.rows.iter().flat_map(|row| row.tokens.iter().map(move |token| (row, token)));
    let uneven = match grid.form {
        Form::Rows => {
            grid.rows.len().abs_diff(side)
                + grid.rows.iter().filter(|row| row.tokens.len() != side).count()
        }
        _ => tokens().count().abs_diff(side * side),
    };
    let is_slip = |(row, token): &(&Row, &Token)| match token.value {
        Value::Marks(_) => !row.text_of(token).as_bytes().is_sorted(),
        value => value == Value::Invalid,
    };
    let slips = uneven + tokens().filter(is_slip).count();
    let digits = || tokens().filter_map(|(_, token)| token.value.digit());
    let (filled, kinds) = (digits().count(), digits().collect::<DigitSet>().len());
    let is_crowded =
        digits().any(|digit| digits().filter(|&other| other == digit).count() > side + 2);
    let repeated = grid.puzzle.repeated().len();
    // Small squares of small numbers are common, so they have to be better boards.
    let is_sound = match side {
        9.. => slips <= 2 && repeated <= (filled / 3).max(4) && (slips == 0 || kinds > 3),
        _ => {
            slips == 0
                && kinds + 1 >= side
                && repeated <= 3
                && (grid.has_rules || grid.declared.is_some())
        }
    };
    is_sound && !is_crowded
}
