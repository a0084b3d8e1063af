//! The diagnostics of a whole document, within the limit on their number.

use std::collections::HashMap;

use super::checks::Require;
use super::solvability::Warning;
use crate::analysis::finding::Finding;
use crate::board::Board;
use crate::cancel::IsCancelled;
use crate::document::{Document, Located};
use crate::syntax::{Grid, Lines, MAX_ROW_BYTES};

/// How many blocks may be looked at in vain, because the solver has not caught up with them.
const MAX_UNSOLVED_BLOCKS: usize = 1000;

/// The solver's warnings for the boards that are shown. They are keyed by board and not by place, so
/// that they outlast every edit that leaves the board alone.
pub(crate) type Verdicts = HashMap<Board, Warning>;

/// At most `limit` findings, and one that counts the rest. It never runs the solver.
pub(crate) fn diagnostics(document: &Document, limit: usize, verdicts: &Verdicts) -> Vec<Finding> {
    let known =
        |grid: &Grid| verdicts.get(&grid.board9()).copied().filter(|_| Warning::applies_to(grid));
    select(document, limit, known)
}

/// Runs the solver on unchecked boards until `should_pause`, and gives the verdicts for what is now
/// shown. `known` saves solving those again that were shown before.
pub(crate) fn refresh_warnings(
    document: &mut Document,
    require: Require,
    limit: usize,
    known: &Verdicts,
    should_pause: IsCancelled<'_>,
) -> Verdicts {
    let warning = |grid: &Grid| match known.get(&grid.board9()) {
        Some(&warning) if Warning::applies_to(grid) => Some(warning),
        _ => Warning::of(grid, require),
    };
    document.count_warnings(should_pause, |grid| {
        warning(grid).map_or(0, |warning| warning.cells().len())
    });
    let mut verdicts = Verdicts::new();
    select(document, limit, |grid| {
        warning(grid).inspect(|&found| _ = verdicts.insert(grid.board9(), found))
    });
    verdicts
}

fn select(
    document: &Document,
    limit: usize,
    mut warning: impl FnMut(&Grid) -> Option<Warning>,
) -> Vec<Finding> {
    let totals = document.totals();
    if document.is_too_large() {
        return vec![Finding::document_too_large()];
    }
    if totals.boards == 0 && totals.problems == 0 {
        return no_board(document).into_iter().collect();
    }

    let mut shown = Vec::new();
    let mut add = |located: &Located, shown: &mut Vec<Finding>| {
        shown.extend(located.block.unread().map(Finding::of_unread));
        let found = located.block.grids().iter().flat_map(|grid| findings(grid, warning(grid)));
        // One more than fits, to see where the rest begins.
        shown.extend(found.take((limit + 1).saturating_sub(shown.len())));
    };
    let total = totals.findings();
    let edited = (total > limit).then(|| document.last_edited_block()).flatten();
    edited.iter().for_each(|located| add(located, &mut shown));
    let is_other = |other: &Located| {
        edited.as_ref().is_none_or(|edited| edited.block.start != other.block.start)
    };
    for located in document.troubled_blocks().take(limit + MAX_UNSOLVED_BLOCKS).filter(is_other) {
        if shown.len() > limit {
            break;
        }
        add(&located, &mut shown);
    }

    let rest =
        shown.get(limit).map(|first| Finding::too_many(total.max(shown.len()) - limit, first.span));
    shown.truncate(limit);
    shown.sort_by_key(|finding| finding.span.start_point());
    shown.extend(rest);
    shown
}

/// A buffer with nothing in it yet is not a mistake.
fn no_board(document: &Document) -> Option<Finding> {
    let text = document.text();
    let is_blank = |line: usize| {
        text.line(line).is_none_or(|line| line.trim_start_matches('\u{feff}').trim().is_empty())
    };
    if text.len_bytes() <= MAX_ROW_BYTES && (0..text.len_lines()).all(is_blank) {
        return None;
    }
    Some(Finding::no_board(&text.line(0)?))
}

/// What is reported for a board, in reading order. `warning` is the solver's, if it was asked.
pub(crate) fn findings(grid: &Grid, warning: Option<Warning>) -> impl Iterator<Item = Finding> {
    let problems = if grid.silenced { Vec::new() } else { grid.problems() };
    let warnings = warning.into_iter().flat_map(|warning| warning.findings(grid));
    problems.into_iter().map(|problem| Finding::of_problem(grid, problem)).chain(warnings)
}
