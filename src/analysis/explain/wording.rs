//! The sentences that deductions share, at any size and in the board's own symbols.

use itertools::Itertools;

use crate::analysis::words::{all_of, any_of};
use crate::board::{Digit, DigitSet, HouseName, Place};
use crate::logic::general::{Candidate, Proof, Step};
use crate::syntax::{Grid, Notation};

/// One step, in words and as data.
#[derive(Clone, Debug)]
pub(crate) struct Deduction {
    pub(crate) technique: &'static str,
    pub(crate) text: String,
    pub(crate) placed: Option<Candidate>,
    pub(crate) eliminated: Vec<Candidate>,
}

/// Why no cell of the board can be changed, if so.
pub(crate) fn why_all_locked(grid: &Grid) -> Option<&'static str> {
    match (grid.notation?, &grid.clues) {
        (Notation::Puzzle, _) => Some("This is the puzzle: play on the board under [State]"),
        (_, None) => Some("The board does not fit its clues: mend it, or unlock them"),
        _ => None,
    }
}

/// Speaks in one board's own symbols.
#[derive(Clone, Copy)]
pub(crate) struct Wording<'a> {
    pub(super) grid: &'a Grid,
}

impl<'a> Wording<'a> {
    pub(crate) fn of(grid: &'a Grid) -> Wording<'a> {
        Wording { grid }
    }

    pub(crate) fn name(self, digit: Digit) -> String {
        self.grid.text.dialect.alphabet.name(digit)
    }

    pub(super) fn names(self, digits: DigitSet) -> impl Iterator<Item = String> {
        digits.iter().map(move |digit| self.name(digit))
    }

    pub(super) fn general_deduction(self, step: &Step) -> Deduction {
        let argument = self.argument(&step.proof, step.placed);
        self.deduction(step.technique, argument, step.placed, step.eliminated.clone())
    }

    /// A step whose `argument` is already in words.
    pub(super) fn deduction(
        self,
        technique: &'static str,
        argument: String,
        placed: Option<Candidate>,
        eliminated: Vec<Candidate>,
    ) -> Deduction {
        let text = match placed {
            Some(_) => argument,
            None => format!("{argument} So {}.", self.conclusion(&eliminated)),
        };
        Deduction { technique, text, placed, eliminated }
    }

    /// Why a step holds. That of a single also says what is `placed`.
    pub(super) fn argument(self, proof: &Proof, placed: Option<Candidate>) -> String {
        let (cell, only) =
            placed.map(|(at, digit)| (at.to_string(), self.name(digit))).unwrap_or_default();
        let confined = |base: HouseName, digit: Digit, places: &[Place]| {
            let (base, digit) = (base.in_words(), self.name(digit));
            format!("In {base}, the {digit} can only stand in {}", any_of(places))
        };
        match *proof {
            Proof::LastCell(house) => {
                format!(
                    "{cell} is the last empty cell of {}, which lacks {only}.",
                    house.in_words()
                )
            }
            Proof::OnlyPlace(house) => {
                format!("In {}, only {cell} can hold {only}.", house.in_words())
            }
            Proof::OnlyDigit => format!("The only digit left for {cell} is {only}."),
            Proof::Locked { digit, ref places, base, cover } => {
                format!("{}, which puts it in {}.", confined(base, digit, places), cover.in_words())
            }
            Proof::Seen { digit, ref places, base, watcher } => {
                let by_constraint = places
                    .iter()
                    .chunk_by(|&&at| self.grid.puzzle.rules().between(watcher, at).next());
                let seen = by_constraint.into_iter().filter_map(|(constraint, places)| {
                    Some(format!("{} ({})", all_of(places), constraint?))
                });
                format!("{}, and {watcher} sees {}.", confined(base, digit, places), all_of(seen))
            }
            Proof::NakedSubset { house, ref places, digits } => format!(
                "{} can hold only {}, which uses up those digits in {}.",
                all_of(places),
                any_of(self.names(digits)),
                house.in_words()
            ),
            Proof::HiddenSubset { house, ref places, digits } => format!(
                "In {}, the digits {} can only stand in {}, which uses up those cells.",
                house.in_words(),
                all_of(self.names(digits)),
                all_of(places)
            ),
        }
    }

    /// Digits that leave the same cells share a clause.
    fn conclusion(self, eliminated: &[Candidate]) -> String {
        let places_of = |digit: Digit| {
            eliminated.iter().filter(|gone| gone.1 == digit).map(|gone| gone.0).collect_vec()
        };
        let digits: DigitSet = eliminated.iter().map(|gone| gone.1).collect();
        let mut clauses = digits.iter().map(places_of).unique().map(|places| {
            let alike = digits.iter().filter(|&digit| places_of(digit) == places).collect();
            format!("{} cannot hold {}", all_of(&places), any_of(self.names(alike)))
        });
        clauses.join("; ")
    }
}
