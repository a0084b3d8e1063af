//! What starts at one line: boards, text that should have been one, or nothing.

use std::iter::once_with;
use std::rc::Rc;

use super::context::Context;
use super::first_row::{holds_row_like, is_backtick_fence, is_plain_title};
use super::judged::{Judged, best};
use super::reading::Reading;
use super::verdict::Verdict;
use super::window::Window;
use super::{heading, list, one_line, rows, skip, unread};
use crate::board::{CLASSIC_SIDE, MIN_SIDE};
use crate::syntax::line::kind::is_remark;
use crate::syntax::{Class, Directive, Form, Line, LineKind, Span, Unread};

#[derive(Default)]
pub(crate) struct Found {
    pub(crate) boards: Vec<Reading>,
    /// A field on their line that looks like one more, and was not read.
    pub(crate) unread_field: Option<Span>,
    /// It has no board, though it looks like one.
    pub(crate) unread: Option<Unread>,
    /// The line after it.
    pub(crate) end: usize,
    /// Whether it is the start of a table that goes on there.
    pub(crate) is_table: bool,
}

impl Found {
    pub(crate) fn nothing(end: usize) -> Found {
        Found { end, ..Found::default() }
    }
}

pub(crate) fn find(window: &Window<'_>, start: usize, line: &Line, context: Context) -> Found {
    if !may_start_board(window, start, line) {
        return Found::nothing(start + 1);
    }
    let rows = once_with(|| {
        heading::rows_below_header(window, start, context)
            .or_else(|| rows::read(window, start, context))
    })
    .flatten();
    let lines = best(list::read(window, start, context).into_iter().chain(rows));
    let on_line = if lines.as_ref().is_some_and(Judged::is_sure) {
        Vec::new()
    } else {
        one_line::read(start, line, context)
    };

    let lines = lines.filter(|lines| !on_line.iter().any(|it| is_no_row(it, lines, line)));
    if on_line.iter().any(Judged::is_board) && !lines.as_ref().is_some_and(Judged::is_board) {
        return boards_of_line(on_line, start);
    }
    if lines.as_ref().is_some_and(|own| heading::is_above_board(window, start, own, context)) {
        tracing::debug!("line {}: a heading", start + 1);
        return Found::nothing(start + 1);
    }
    match best(lines.into_iter().chain(on_line.into_iter().filter(|it| !it.is_board()))) {
        Some(Judged { reading, verdict: Verdict::Board }) => {
            Found { end: reading.shape.end, boards: vec![*reading], ..Found::default() }
        }
        refused => pass_over(window, start, line, refused, context),
    }
}

fn may_start_board(window: &Window<'_>, start: usize, line: &Line) -> bool {
    if line.kind == LineKind::Opaque || is_remark(line) {
        return false;
    }
    if line.is_gap() {
        return may_be_more_than_border(window, start, line);
    }
    if is_backtick_fence(line) {
        return false;
    }
    one_line::may_hold_board(line) || !is_plain_title(window, start, line)
}

/// A border may be the bracket that opens a list, or an empty row of a board that writes `~` for an empty cell.
fn may_be_more_than_border(window: &Window<'_>, start: usize, border: &Line) -> bool {
    if border.has(border.code(), Class::Open) {
        return true;
    }
    let is_other_symbol = border.tally.cells == 0 && border.tally.others >= MIN_SIDE;
    // "DEF~~B~" looks like a word, so any letter may be a digit.
    let may_be_row = |line: Rc<Line>| {
        (line.tally.digits > 0 || line.has_letter())
            && line.text.contains(|c| Class::of(c) == Class::Other && border.text.contains(c))
            && holds_row_like(&line, border)
    };
    is_other_symbol && window.lines_from(start + 1).take(CLASSIC_SIDE).any(may_be_row)
}

/// A whole board on a line is no heading and no broken row. It may be a whole row of the board in `lines`,
/// unless it has rules of its own.
fn is_no_row(on_line: &Judged, lines: &Judged, line: &Line) -> bool {
    let declares_rules = || Directive::parse(0, &line.text).declares.is_some();
    on_line.is_sure() && (on_line.reading.text.length() != lines.reading.side() || declares_rules())
}

fn boards_of_line(readings: Vec<Judged>, number: usize) -> Found {
    let unread = readings.iter().find(|it| matches!(it.verdict, Verdict::Unread(_)));
    let unread_field = unread.map(|it| it.reading.text.first_row().cells_span());
    let boards = readings.into_iter().filter(Judged::is_board).map(|it| *it.reading).collect();
    Found { boards, unread_field, ..Found::nothing(number + 1) }
}

fn pass_over(
    window: &Window<'_>,
    start: usize,
    line: &Line,
    refused: Option<Judged>,
    context: Context,
) -> Found {
    let (reading, why) = match &refused {
        Some(Judged { reading, verdict: Verdict::Unread(why) }) => (Some(&**reading), Some(*why)),
        _ => (None, None),
    };
    let end = skip::end(window, start, line, reading, context);
    if let Some(Judged { reading, .. }) = &refused {
        let Reading { text, is_usual, slips, repeats, .. } = &**reading;
        tracing::debug!(
            is_usual,
            slips,
            repeats,
            "lines {} to {end}: not checked as {text}",
            start + 1
        );
    } else if line.kind == LineKind::Cells {
        tracing::debug!("lines {} to {end}: no rows of one length", start + 1);
    }
    let unread = if context.is_host { None } else { unread::find(window, start..end, line, why) };
    let is_table = refused.is_some_and(|it| is_data(&it.reading)) || end >= start + skip::MAX_LINES;
    Found { unread, is_table, ..Found::nothing(end) }
}

/// Numbers, or rows that repeat too much for a sudoku. The line below them is more of the same.
fn is_data(refused: &Reading) -> bool {
    refused.is_written_as_numbers || refused.text.form == Form::Rows && !refused.has_few_repeats()
}
