//! An action, and what it promises to do.

use crate::analysis::edit::Edit;
use crate::analysis::finding::Finding;
use crate::board::{Digit, Place, Puzzle};
use crate::document::Document;
use crate::syntax::{Grid, Span, Value};

/// Why a malformed board has no action but its fixes.
pub(super) const MEND_FIRST: &str = "Mend the board's problems first";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ActionKind {
    QuickFix,
    /// Takes the next step.
    Hint,
    /// Fills in cells or pencil marks.
    Refactor,
    /// Changes the layout.
    Rewrite,
    /// Locks the clues.
    Start,
    StartOver,
    Unlock,
}

impl ActionKind {
    pub(crate) const ALL: [ActionKind; 7] = {
        use ActionKind::*;
        [QuickFix, Hint, Refactor, Rewrite, Start, StartOver, Unlock]
    };

    /// VS Code sorts its menu by these names, and has `refactor.inline` above `refactor.rewrite`.
    pub(crate) fn name(self) -> &'static str {
        match self {
            ActionKind::QuickFix => "quickfix",
            ActionKind::Hint => "refactor.inline.hint",
            ActionKind::Refactor => "refactor.inline",
            ActionKind::Rewrite => "refactor.rewrite",
            ActionKind::Start => "refactor.inline.game.start",
            ActionKind::StartOver => "refactor.inline.game.restart",
            ActionKind::Unlock => "refactor.inline.game.unlock",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub(crate) title: String,
    pub(crate) kind: ActionKind,
    pub(crate) edits: Vec<Edit>,
    /// The cell that the cursor goes to, as the edits leave it. An action may do no more than that.
    pub(crate) shows: Option<Span>,
    /// The finding that a quick fix is for.
    pub(crate) fixes: Option<Finding>,
    pub(crate) is_preferred: bool,
    /// Its title tells a player of a wrong entry that is not underlined.
    pub(super) is_spoiler: bool,
}

/// An action that the guard has not passed yet. Of several with one title, the first to pass is offered.
pub(super) struct Draft {
    /// If it has no edits, they are those that write the `values`.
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
    /// What the entries are held against changes, be it the rules or a clue, so they may then repeat.
    Terms,
    /// A `clues` comment is mended or removed, which may give the board back a line. It has to end with fewer
    /// problems, and its cells are not written.
    Comment,
    /// The board's record gets the values as its solution, or goes altogether if there are none.
    Record,
}

impl Draft {
    /// One that leaves the cells as they are.
    pub(super) fn new(grid: &Grid, kind: ActionKind, title: String, edits: Vec<Edit>) -> Draft {
        let action = Action {
            title,
            kind,
            edits,
            shows: None,
            fixes: None,
            is_preferred: false,
            is_spoiler: false,
        };
        Draft { action, values: grid.text.values().collect(), scope: Scope::Cells }
    }

    pub(super) fn of_values(
        grid: &Grid,
        kind: ActionKind,
        title: String,
        values: Vec<Value>,
    ) -> Draft {
        Draft { values, ..Draft::new(grid, kind, title, Vec::new()) }
    }

    /// One that places a digit. Among marks it is a single edit, so that the history shows which it took.
    pub(super) fn of_placement(
        document: &Document,
        grid: &Grid,
        kind: ActionKind,
        title: String,
        values: Vec<Value>,
    ) -> Draft {
        let mut draft = Draft::of_values(grid, kind, title, values);
        if grid.text.has_marks() {
            let edits = Edit::of_values(document, grid, &draft.values);
            draft.action.edits.extend(Edit::joined(document.text(), edits));
        }
        draft
    }

    /// A quick fix that writes these cells.
    pub(super) fn fix(grid: &Grid, title: String, cells: &[(Place, Option<Digit>)]) -> Draft {
        let mut draft = Draft::new(grid, ActionKind::QuickFix, title, Vec::new());
        for &(place, digit) in cells {
            if let Some(index) = grid.text.index_of(place) {
                draft.values[index] = Value::of(digit);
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

    /// A quick fix after which the board's record has this `solution`, or is gone if that has no values.
    pub(super) fn of_record(
        grid: &Grid,
        title: &str,
        edits: Vec<Edit>,
        solution: Vec<Value>,
    ) -> Draft {
        let draft = Draft::new(grid, ActionKind::QuickFix, title.to_owned(), edits);
        Draft { values: solution, scope: Scope::Record, ..draft }
    }

    /// What it changes. Drafts that agree on this differ only in their words.
    pub(super) fn change(&self) -> (&[Value], &[Edit]) {
        (&self.values, &self.action.edits)
    }

    pub(super) fn preferred_if(mut self, is_preferred: bool) -> Draft {
        self.action.is_preferred = is_preferred;
        self
    }
}
