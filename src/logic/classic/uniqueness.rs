//! Patterns that a puzzle with exactly one solution cannot fall into.

use itertools::Itertools;

use super::state::{Candidate, CandidateSet, State, Unit};
use super::step::{Escape, Proof, Step};
use crate::board::{Cell, CellSet, Digit, DigitSet, House};
use crate::logic::tight::indices;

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
    let pairs = state.cells_with::<2>();
    for corners in open_rectangles(state) {
        // The other corners need not have both digits left: the pattern is ruled out all the same.
        for corner in (corners & pairs).iter() {
            let pair = state.digits(corner);
            let bare: CellSet = corners.iter().filter(|&cell| state.digits(cell) == pair).collect();
            let is_new_pair = bare.first() == Some(corner);
            let all_share = corners.iter().all(|cell| !(state.digits(cell) & pair).is_empty());
            if is_new_pair && all_share && bare != corners {
                Rectangle { state, corners, pair, bare }.find_steps(&mut steps);
            }
        }
    }
    steps.sort_by_key(|step| step.rating);
    steps
}

/// Each four empty cells in two rows, two columns and two boxes.
fn open_rectangles(state: &State) -> impl Iterator<Item = CellSet> {
    let mut open = [0u32; 9];
    state.open_cells().iter().for_each(|cell| open[cell.row()] |= 1 << cell.column());
    (0..9).tuple_combinations().flat_map(move |(top, bottom): (usize, usize)| {
        let sides = indices(open[top] & open[bottom]).tuple_combinations();
        let in_two_boxes =
            sides.filter(move |(left, right)| (top / 3 == bottom / 3) != (left / 3 == right / 3));
        in_two_boxes.map(move |(left, right)| {
            let corners = [(top, left), (top, right), (bottom, left), (bottom, right)];
            corners.into_iter().map(|(row, column)| Cell::at(row, column)).collect()
        })
    })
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
        for (digit, other) in
            self.pair.iter().tuple_combinations().flat_map(|(a, b)| [(a, b), (b, a)])
        {
            if let Some([first, second]) = roof.iter().collect_array() {
                for house in first.houses_shared_with(second) {
                    steps.extend(self.confined(45, digit, &[house], roof, other));
                }
                if !first.peers().contains(second) {
                    let parallels = lines(first).into_iter().zip(lines(second));
                    steps.extend(
                        parallels
                            .filter_map(|(a, b)| self.confined(46, digit, &[a, b], roof, digit)),
                    );
                }
            }
            // A hidden rectangle: the corner opposite a bare one, with its row and its column.
            let faces_bare =
                |&corner: &Cell| !(self.bare.without(corner) - corner.peers()).is_empty();
            for corner in self.corners.iter().filter(faces_bare) {
                steps.extend(self.confined(46, digit, &lines(corner), corner.into(), other));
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
        houses: &[House],
        cells: CellSet,
        fatal: Digit,
    ) -> Option<Step> {
        let elsewhere =
            houses.iter().fold(CellSet::EMPTY, |all, house| all | house.cells()) - self.corners;
        let is_missing = houses.iter().all(|&house| self.state.missing(house).contains(digit));
        if !is_missing || !(elsewhere & self.state.cells(digit)).is_empty() {
            return None;
        }
        let premises = CandidateSet::of(elsewhere, digit.into());
        let escape = Escape::Confined { digit, houses: houses.to_vec(), cells, fatal };
        self.step(rating, CandidateSet::of(cells, fatal.into()), premises, escape)
    }

    /// One of the two roof corners holds an extra digit, so together they act as one cell of a subset.
    fn subsets(&self, house: House, extras: DigitSet, premises: CandidateSet) -> Vec<Step> {
        let others = (house.cells() & self.state.open_cells()) - self.corners;
        let lacks_pair = |&cell: &Cell| (self.state.digits(cell) & self.pair).is_empty();
        let partners: CellSet = others.iter().filter(lacks_pair).collect();
        let sizes = 1..=partners.len().min(3);
        let choices = sizes.flat_map(|size| partners.iter().combinations(size));
        let steps = choices.filter_map(|cells| {
            let digits = cells.iter().fold(extras, |all, &cell| all | self.state.digits(cell));
            let cells = CellSet::from_iter(cells);
            if digits.len() != cells.len() + 1 {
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
