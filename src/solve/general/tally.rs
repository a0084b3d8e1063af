//! Counts many solutions. One search would slow down with each solution that it has to rule out, so the others
//! are split into parts that share none, and each part gets a search of its own.

use super::search::find_in;
use super::singles::Reduced;
use crate::board::{DigitSet, Puzzle};
use crate::solve::budget::Budget;
use crate::solve::solutions::Tally;

pub(crate) fn count_up_to(puzzle: &Puzzle, limit: u64) -> Tally<Puzzle> {
    let (mut tally, mut budget) = (Tally::default(), Budget::FULL);
    let mut parts = Vec::from_iter(Reduced::of(puzzle, &mut budget));
    while let Some(part) = parts.pop() {
        let Ok(found) = find_in(&part, &mut budget, &|| false) else { return tally };
        let Some(solution) = found else { continue };
        tally.count += 1;
        tally.first.get_or_insert_with(|| solution.clone());
        if tally.count == limit {
            return tally;
        }
        budget = Budget::FULL;
        split_off(part, &solution, &mut parts, &mut budget);
    }
    Tally { is_complete: true, ..tally }
}

/// Any other solution of `part` has a first cell in which it differs. This adds a part for each such cell.
fn split_off(mut part: Reduced, solution: &Puzzle, parts: &mut Vec<Reduced>, budget: &mut Budget) {
    for place in solution.places() {
        let (open, own) = (part.open_digits(place), DigitSet::of(solution.get(place)));
        if !open.is_empty() {
            parts.extend(part.clone().narrowed(place, open - own, budget));
            part = part.narrowed(place, own, budget).expect("it still has that solution");
        }
    }
}
