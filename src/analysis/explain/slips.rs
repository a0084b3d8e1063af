//! The model's repairs in words.

use super::wording::Wording;
use crate::analysis::solved;
use crate::analysis::words::{all_of, count_of};
use crate::board::{Digit, Place, Puzzle};
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::solve::slips::{Repair, Slip};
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
        _ if ranking.is_sure => words.blame(best.slip),
        _ => return None,
    };
    let lead =
        if ranking.is_recalled { "Going by your edits" } else { "If this is the only mistake" };
    Some(format!("{lead}, {claim}"))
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

    /// The title of the fix. `is_recalled` tells that it comes from the board's history.
    pub(crate) fn title(&self, repair: &Repair, is_recalled: bool) -> String {
        match repair.slip {
            Slip::Change(place, digit) => self.change(place, Some(digit)) + UNIQUE,
            Slip::Clear(place) if is_recalled => self.change(place, None) + " (wrong entry)",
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
                    format!("Clear {cells} (wrong entries)")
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
