//! Lets a player type a game's rows as they read, clues and all, though the cursor passes over the clues.
//!
//! A digit is the clue that was just passed, and no entry, if the clues rule it out where the cursor is.
//! After a clue at a row's end it may fit the next row. Then it is the clue for a player who has been
//! typing clues, and an entry for one who has not.

use super::key::{Effect, Key, KeyState, PassedClues, Pending, Target};
use super::pen::Pen;
use crate::analysis::cursor::cell_meant;
use crate::board::{Digit, Place};
use crate::syntax::Grid;

/// The effect of a key that completes `digit`, if that is the clue that was passed.
pub(super) fn type_clue(pen: Pen<'_>, state: KeyState, digit: Digit) -> Option<Effect> {
    let Pen { grid, cursor, .. } = pen;
    let cell = cell_meant(grid, cursor).filter(|&cell| !grid.is_locked(cell))?;
    let clue = place_of(grid, state.passed.next.or_else(|| passed_at_start(pen, state, cell))?)?;
    let clues = grid.clues.as_ref()?;
    let may_be_entry = clues.candidates(cell).contains(digit) && !state.passed.are_typed;
    if clues.get(clue) != Some(digit) || may_be_entry {
        return None;
    }
    let effect = match state.pending {
        // The number's first character has gone into the cell already.
        Pending::Begun(..) => pen.empty(cell),
        pending => pen.stay(pending),
    };
    // Someone who has been typing clues need not be told of each.
    Some(Effect {
        passed: PassedClues { next: clue_at(grid, clue.index(grid.side()) + 1), are_typed: true },
        objection: (!state.passed.are_typed).then(|| pen.why_locked(clue)),
        ..effect
    })
}

/// A new game starts on its first empty cell, so the clues before that have been passed too.
fn passed_at_start(pen: Pen<'_>, state: KeyState, cell: Place) -> Option<usize> {
    let Pen { document, grid, .. } = pen;
    let is_new = document.last_edited_line()? <= grid.clue_comment_span()?.line
        && grid.puzzle == *grid.given()
        && state.passed == PassedClues::default();
    let first_open = grid.puzzle.places().find(|&place| !grid.is_clue(place));
    (is_new && first_open == Some(cell)).then_some(0)
}

/// What has been passed after any other key on the board.
pub(super) fn after(grid: &Grid, before: PassedClues, key: &Key, effect: &Effect) -> PassedClues {
    let row_start = |cell: Place| cell.row() * grid.side();
    match (key, effect.pending, effect.cursor) {
        (Key::Enter(_), _, Target::Before(cell)) => {
            PassedClues { next: clue_at(grid, row_start(cell)), ..before }
        }
        // The last digit has run on into this row already, and Enter leaves the row before behind.
        (Key::Enter(_), _, Target::At(cursor)) => {
            let start = cell_meant(grid, cursor).map_or(0, row_start);
            PassedClues { next: before.next.and_then(|it| clue_at(grid, it.max(start))), ..before }
        }
        // A separator, or the first character of a number.
        (Key::Character(_), _, Target::At(_)) | (_, Pending::Begun(..), _) => before,
        (_, Pending::Typed(index), _) => {
            let Some(typed) = place_of(grid, index) else { return PassedClues::default() };
            let are_typed = grid.is_clue(typed) || before.are_typed && before.next.is_none();
            PassedClues { next: clue_at(grid, index + 1), are_typed }
        }
        _ => PassedClues { next: None, ..before },
    }
}

/// The index again, if the cell there is a clue.
fn clue_at(grid: &Grid, index: usize) -> Option<usize> {
    grid.is_clue(place_of(grid, index)?).then_some(index)
}

/// The index comes from the client, and may be any number.
pub(super) fn place_of(grid: &Grid, index: usize) -> Option<Place> {
    (index < grid.side().pow(2)).then(|| Place::from_index(index, grid.side()))
}
