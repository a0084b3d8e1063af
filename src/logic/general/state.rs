//! The candidates that are left on a board of any size.

use crate::board::{Digit, DigitSet, HouseCells, Place, PlaceSet, Puzzle, Rules};

/// A digit that might stand in a cell.
pub(crate) type Candidate = (Place, Digit);

pub(crate) struct State {
    puzzle: Puzzle,
    /// A filled cell has no candidates.
    digits: Vec<DigitSet>,
    peers: Vec<PlaceSet>,
}

impl State {
    pub(crate) fn new(puzzle: &Puzzle) -> State {
        let digits = puzzle.places().map(|place| match puzzle.get(place) {
            Some(_) => DigitSet::EMPTY,
            None => puzzle.candidates(place),
        });
        let peers = |place: Place| puzzle.rules().peers(place).iter().copied().collect();
        State {
            puzzle: puzzle.clone(),
            digits: digits.collect(),
            peers: puzzle.places().map(peers).collect(),
        }
    }

    pub(crate) fn eliminate(&mut self, (place, digit): Candidate) {
        self.digits[place.index(self.puzzle.side())].remove(digit);
    }

    pub(super) fn place(&mut self, (place, digit): Candidate) {
        let side = self.puzzle.side();
        self.puzzle.set(place, Some(digit));
        self.digits[place.index(side)] = DigitSet::EMPTY;
        for peer in self.puzzle.rules().peers(place) {
            self.digits[peer.index(side)].remove(digit);
        }
    }

    pub(super) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub(super) fn rules(&self) -> &Rules {
        self.puzzle.rules()
    }

    pub(super) fn all_digits(&self) -> DigitSet {
        DigitSet::up_to(self.puzzle.side())
    }

    pub(super) fn digits(&self, place: Place) -> DigitSet {
        self.digits[place.index(self.puzzle.side())]
    }

    pub(super) fn has(&self, (place, digit): Candidate) -> bool {
        self.digits(place).contains(digit)
    }

    /// Whether the two cells must differ.
    pub(super) fn sees(&self, one: Place, other: Place) -> bool {
        self.peers[one.index(self.puzzle.side())].contains(other)
    }

    pub(super) fn open_places(&self, house: &HouseCells) -> impl Iterator<Item = Place> + Clone {
        house.places.iter().copied().filter(|&place| self.puzzle.get(place).is_none())
    }

    /// Each digit that the house lacks, with the places that are left for it.
    pub(super) fn places_by_digit(&self, house: &HouseCells) -> Vec<(Digit, Vec<Place>)> {
        let lacking = house.places.iter().fold(DigitSet::EMPTY, |all, &at| all | self.digits(at));
        let places = |digit| house.places.iter().copied().filter(move |&at| self.has((at, digit)));
        lacking.iter().map(|digit| (digit, places(digit).collect())).collect()
    }
}
