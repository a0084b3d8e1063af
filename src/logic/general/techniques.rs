//! The techniques that need only this: a house holds each digit once, and peers differ.

use itertools::Itertools;

use super::state::{Candidate, State};
use super::step::{Proof, Step};
use crate::board::{DigitSet, HouseCells, HouseName, Place};

/// A use of a technique.
struct Found {
    proof: Proof,
    placed: Option<Candidate>,
    eliminated: Vec<Candidate>,
    premises: Vec<Candidate>,
}

type Finder = fn(&State) -> Option<Found>;

/// The easiest comes first.
const TECHNIQUES: [(&str, Finder); 12] = [
    ("full house", full_house),
    ("hidden single", hidden_single),
    ("naked single", naked_single),
    ("pointing", |state| locked(state, true)),
    ("claiming", |state| locked(state, false)),
    ("locked candidates", seen_by_all),
    ("naked pair", naked_subset::<2>),
    ("hidden pair", hidden_subset::<2>),
    ("naked triple", naked_subset::<3>),
    ("hidden triple", hidden_subset::<3>),
    ("naked quad", naked_subset::<4>),
    ("hidden quad", hidden_subset::<4>),
];

/// One use of each technique that applies, the simplest first.
pub(super) fn steps(state: &State) -> impl Iterator<Item = Step> {
    TECHNIQUES.iter().enumerate().filter_map(|(rank, &(technique, search))| {
        let Found { proof, placed, eliminated, premises } = search(state)?;
        Some(Step { technique, rank, proof, placed, eliminated, premises })
    })
}

fn full_house(state: &State) -> Option<Found> {
    state.rules().houses().iter().find_map(|house| {
        let place = state.open_places(house).exactly_one().ok()?;
        Some(Found::placing((place, state.digits(place).first()?), Proof::LastCell(house.name), []))
    })
}

fn hidden_single(state: &State) -> Option<Found> {
    state.rules().houses().iter().find_map(|house| {
        let (mut once, mut twice) = (DigitSet::EMPTY, DigitSet::EMPTY);
        for &place in &house.places {
            twice |= once & state.digits(place);
            once |= state.digits(place);
        }
        let digit = (once - twice).first()?;
        let &place = house.places.iter().find(|&&place| state.has((place, digit)))?;
        let premises = each(outside(house, &[place]), digit.into()).collect_vec();
        Some(Found::placing((place, digit), Proof::OnlyPlace(house.name), premises))
    })
}

fn naked_single(state: &State) -> Option<Found> {
    state.puzzle().places().find_map(|place| {
        let digit = state.digits(place).single()?;
        let premises = each([place], state.all_digits().without(digit));
        Some(Found::placing((place, digit), Proof::OnlyDigit, premises))
    })
}

/// Within a line, or else within any other house, a digit is confined to where a second house crosses.
fn locked(state: &State, from_area: bool) -> Option<Found> {
    let houses = state.rules().houses();
    let is_line = |house: &HouseCells| {
        matches!(house.name, HouseName::Row(_) | HouseName::Column(_) | HouseName::Diagonal(_))
    };
    for base in houses.iter().filter(|house| is_line(house) != from_area) {
        for (digit, places) in state.places_by_digit(base) {
            let is_cover = |cover: &HouseName| {
                let has = |&place: &Place| state.rules().houses_of(place).contains(cover);
                *cover != base.name && places.iter().all(has)
            };
            for cover in state.rules().houses_of(places[0]).filter(is_cover) {
                let covered = houses.iter().find(|house| house.name == cover)?;
                let found = Found::eliminating(
                    state,
                    each(outside(covered, &places), digit.into()),
                    each(outside(base, &places), digit.into()),
                    || Proof::Locked { digit, places: places.clone(), base: base.name, cover },
                );
                if found.is_some() {
                    return found;
                }
            }
        }
    }
    None
}

/// A cell that sees all of a digit's places in a house, by whatever rules, cannot hold that digit.
fn seen_by_all(state: &State) -> Option<Found> {
    state.rules().houses().iter().find_map(|base| {
        state.places_by_digit(base).into_iter().find_map(|(digit, places)| {
            let &watcher = state.rules().peers(places[0]).iter().find(|&&peer| {
                state.has((peer, digit)) && places.iter().all(|&place| state.sees(peer, place))
            })?;
            let premises = each(outside(base, &places), digit.into());
            let proof = || Proof::Seen { digit, places: places.clone(), base: base.name, watcher };
            Found::eliminating(state, [(watcher, digit)], premises, proof)
        })
    })
}

fn naked_subset<const N: usize>(state: &State) -> Option<Found> {
    state.rules().houses().iter().find_map(|house| {
        let narrow = state.open_places(house).filter(|&place| state.digits(place).len() <= N);
        narrow.array_combinations::<N>().find_map(|places| {
            let digits = places.iter().fold(DigitSet::EMPTY, |all, &at| all | state.digits(at));
            if digits.len() != N {
                return None;
            }
            Found::eliminating(
                state,
                each(outside(house, &places), digits),
                each(places, state.all_digits() - digits),
                || Proof::NakedSubset { house: house.name, places: places.to_vec(), digits },
            )
        })
    })
}

fn hidden_subset<const N: usize>(state: &State) -> Option<Found> {
    state.rules().houses().iter().find_map(|house| {
        let by_digit = state.places_by_digit(house).into_iter();
        let narrow = by_digit.filter(|(_, places)| places.len() <= N).map(|(digit, _)| digit);
        narrow.array_combinations::<N>().find_map(|digits| {
            let digits = DigitSet::from_iter(digits);
            let holds_one = |&place: &Place| !(state.digits(place) & digits).is_empty();
            let places = state.open_places(house).filter(holds_one).collect_array::<N>()?;
            Found::eliminating(
                state,
                each(places, state.all_digits() - digits),
                each(outside(house, &places), digits),
                || Proof::HiddenSubset { house: house.name, places: places.to_vec(), digits },
            )
        })
    })
}

impl Found {
    fn placing(
        placed: Candidate,
        proof: Proof,
        premises: impl IntoIterator<Item = Candidate>,
    ) -> Found {
        let premises = premises.into_iter().collect();
        Found { proof, placed: Some(placed), eliminated: Vec::new(), premises }
    }

    /// Takes away those of `targets` that are still there, if any is.
    fn eliminating(
        state: &State,
        targets: impl IntoIterator<Item = Candidate>,
        premises: impl IntoIterator<Item = Candidate>,
        proof: impl FnOnce() -> Proof,
    ) -> Option<Found> {
        let eliminated = targets.into_iter().filter(|&target| state.has(target)).collect_vec();
        if eliminated.is_empty() {
            return None;
        }
        let premises = premises.into_iter().collect();
        Some(Found { proof: proof(), placed: None, eliminated, premises })
    }
}

fn outside(house: &HouseCells, places: &[Place]) -> impl Iterator<Item = Place> {
    house.places.iter().copied().filter(|place| !places.contains(place))
}

/// Each of `digits` in each of `places`.
fn each(
    places: impl IntoIterator<Item = Place>,
    digits: DigitSet,
) -> impl Iterator<Item = Candidate> {
    places.into_iter().flat_map(move |place| digits.iter().map(move |digit| (place, digit)))
}
