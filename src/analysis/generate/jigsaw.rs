//! Bends the boxes of a full board into regions.

use fastrand::Rng;

use super::shuffled;
use crate::board::{Place, PlaceSet, Plan, Puzzle, RegionName, Rules};

/// Has each cell trade regions with another of the same digit, which leaves `solution` one. A region stays
/// in one piece, and takes no cell of its own box back.
pub(super) fn bent(solution: &Puzzle, rng: &mut Rng) -> Puzzle {
    let (plan, side) = (solution.rules(), solution.side());
    let boxes = plan.boxes_as_regions();
    let mut regions = plan.regions.as_deref().unwrap_or(&boxes).to_vec();
    for one in shuffled(solution.places(), rng) {
        let copies =
            solution.places().filter(|&at| at != one && solution.get(at) == solution.get(one));
        for other in shuffled(copies, rng) {
            let mut traded = regions.clone();
            traded.swap(one.index(side), other.index(side));
            let fits = |at: Place| {
                traded[at.index(side)] != boxes[at.index(side)]
                    && is_in_one_piece(&traded, at, side)
            };
            if fits(one) && fits(other) {
                regions = traded;
                break;
            }
        }
    }
    solution.under(Rules::new(Plan { regions: Some(regions.into()), ..Plan::clone(plan) }))
}

/// Whether all of its region can be reached from `start`.
fn is_in_one_piece(regions: &[RegionName], start: Place, side: usize) -> bool {
    let (mut reached, mut ahead) = (PlaceSet::default(), vec![start]);
    while let Some(place) = ahead.pop() {
        if regions[place.index(side)] == regions[start.index(side)] && !reached.contains(place) {
            reached.insert(place);
            ahead.extend(place.neighbours(side));
        }
    }
    reached.len() == side
}
