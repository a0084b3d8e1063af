//! The model's repairs in words.

use super::wording::Wording;
use crate::analysis::solved;
use crate::analysis::words::{all_of, count_of};
use crate::board::{Digit, Place, PlaceSet, Puzzle};
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::solve::slips::{Basis, Repair, Slip};
use crate::syntax::Grid;

pub(crate) const UNIQUE: &str = " (leaves one solution)";
/// More cells than this are counted and not named.
const MAX_NAMED: usize = 4;

/// What is wrong with a board that has duplicates, no solution or several, if one answer is far likelier
/// than the rest. It is one sentence, without its full stop. An open `document` knows the board's edits.
pub(crate) fn diagnosis(
    document: Option<&Document>,
    grid: &Grid,
    is_cancelled: IsCancelled<'_>,
) -> Option<String> {
    if !grid.is_well_formed() {
        return None;
    }
    let ranking = solved::slips(document, grid, is_cancelled);
    let best = ranking.repairs.first()?;
    let words = Wording::of(grid);
    // The right digit is kept back from someone who may be solving the board.
    let claim = match ranking.wrong_entries().first() {
        Some(&(place, true)) if grid.puzzle.is_valid() => words.blame(Slip::Clear(place)),
        _ if !ranking.is_sure => return None,
        _ => match best.slip {
            Slip::Change(place, digit) if ranking.basis == Basis::Solution => {
                format!("{place} should be {}", words.name(digit))
            }
            slip => words.blame(slip),
        },
    };
    Some(match ranking.basis {
        Basis::Model | Basis::Doubt => format!("If this is the only mistake, {claim}"),
        Basis::Edits => format!("Going by your edits, {claim}"),
        Basis::Clues => format!("Going by the clues, {claim}"),
        Basis::Solution => format!("Going by the solution, {claim}"),
    })
}

/// The first wrong entry of a game, and the hint that names it.
pub(crate) fn wrong_entry(grid: &Grid, is_cancelled: IsCancelled<'_>) -> Option<(Place, String)> {
    if grid.clues.is_none() || !grid.is_well_formed() || !grid.changed_clues().is_empty() {
        return None;
    }
    let Slip::Entries(wrong) = solved::slips(None, grid, is_cancelled).repairs.first()?.slip else {
        return None;
    };
    let (first, others) = (wrong.iter().next()?, wrong.len() - 1);
    let more = match others {
        0 => String::new(),
        1 => ", and so is another".to_owned(),
        _ => format!(", and so are {others} others"),
    };
    let digit = Wording::of(grid).held_by(first);
    Some((first, format!("Hint: your entry {digit} at {first} is wrong{more}")))
}

impl Wording<'_> {
    fn held_by(&self, place: Place) -> String {
        self.grid.puzzle.get(place).map_or_else(String::new, |digit| self.name(digit))
    }

    fn blame(&self, slip: Slip) -> String {
        let the = |place: Place| format!("the {} at {place}", self.held_by(place));
        match slip {
            Slip::Change(place, digit) => {
                format!(
                    "{place} is the typo: changing it to {} leaves one solution",
                    self.name(digit)
                )
            }
            Slip::Clear(place) => format!("{} is wrong", the(place)),
            Slip::Add(place, digit) => format!("{place} has lost its {}", self.name(digit)),
            Slip::Move { from, to } => format!("{} belongs at {to}", the(from)),
            Slip::Swap(one, other) => format!("{one} and {other} are swapped"),
            Slip::Shift { first, last, is_leftwards } => {
                format!("{first} to {last} belong one cell to the {}", direction(is_leftwards))
            }
            Slip::Entries(places) if places.len() == 1 => {
                format!("{} is wrong", all_of(places.iter().map(the)))
            }
            Slip::Entries(places) => format!("{} are wrong", listed(places.iter(), "digit")),
        }
    }

    /// The title of the fix. `is_exact` tells that it comes from the board's clues or its history.
    pub(crate) fn title(&self, repair: &Repair, is_exact: bool) -> String {
        match repair.slip {
            Slip::Change(place, digit) => self.change(place, Some(digit)) + UNIQUE,
            Slip::Clear(place) if is_exact => self.change(place, None) + " (wrong entry)",
            Slip::Clear(place) => self.change(place, None) + UNIQUE,
            Slip::Add(..) => self.addition(&repair.puzzle),
            Slip::Move { from, to } => format!("Move {} from {from} to {to}", self.held_by(from)),
            Slip::Swap(one, other) => format!("Swap {one} and {other}"),
            Slip::Shift { first, last, is_leftwards } => {
                format!("Shift {first} to {last} one cell to the {}", direction(is_leftwards))
            }
            Slip::Entries(_) => {
                let changed = self.grid.puzzle.differences(&repair.puzzle);
                let cells = listed(changed.iter(), "cell");
                if changed.iter().all(|place| repair.puzzle.get(place).is_none()) {
                    let noun = if changed.len() == 1 { "entry" } else { "entries" };
                    format!("Clear {cells} (wrong {noun})")
                } else {
                    format!("Undo the changes to {cells}{UNIQUE}")
                }
            }
        }
    }

    pub(crate) fn change(&self, place: Place, digit: Option<Digit>) -> String {
        match digit {
            Some(digit) => format!("Change {place} to {}", self.name(digit)),
            None => format!("Clear {place}"),
        }
    }

    /// The title for putting back the `changed` clues, if there are any.
    pub(crate) fn restoration(&self, changed: PlaceSet) -> Option<String> {
        let first = changed.iter().next()?;
        Some(match changed.len() {
            1 => {
                format!("Restore the clue {} at {first}", self.name(self.grid.given().get(first)?))
            }
            _ => format!("Restore the clues at {}", listed(changed.iter(), "cell")),
        })
    }

    /// The title for the clues that `pinned` has beyond the board's.
    pub(crate) fn addition(&self, pinned: &Puzzle) -> String {
        let added = self.grid.puzzle.differences(pinned);
        let clue = |place: Place| Some(format!("{} at {place}", self.name(pinned.get(place)?)));
        let count = count_of(added.len(), "clue");
        if added.len() > MAX_NAMED {
            return format!("Add {count}{UNIQUE}");
        }
        format!("Add {count}: {}{UNIQUE}", all_of(added.iter().filter_map(clue)))
    }
}

fn direction(is_leftwards: bool) -> &'static str {
    if is_leftwards { "left" } else { "right" }
}

fn listed(places: impl Iterator<Item = Place> + Clone, noun: &str) -> String {
    match places.clone().count() {
        count if count > MAX_NAMED => count_of(count, noun),
        _ => all_of(places),
    }
}
