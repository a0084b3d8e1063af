//! Units with one candidate left: the only steps that place a digit.

use super::state::{Candidate, CandidateSet, State, Unit};
use super::step::{Finder, Proof, Rating, Step};
use super::subsets;
use crate::board::{CellSet, House};

pub(super) const NAKED_SINGLE: Rating = Rating(23);
pub(super) const EASIEST_DIRECT_MOVE: Rating = Rating(17);

fn hidden_single(house: House) -> Rating {
    if house.is_box() { Rating::EASIEST } else { Rating(15) }
}

/// All singles, the simplest first.
pub(crate) fn singles(state: &State) -> impl Iterator<Item = Step> {
    let last_cells = House::all().filter_map(|house| {
        let cell = (house.cells() & state.open_cells()).single()?;
        let place = state.options(Unit::Cell(cell)).next()?;
        Some((
            place,
            "full house",
            Rating::EASIEST,
            Proof::LastCell(house),
            CandidateSet::default(),
        ))
    });
    let others = state.units_with::<1>().filter_map(|unit| {
        let (technique, rating) = match unit {
            Unit::House(house, _) => ("hidden single", hidden_single(house)),
            Unit::Cell(_) => ("naked single", NAKED_SINGLE),
        };
        let premises = unit.members() - state.candidates();
        Some((state.options(unit).next()?, technique, rating, Proof::Single(unit), premises))
    });
    last_cells.chain(others).map(|(place, technique, rating, proof, premises)| Step {
        technique,
        rating,
        proof,
        place: Some(place),
        eliminate: CandidateSet::default(),
        premises,
    })
}

/// Places the singles up to a rating until none is left, without a step for each. Their order makes no
/// difference to where that ends.
pub(super) fn place_up_to(state: &mut State, limit: Rating) {
    while !state.open_cells().is_empty() {
        let open = state.open_cells();
        for house in House::all().take_while(|&house| hidden_single(house) <= limit) {
            for digit in state.digits_with::<1>(house).iter() {
                if let Some(cell) = state.places(house, digit).first() {
                    state.place(Candidate { cell, digit });
                }
            }
        }
        let naked = if NAKED_SINGLE <= limit { state.cells_with::<1>() } else { CellSet::EMPTY };
        for cell in naked.iter() {
            if let Some(digit) = state.digits(cell).first() {
                state.place(Candidate { cell, digit });
            }
        }
        if state.open_cells() == open {
            return;
        }
    }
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
    let moves: [(Finder, Rating); 4] = [
        (subsets::pointing, EASIEST_DIRECT_MOVE),
        (subsets::claiming, Rating(19)),
        (subsets::hidden::<2>, Rating(20)),
        (subsets::hidden::<3>, Rating(25)),
    ];
    moves.into_iter().find_map(|(search, rating)| {
        let step = search(state).into_iter().find(leaves_hidden_single)?;
        Some(Step { rating, ..step })
    })
}
