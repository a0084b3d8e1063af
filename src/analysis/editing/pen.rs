//! Writes to one cell unless it is locked, and says where the cursor goes from there.

use super::key::{Effect, Pending, Target};
use crate::analysis::cursor::has_all_rows;
use crate::analysis::edit::Edit;
use crate::analysis::explain::why_all_locked;
use crate::analysis::trial::Trial;
use crate::analysis::{marks, notation};
use crate::board::{Digit, Place};
use crate::document::Document;
use crate::syntax::{Grid, Point, Value};

#[derive(Clone, Copy)]
pub(super) struct Pen<'a> {
    pub(super) document: &'a Document,
    pub(super) grid: &'a Grid,
    pub(super) cursor: Point,
}

impl Pen<'_> {
    pub(super) fn fill(&self, cell: Place, digit: Option<Digit>) -> Effect {
        let (grid, value) = (self.grid, Value::of(digit));
        let is_same = grid.text.token(cell).is_some_and(|(_, token)| token.value == value);
        if grid.is_locked(cell) && (is_same || !grid.allows(cell, digit)) {
            return self.pass_over(cell);
        }
        // A field that was left blank so far gets the board's empty symbol.
        if is_same && digit.is_none() {
            let edits =
                Edit::of_symbol(self.document.text(), grid, cell, grid.text.dialect.symbol(None));
            return Effect { edits, ..self.past(cell) };
        }
        let values = marks::placed(self.document, grid, (cell, digit), []);
        let drops_marks = grid.text.has_marks() && !marks::are_readable(grid, &values);
        let objection = drops_marks
            .then(|| "The last pencil marks went too: a few need known clues".to_owned());
        Effect {
            edits: Edit::of_values(self.document, grid, &values),
            objection,
            ..self.past(cell)
        }
    }

    /// Toggles a mark. Without a digit, it takes all out.
    pub(super) fn mark(&self, cell: Place, digit: Option<Digit>) -> Effect {
        let grid = self.grid;
        let toggled = digit.map(|digit| marks::toggled(grid, cell, digit));
        let objection = if grid.is_locked(cell) {
            self.why_locked(cell)
        } else if let Some(objection) = marks::objection(self.document, grid) {
            objection.to_owned()
        } else if toggled.as_ref().is_some_and(|values| !marks::are_readable(grid, values)) {
            "Single pencil marks need known clues: run Start solving first".to_owned()
        } else if grid.puzzle.get(cell).is_some() {
            format!("{cell} has a digit: empty it first")
        } else if toggled.as_ref().is_some_and(|it| notation::conformed(grid, it.clone()) != *it) {
            "This notation needs two marks in a cell: one would be read as a clue".to_owned()
        } else {
            let written = self.write_or_empty(cell, toggled.as_deref());
            let trial = || Trial::new(self.document, &written.edits);
            if toggled.is_none_or(|values| trial().board_with(&values).is_some()) {
                return written;
            }
            "This layout could not be read with that mark: rewrite the board as a grid".to_owned()
        };
        Effect { objection: Some(objection), ..self.stay(Pending::Nothing) }
    }

    pub(super) fn pass_over(&self, locked: Place) -> Effect {
        let moved = self.next(locked).map_or(self.stay(Pending::Nothing), |_| self.past(locked));
        Effect { objection: Some(self.why_locked(locked)), ..moved }
    }

    fn why_locked(&self, cell: Place) -> String {
        why_all_locked(self.grid).map_or_else(|| format!("{cell} is a clue"), str::to_owned)
    }

    /// Gives the board these `values`, or without any empties `cell`. The cursor goes to that cell.
    fn write_or_empty(&self, cell: Place, values: Option<&[Value]>) -> Effect {
        let Some(values) = values else { return self.empty(cell) };
        let edits = Edit::of_values(self.document, self.grid, values);
        Effect { edits, ..Effect::moving(Target::Before(cell), Pending::Nothing) }
    }

    pub(super) fn empty(&self, cell: Place) -> Effect {
        Effect { cursor: Target::Before(cell), pending: Pending::Nothing, ..self.fill(cell, None) }
    }

    /// Moves on from `cell`.
    pub(super) fn past(&self, cell: Place) -> Effect {
        let is_written =
            |next: &Place| self.grid.text.rows.iter().any(|row| row.index == next.row());
        let typed = Pending::Typed(cell.index(self.grid.side()));
        match self
            .next(cell)
            .filter(|next| self.grid.text.token(*next).is_some() || is_written(next))
        {
            Some(next) => Effect::moving(Target::Before(next), typed),
            None if has_all_rows(self.grid) => Effect::moving(Target::After(cell), typed),
            None => Effect::moving(Target::After(cell), Pending::Nothing),
        }
    }

    pub(super) fn stay(&self, pending: Pending) -> Effect {
        Effect::moving(Target::At(self.cursor), pending)
    }

    pub(super) fn back_from(&self, cell: Place) -> Effect {
        let earlier = self.grid.text.cells().take_while(|&(place, ..)| place != cell);
        let before = earlier.map(|(place, ..)| place).filter(|&it| !self.grid.is_locked(it)).last();
        Effect::moving(Target::Before(before.unwrap_or(cell)), Pending::Nothing)
    }

    /// The first cell after `cell` that is not a clue.
    pub(super) fn next(&self, cell: Place) -> Option<Place> {
        let mut later = Place::all(self.grid.side()).skip(cell.index(self.grid.side()) + 1);
        later.find(|&place| !self.grid.is_locked(place))
    }
}
