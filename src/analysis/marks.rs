//! What a new digit or pencil mark does to a board's cells. Keys and actions agree on it here.

use itertools::Itertools;

use super::{notation, solved, taken_marks};
use crate::board::{Digit, DigitSet, Place, PlaceSet};
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::solve::Solutions;
use crate::syntax::{Form, Grid, MANY_MARKS, Notation, Value};

/// Why the board cannot be given marks, if so.
pub(super) fn objection(document: &Document, grid: &Grid) -> Option<&'static str> {
    if !fit_alphabet(grid) {
        Some("Pencil marks need digits of one character")
    } else if grid.text.form != Form::Rows || !document.takes_comments(grid) {
        // In a list or a program, they would pass for numbers.
        Some(
            "Pencil marks need a line for each row, without brackets or quotes: rewrite the board as a grid",
        )
    } else {
        notation::objection_to_marks(grid)
    }
}

/// Whether the board's digits can be marks at all, which numbers above 9 cannot.
pub(super) fn fit_alphabet(grid: &Grid) -> bool {
    grid.text.dialect.marks(DigitSet::EMPTY).is_some()
}

/// The cell that has these candidates left. Other tools would not know a lone mark, so only a game gets one.
pub(super) fn of_candidates(grid: &Grid, digits: DigitSet) -> Value {
    let fewest = if grid.clues.is_some() { 1 } else { 2 };
    if digits.len() >= fewest { Value::Marks(digits) } else { Value::Empty }
}

/// The cells whose marks lack their digit of the solution, on a board that has just one.
pub(super) fn lacking_answer(grid: &Grid, is_cancelled: IsCancelled<'_>) -> PlaceSet {
    if !grid.text.has_marks() {
        return PlaceSet::default();
    }
    let Solutions::One(solution) = solved::solutions(&grid.puzzle, is_cancelled) else {
        return PlaceSet::default();
    };
    let lacking = grid.text.cells().filter(|&(place, _, token)| match token.value {
        Value::Marks(digits) => solution.get(place).is_some_and(|it| !digits.contains(it)),
        _ => false,
    });
    lacking.map(|(place, ..)| place).collect()
}

/// The board's values with all their candidates marked in these cells.
pub(super) fn filled_in(grid: &Grid, places: impl Iterator<Item = Place>) -> Vec<Value> {
    let mut values = grid.text.values().collect_vec();
    for place in places {
        if let Some(index) = grid.text.index_of(place) {
            values[index] = of_candidates(grid, grid.puzzle.candidates(place));
        }
    }
    notation::conformed(grid, values)
}

/// The board's values with `digit` at `place`. The marks that the cell's old digit took come back. The new
/// one goes from the marks of its peers, unless it clashes, and so do the `eliminated`.
pub(super) fn placed(
    document: &Document,
    grid: &Grid,
    (place, digit): (Place, Option<Digit>),
    eliminated: impl IntoIterator<Item = (Place, Digit)>,
) -> Vec<Value> {
    let mut values = grid.text.values().collect_vec();
    if let Some(index) = grid.text.index_of(place) {
        values[index] = Value::of(digit);
    }
    let mut values = given_back(document, grid, values);
    let fitting = digit.filter(|&digit| grid.puzzle.candidates(place).contains(digit));
    let peers = grid.puzzle.rules().peers(place).iter().copied().cartesian_product(fitting);
    for (other, struck) in peers.chain(eliminated) {
        if let Some(index) = grid.text.index_of(other)
            && let Value::Marks(digits) = values[index]
            && digits.contains(struck)
        {
            values[index] = of_candidates(grid, digits.without(struck));
        }
    }
    if are_readable(grid, &values) { notation::conformed(grid, values) } else { removed(values) }
}

/// New values, with the marks back that were taken by the digits that they no longer have.
pub(super) fn given_back(document: &Document, grid: &Grid, mut values: Vec<Value>) -> Vec<Value> {
    if !grid.text.has_marks() && objection(document, grid).is_some() {
        return values;
    }
    for (index, digits) in taken_marks::due(document, grid, &values) {
        values[index] = of_candidates(grid, values[index].marks() | digits);
    }
    values
}

/// The board's values with the mark `digit` added at `place`, or taken out.
pub(super) fn toggled(grid: &Grid, place: Place, digit: Digit) -> Vec<Value> {
    let mut values = grid.text.values().collect_vec();
    if let Some(index) = grid.text.index_of(place) {
        values[index] = match values[index] {
            Value::Marks(digits) if digits == digit.into() => Value::Empty,
            Value::Marks(digits) if digits.contains(digit) => Value::Marks(digits.without(digit)),
            Value::Marks(digits) => Value::Marks(digits.with(digit)),
            _ => Value::Marks(digit.into()),
        };
    }
    values
}

/// Whether the marks among these new values would be read as such. A few are slips, unless the clues
/// are known.
pub(super) fn are_readable(grid: &Grid, values: &[Value]) -> bool {
    matches!(grid.notation, Some(Notation::Comment(_)))
        || grid.text.dialect.entry_prefix.is_some()
        || are_many(values)
}

/// Whether there are enough marks to be read on any board.
pub(super) fn are_many(values: &[Value]) -> bool {
    let has_several = |value: &&Value| matches!(value, Value::Marks(digits) if digits.len() > 1);
    values.iter().filter(has_several).count() >= MANY_MARKS
}

pub(super) fn removed(values: impl IntoIterator<Item = Value>) -> Vec<Value> {
    let bare = |value| if matches!(value, Value::Marks(_)) { Value::Empty } else { value };
    values.into_iter().map(bare).collect()
}
