//! The candidates that are left on a board of any size.

use crate::board::{Digit, DigitSet, HouseCells, HouseSet, Place, Puzzle, Rules};

/// A digit that might stand in a cell.
pub(crate) type Candidate = (Place, Digit);

/// Each of `digits` in each of `places`.
pub(super) fn each(
    places: impl IntoIterator<Item = Place>,
    digits: DigitSet,
) -> impl Iterator<Item = Candidate> {
    places.into_iter().flat_map(move |place| digits.iter().map(move |digit| (place, digit)))
}

pub(crate) struct State {
    puzzle: Puzzle,
    /// A filled cell has no candidates.
    digits: Vec<DigitSet>,
    /// The houses that have lost a candidate since this was last taken.
    pub(super) touched: HouseSet,
}

impl State {
    pub(crate) fn new(puzzle: &Puzzle) -> State {
        let (rules, side) = (puzzle.rules(), puzzle.side());
        let held = |place: Place| DigitSet::of(puzzle.get(place));
        let mut digits = vec![DigitSet::up_to(side); side * side];
        for house in rules.houses() {
            let taken = house.places.iter().fold(DigitSet::EMPTY, |all, &at| all | held(at));
            house.places.iter().for_each(|place| digits[place.index(side)] -= taken);
        }
        for &[one, other] in rules.pairs() {
            digits[one.index(side)] -= held(other);
            digits[other.index(side)] -= held(one);
        }
        for (digits, cell) in digits.iter_mut().zip(puzzle.cells()) {
            *digits = if cell.is_some() { DigitSet::EMPTY } else { *digits };
        }
        State { puzzle: puzzle.clone(), digits, touched: rules.all_houses() }
    }

    pub(crate) fn eliminate(&mut self, (place, digit): Candidate) {
        self.digits[place.index(self.puzzle.side())].remove(digit);
        self.touched |= self.rules().houses_at(place);
    }

    pub(super) fn place(&mut self, (place, digit): Candidate) {
        let side = self.puzzle.side();
        self.puzzle.set(place, Some(digit));
        self.digits[place.index(side)] = DigitSet::EMPTY;
        let rules = self.puzzle.rules();
        self.touched |= rules.houses_at(place);
        for &peer in rules.peers(place) {
            if self.digits[peer.index(side)].contains(digit) {
                self.digits[peer.index(side)].remove(digit);
                self.touched |= rules.houses_at(peer);
            }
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

    pub(super) fn open_places(&self, house: &HouseCells) -> impl Iterator<Item = Place> + Clone {
        house.places.iter().copied().filter(|&place| self.puzzle.get(place).is_none())
    }
}
