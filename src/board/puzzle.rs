//! A board of any size under any rules: what the analysis works on.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::cell::Cell;
use super::classic::Board;
use super::digit::{Digit, DigitSet};
use super::geometry::{Place, PlaceSet};
use super::identity::{Fingerprint, Identity, RepeatKinds};
use super::tables::Rules;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Puzzle {
    rules: Rules,
    cells: Box<[Option<Digit>]>,
}

impl Puzzle {
    pub(crate) fn empty(rules: Rules) -> Puzzle {
        Puzzle { cells: vec![None; rules.side * rules.side].into(), rules }
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn side(&self) -> usize {
        self.rules.side
    }

    /// In reading order.
    pub(crate) fn cells(&self) -> &[Option<Digit>] {
        &self.cells
    }

    /// The same cells under other rules of the same side.
    pub(crate) fn under(&self, rules: Rules) -> Puzzle {
        debug_assert_eq!(rules.side, self.side());
        Puzzle { rules, cells: self.cells.clone() }
    }

    /// The board, if it is 9x9 and has no other rule.
    pub(crate) fn classic(&self) -> Option<Board> {
        let cells = self.cells.as_ref().try_into().ok()?;
        self.rules.is_classic().then_some(Board(cells))
    }

    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        let rules = if self.rules.is_classic() { 0 } else { hasher.hash_one(&self.rules) };
        let cells: Vec<u8> = self.cells.iter().map(|cell| cell.map_or(0, Digit::get)).collect();
        Fingerprint::of(rules, &cells)
    }

    pub(crate) fn identity(&self, kinds: RepeatKinds) -> Identity {
        match self.classic() {
            Some(Board(cells)) => {
                Identity::of_classic(&cells.map(|it| it.map_or(0, Digit::get)), kinds)
            }
            None => Identity { same: kinds.same.then(|| self.fingerprint()), equivalent: None },
        }
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = Place> + Clone + use<> {
        Place::all(self.side())
    }

    pub(crate) fn get(&self, place: Place) -> Option<Digit> {
        self.cells[place.index(self.side())]
    }

    pub(crate) fn set(&mut self, place: Place, digit: Option<Digit>) {
        self.cells[place.index(self.rules.side)] = digit;
    }

    /// Sets the cells from the `first` on, in reading order.
    pub(crate) fn fill(&mut self, first: usize, digits: impl Iterator<Item = Option<Digit>>) {
        self.cells[first..].iter_mut().zip(digits).for_each(|(cell, digit)| *cell = digit);
    }

    pub(crate) fn with(&self, place: Place, digit: Option<Digit>) -> Puzzle {
        let mut changed = self.clone();
        changed.set(place, digit);
        changed
    }

    pub(crate) fn filled(&self) -> PlaceSet {
        self.places().filter(|&place| self.get(place).is_some()).collect()
    }

    pub(crate) fn is_full(&self) -> bool {
        !self.cells.contains(&None)
    }

    /// The puzzle with every cell outside `places` emptied.
    pub(crate) fn only(&self, places: PlaceSet) -> Puzzle {
        let mut kept = Puzzle::empty(self.rules.clone());
        places.iter().for_each(|place| kept.set(place, self.get(place)));
        kept
    }

    pub(crate) fn differences(&self, other: &Puzzle) -> PlaceSet {
        self.places().filter(|&place| self.get(place) != other.get(place)).collect()
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.repeated().is_empty()
    }

    /// Every cell whose digit stands again where it must not, the first copy too.
    pub(crate) fn repeated(&self) -> PlaceSet {
        let mut repeated = PlaceSet::default();
        let (side, cells) = (self.side(), self.cells());
        let digits_at = |place: Place| DigitSet::of(cells[place.index(side)]);
        for house in self.rules.houses() {
            let (mut seen, mut twice) = (DigitSet::EMPTY, DigitSet::EMPTY);
            // An empty cell is an empty set, so that the pass has no branch to mispredict.
            for &place in &house.places {
                twice |= seen & digits_at(place);
                seen |= digits_at(place);
            }
            if !twice.is_empty() {
                let copies = house.places.iter().filter(|&&at| !(digits_at(at) & twice).is_empty());
                copies.for_each(|&place| repeated.insert(place));
            }
        }
        for &[one, other] in self.rules.pairs() {
            if !(digits_at(one) & digits_at(other)).is_empty() {
                repeated = repeated.with(one).with(other);
            }
        }
        repeated
    }

    /// The other copies that the digit at `place` clashes with, in the order of [`Rules::peers`].
    pub(crate) fn clashes(&self, place: Place) -> impl Iterator<Item = Place> {
        let digit = self.get(place);
        let peers = self.rules.peers(place).iter().copied();
        peers.filter(move |&peer| digit.is_some() && self.get(peer) == digit)
    }

    /// The digits that could stand at `place` without repeating, whatever it holds now.
    pub(crate) fn candidates(&self, place: Place) -> DigitSet {
        let seen = self.rules.peers(place).iter().filter_map(|&peer| self.get(peer));
        DigitSet::up_to(self.side()) - seen.collect()
    }
}

impl From<Board> for Puzzle {
    fn from(board: Board) -> Puzzle {
        Puzzle { rules: Rules::classic(), cells: Cell::all().map(|cell| board.get(cell)).collect() }
    }
}
