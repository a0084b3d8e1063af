//! How far some text goes that is no board.
//!
//! It goes with all its rows, so that no part of it is taken for a board, and so that a table is weighed
//! once and not at each line.

use super::reading::{Context, Reading};
use super::window::Window;
use super::{heading, one_line};
use crate::board::CLASSIC_SIDE;
use crate::syntax::{Delimiter, Line, Sort, WINDOW};

/// How many lines are passed over at once. It leaves the window room to look beyond them.
pub(super) const LONGEST: usize = WINDOW / 2;
/// Lines that are alike differ by at most one cell in so many.
const CELLS_FOR_ONE_MORE: usize = 10;

/// The line after the text that starts with `first`, on line `start`.
pub(super) fn end(
    window: &Window<'_>,
    start: usize,
    first: &Line,
    near_miss: Option<&Reading>,
    context: Context,
) -> usize {
    let own_end = near_miss.map_or(start + 1, |it| it.end);
    let takes_more = first.sort == Sort::Cells
        && near_miss.map_or(!heading::is_labels(first), |it| !it.is_damaged_board());
    let limit = if takes_more { own_end.max(start + LONGEST) } else { own_end };
    // A row of fields is no board of its own, though it may be as long as one.
    let holds_board = |line: &Line, number: usize| {
        let is_board = |it: &Reading| it.stands() && (number >= own_end || !it.evidence.is_small);
        line.tally.delimiters < CLASSIC_SIDE
            && one_line::read(number, line, context).iter().any(is_board)
    };
    let is_gap =
        |number: usize| window.line(number).is_some_and(|line| line.is_gap() || line.is_bare);
    let is_like = |number: usize| window.line(number).is_some_and(|line| is_like(first, &line));
    // Some tables have a blank line or a border after each row.
    let is_spaced = takes_more && is_gap(start + 1);
    let is_more = |number: usize| match is_spaced && is_gap(number) {
        true => is_like(number + 1) && is_gap(number + 2),
        false => is_like(number),
    };
    let ends = |&number: &usize| {
        number >= own_end && !is_more(number)
            || window.line(number).is_none_or(|line| holds_board(&line, number))
    };
    (start + 1..limit).find(ends).unwrap_or(limit)
}

/// Dots after a line without any start something else.
fn is_like(first: &Line, next: &Line) -> bool {
    let form = |it: &Line| {
        let lead = it.has_lead().then(|| it.classes[0]);
        let mut delimiters = Delimiter::all(it, it.core.clone()).map(|(kind, _)| kind);
        (it.sort, lead, it.has_words(), delimiters.find(|kind| kind.is_usual()))
    };
    let has_dots = |it: &Line| it.text[it.core.clone()].contains('.');
    let (width, other) = (first.width(), next.width());
    form(first) == form(next)
        && width.abs_diff(other) <= width.min(other) / CELLS_FOR_ONE_MORE
        && (has_dots(first) || !has_dots(next))
}
