//! Holds a game of SudoCue, HoDoKu or SadMan to what that program reads.
//!
//! SudoCue's `.sdx` and HoDoKu's grid of candidates have no symbol for an empty cell. An unsolved cell lists
//! its candidates, and a single digit there would be taken for a clue. So it always gets two or more.

use crate::board::DigitSet;
use crate::syntax::{Form, Grid, Notation, Value};

const SUDOCUE_PREFIX: char = 'u';
const MIN_CANDIDATES: usize = 2;

/// Whether every unsolved cell of the game has to list candidates.
pub(super) fn lists_candidates(grid: &Grid) -> bool {
    has_no_empty_symbol(grid) && (is_sudocue(grid) || grid.text.has_marks())
}

fn has_no_empty_symbol(grid: &Grid) -> bool {
    let is_prefixed = grid.notation == Some(Notation::Prefix) && grid.text.form == Form::Rows;
    // A lone mark is written with that symbol: `.5`.
    let needs_symbol = |value: Value| value == Value::Empty || value.marks().len() == 1;
    is_prefixed && grid.is_well_formed() && !grid.text.values().any(needs_symbol)
}

fn is_sudocue(grid: &Grid) -> bool {
    grid.text.dialect.entry_prefix == Some(SUDOCUE_PREFIX)
}

/// Why the game's notation has no room for pencil marks, if so.
pub(super) fn objection_to_marks(grid: &Grid) -> Option<&'static str> {
    match grid.notation? {
        Notation::Puzzle | Notation::State => {
            Some("SadMan's format has no room for pencil marks on a board")
        }
        Notation::Prefix
            if !is_sudocue(grid) && !grid.text.has_marks() && !has_no_empty_symbol(grid) =>
        {
            Some("HoDoKu reads no pencil marks beside empty cells: rewrite the board as a grid")
        }
        Notation::Prefix | Notation::Comment(_) => None,
    }
}

/// New values, as the game's notation can write them.
pub(super) fn conformed(grid: &Grid, mut values: Vec<Value>) -> Vec<Value> {
    // A full board of HoDoKu's shows that it listed candidates only when some come back.
    let gets_marks = values.iter().any(|value| matches!(value, Value::Marks(_)));
    if !(lists_candidates(grid) || has_no_empty_symbol(grid) && gets_marks) {
        return values;
    }
    let after = grid.puzzle_with(&values);
    for ((place, _, old), value) in grid.text.cells().zip(&mut values) {
        let mut digits = match *value {
            Value::Empty => after.candidates(place),
            Value::Marks(digits) => digits,
            Value::Digit(_) | Value::Invalid => continue,
        };
        // A digit that the cell has just lost is the least surprising one to fill up with.
        let spare = old
            .value
            .marks()
            .iter()
            .chain(old.value.digit())
            .chain(DigitSet::up_to(grid.side()).iter());
        for digit in spare {
            if digits.len() < MIN_CANDIDATES {
                digits = digits.with(digit);
            }
        }
        *value = Value::Marks(digits);
    }
    values
}
