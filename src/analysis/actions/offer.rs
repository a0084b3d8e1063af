//! Gathers the actions for a cursor, in the order of their use.

use std::ops::Range;

use super::action::{Action, ActionKind, Draft};
use super::fill::Filler;
use super::fix::Fixer;
use super::{guard, mend, rewrite};
use crate::analysis::diagnostics::Require;
use crate::analysis::edit::Edit;
use crate::analysis::focus::Focus;
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::syntax::{Grid, Point};

/// How many boards of a selection get fixes.
const MAX_SELECTED_BOARDS: usize = 8;

/// The actions of the `wanted` kinds for a cursor or a selection, the most useful first.
pub(crate) fn actions(
    document: &Document,
    selection: Range<Point>,
    require: Require,
    wanted: impl Fn(ActionKind) -> bool,
    is_cancelled: IsCancelled<'_>,
) -> Vec<Action> {
    let cursor = selection.start;
    let focus = Focus::at(document, cursor).or_else(|| Focus::beside(document, cursor));
    let focus = focus.filter(|focus| focus.grid().is_well_formed());
    let passed = |grid: &Grid, drafts: Vec<Draft>| {
        let mut passed: Vec<Action> = Vec::new();
        for mut draft in drafts.into_iter().take_while(|_| !is_cancelled()) {
            let is_new = passed.iter().all(|action| action.title != draft.action.title);
            if !is_new || !wanted(draft.action.kind) {
                continue;
            }
            if draft.action.edits.is_empty() {
                draft.action.edits = Edit::of_values(document.text(), grid, &draft.values);
            }
            if guard::holds(document, grid, &draft) {
                passed.push(draft.action);
            }
        }
        passed
    };

    let mut actions = Vec::new();
    if wanted(ActionKind::QuickFix) {
        for grid in selected_grids(document, &selection) {
            let fixer = Fixer { document, grid: &grid, is_cancelled };
            actions.extend(passed(&grid, fixer.quick_fixes(&selection, require)));
        }
    }
    let Some(focus) = focus else { return actions };
    let grid = focus.grid();
    if wanted(ActionKind::QuickFix) && actions.is_empty() {
        actions.extend(passed(grid, mend::wrong_entries(document, grid, is_cancelled)));
    }
    let filler = Filler { document, grid };
    if wanted(ActionKind::Hint) {
        actions.extend(passed(grid, filler.hint(is_cancelled)));
    }
    if wanted(ActionKind::Refactor) {
        actions.extend(passed(grid, filler.pencil_marks()));
        actions.extend(passed(grid, filler.solution(cursor, is_cancelled)));
    }
    if wanted(ActionKind::Rewrite) {
        actions.extend(passed(grid, rewrite::rewrites(document, &focus)));
    }
    actions
}

fn selected_grids(document: &Document, selection: &Range<Point>) -> Vec<Grid> {
    let mut selected = Vec::new();
    let blocks = document.blocks_in(selection.start.line..selection.end.line + 1);
    for located in blocks.take(MAX_SELECTED_BOARDS) {
        let grids = located.block.grids();
        // A problem can lie outside the rows, in a declaration or a map. Only a long line needs sifting.
        let is_selected = |grid: &&Grid| {
            grids.len() <= 2
                || grid.last_row().cells_span().end_point() >= selection.start
                    && grid.first_row().cells_span().start_point() <= selection.end
        };
        selected.extend(grids.iter().filter(is_selected).take(MAX_SELECTED_BOARDS).cloned());
    }
    selected
}
