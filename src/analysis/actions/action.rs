//! An action, and what it promises to do.

use crate::analysis::edit::Edit;
use crate::analysis::finding::Finding;
use crate::board::{Digit, Place, Puzzle};
use crate::syntax::{Grid, Row, Value};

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

/// An action that the guard has not passed yet. Of several with one title, the first to pass is offered.
pub(super) struct Draft {
    pub(super) action: Action,
    /// What the board's cells are to be afterwards, as they are written.
    pub(super) values: Vec<Value>,
    pub(super) scope: Scope,
}

/// What an action may change besides the cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Cells,
    /// The labels of rows, columns and cells may go.
    Layout,
    /// The declaration changes, and with it what counts as a duplicate.
    Rules,
}

impl Draft {
    /// One that leaves the cells as they are.
    pub(super) fn new(grid: &Grid, kind: ActionKind, title: String, edits: Vec<Edit>) -> Draft {
        let action = Action { title, kind, edits, fixes: None, is_preferred: false };
        Draft { action, values: values_of(grid), scope: Scope::Cells }
    }

    /// A quick fix that writes these cells, which come in reading order.
    pub(super) fn fix(grid: &Grid, title: String, cells: &[(Place, Option<Digit>)]) -> Draft {
        let edits = Edit::of_cells(grid, cells.iter().copied());
        let mut draft = Draft::new(grid, ActionKind::QuickFix, title, edits);
        for &(place, digit) in cells {
            if let Some((row, token)) = grid.token(place) {
                let offset =
                    row.tokens.iter().take_while(|other| !std::ptr::eq(*other, token)).count();
                draft.values[first_index(grid, row) + offset] = value_of(digit);
            }
        }
        draft
    }

    /// A quick fix that makes the board into `puzzle`.
    pub(super) fn fix_to(grid: &Grid, title: String, puzzle: &Puzzle) -> Draft {
        let changed = grid.puzzle.differences(puzzle).iter();
        Draft::fix(
            grid,
            title,
            &changed.map(|place| (place, puzzle.get(place))).collect::<Vec<_>>(),
        )
    }

    pub(super) fn preferred_if(mut self, is_preferred: bool) -> Draft {
        self.action.is_preferred = is_preferred;
        self
    }
}

pub(super) fn values_of(grid: &Grid) -> Vec<Value> {
    grid.rows.iter().flat_map(|row| &row.tokens).map(|token| token.value).collect()
}

pub(super) fn value_of(digit: Option<Digit>) -> Value {
    digit.map_or(Value::Empty, Value::Digit)
}

/// Where the cells of `row` begin among [`values_of`] its grid.
pub(super) fn first_index(grid: &Grid, row: &Row) -> usize {
    grid.rows.iter().take_while(|other| other.line < row.line).map(|row| row.tokens.len()).sum()
}
