//! The next thing to do on a board. The first Hint shows why, and the second does it.

use super::action::{Action, ActionKind, Draft, MEND_FIRST};
use super::guard;
use crate::analysis::edit::Edit;
use crate::analysis::explain::{
    NextDigit, NoHint, Wording, next_digit, why_all_locked, wrong_entry,
};
use crate::analysis::focus::Focus;
use crate::analysis::markup::Markup;
use crate::analysis::trial::Trial;
use crate::analysis::words::a_few_of;
use crate::analysis::{marks, recall};
use crate::board::{Place, PlaceSet};
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::syntax::{Grid, Point, Span, Value};

pub(crate) struct Hint {
    /// The cell that it is about.
    pub(crate) cell: Span,
    /// The other cells that the reasoning uses.
    pub(crate) evidence: Vec<Span>,
    /// Plain text. Its last line says what the next Hint does.
    pub(crate) reasoning: String,
    /// `None` if the board cannot be changed so, as a saved game's `[Puzzle]` cannot.
    pub(crate) step: Option<Step>,
}

/// What the second Hint does.
pub(crate) struct Step {
    pub(crate) edit: Edit,
    /// The text after the edit, and the place of the cell there.
    pub(crate) after: Document,
    pub(crate) cursor: Point,
    pub(crate) report: String,
}

/// The hint for the board nearest to the cursor, or else a sentence that says why there is none.
pub(crate) fn hint(
    document: &Document,
    cursor: Point,
    is_cancelled: IsCancelled<'_>,
) -> Result<Hint, String> {
    let focus = Focus::nearest(document, cursor).ok_or("There is no board in this document")?;
    let grid = &*recall::with_clues(document, focus.grid());
    let why_not = || objection(grid, is_cancelled);
    let advice = Advice::of(grid, is_cancelled).ok_or_else(why_not)?;
    let cell = grid.text.span_of(advice.place()).ok_or_else(why_not)?;
    // A data set is not played on.
    let step = grid.in_record.is_none().then(|| advice.step(document, grid)).flatten();
    let mut reasoning = advice.reasoning();
    if step.is_some() {
        reasoning += &format!("\nHint again {}.", advice.offer());
    }
    let evidence =
        advice.evidence(grid).iter().filter_map(|place| grid.text.span_of(place)).collect();
    Ok(Hint { cell, evidence, reasoning, step })
}

/// The hint as a code action, which has only one step. It fills a cell, but only points at a mistake.
pub(super) fn draft(
    document: &Document,
    grid: &Grid,
    is_cancelled: IsCancelled<'_>,
) -> Option<Draft> {
    let advice = Advice::of(grid, is_cancelled)?;
    if let Advice::Digit(_) = advice {
        let values = advice.values(document, grid);
        return Some(Draft::of_placement(document, grid, ActionKind::Hint, advice.title(), values));
    }
    let mut draft = Draft::new(grid, ActionKind::Hint, advice.title(), Vec::new());
    draft.action.shows = grid.text.span_of(advice.place());
    Some(draft)
}

/// Why the board has no hint.
pub(super) fn objection(grid: &Grid, is_cancelled: IsCancelled<'_>) -> String {
    if !grid.is_well_formed() {
        return MEND_FIRST.to_owned();
    }
    match next_digit(grid, is_cancelled) {
        Some(Err(why)) => format!("No hint: {why}"),
        _ => why_all_locked(grid).unwrap_or("No hint: there is no cell to fill").to_owned(),
    }
}

/// In the order in which they are given.
enum Advice {
    WrongEntry {
        place: Place,
        title: String,
    },
    /// The cells whose marks have lost their answer, of which there is at least one.
    LostMarks(Vec<Place>),
    Digit(NextDigit),
}

impl Advice {
    fn of(grid: &Grid, is_cancelled: IsCancelled<'_>) -> Option<Advice> {
        if let Some((place, title)) = wrong_entry(grid, is_cancelled) {
            return Some(Advice::WrongEntry { place, title });
        }
        match next_digit(grid, is_cancelled)? {
            Ok(next) => Some(Advice::Digit(next)),
            Err(NoHint::LostMarks(places)) if !places.is_empty() => Some(Advice::LostMarks(places)),
            Err(_) => None,
        }
    }

    fn place(&self) -> Place {
        match self {
            Advice::WrongEntry { place, .. } => *place,
            Advice::LostMarks(places) => places[0],
            Advice::Digit(next) => next.place,
        }
    }

    fn evidence(&self, grid: &Grid) -> PlaceSet {
        match self {
            Advice::WrongEntry { place, .. } => grid.puzzle.clashes(*place).collect(),
            Advice::LostMarks(places) => places[1..].iter().copied().collect(),
            Advice::Digit(next) => next.evidence,
        }
    }

    fn title(&self) -> String {
        match self {
            Advice::WrongEntry { title, .. } => title.clone(),
            Advice::LostMarks(places) => format!("Hint: {}", NoHint::LostMarks(places.clone())),
            // It keeps the digit back, since the menu also opens for other reasons.
            Advice::Digit(next) => format!("Hint: fill {} ({})", next.place, next.technique),
        }
    }

    fn reasoning(&self) -> String {
        match self {
            Advice::Digit(next) => next.reasoning(Markup::Plain),
            Advice::WrongEntry { .. } | Advice::LostMarks(_) => format!("{}.", self.title()),
        }
    }

    /// What the next Hint will do.
    fn offer(&self) -> &'static str {
        match self {
            Advice::WrongEntry { .. } => "clears it",
            Advice::LostMarks(_) => "mends them, as \"Fill in pencil marks\" does",
            Advice::Digit(_) => "places the digit",
        }
    }

    /// What it has done.
    fn report(&self, grid: &Grid) -> String {
        match self {
            Advice::WrongEntry { place, .. } => format!("Cleared {place}"),
            Advice::LostMarks(places) => {
                format!("Filled in the pencil marks of {}", a_few_of(places))
            }
            Advice::Digit(next) => {
                format!("Placed {} at {}", Wording::of(grid).name(next.digit), next.place)
            }
        }
    }

    /// The board's cells once it is followed. For a wrong entry this reads the history, which is slow.
    fn values(&self, document: &Document, grid: &Grid) -> Vec<Value> {
        match self {
            Advice::WrongEntry { place, .. } => marks::placed(document, grid, (*place, None), []),
            Advice::LostMarks(places) => marks::filled_in(grid, places.iter().copied()),
            Advice::Digit(next) => {
                marks::placed(document, grid, (next.place, Some(next.digit)), next.eliminated())
            }
        }
    }

    fn step(&self, document: &Document, grid: &Grid) -> Option<Step> {
        let values = self.values(document, grid);
        let draft = Draft::of_values(grid, ActionKind::Hint, self.title(), values.clone());
        let Action { edits, .. } = guard::pass(document, grid, draft)?;
        let trial = Trial::new(document, &edits);
        let cell = trial.board_with(&values)?.text.span_of(self.place())?;
        Some(Step {
            edit: Edit::joined(document.text(), edits)?,
            after: trial.after,
            cursor: cell.start_point(),
            report: self.report(grid),
        })
    }
}
