//! Lets a player type a game's rows as they read, clues and all, though the cursor passes over the clues.
//!
//! A digit is the clue that was just passed, and no entry, if the clues rule it out where the cursor is.
//! After a clue at a row's end it may fit the next row. Then it is an entry only for a player who has been
//! skipping clues: a digit that is passed over is missed at once, but one too many shifts all that follow.

use super::key::{Effect, Habit, Key, KeyState, PassedClues, Pending, Target};
use super::pen::Pen;
use crate::analysis::cursor::cell_meant;
use crate::board::{Digit, Place};
use crate::syntax::Grid;

/// The effect of a key that completes `digit`, if that is the clue that was passed.
pub(super) fn type_clue(pen: Pen<'_>, state: KeyState, digit: Digit) -> Option<Effect> {
    let Pen { grid, cursor, .. } = pen;
    let cell = cell_meant(grid, cursor).filter(|&cell| !grid.is_locked(cell))?;
    let index = state.passed.next.or_else(|| passed_at_start(grid, state.passed, cell))?;
    let (clue, clues) = (place_of(grid, index)?, grid.clues.as_ref()?);
    let may_be_entry =
        clues.candidates(cell).contains(digit) && state.passed.habit == Habit::SkipsClues;
    if clues.get(clue) != Some(digit) || may_be_entry {
        return None;
    }
    let effect = match state.pending {
        // The number's first character has gone into the cell already.
        Pending::Begun(..) => pen.empty(cell),
        pending => pen.stay(pending),
    };
    let passed = PassedClues {
        next: clue_at(grid, index + 1),
        just_typed: Some(index),
        habit: Habit::TypesClues,
    };
    // Someone who has been typing clues need not be told of each.
    let is_news = state.passed.habit != Habit::TypesClues;
    let objection = is_news.then(|| format!("Passed over the clue at {clue}"));
    Some(Effect { passed, objection, ..effect })
}

/// Backspace straight after a clue takes back only that key, and no entry.
pub(super) fn take_back_clue(pen: Pen<'_>, passed: PassedClues) -> Option<Effect> {
    let passed = PassedClues { next: Some(passed.just_typed?), just_typed: None, ..passed };
    Some(Effect { passed, ..pen.stay(Pending::Nothing) })
}

/// A game without entries starts on its first empty cell, so the clues before that have been passed.
fn passed_at_start(grid: &Grid, passed: PassedClues, cell: Place) -> Option<usize> {
    let first_open = grid.puzzle.places().find(|&place| !grid.is_clue(place));
    let has_entries = grid.puzzle != *grid.given();
    (first_open == Some(cell) && !has_entries && passed.habit != Habit::TypesClues).then_some(0)
}

/// What has been passed after any other key on the board.
pub(super) fn after(grid: &Grid, before: PassedClues, key: &Key, effect: &Effect) -> PassedClues {
    let mut habit = before.habit;
    let next = match (key, effect.pending, effect.cursor) {
        // A separator, or the first character of a number, changes nothing.
        (Key::Character(_), _, Target::At(_)) | (_, Pending::Begun(..), _) => before.next,
        // A cell has been typed, and the cursor has run on.
        (_, Pending::Typed(index), _) => {
            if clue_at(grid, index).is_some() {
                habit = Habit::TypesClues;
            } else if before.next.is_some() {
                habit = Habit::SkipsClues;
            }
            clue_at(grid, index.saturating_add(1))
        }
        // The last digit has run on into this row already, and Enter leaves the row before behind.
        (Key::Enter(_), _, Target::At(cursor)) => {
            let row_start = cell_meant(grid, cursor).map_or(0, |cell| cell.row() * grid.side());
            before.next.and_then(|next| clue_at(grid, next.max(row_start)))
        }
        // Enter has gone on to a cell, or Backspace back to one.
        (Key::Enter(_) | Key::Backspace, _, Target::Before(cell)) => first_clue_before(grid, cell),
        _ => None,
    };
    PassedClues { next, just_typed: None, habit }
}

/// The index of the first of the clues that stand directly before the cell in its row.
fn first_clue_before(grid: &Grid, cell: Place) -> Option<usize> {
    let earlier = (0..cell.column()).rev().map(|column| Place::at(cell.row(), column));
    earlier.take_while(|&place| grid.is_clue(place)).last().map(|place| place.index(grid.side()))
}

/// The index again, if the cell there is a clue.
fn clue_at(grid: &Grid, index: usize) -> Option<usize> {
    grid.is_clue(place_of(grid, index)?).then_some(index)
}

/// The index comes from the client, and may be any number.
pub(super) fn place_of(grid: &Grid, index: usize) -> Option<Place> {
    (index < grid.side().pow(2)).then(|| Place::from_index(index, grid.side()))
}
