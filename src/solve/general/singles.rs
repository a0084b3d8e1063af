//! What can be settled without a search. Most counts of a puzzle with a slip end here.

use crate::board::{Digit, DigitSet, HouseCells, Place, Puzzle};
use crate::solve::budget::Budget;
use crate::solve::pigeonhole::is_crowded;

/// A puzzle with all its singles placed.
#[derive(Clone)]
pub(super) struct Reduced {
    pub(super) puzzle: Puzzle,
    /// A filled cell has its own digit.
    candidates: Vec<DigitSet>,
}

impl Reduced {
    /// `None` if there is plainly no solution.
    pub(super) fn of(puzzle: &Puzzle, budget: &mut Budget) -> Option<Reduced> {
        let all = DigitSet::up_to(puzzle.side());
        Reduced::within(puzzle, |_| all, budget)
    }

    /// The same, where each cell can hold only the digits that it is `allowed`.
    pub(super) fn within(
        puzzle: &Puzzle,
        allowed: impl Fn(Place) -> DigitSet,
        budget: &mut Budget,
    ) -> Option<Reduced> {
        let (rules, cells) = (puzzle.rules(), puzzle.cells().len());
        let mut reduced = Reduced {
            puzzle: Puzzle::empty(rules.clone()),
            candidates: puzzle.places().map(allowed).collect(),
        };
        budget.spend((cells * puzzle.side()) as u64);
        for (place, digit) in puzzle.places().filter_map(|at| Some((at, puzzle.get(at)?))) {
            reduced.place(place, digit)?;
        }
        reduced.settle(budget)?;
        let is_hopeless =
            |house: &HouseCells| is_crowded(house.places.iter().map(|&at| reduced.at(at)));
        if rules.houses().iter().any(is_hopeless) { None } else { Some(reduced) }
    }

    /// With only these `digits` left for a cell. `None` if there is then plainly no solution.
    pub(super) fn narrowed(
        mut self,
        place: Place,
        digits: DigitSet,
        budget: &mut Budget,
    ) -> Option<Reduced> {
        self.candidates[place.index(self.puzzle.side())] &= digits;
        self.settle(budget)?;
        Some(self)
    }

    fn settle(&mut self, budget: &mut Budget) -> Option<()> {
        let rules = self.puzzle.rules().clone();
        let mut is_settled = false;
        while !is_settled {
            budget.spend((rules.houses().len() * rules.side) as u64);
            is_settled = true;
            for house in rules.houses() {
                is_settled &= !self.place_singles(house)?;
            }
        }
        // The search takes it that each empty cell has candidates.
        (!self.candidates.contains(&DigitSet::EMPTY)).then_some(())
    }

    /// The candidates of an empty cell. A filled one has none.
    pub(super) fn open_digits(&self, place: Place) -> DigitSet {
        if self.puzzle.get(place).is_some() { DigitSet::EMPTY } else { self.at(place) }
    }

    fn at(&self, place: Place) -> DigitSet {
        self.candidates[place.index(self.puzzle.side())]
    }

    fn place(&mut self, place: Place, digit: Digit) -> Option<()> {
        if !self.at(place).contains(digit) {
            return None;
        }
        let side = self.puzzle.side();
        self.puzzle.set(place, Some(digit));
        self.candidates[place.index(side)] = digit.into();
        for peer in self.puzzle.rules().peers(place) {
            self.candidates[peer.index(side)].remove(digit);
        }
        Some(())
    }

    /// Places the naked and hidden singles of a house, and says whether there were any.
    fn place_singles(&mut self, house: &HouseCells) -> Option<bool> {
        let (mut once, mut twice) = (DigitSet::EMPTY, DigitSet::EMPTY);
        for &place in &house.places {
            twice |= once & self.at(place);
            once |= self.at(place);
        }
        if once.len() < house.places.len() {
            return None;
        }
        let mut has_placed = false;
        for &place in &house.places {
            let digits = self.open_digits(place);
            if let Some(digit) = (digits - twice).first().or(digits.single()) {
                self.place(place, digit)?;
                has_placed = true;
            }
        }
        Some(has_placed)
    }
}
