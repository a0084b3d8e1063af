//! Full boards that keep the rules.

use fastrand::Rng;
use itertools::Itertools;

use super::shuffled;
use crate::board::{Boxes, Digit, DigitSet, Place, PlaceSet, Puzzle, Rules};
use crate::cancel::IsCancelled;
use crate::solve::general::{GaveUp, find};
use crate::solve::{Budget, count_within};

/// Swaps for each cell, to mix a board that the solver has found no other for.
const SWAPS_FOR_A_CELL: usize = 8;

/// Any one, or `None` if there is none.
pub(super) fn first_solution(
    rules: &Rules,
    boxes: Boxes,
    is_cancelled: IsCancelled<'_>,
) -> Result<Option<Puzzle>, GaveUp> {
    let patterned = |place| group_of(place, boxes);
    let empty = Puzzle::empty(rules.clone());
    if let Ok(Some(found)) = find(&empty, patterned, &mut Budget::FULL.share(4), is_cancelled) {
        return Ok(Some(found));
    }
    let all = DigitSet::up_to(rules.side);
    find(&with_first_row(rules.clone()), |_| all, &mut { Budget::FULL }, is_cancelled)
}

/// In the simplest boards, the rows of each box have the same groups of digits, moved down by one from each box to
/// the next. Among those, the solver finds a 25x25 windoku at once, which it does not among all boards.
fn group_of(place: Place, boxes: Boxes) -> DigitSet {
    let group = (place.row() + place.column() / boxes.columns) % boxes.rows;
    (0..boxes.columns).map(|index| Digit::from_index(group * boxes.columns + index)).collect()
}

/// A random one under the rules of a `known` one.
pub(super) fn another_solution(
    known: &Puzzle,
    rng: &mut Rng,
    budget: &mut Budget,
    is_cancelled: IsCancelled<'_>,
) -> Puzzle {
    // Fewer and fewer digits are scattered, while the rules leave no way to complete them.
    let side = known.side();
    let mut counts = [3 * side / 2, side / 2, side / 4].into_iter();
    let completed = counts.find_map(|count| {
        let start = scattered(known.rules(), count, rng);
        budget.lend(Budget::FULL.share(8), |share| completed(&start, share, is_cancelled))
    });
    let mut found = completed.unwrap_or_else(|| mixed(known.clone(), rng));
    let names = shuffled((0..side).map(Digit::from_index), rng).collect_vec();
    found.places().for_each(|at| found.set(at, found.get(at).map(|it| names[it.index()])));
    found
}

/// No rule tells one digit from another, so any solution can be renamed to start like this.
fn with_first_row(rules: Rules) -> Puzzle {
    let mut puzzle = Puzzle::empty(rules);
    puzzle.fill(0, (0..puzzle.side()).map(Digit::from_index).map(Some));
    puzzle
}

fn scattered(rules: &Rules, count: usize, rng: &mut Rng) -> Puzzle {
    let mut puzzle = with_first_row(rules.clone());
    for place in shuffled(puzzle.places().skip(rules.side), rng).take(count) {
        puzzle.set(place, shuffled(puzzle.candidates(place).iter(), rng).next());
    }
    puzzle
}

fn completed(start: &Puzzle, budget: &mut Budget, is_cancelled: IsCancelled<'_>) -> Option<Puzzle> {
    if start.rules().is_classic() {
        return count_within(start, budget, is_cancelled).first().cloned();
    }
    let all = DigitSet::up_to(start.side());
    find(start, |_| all, budget, is_cancelled).ok().flatten()
}

/// Again and again, two digits swap places in a cell and in all the cells where they would then clash.
fn mixed(mut solution: Puzzle, rng: &mut Rng) -> Puzzle {
    let (rules, side) = (solution.rules().clone(), solution.side());
    for start in (0..SWAPS_FOR_A_CELL).flat_map(|_| Place::all(side)) {
        let one = solution.get(start);
        let other = Some(Digit::from_index(rng.u32(..side as u32) as usize));
        let (mut swapped, mut ahead) = (PlaceSet::default().with(start), vec![start]);
        while let Some(place) = ahead.pop() {
            let new = if solution.get(place) == one { other } else { one };
            solution.set(place, new);
            for &peer in rules.peers(place) {
                if solution.get(peer) == new && !swapped.contains(peer) {
                    swapped.insert(peer);
                    ahead.push(peer);
                }
            }
        }
    }
    solution
}
