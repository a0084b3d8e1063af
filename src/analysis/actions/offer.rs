//! What can be done at the cursor.

use std::ops::Range;

use super::{fix, rewrite};
use crate::analysis::diagnostics::Require;
use crate::analysis::edit::Edit;
use crate::analysis::explain::Hint;
use crate::analysis::finding::Finding;
use crate::analysis::focus::Focus;
use crate::board::CellSet;
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::solve::{Solutions, solve};
use crate::syntax::{Grid, Point};

/// How many boards of a selection get fixes.
const MAX_SELECTED_BOARDS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ActionKind {
    QuickFix,
    /// Takes the next step.
    Hint,
    /// Fills in cells or pencil marks.
    Refactor,
    /// Changes the layout.
    Rewrite,
}

impl ActionKind {
    pub(crate) const ALL: [ActionKind; 4] =
        [ActionKind::QuickFix, ActionKind::Hint, ActionKind::Refactor, ActionKind::Rewrite];

    /// VS Code sorts its menu by these names, and has `refactor.inline` above `refactor.rewrite`.
    pub(crate) fn name(self) -> &'static str {
        match self {
            ActionKind::QuickFix => "quickfix",
            ActionKind::Hint => "refactor.inline.hint",
            ActionKind::Refactor => "refactor.inline",
            ActionKind::Rewrite => "refactor.rewrite",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub(crate) title: String,
    pub(crate) kind: ActionKind,
    pub(crate) edits: Vec<Edit>,
    /// The finding that a quick fix is for.
    pub(crate) fixes: Option<Finding>,
    pub(crate) is_preferred: bool,
}

impl Action {
    pub(crate) fn new(kind: ActionKind, title: String, edits: Vec<Edit>) -> Action {
        Action { title, kind, edits, fixes: None, is_preferred: false }
    }
}

/// The actions of the `wanted` kinds for a cursor or a selection, the most useful first.
pub(crate) fn actions(
    document: &Document,
    selection: Range<Point>,
    require: Require,
    wanted: impl Fn(ActionKind) -> bool,
    is_cancelled: IsCancelled<'_>,
) -> Vec<Action> {
    let mut actions = Vec::new();
    let focus =
        Focus::at(document, selection.start).or_else(|| Focus::beside(document, selection.start));
    if wanted(ActionKind::QuickFix) {
        let later = document
            .blocks_in(selection.start.line..selection.end.line + 1)
            .take(MAX_SELECTED_BOARDS);
        for located in later {
            let is_selected = |grid: &&Grid| {
                grid.last_row().cells_span().end_point() >= selection.start
                    && grid.first_row().cells_span().start_point() <= selection.end
            };
            for grid in located.block.grids().iter().filter(is_selected).take(MAX_SELECTED_BOARDS) {
                actions.extend(fix::quick_fixes(document, grid, &selection, require));
            }
        }
    }
    if let Some(focus) = focus.filter(|focus| focus.grid().is_well_formed()) {
        if wanted(ActionKind::Refactor) || wanted(ActionKind::Hint) {
            actions.extend(solving_actions(focus.grid(), selection.start, is_cancelled));
        }
        if wanted(ActionKind::Rewrite) {
            actions.extend(rewrite::rewrites(document, &focus));
        }
    }
    actions.retain(|action| wanted(action.kind));
    actions
}

fn solving_actions(grid: &Grid, cursor: Point, is_cancelled: IsCancelled<'_>) -> Vec<Action> {
    let empty = CellSet::ALL - grid.board9().filled();
    let Solutions::One(solution) = solve(&grid.board9()) else { return Vec::new() };
    let fill = |title: String, cells: CellSet| {
        let edits = Edit::of_cells(grid, cells.iter().map(|cell| (cell, solution.get(cell))));
        Action::new(ActionKind::Refactor, title, edits)
    };

    let mut actions = Vec::new();
    if let Some(Hint::Next { placed, steps }) = Hint::of(grid, is_cancelled) {
        // The title keeps the digit back, since the menu also opens for other reasons.
        let title = format!("Hint: fill {} ({})", placed.cell, Hint::technique(&steps));
        actions.push(Action { kind: ActionKind::Hint, ..fill(title, placed.cell.into()) });
    }
    if let Some(cell) = crate::analysis::cursor::cell_meant(grid, cursor)
        .map(crate::syntax::nine::nine)
        .filter(|&cell| empty.contains(cell))
    {
        actions.push(fill(format!("Reveal {cell}"), cell.into()));
    }
    if !empty.is_empty() {
        actions.push(fill("Fill in the solution".to_owned(), empty));
    }
    actions
}
