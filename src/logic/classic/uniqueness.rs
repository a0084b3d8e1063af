//! Patterns that a puzzle with exactly one solution cannot fall into.

use itertools::Itertools;

use super::state::{Candidate, CandidateSet, State, Unit};
use super::step::{Escape, Proof, Step};
use crate::board::{Cell, CellSet, Digit, DigitSet, House};

/// Four empty cells in two rows, two columns and two boxes, and a pair of digits that could fill them.
struct Rectangle<'a> {
    state: &'a State,
    corners: CellSet,
    pair: DigitSet,
    /// The corners without other candidates.
    bare: CellSet,
}

pub(crate) fn rectangles(state: &State) -> Vec<Step> {
    let mut steps = Vec::new();
    for [top, bottom] in (0..9).array_combinations() {
        for [left, right] in (0..9).array_combinations() {
            if (top / 3 == bottom / 3) == (left / 3 == right / 3) {
                continue;
            }
            let cells = [(top, left), (top, right), (bottom, left), (bottom, right)];
            let corners: CellSet =
                cells.into_iter().map(|(row, column)| Cell::at(row, column)).collect();
            if !(corners - state.open_cells()).is_empty() {
                continue;
            }
            // The other corners need not have both digits left: the pattern is ruled out all the same.
            let pairs =
                corners.iter().map(|cell| state.digits(cell)).filter(|digits| digits.len() == 2);
            for pair in pairs.unique() {
                let bare: CellSet =
                    corners.iter().filter(|&cell| state.digits(cell) == pair).collect();
                if bare != corners
                    && corners.iter().all(|cell| !(state.digits(cell) & pair).is_empty())
                {
                    Rectangle { state, corners, pair, bare }.find_steps(&mut steps);
                }
            }
        }
    }
    steps.sort_by_key(|step| step.rating);
    steps
}

impl Rectangle<'_> {
    fn find_steps(&self, steps: &mut Vec<Step>) {
        let roof = self.corners - self.bare;
        let extras = roof.iter().fold(DigitSet::EMPTY, |all, cell| all | self.state.digits(cell))
            - self.pair;
        let nothing = CandidateSet::default();
        if roof.len() == 1 {
            return steps.extend(self.step(
                45,
                CandidateSet::of(roof, self.pair),
                nothing,
                Escape::LastCorner,
            ));
        }
        let roof_premises = CandidateSet::of(roof, DigitSet::ALL - self.pair - extras);
        if let Some(digit) = extras.single() {
            let seeing_all = roof.iter().fold(CellSet::ALL, |all, cell| all & cell.peers());
            let targets = CandidateSet::of(seeing_all, extras);
            steps.extend(self.step(45, targets, roof_premises, Escape::ExtraDigit(digit)));
        }
        let lines = |cell: Cell| [cell.houses()[0], cell.houses()[1]];
        for [digit, other] in self.pair.iter().permutations(2).flat_map(<[Digit; 2]>::try_from) {
            if let Some([first, second]) = roof.iter().collect_array() {
                for house in first.houses_shared_with(second) {
                    steps.extend(self.confined(45, digit, vec![house], roof, other));
                }
                if !first.peers().contains(second) {
                    let parallels = lines(first).into_iter().zip(lines(second));
                    steps
                        .extend(parallels.filter_map(|(a, b)| {
                            self.confined(46, digit, vec![a, b], roof, digit)
                        }));
                }
            }
            // A hidden rectangle: the corner opposite a bare one, with its row and its column.
            let faces_bare =
                |&corner: &Cell| !(self.bare.without(corner) - corner.peers()).is_empty();
            for corner in self.corners.iter().filter(faces_bare) {
                steps.extend(self.confined(46, digit, lines(corner).into(), corner.into(), other));
            }
        }
        if let Some([first, second]) = roof.iter().collect_array() {
            steps.extend(
                first
                    .houses_shared_with(second)
                    .flat_map(|house| self.subsets(house, extras, roof_premises)),
            );
        }
    }

    /// If `digit` must stand in a corner in each of `houses`, then `fatal` in one of `cells` would fill
    /// the rectangle with the pair.
    fn confined(
        &self,
        rating: u8,
        digit: Digit,
        houses: Vec<House>,
        cells: CellSet,
        fatal: Digit,
    ) -> Option<Step> {
        let elsewhere =
            houses.iter().fold(CellSet::EMPTY, |all, house| all | house.cells()) - self.corners;
        let premises = CandidateSet::of(elsewhere, digit.into());
        let is_missing = houses.iter().all(|&house| self.state.missing(house).contains(digit));
        if !is_missing || !(premises & self.state.candidates()).is_empty() {
            return None;
        }
        let escape = Escape::Confined { digit, houses, cells, fatal };
        self.step(rating, CandidateSet::of(cells, fatal.into()), premises, escape)
    }

    /// One of the two roof corners holds an extra digit, so together they act as one cell of a subset.
    fn subsets(&self, house: House, extras: DigitSet, premises: CandidateSet) -> Vec<Step> {
        let others = (house.cells() & self.state.open_cells()) - self.corners;
        let choices = (1..=3).flat_map(|size| others.iter().combinations(size));
        let steps = choices.filter_map(|cells| {
            let digits = cells.iter().fold(extras, |all, &cell| all | self.state.digits(cell));
            let cells = CellSet::from_iter(cells);
            if digits.len() != cells.len() + 1 || !(digits & self.pair).is_empty() {
                return None;
            }
            let premises = premises | CandidateSet::of(cells, DigitSet::ALL - digits);
            let targets = CandidateSet::of(others - cells, digits);
            self.step(
                45 + cells.len() as u8,
                targets,
                premises,
                Escape::Subset { house, cells, digits },
            )
        });
        steps.collect()
    }

    fn step(
        &self,
        rating: u8,
        targets: CandidateSet,
        premises: CandidateSet,
        escape: Escape,
    ) -> Option<Step> {
        let Rectangle { state, corners, pair, bare } = *self;
        let premises = premises | CandidateSet::of(bare, DigitSet::ALL - pair);
        let proof = || Proof::Rectangle { corners, pair, bare, escape };
        Step::eliminating(state, ("unique rectangle", rating), targets, premises, proof)
    }
}

/// A board on which every unit has two candidates has an even number of solutions. If one candidate
/// alone keeps it from that, the candidate is true.
pub(crate) fn grave(state: &State) -> Vec<Step> {
    let crowded = state.open_units().filter(|&unit| state.count(unit) != 2);
    let step = crowded.take(5).collect_array::<4>().and_then(|units| {
        let (Unit::House(_, digit), Unit::Cell(cell)) = (units[0], units[3]) else { return None };
        let extra = Candidate { cell, digit };
        if !units.iter().all(|unit| extra.units().contains(unit) && state.count(*unit) == 3) {
            return None;
        }
        let targets = CandidateSet::of(cell.into(), DigitSet::ALL.without(digit));
        let premises = CandidateSet::of(state.open_cells(), DigitSet::ALL);
        Step::eliminating(state, ("BUG", 56), targets, premises, || Proof::Grave(extra))
    });
    step.into_iter().collect()
}
