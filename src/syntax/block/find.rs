//! What starts at one line: boards, text that should have been one, or nothing.

use super::evidence::FEW;
use super::heading::counts_up;
use super::reading::{Context, Reading, cheapest};
use super::refusal::Refusal;
use super::window::Window;
use super::{list, one_line, rows, unread};
use crate::board::MIN_SIDE;
use crate::syntax::grid::{Form, Grid};
use crate::syntax::line::lexed::{LONGEST_ROW, Line, Sort};
use crate::syntax::line::symbol::Class;
use crate::syntax::problem::{Fault, Problem, Unread, Why};
use crate::syntax::span::{Span, WINDOW};

/// How many lines are passed over at once. It leaves the window room to look beyond them.
const LONGEST_STRETCH: usize = WINDOW / 2;

pub(crate) struct Found {
    pub(crate) grids: Vec<Grid>,
    /// It has none, though it looks like a board.
    pub(crate) unread: Option<Unread>,
    /// The line after it.
    pub(crate) end: usize,
    /// Whether it is the start of a table that goes on there.
    pub(crate) is_table: bool,
}

impl Found {
    pub(crate) fn nothing(end: usize) -> Found {
        Found { grids: Vec::new(), unread: None, end, is_table: false }
    }
}

pub(crate) fn find(window: &mut Window<'_>, start: usize, context: Context) -> Found {
    let line = window.line(start).filter(|line| !matches!(line.sort, Sort::Blank | Sort::Opaque));
    let Some(line) = line else { return Found::nothing(start + 1) };
    // Among dashes, a letter may be a digit.
    let is_rule = line.sort == Sort::Rule && !line.has_letter();
    let mut on_line = std::cell::OnceCell::new();
    let read_line = || if is_rule { Vec::new() } else { one_line::read(start, &line, context) };
    let is_no_row = |it: &Reading| it.stands() && it.grid.length() > LONGEST_ROW;
    let is_long = line.text.len() > LONGEST_ROW;
    let mut best = None;
    if !(is_long && on_line.get_or_init(read_line).iter().any(is_no_row)) {
        let list = line.has(line.code(), Class::Open).then(|| list::read(window, start, context));
        let rows = std::iter::once_with(|| rows::read(window, start, context));
        best = cheapest(list.into_iter().chain(rows.take(usize::from(!is_rule))).flatten());
    }
    // A whole board on the line is no heading and no broken row, though it may be a whole one.
    let is_beaten = |rows: &Reading| {
        let is_own = |it: &Reading| it.is_sure() && it.grid.length() != rows.grid.side();
        (!rows.is_sure() || rows.grid.first_row().line > start)
            && on_line.get_or_init(read_line).iter().any(is_own)
    };
    if let Some(Reading { grid, end, .. }) = best.take_if(|best| best.stands() && !is_beaten(best))
    {
        let first = grid.first_row().line;
        if first > start && grid.form == Form::Rows {
            tracing::debug!(
                "line {}: a heading, as the rows below it make a better board",
                start + 1
            );
            return Found::nothing(first);
        }
        return Found { grids: vec![grid], ..Found::nothing(end) };
    }
    let on_line = on_line.take().unwrap_or_else(read_line);
    if on_line.iter().any(Reading::stands) {
        return Found { grids: with_near_misses(on_line), ..Found::nothing(start + 1) };
    }
    pass_over(window, start, &line, cheapest(best.into_iter().chain(on_line)), context)
}

/// The boards of a line. The first reports a field that was refused and looks like another.
fn with_near_misses(readings: Vec<Reading>) -> Vec<Grid> {
    let near_miss = readings.iter().find(|it| it.is_near_miss());
    let span: Option<Span> = near_miss.map(|it| it.grid.first_row().cells_span());
    let mut grids: Vec<Grid> =
        readings.into_iter().filter(Reading::stands).map(|it| it.grid).collect();
    grids[0].beside.extend(span.map(|span| Problem { span, fault: Fault::Unread(Why::Unlike) }));
    grids
}

/// Text that is no board goes with all its rows, so that no part of it is taken for one, and so that a
/// table is weighed once and not at each line.
fn pass_over(
    window: &mut Window<'_>,
    start: usize,
    line: &Line,
    refused: Option<Reading>,
    context: Context,
) -> Found {
    let is_own = |it: &Reading| {
        let row = it.grid.first_row();
        it.grid.form != Form::Rows
            || row.line == start && it.grid.is_placed(row) && row.count_invalid() <= FEW
    };
    let is_whole_rows =
        refused.as_ref().is_some_and(|it| it.grid.form == Form::Rows && it.evidence.slips() == 0);
    // Below a heading or a broken row, a board may still start.
    let is_heading = refused.as_ref().is_some_and(|it| !is_own(it))
        || line.is_bare && line.sort != Sort::Text
        || counts_up(line, MIN_SIDE) && !is_whole_rows;
    let refusal = refused.as_ref().and_then(|it| it.refusal).unwrap_or(Refusal::NoRows);
    let near_miss = refused.filter(|it| !is_heading && it.is_near_miss());
    let own_end = near_miss.as_ref().map_or(start + 1, |it| it.end);
    let is_table = line.sort == Sort::Cells && !is_heading;
    let mut is_more = |number: &usize| {
        let Some(next) = window.line(*number).filter(|_| is_table || *number < own_end) else {
            return false;
        };
        let is_alike = || {
            next.sort == line.sort
                && (next.has_lead(), next.has_words()) == (line.has_lead(), line.has_words())
                && next.width() == line.width()
        };
        (*number < own_end || is_alike())
            && !one_line::read(*number, &next, context).iter().any(Reading::stands)
    };
    let limit = own_end.max(start + LONGEST_STRETCH);
    let end = (start + 1..limit).find(|number| !is_more(number)).unwrap_or(limit);
    if line.sort == Sort::Cells || refusal != Refusal::NoRows {
        tracing::debug!("lines {} to {end}: no board ({refusal:?})", start + 1);
    }
    let unread = unread::find(window, start..end, near_miss.as_ref());
    Found { unread, is_table: end == start + LONGEST_STRETCH, ..Found::nothing(end) }
}
