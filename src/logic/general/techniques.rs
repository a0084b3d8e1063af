//! The techniques that need only this: a house holds each digit once, and peers differ.

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::state::{Candidate, State, each};
use super::step::{Proof, Step};
use crate::board::{Digit, DigitSet, HouseCells, HouseName, MAX_SIDE, Place};
use crate::logic::Difficulty::{self, Diabolical, Easy, Hard, Medium};
use crate::logic::tight::{indices, tight_choices, transposed};

pub(super) struct Technique {
    name: &'static str,
    pub(super) difficulty: Difficulty,
    /// The houses that it starts from.
    looks_in: fn(HouseName) -> bool,
    /// It can find something new only after a candidate of that house has gone.
    find: fn(&State, &HouseCells) -> Option<Found>,
}

/// A use of a technique.
struct Found {
    proof: Proof,
    placed: Option<Candidate>,
    eliminated: Vec<Candidate>,
}

/// The easiest comes first.
pub(super) const TECHNIQUES: [Technique; 13] = [
    technique("full house", Easy, |_| true, full_house),
    technique("hidden single", Easy, is_region, hidden_single),
    technique("hidden single", Medium, |house| !is_region(house), hidden_single),
    technique("naked single", Medium, |house| matches!(house, HouseName::Row(_)), naked_single),
    technique("pointing", Hard, |house| !is_line(house), locked),
    technique("claiming", Hard, is_line, locked),
    technique("locked candidates", Hard, |_| true, seen_by_all),
    technique("naked pair", Hard, |_| true, naked_subset::<2>),
    technique("hidden pair", Hard, |_| true, hidden_subset::<2>),
    technique("naked triple", Hard, |_| true, naked_subset::<3>),
    technique("hidden triple", Hard, |_| true, hidden_subset::<3>),
    technique("naked quad", Diabolical, |_| true, naked_subset::<4>),
    technique("hidden quad", Diabolical, |_| true, hidden_subset::<4>),
];

const fn technique(
    name: &'static str,
    difficulty: Difficulty,
    looks_in: fn(HouseName) -> bool,
    find: fn(&State, &HouseCells) -> Option<Found>,
) -> Technique {
    Technique { name, difficulty, looks_in, find }
}

fn is_region(house: HouseName) -> bool {
    matches!(house, HouseName::Box(_) | HouseName::Region(_))
}

fn is_line(house: HouseName) -> bool {
    matches!(house, HouseName::Row(_) | HouseName::Column(_) | HouseName::Diagonal(_))
}

/// One use of each technique that applies, the simplest first.
pub(super) fn steps(state: &State) -> impl Iterator<Item = Step> {
    (0..TECHNIQUES.len()).filter_map(|rank| {
        state.rules().houses().iter().find_map(|house| step_in(state, house, rank))
    })
}

/// A use of the technique of this rank that starts from `house`.
pub(super) fn step_in(state: &State, house: &HouseCells, rank: usize) -> Option<Step> {
    let Technique { name, looks_in, find, .. } = TECHNIQUES[rank];
    if !looks_in(house.name) {
        return None;
    }
    let Found { proof, placed, eliminated } = find(state, house)?;
    Some(Step { technique: name, rank, proof, placed, eliminated })
}

fn full_house(state: &State, house: &HouseCells) -> Option<Found> {
    let place = state.open_places(house).exactly_one().ok()?;
    Some(Found::placing((place, state.digits(place).first()?), Proof::LastCell(house.name)))
}

fn hidden_single(state: &State, house: &HouseCells) -> Option<Found> {
    let (mut once, mut twice) = (DigitSet::EMPTY, DigitSet::EMPTY);
    for &place in &house.places {
        twice |= once & state.digits(place);
        once |= state.digits(place);
    }
    let digit = (once - twice).first()?;
    let &place = house.places.iter().find(|&&place| state.has((place, digit)))?;
    Some(Found::placing((place, digit), Proof::OnlyPlace(house.name)))
}

