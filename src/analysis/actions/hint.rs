//! The next thing to do on a board. The first Hint shows why, and the second does it.

use std::iter::once;

use super::action::{Action, ActionKind, Draft};
use super::{guard, offer};
use crate::analysis::edit::Edit;
use crate::analysis::explain::{NoHint, Wording, next_digit, wrong_entry};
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
    let why_not = || offer::objection(ActionKind::Hint, grid, is_cancelled);
    let advice = Advice::of(document, grid, is_cancelled).ok_or_else(why_not)?;
    let step = advice.step(document, grid);
    let offer = step.as_ref().map(|_| format!("Hint again {}.", advice.offer));
    Ok(Hint {
        cell: grid.span_of(advice.place).ok_or_else(why_not)?,
        evidence: advice.evidence.iter().filter_map(|place| grid.span_of(place)).collect(),
        reasoning: once(advice.reasoning).chain(offer).collect::<Vec<_>>().join("\n"),
        step,
    })
}

/// The hint as a code action, which has only one step. It fills a cell, but only points at a mistake.
pub(super) fn draft(
    document: &Document,
    grid: &Grid,
    is_cancelled: IsCancelled<'_>,
) -> Option<Draft> {
    let Advice { place, title, values, is_mistake, .. } = Advice::of(document, grid, is_cancelled)?;
    if !is_mistake {
        return Some(Draft::of_placement(document, grid, ActionKind::Hint, title, values));
    }
    let mut draft = Draft::new(grid, ActionKind::Hint, title, Vec::new());
    draft.action.shows = grid.span_of(place);
    Some(draft)
}

struct Advice {
    place: Place,
    evidence: PlaceSet,
    /// Whether it is about something that the player has got wrong.
    is_mistake: bool,
    title: String,
    reasoning: String,
    /// The board's cells once it is followed, and that in words: beforehand, and afterwards.
    values: Vec<Value>,
    offer: &'static str,
    report: String,
}

impl Advice {
    /// A wrong entry comes first, then marks that have lost their answer, and then the next digit.
    fn of(document: &Document, grid: &Grid, is_cancelled: IsCancelled<'_>) -> Option<Advice> {
        if let Some((place, title)) = wrong_entry(grid, is_cancelled) {
            return Some(Advice {
                place,
                evidence: grid.puzzle.clashes(place).collect(),
                is_mistake: true,
                reasoning: format!("{title}."),
                title,
                values: marks::placed(document, grid, (place, None), []),
                offer: "clears it",
                report: format!("Cleared {place}"),
            });
        }
        match next_digit(grid, is_cancelled)? {
            Ok(next) => Some(Advice {
                place: next.place,
                evidence: next.evidence,
                is_mistake: false,
                // The title keeps the digit back, since the menu also opens for other reasons.
                title: format!("Hint: fill {} ({})", next.place, next.technique),
                reasoning: next.reasoning(Markup::Plain),
                values: marks::placed(
                    document,
                    grid,
                    (next.place, Some(next.digit)),
                    next.eliminated(),
                ),
                offer: "places the digit",
                report: format!("Placed {} at {}", Wording::of(grid).name(next.digit), next.place),
            }),
            Err(ref lost @ NoHint::LostMarks(ref places)) => Some(Advice {
                place: *places.first()?,
                evidence: places.iter().skip(1).copied().collect(),
                is_mistake: true,
                title: format!("Hint: {lost}"),
                reasoning: format!("Hint: {lost}."),
                values: marks::filled_in(grid, places.iter().copied()),
                offer: "mends them, as \"Fill in pencil marks\" does",
                report: format!("Filled in the pencil marks of {}", a_few_of(places)),
            }),
            Err(_) => None,
        }
    }

    fn step(&self, document: &Document, grid: &Grid) -> Option<Step> {
        let draft = Draft::of_values(grid, ActionKind::Hint, String::new(), self.values.clone());
        let Action { edits, .. } = guard::pass(document, grid, draft)?;
        let trial = Trial::new(document, &edits);
        let cell = trial.board_with(&self.values)?.span_of(self.place)?;
        Some(Step {
            edit: Edit::joined(document.text(), edits)?,
            after: trial.after,
            cursor: cell.start_point(),
            report: self.report.clone(),
        })
    }
}
