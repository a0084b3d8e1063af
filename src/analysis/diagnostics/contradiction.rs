//! Why a board has no solution: the fewest clues that show it, and a simple reason if there is one.

use crate::board::{Digit, DigitSet, Place, PlaceSet, Puzzle};
use crate::cancel::IsCancelled;
use crate::solve::repair::contradiction;
use crate::syntax::Grid;

/// What the clues alone leave without a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DeadEnd {
    Cell(Place),
    /// The house goes by its index, since boards share this whatever their regions are called.
    House(usize, Digit),
}

impl DeadEnd {
    /// A cell is the easier to check, so it comes before a house.
    pub(super) fn first(puzzle: &Puzzle) -> Option<DeadEnd> {
        let digits = DigitSet::up_to(puzzle.side());
        let houses = (0..puzzle.rules().houses().len())
            .flat_map(|house| digits.iter().map(move |digit| DeadEnd::House(house, digit)));
        puzzle.places().map(DeadEnd::Cell).chain(houses).find(|end| end.holds(puzzle))
    }

    fn holds(self, puzzle: &Puzzle) -> bool {
        match self {
            DeadEnd::Cell(place) => {
                puzzle.get(place).is_none() && puzzle.candidates(place).is_empty()
            }
            DeadEnd::House(house, digit) => {
                let can_hold = |&place: &Place| match puzzle.get(place) {
                    Some(held) => held == digit,
                    None => puzzle.candidates(place).contains(digit),
                };
                !puzzle.rules().houses()[house].places.iter().any(can_hold)
            }
        }
    }

    /// For example `r1c9 has no digit left`.
    pub(crate) fn describe(self, grid: &Grid) -> String {
        match self {
            DeadEnd::Cell(place) => format!("{place} has no digit left"),
            DeadEnd::House(house, digit) => {
                let house = grid.puzzle.rules().houses()[house].name;
                format!("{house} has no place left for {}", grid.text.dialect.alphabet.name(digit))
            }
        }
    }
}

/// Some clues of a board without a solution that have none together. None of them is needless, unless
/// the solver's budget runs out on the way.
pub(super) fn contradicting_clues(puzzle: &Puzzle, is_cancelled: IsCancelled<'_>) -> PlaceSet {
    let mut clues = puzzle.filled();
    // Where there is a simple reason, start from the clues behind it, so that it can be given.
    if let Some(end) = DeadEnd::first(puzzle) {
        for place in clues.iter() {
            if end.holds(&puzzle.only(clues.without(place))) {
                clues = clues.without(place);
            }
        }
    }
    contradiction(puzzle, clues, is_cancelled)
}
