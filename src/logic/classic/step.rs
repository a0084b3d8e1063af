//! One deduction, with the cells and houses that prove it.

use std::fmt;

use super::state::{Candidate, CandidateSet, State, Unit};
use crate::board::{Cell, CellSet, Digit, DigitSet, House};
use crate::logic::Difficulty;

/// Finds the uses of a technique, the easiest first.
pub(crate) type Finder = fn(&State) -> Vec<Step>;

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) technique: &'static str,
    pub(crate) rating: Rating,
    pub(crate) proof: Proof,
    pub(crate) place: Option<Candidate>,
    pub(crate) eliminate: CandidateSet,
    /// The candidates that must be gone for the proof to hold.
    pub(super) premises: CandidateSet,
}

impl Step {
    /// A step that takes away those of `targets` that are still there, if any is.
    pub(super) fn eliminating(
        state: &State,
        (technique, rating): (&'static str, u8),
        targets: CandidateSet,
        premises: CandidateSet,
        proof: impl FnOnce() -> Proof,
    ) -> Option<Step> {
        let eliminate = targets & state.candidates();
        (!eliminate.is_empty()).then(|| Step {
            technique,
            rating: Rating(rating),
            proof: proof(),
            place: None,
            eliminate,
            premises: premises - state.candidates(),
        })
    }

    pub(crate) fn apply(&self, state: &mut State) {
        state.eliminate(self.eliminate);
        if let Some(candidate) = self.place {
            state.place(candidate);
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Proof {
    /// The house has one empty cell.
    LastCell(House),
    /// The unit has one candidate.
    Single(Unit),
    /// Within `base`, the digit can only stand in `cells`, which also lie in `cover`.
    Locked { digit: Digit, cells: CellSet, base: House, cover: House },
    /// The cells can hold only the digits, and there are as many of each.
    NakedSubset { house: House, cells: CellSet, digits: DigitSet },
    /// The digits can stand only in the cells, and there are as many of each.
    HiddenSubset { house: House, cells: CellSet, digits: DigitSet },
    /// Within the `bases`, the digit can only stand in as many `covers`.
    Fish { digit: Digit, bases: Vec<House>, covers: Vec<House> },
    /// The pivot and its two wings with their candidates. One of the three holds the digit.
    XyzWing { digit: Digit, cells: [(Cell, DigitSet); 3] },
    /// The corners cannot all hold `pair`, because the two digits could then be swapped.
    Rectangle { corners: CellSet, pair: DigitSet, bare: CellSet, escape: Escape },
    /// Without this candidate, every unit would have exactly two.
    Grave(Candidate),
    /// The first link's `off` or the last link's `on` is true. Each `on` rules out the next `off`.
    Chain(Vec<Link>),
    /// The assumption forces each of `forced` as the last of its unit, and that empties `emptied`.
    Contradiction { assumed: Candidate, forced: Vec<(Candidate, Unit)>, emptied: Unit },
}

/// How a rectangle avoids holding only its pair. Its `bare` corners have no other candidates.
#[derive(Clone, Debug)]
pub(crate) enum Escape {
    /// One corner has other candidates, so it holds one of those.
    LastCorner,
    /// The other corners have just this digit besides.
    ExtraDigit(Digit),
    /// The other two corners have just `digits` besides, and form a subset with `cells`.
    Subset { house: House, cells: CellSet, digits: DigitSet },
    /// In each of `houses`, the digit can only stand in a corner, so `fatal` in one of `cells` forces
    /// all four.
    Confined { digit: Digit, houses: Vec<House>, cells: CellSet, fatal: Digit },
}

/// The only two candidates of a unit: if one is off, the other is on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub(crate) off: Candidate,
    pub(crate) on: Candidate,
    pub(crate) unit: Unit,
}

/// Difficulty on Sukaku Explainer's scale, in tenths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rating(pub(super) u8);

impl Rating {
    pub(super) const EASIEST: Rating = Rating(12);
    pub(super) const DIABOLICAL: Rating = Rating(50);
    /// For a puzzle on which the techniques run out. It is a lower bound.
    pub(super) const BEYOND: Rating = Rating(90);

    pub(crate) fn number(self) -> f64 {
        f64::from(self.0) / 10.0
    }

    pub(crate) fn difficulty(self) -> Difficulty {
        let thresholds = [Rating(15), Rating(25), Rating::DIABOLICAL];
        Difficulty::ALL[thresholds.partition_point(|&threshold| threshold <= self)]
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}", self.number())
    }
}

/// A whole puzzle's rating, and whether it can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Score {
    pub(crate) rating: Rating,
    /// Where the techniques run out, the rating is only a lower bound.
    pub(crate) is_exact: bool,
}

/// The tenths that a chain of so many candidates adds to its technique's rating.
pub(super) fn length_surcharge(candidates: usize) -> u8 {
    [4, 6, 8, 12, 16, 24, 32].iter().filter(|&&limit| candidates > limit).count() as u8
}
