//! What starts at one line: boards, text that should have been one, or nothing.

use std::iter::once_with;

use itertools::Itertools;

use super::reading::{Context, Reading, cheapest};
use super::refusal::Refusal;
use super::window::Window;
use super::{heading, list, one_line, rows, stretch, unread};
use crate::syntax::{Directive, Fault, Grid, Line, Problem, Sort, Unread, Why};

pub(crate) struct Discovery {
    pub(crate) grids: Vec<Grid>,
    /// It has none, though it looks like a board.
    pub(crate) unread: Option<Unread>,
    /// The line after it.
    pub(crate) end: usize,
    /// Whether it is the start of a table that goes on there.
    pub(crate) is_table: bool,
}

impl Discovery {
    pub(crate) fn nothing(end: usize) -> Discovery {
        Discovery { grids: Vec::new(), unread: None, end, is_table: false }
    }
}

pub(crate) fn find(window: &Window<'_>, start: usize, line: &Line, context: Context) -> Discovery {
    if matches!(line.sort, Sort::Blank | Sort::Opaque) {
        return Discovery::nothing(start + 1);
    }
    let rows = once_with(|| rows::read(window, start, context)).flatten();
    let best = cheapest(list::read(window, start, context).into_iter().chain(rows));
    let is_sure = best.as_ref().is_some_and(Reading::is_sure);
    let on_line = if is_sure { Vec::new() } else { one_line::read(start, line, context) };
    // A whole board on the line is no heading and no broken row, though it may be a whole one unless it
    // has rules of its own.
    let declares = || Directive::parse(start, &line.text).declares.is_some();
    let side = best.as_ref().map(|it| it.grid.side());
    let is_no_row =
        |it: &Reading| it.is_sure() && (Some(it.grid.text.length()) != side || declares());
    let best = best.filter(|_| !on_line.iter().any(is_no_row));
    if on_line.iter().any(Reading::stands) && !best.as_ref().is_some_and(Reading::stands) {
        return Discovery { grids: with_near_miss(on_line), ..Discovery::nothing(start + 1) };
    }
    if best.as_ref().is_some_and(|best| heading::is_above_board(window, best, context)) {
        tracing::debug!("line {}: no board ({:?})", start + 1, Refusal::Heading);
        return Discovery::nothing(start + 1);
    }
    match cheapest(best.into_iter().chain(on_line.into_iter().filter(|it| !it.stands()))) {
        Some(best) if best.stands() => {
            Discovery { grids: vec![*best.grid], ..Discovery::nothing(best.end) }
        }
        refused => pass_over(window, start, line, refused, context),
    }
}

/// The boards of a line. The first reports a field that was refused and looks like another.
fn with_near_miss(readings: Vec<Reading>) -> Vec<Grid> {
    let near_miss = readings.iter().find(|it| it.is_near_miss());
    let span = near_miss.map(|it| it.grid.text.first_row().cells_span());
    let mut grids = readings.into_iter().filter(Reading::stands).map(|it| *it.grid).collect_vec();
    grids[0].beside.extend(span.map(|span| Problem { span, fault: Fault::Unread(Why::Unlike) }));
    grids
}

fn pass_over(
    window: &Window<'_>,
    start: usize,
    line: &Line,
    refused: Option<Reading>,
    context: Context,
) -> Discovery {
    let refusal = refused.as_ref().and_then(|it| it.refusal).unwrap_or(Refusal::NoRows);
    let near_miss = refused.filter(Reading::is_near_miss);
    let end = stretch::end(window, start, line, near_miss.as_ref(), context);
    if line.sort == Sort::Cells || refusal != Refusal::NoRows {
        tracing::debug!("lines {} to {end}: no board ({refusal:?})", start + 1);
    }
    // What is damaged and repeats a lot too has to look like a board by its lines.
    let cause = near_miss.filter(|it| refusal != Refusal::Damaged || !it.evidence.repeats_a_lot());
    let unread = unread::find(window, start..end, line, cause.map(|_| refusal));
    Discovery { unread, is_table: end >= start + stretch::LONGEST, ..Discovery::nothing(end) }
}
