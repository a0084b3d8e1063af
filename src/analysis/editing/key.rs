//! Keys and their effects. `docs/keys.md` has the rules as a user sees them.

use serde::{Deserialize, Serialize};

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
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub(crate) struct KeyState {
    pub(super) pending: Pending,
    pub(super) passed: PassedClues,
}

/// What the last key did that the next one may go on with, or take back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub(super) enum Pending {
    #[default]
    Nothing,
    /// The cell with this index has been typed, and the cursor has run on.
    Typed(usize),
    /// That cell has been given this character, which may be the first of a number of two.
    Begun(usize, char),
    /// Enter has opened a line above the cursor, which Backspace closes again.
    Opened,
}

/// The clues that the cursor has just passed over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub(super) struct PassedClues {
    /// The index of the first that has not been typed.
    pub(super) next: Option<usize>,
    /// That of the one that the last key has typed.
    pub(super) just_typed: Option<usize>,
    pub(super) habit: Habit,
}

/// What the player did with the last clues that were passed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub(super) enum Habit {
    #[default]
    Unknown,
    TypesClues,
    SkipsClues,
}

pub(super) struct Effect {
    /// In reading order.
    pub(super) edits: Vec<Edit>,
    /// Whether they write cells. Any others have to leave a game as it is.
    pub(super) writes_cells: bool,
    pub(super) cursor: Target,
    pub(super) pending: Pending,
    pub(super) passed: PassedClues,
    /// Why the key did not do what it was pressed for, or did more.
    pub(super) objection: Option<String>,
}

impl Effect {
    pub(super) fn moving(cursor: Target, pending: Pending) -> Effect {
        Effect {
            edits: Vec::new(),
            writes_cells: false,
            cursor,
            pending,
            passed: PassedClues::default(),
            objection: None,
        }
    }

    /// That of a key that does nothing but say why.
    pub(super) fn refusal(cursor: Point, objection: &str) -> Effect {
        let objection = Some(objection.to_owned());
        Effect { objection, ..Effect::moving(Target::At(cursor), Pending::Nothing) }
    }
}

/// Where the cursor goes. Cells are looked up after the edits, which can move them.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Before(Place),
    After(Place),
    At(Point),
}
