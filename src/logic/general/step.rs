//! One deduction under any rules, with the cells and houses that prove it.

use super::state::{Candidate, State, each};
use crate::board::{Digit, DigitSet, HouseName, Place, Rules};

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) technique: &'static str,
    /// Its technique's place among them all, from the easiest.
    pub(crate) rank: usize,
    pub(crate) proof: Proof,
    pub(crate) placed: Option<Candidate>,
    pub(crate) eliminated: Vec<Candidate>,
}

impl Step {
    /// The candidates that must be gone for the proof to hold.
    pub(super) fn premises(&self, rules: &Rules) -> Vec<Candidate> {
        let elsewhere = |name: HouseName, places: &[Place], digits: DigitSet| {
            let house = rules.houses().iter().filter(|house| house.name == name);
            let others = house.flat_map(|it| &it.places).filter(|at| !places.contains(at));
            each(others.copied(), digits).collect()
        };
        let besides = |places: &[Place], digits: DigitSet| {
            each(places.iter().copied(), DigitSet::up_to(rules.side) - digits).collect()
        };
        match (&self.proof, self.placed) {
            (Proof::OnlyPlace(house), Some((place, digit))) => {
                elsewhere(*house, &[place], digit.into())
            }
            (Proof::OnlyDigit, Some((place, digit))) => besides(&[place], digit.into()),
            (
                Proof::Locked { digit, places, base, .. } | Proof::Seen { digit, places, base, .. },
                _,
            ) => elsewhere(*base, places, (*digit).into()),
            (Proof::NakedSubset { places, digits, .. }, _) => besides(places, *digits),
            (Proof::HiddenSubset { house, places, digits }, _) => {
                elsewhere(*house, places, *digits)
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn apply(&self, state: &mut State) {
        self.eliminated.iter().for_each(|&candidate| state.eliminate(candidate));
        if let Some(placed) = self.placed {
            state.place(placed);
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Proof {
    /// The house has one empty cell.
    LastCell(HouseName),
    /// The digit has one place in the house.
    OnlyPlace(HouseName),
    /// The cell has one candidate.
    OnlyDigit,
    /// Within `base`, the digit can only stand in `places`, which also lie in `cover`.
    Locked { digit: Digit, places: Vec<Place>, base: HouseName, cover: HouseName },
    /// Within `base`, the digit can only stand in `places`, and `watcher` must differ from each.
    Seen { digit: Digit, places: Vec<Place>, base: HouseName, watcher: Place },
    /// The cells can hold only the digits, and there are as many of each.
    NakedSubset { house: HouseName, places: Vec<Place>, digits: DigitSet },
    /// The digits can stand only in the cells, and there are as many of each.
    HiddenSubset { house: HouseName, places: Vec<Place>, digits: DigitSet },
}
