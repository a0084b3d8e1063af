//! The actions of someone who solves a board: hints, pencil marks and the solution.

use super::action::{ActionKind, Draft};
use crate::analysis::cursor::cell_meant;
use crate::analysis::explain::{next_digit, wrong_entry};
use crate::analysis::{marks, solved};
use crate::board::Place;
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
    pub(super) fn hint(&self, is_cancelled: IsCancelled<'_>) -> Option<Draft> {
        if let Some((place, hint)) = wrong_entry(self.grid, is_cancelled) {
            let mut draft = Draft::new(self.grid, ActionKind::Hint, hint, Vec::new());
            draft.action.shows = self.grid.span_of(place);
            return Some(draft);
        }
        let next = next_digit(self.grid, is_cancelled)?.ok()?;
        // The title keeps the digit back, since the menu also opens for other reasons.
        let title = format!("Hint: fill {} ({})", next.place, next.technique);
        let values = marks::placed(self.grid, (next.place, Some(next.digit)), next.eliminated());
        Some(Draft::of_values(self.grid, ActionKind::Hint, title, values))
    }

    pub(super) fn solution(&self, cursor: Point, is_cancelled: IsCancelled<'_>) -> Vec<Draft> {
        if !self.grid.changed_clues().is_empty() {
            return Vec::new();
        }
        let Solutions::One(solution) = solved::solutions(&self.grid.puzzle, is_cancelled) else {
            return Vec::new();
        };
        let open = cell_meant(self.grid, cursor).filter(|&it| self.grid.puzzle.get(it).is_none());
        let reveal = open.map(|place| {
            let values = marks::placed(self.grid, (place, solution.get(place)), []);
            self.draft(&format!("Reveal {place}"), values)
        });
        let values = solution.cells().iter().map(|&digit| Value::of(digit)).collect();
        reveal.into_iter().chain([self.draft("Fill in the solution", values)]).collect()
    }

    pub(super) fn pencil_marks(&self) -> Vec<Draft> {
        let (grid, puzzle) = (self.grid, &self.grid.puzzle);
        let changed = |title: &str, change: &dyn Fn(Place, Value) -> Value| {
            let values = grid.cells().map(|(place, _, token)| change(place, token.value));
            self.draft(title, values.collect())
        };
        let mut drafts = Vec::new();
        if puzzle.is_valid() && marks::objection(self.document, grid).is_none() {
            drafts.push(changed("Fill in pencil marks", &|place, value| match value {
                Value::Empty => marks::of_candidates(grid, puzzle.candidates(place)),
                _ => value,
            }));
        }
        if puzzle.is_valid() {
            drafts.push(changed("Remove impossible pencil marks", &|place, value| match value {
                Value::Marks(digits) if !(digits - puzzle.candidates(place)).is_empty() => {
                    marks::of_candidates(grid, digits & puzzle.candidates(place))
                }
                _ => value,
            }));
        }
        drafts.push(self.draft("Remove pencil marks", marks::removed(grid.values())));
        drafts
    }

    fn draft(&self, title: &str, values: Vec<Value>) -> Draft {
        Draft::of_values(self.grid, ActionKind::Refactor, title.to_owned(), values)
    }
}