fn naked_single(state: &State, house: &HouseCells) -> Option<Found> {
    let single = house.places.iter().find_map(|&at| Some((at, state.digits(at).single()?)))?;
    Some(Found::placing(single, Proof::OnlyDigit))
}

/// Within one house, a digit is confined to where a second house crosses.
fn locked(state: &State, base: &HouseCells) -> Option<Found> {
    let rules = state.rules();
    places_by_digit(state, base).find_map(|(digit, places)| {
        let shared = places.clone().map(|at| rules.houses_at(at)).reduce(|all, one| all & one)?;
        let mut covers = shared.iter().map(|id| rules.house(id)).filter(|it| it.name != base.name);
        covers.find_map(|cover| {
            let holders = cover.places.iter().copied().filter(|&at| state.has((at, digit)));
            let others = holders.filter(|at| !places.clone().contains(at));
            Found::eliminating(state, each(others, digit.into()), || {
                let places = places.clone().collect();
                Proof::Locked { digit, places, base: base.name, cover: cover.name }
            })
        })
    })
}

/// A cell that sees all of a digit's places in a house, by whatever rules, cannot hold that digit.
fn seen_by_all(state: &State, base: &HouseCells) -> Option<Found> {
    let rules = state.rules();
    places_by_digit(state, base).find_map(|(digit, places)| {
        let watchers = places.clone().map(|at| *rules.peer_set(at)).reduce(|all, one| all & one)?;
        let watcher = watchers.iter().find(|&at| state.has((at, digit)))?;
        Found::eliminating(state, [(watcher, digit)], || Proof::Seen {
            digit,
            places: places.collect(),
            base: base.name,
            watcher,
        })
    })
}

fn naked_subset<const N: usize>(state: &State, house: &HouseCells) -> Option<Found> {
    tight_choices::<N>(&digits_by_place(state, house)).into_iter().find_map(|tight| {
        let places = tight.sets().map(|index| house.places[index]).collect_vec();
        let digits = tight.members().map(Digit::from_index).collect();
        let others = house.places.iter().copied().filter(|place| !places.contains(place));
        Found::eliminating(state, each(others, digits), || Proof::NakedSubset {
            house: house.name,
            places: places.clone(),
            digits,
        })
    })
}

fn hidden_subset<const N: usize>(state: &State, house: &HouseCells) -> Option<Found> {
    tight_choices::<N>(&transposed::<MAX_SIDE>(&digits_by_place(state, house)))
        .into_iter()
        .find_map(|tight| {
            let digits = tight.sets().map(Digit::from_index).collect();
            let places = tight.members().map(|index| house.places[index]);
            Found::eliminating(state, each(places.clone(), state.all_digits() - digits), || {
                Proof::HiddenSubset { house: house.name, places: places.collect(), digits }
            })
        })
}

fn digits_by_place(state: &State, house: &HouseCells) -> ArrayVec<u32, MAX_SIDE> {
    house.places.iter().map(|&place| state.digits(place).bits()).collect()
}

/// Each digit that the house lacks, with the places that are left for it.
fn places_by_digit(
    state: &State,
    house: &HouseCells,
) -> impl Iterator<Item = (Digit, impl Iterator<Item = Place> + Clone)> {
    let by_digit = transposed::<MAX_SIDE>(&digits_by_place(state, house)).into_iter().enumerate();
    by_digit.filter(|&(_, places)| places != 0).map(|(digit, places)| {
        (Digit::from_index(digit), indices(places).map(|index| house.places[index]))
    })
}

impl Found {
    fn placing(placed: Candidate, proof: Proof) -> Found {
        Found { proof, placed: Some(placed), eliminated: Vec::new() }
    }

    /// Takes away those of `targets` that are still there, if any is.
    fn eliminating(
        state: &State,
        targets: impl IntoIterator<Item = Candidate>,
        proof: impl FnOnce() -> Proof,
    ) -> Option<Found> {
        let eliminated = targets.into_iter().filter(|&target| state.has(target)).collect_vec();
        (!eliminated.is_empty()).then(|| Found { proof: proof(), placed: None, eliminated })
    }
}
