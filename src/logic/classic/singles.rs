//! Units with one candidate left: the only steps that place a digit.

use super::state::{CandidateSet, State, Unit};
use super::step::{Finder, Proof, Rating, Step};
use super::subsets;
use crate::board::House;

/// All singles, the simplest first.
pub(crate) fn singles(state: &State) -> impl Iterator<Item = Step> {
    let last_cells = House::all().filter_map(|house| {
        let cell = (house.cells() & state.open_cells()).single()?;
        let place = state.options(Unit::Cell(cell)).next()?;
        Some((place, "full house", 12, Proof::LastCell(house), CandidateSet::default()))
    });
    let others = state.open_units().filter(|&unit| state.count(unit) == 1).filter_map(|unit| {
        let (technique, rating) = match unit {
            Unit::House(House::Box(_), _) => ("hidden single", 12),
            Unit::House(..) => ("hidden single", 15),
            Unit::Cell(_) => ("naked single", 23),
        };
        let premises = unit.members() - state.candidates();
        Some((state.options(unit).next()?, technique, rating, Proof::Single(unit), premises))
    });
    last_cells.chain(others).map(|(place, technique, rating, proof, premises)| Step {
        technique,
        rating: Rating(rating),
        proof,
        place: Some(place),
        eliminate: CandidateSet::default(),
        premises,
    })
}

/// A "direct" move: an elimination that at once leaves a hidden single. The scale rates these lower
/// than the techniques that they use, and some below a naked single.
pub(super) fn direct_move(state: &State) -> Option<Step> {
    let leaves_hidden_single = |step: &Step| {
        let mut after = state.clone();
        step.apply(&mut after);
        let mut units = step.eliminate.iter().flat_map(|candidate| candidate.units());
        units.any(|unit| match (unit, &step.proof) {
            (Unit::House(house, _), Proof::Locked { base, .. }) => {
                house.is_box() == base.is_box() && after.count(unit) == 1
            }
            (Unit::House(house, _), Proof::HiddenSubset { house: own, .. }) => {
                house == *own && after.count(unit) == 1
            }
            _ => false,
        })
    };
    let moves: [(Finder, u8); 4] = [
        (subsets::pointing, 17),
        (subsets::claiming, 19),
        (subsets::hidden::<2>, 20),
        (subsets::hidden::<3>, 25),
    ];
    moves.into_iter().find_map(|(search, rating)| {
        let step = search(state).into_iter().find(leaves_hidden_single)?;
        Some(Step { rating: Rating(rating), ..step })
    })
}
