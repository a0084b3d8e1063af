//! What starts at one line: boards, text that should have been one, or nothing.

use std::ops::Range;

use super::window::Window;
use super::{list, one_line, search, unread};
use crate::syntax::grid::Grid;
use crate::syntax::line::lexed::Sort;
use crate::syntax::line::symbol::Class;
use crate::syntax::problem::Why;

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
    let has_room = !is_rule && one_line::has_room(&line);
    let boards = if has_room { one_line::large(start, &line) } else { Vec::new() };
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
    let boards = if has_room { one_line::small(start, &line, stands_alone) } else { Vec::new() };
    if !boards.is_empty() {
        return Found::Boards(boards, next);
    }
    match unread::find(window, start) {
        Some((bytes, why, lines)) => Found::Unread(bytes, why, start + lines),
        None => Found::Nothing(next),
    }
}
