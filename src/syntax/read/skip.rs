//! How far some text goes that is no board.
//!
//! It goes with all its rows, so that no part of it is taken for a board, and so that a table is weighed
//! once and not at each line.

use super::context::Context;
use super::judged::Judged;
use super::one_line;
use super::reading::Reading;
use super::title_line::is_labels;
use super::window::Window;
use crate::board::CLASSIC_SIDE;
use crate::syntax::{Delimiter, Line, LineKind, WINDOW};

/// How many lines are passed over at once. It leaves the window room to look beyond them.
pub(super) const MAX_LINES: usize = WINDOW / 2;

/// The line after the text that starts with `first`, on line `start`. `unread` is its reading, if it has the
/// form of a board.
pub(super) fn end(
    window: &Window<'_>,
    start: usize,
    first: &Line,
    unread: Option<&Reading>,
    context: Context,
) -> usize {
    let own_end = unread.map_or(start + 1, |reading| reading.shape.end);
    let is_complete = match unread {
        Some(reading) => reading.miscount == 0 && reading.repeats == 0,
        None => is_labels(first) || is_unreadable_empty_row(first),
    };
    let takes_more = first.kind == LineKind::Cells && !is_complete;
    let limit = if takes_more { own_end.max(start + MAX_LINES) } else { own_end };

    // A row of fields is no board of its own, though it may be as long as one.
    let holds_board = |line: &Line, number: usize| {
        let is_board = |it: &Judged| it.is_board() && (number >= own_end || !it.reading.is_small());
        line.tally.delimiters < CLASSIC_SIDE
            && one_line::read(number, line, context).iter().any(is_board)
    };
    let is_gap =
        |number: usize| window.line(number).is_some_and(|line| line.is_gap() || line.is_bare);
    let is_alike = |number: usize| window.line(number).is_some_and(|line| is_more_of(first, &line));
    // Some tables have a blank line or a border after each row.
    let has_gaps = takes_more && is_gap(start + 1);
    let goes_on = |number: usize| {
        if has_gaps && is_gap(number) {
            is_alike(number + 1) && is_gap(number + 2)
        } else {
            is_alike(number)
        }
    };
    let ends = |&number: &usize| {
        number >= own_end && !goes_on(number)
            || window.line(number).is_none_or(|line| holds_board(&line, number))
    };
    (start + 1..limit).find(ends).unwrap_or(limit)
}

/// `OOOOOOOqOO` starts no table, and the rows below it may still be read.
fn is_unreadable_empty_row(line: &Line) -> bool {
    line.has_letter() && !line.text.contains(char::is_numeric)
}

/// Whether `next` has the form of `first`, and its width within a tenth. Dots after a line without any start
/// something else.
fn is_more_of(first: &Line, next: &Line) -> bool {
    let form = |line: &Line| {
        let lead = line.has_lead().then(|| line.classes[0]);
        let mut delimiters = Delimiter::all(line, line.body.clone()).map(|(kind, _)| kind);
        (line.kind, lead, line.has_words(), delimiters.find(|kind| kind.is_usual()))
    };
    let has_dots = |line: &Line| line.text[line.body.clone()].contains('.');
    let (width, other) = (first.width(), next.width());
    // An operator among the cells cuts a row short, and the rows below may still be read: `add("8 = 1 6 9")`.
    let is_cut_short = first.has_words() && first.tally.cells * 3 < next.tally.cells * 2;
    form(first) == form(next)
        && !is_cut_short
        && width.abs_diff(other) * 10 <= width.min(other)
        && (has_dots(first) || !has_dots(next))
}
