//! The actions of someone who solves a board: pencil marks and the solution.

use super::action::{ActionKind, Draft};
use crate::analysis::cursor::cell_meant;
use crate::analysis::{marks, notation, solved};
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::solve::Solutions;
use crate::syntax::{Grid, Point, Value};

/// The board must be well formed, so that its values are its cells in reading order.
pub(super) struct Filler<'a> {
    pub(super) document: &'a Document,
    pub(super) grid: &'a Grid,
}

impl Filler<'_> {
    pub(super) fn solution(&self, cursor: Point, is_cancelled: IsCancelled<'_>) -> Vec<Draft> {
        // The puzzle of a pair would be lost.
        let is_in_pair = self.grid.clues.is_none()
            && (self.grid.pair.solution.is_some() || self.grid.pair.lacks_solution);
        if is_in_pair || !self.grid.changed_clues().is_empty() {
            return Vec::new();
        }
        let Solutions::One(solution) = solved::solutions(&self.grid.puzzle, is_cancelled) else {
            return Vec::new();
        };
        let open = cell_meant(self.grid, cursor).filter(|&it| self.grid.puzzle.get(it).is_none());
        let reveal = open.map(|place| {
            let Filler { document, grid } = *self;
            let values = marks::placed(document, grid, (place, solution.get(place)), []);
            Draft::of_placement(
                document,
                grid,
                ActionKind::Refactor,
                format!("Reveal {place}"),
                values,
            )
        });
        let values = solution.cells().iter().map(|&digit| Value::of(digit)).collect();
        reveal.into_iter().chain([self.draft("Fill in the solution", values)]).collect()
    }

    pub(super) fn pencil_marks(&self, is_cancelled: IsCancelled<'_>) -> Vec<Draft> {
        let (grid, puzzle) = (self.grid, &self.grid.puzzle);
        let mut drafts = Vec::new();
        if puzzle.is_valid() && marks::objection(self.document, grid).is_none() {
            let unmarked = grid.text.cells().filter(|(.., token)| token.value == Value::Empty);
            let lacking = marks::lacking_answer(grid, is_cancelled);
            let places = unmarked.map(|(place, ..)| place).chain(lacking.iter());
            drafts.push(self.draft("Fill in pencil marks", marks::filled_in(grid, places)));
        }
        if puzzle.is_valid() {
            let pruned = grid.text.cells().map(|(place, _, token)| match token.value {
                Value::Marks(digits) if !(digits - puzzle.candidates(place)).is_empty() => {
                    marks::of_candidates(grid, digits & puzzle.candidates(place))
                }
                value => value,
            });
            drafts.push(self.draft("Remove impossible pencil marks", pruned.collect()));
        }
        if !notation::lists_candidates(grid) {
            drafts.push(self.draft("Remove pencil marks", marks::removed(grid.text.values())));
        }
        drafts
    }

    fn draft(&self, title: &str, values: Vec<Value>) -> Draft {
        Draft::of_values(self.grid, ActionKind::Refactor, title.to_owned(), values)
    }
}
