//! The actions of someone who solves a board: hints, pencil marks and the solution.

use super::action::{ActionKind, Draft};
use crate::analysis::cursor::cell_meant;
use crate::analysis::explain::next_digit;
use crate::analysis::solved;
use crate::board::{Digit, DigitSet, Place};
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::solve::Solutions;
use crate::syntax::{Form, Grid, Point, Value};

/// The board must be well formed, so that its values are its cells in reading order.
pub(super) struct Filler<'a> {
    pub(super) document: &'a Document,
    pub(super) grid: &'a Grid,
}

impl Filler<'_> {
    pub(super) fn hint(&self, is_cancelled: IsCancelled<'_>) -> Vec<Draft> {
        let Some(Ok(next)) = next_digit(self.grid, is_cancelled) else { return Vec::new() };
        // The title keeps the digit back, since the menu also opens for other reasons.
        let title = format!("Hint: fill {} ({})", next.place, next.technique);
        self.placing(ActionKind::Hint, title, (next.place, next.digit), next.eliminated())
    }

    pub(super) fn solution(&self, cursor: Point, is_cancelled: IsCancelled<'_>) -> Vec<Draft> {
        let Solutions::One(solution) = solved::solutions(&self.grid.puzzle, is_cancelled) else {
            return Vec::new();
        };
        let mut drafts = Vec::new();
        if let Some(place) = cell_meant(self.grid, cursor)
            && let (None, Some(digit)) = (self.grid.puzzle.get(place), solution.get(place))
        {
            drafts =
                self.placing(ActionKind::Refactor, format!("Reveal {place}"), (place, digit), []);
        }
        let values = solution.cells().iter().flatten().map(|&digit| Value::Digit(digit));
        drafts.push(self.draft(ActionKind::Refactor, "Fill in the solution", values.collect()));
        drafts
    }

    pub(super) fn pencil_marks(&self) -> Vec<Draft> {
        let (grid, puzzle) = (self.grid, &self.grid.puzzle);
        let changed = |title: &str, change: &dyn Fn(Place, Value) -> Value| {
            let values = grid.cells().map(|(place, _, token)| change(place, token.value));
            self.draft(ActionKind::Refactor, title, values.collect())
        };
        let mut drafts = Vec::new();
        if puzzle.is_valid() && self.takes_marks() {
            drafts.push(changed("Fill in pencil marks", &|place, value| match value {
                Value::Empty => marks(puzzle.candidates(place)),
                _ => value,
            }));
        }
        if puzzle.is_valid() {
            drafts.push(changed("Remove impossible pencil marks", &|place, value| match value {
                Value::Marks(digits) => marks(digits & puzzle.candidates(place)),
                _ => value,
            }));
        }
        drafts.push(changed("Remove pencil marks", &|_, value| without_marks(value)));
        drafts
    }

    /// In a list or a program, marks would pass for numbers.
    fn takes_marks(&self) -> bool {
        let grid = self.grid;
        grid.form == Form::Rows
            && grid.dialect.marks(DigitSet::EMPTY).is_some()
            && !grid.is_enclosed()
            && self.document.is_free_standing(grid)
    }

    /// Places a digit, and takes it and the `eliminated` out of the pencil marks. The last few marks of a
    /// board would not be read as such, so a second draft has none.
    fn placing(
        &self,
        kind: ActionKind,
        title: String,
        (place, digit): (Place, Digit),
        eliminated: impl IntoIterator<Item = (Place, Digit)>,
    ) -> Vec<Draft> {
        let side = self.grid.side();
        let mut values = self.grid.values().collect::<Vec<_>>();
        let peers = self.grid.puzzle.rules().peers(place).iter().map(|&peer| (peer, digit));
        for (other, struck) in peers.chain(eliminated) {
            if let Value::Marks(digits) = values[other.index(side)] {
                values[other.index(side)] = marks(digits.without(struck));
            }
        }
        values[place.index(side)] = Value::Digit(digit);
        let bare =
            self.grid.has_marks().then(|| values.iter().copied().map(without_marks).collect());
        let choices = [values].into_iter().chain(bare);
        choices.map(|values| self.draft(kind, &title, values)).collect()
    }

    fn draft(&self, kind: ActionKind, title: &str, values: Vec<Value>) -> Draft {
        Draft::of_values(self.grid, kind, title.to_owned(), values)
    }
}

/// A lone mark would read as a placed digit, so its cell is left empty.
fn marks(digits: DigitSet) -> Value {
    if digits.len() > 1 { Value::Marks(digits) } else { Value::Empty }
}

fn without_marks(value: Value) -> Value {
    if matches!(value, Value::Marks(_)) { Value::Empty } else { value }
}
