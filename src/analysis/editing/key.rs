//! Keys and their effects. `docs/keys.md` has the rules as a user sees them.

use crate::analysis::edit::Edit;
use crate::board::Place;
use crate::syntax::Point;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Character(char),
    /// With the indentation that the editor gives a new line.
    Enter(String),
    Backspace,
    Delete,
    Arrow(Direction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Left,
    Right,
    Up,
    Down,
}

/// What a key leaves for the next one to know, as long as the cursor and the text stay as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Pending {
    #[default]
    Nothing,
    /// The cell with this index has been typed, and the cursor has run on.
    Typed(usize),
    /// That cell has been given this character, which may be the first of a number of two.
    Begun(usize, char),
    /// Enter has opened a line above the cursor, which Backspace closes again.
    Opened,
}

pub(super) struct Effect {
    /// In reading order.
    pub(super) edits: Vec<Edit>,
    pub(super) cursor: Target,
    pub(super) pending: Pending,
    /// Why the key did not do what it was pressed for, or did more.
    pub(super) objection: Option<String>,
}

impl Effect {
    pub(super) fn moving(cursor: Target, pending: Pending) -> Effect {
        Effect { edits: Vec::new(), cursor, pending, objection: None }
    }
}

/// Where the cursor goes. Cells are looked up after the edits, which can move them.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Before(Place),
    After(Place),
    At(Point),
}
