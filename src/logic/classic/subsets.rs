//! Counting arguments: where N units fit into N others, the rest of those others is ruled out.

use itertools::Itertools;

use super::state::{CandidateSet, State};
use super::step::{Proof, Step};
use crate::board::{Cell, CellSet, Digit, DigitSet, House};
use crate::logic::tight::{tight_choices, transposed};

pub(crate) fn pointing(state: &State) -> Vec<Step> {
    locked(state, true, ("pointing", 26))
}

pub(crate) fn claiming(state: &State) -> Vec<Step> {
    locked(state, false, ("claiming", 28))
}

fn locked(state: &State, from_box: bool, technique: (&'static str, u8)) -> Vec<Step> {
    let mut steps = Vec::new();
    let confined = confined_digits(state);
    for base in House::all().filter(|house| house.is_box() == from_box) {
        for digit in confined[base.index()].iter() {
            let cells = state.places(base, digit);
            let Some(first) = cells.first() else { continue };
            for cover in first.houses() {
                let covered = state.places(cover, digit);
                if (cells - covered).is_empty() && covered != cells {
                    steps.extend(Step::eliminating(
                        state,
                        technique,
                        CandidateSet::of(covered - cells, digit.into()),
                        CandidateSet::of(base.cells() - cover.cells(), digit.into()),
                        || Proof::Locked { digit, cells, base, cover },
                    ));
                }
            }
        }
    }
    steps
}

/// For each house, the digits that it has only where it crosses another house, which has them elsewhere too.
fn confined_digits(state: &State) -> [DigitSet; 27] {
    let mut confined = [DigitSet::EMPTY; 27];
    let [rows, columns]: [fn(u8) -> House; 2] = [House::Row, House::Column];
    for along in [rows, columns] {
        // The digits in each third of each line.
        let mut thirds = [[DigitSet::EMPTY; 3]; 9];
        for (line, thirds) in (0..9).zip(&mut thirds) {
            for (index, cell) in along(line).members().into_iter().enumerate() {
                thirds[index / 3] |= state.digits(cell);
            }
        }
        for line in 0..9 {
            let beside = |step: usize| thirds[line / 3 * 3 + (line + step) % 3];
            let (house, own) = (along(line as u8), thirds[line]);
            for third in 0..3 {
                let in_line = own[(third + 1) % 3] | own[(third + 2) % 3];
                let in_box = beside(1)[third] | beside(2)[third];
                let square = House::Box(house.members()[3 * third].box_index() as u8);
                confined[square.index()] |= (own[third] & in_line) - in_box;
                confined[house.index()] |= (own[third] & in_box) - in_line;
            }
        }
    }
    confined
}

pub(crate) fn naked<const N: usize>(state: &State) -> Vec<Step> {
    let technique = [("naked pair", 30), ("naked triple", 36), ("naked quad", 50)][N - 2];
    let mut steps = Vec::new();
    for house in House::all() {
        let members = house.members();
        for tight in tight_choices::<N>(&members.map(|cell| state.digits(cell).bits())) {
            let cells: CellSet = tight.sets().map(|index| members[index]).collect();
            let digits: DigitSet = tight.members().map(Digit::from_index).collect();
            steps.extend(Step::eliminating(
                state,
                technique,
                CandidateSet::of(house.cells() - cells, digits),
                CandidateSet::of(cells, DigitSet::ALL - digits),
                || Proof::NakedSubset { house, cells, digits },
            ));
        }
    }
    steps
}

pub(crate) fn hidden<const N: usize>(state: &State) -> Vec<Step> {
    let technique = [("hidden pair", 34), ("hidden triple", 40), ("hidden quad", 54)][N - 2];
    let mut steps = Vec::new();
    for house in House::all() {
        let members = house.members();
        let places = transposed::<9>(&members.map(|cell| state.digits(cell).bits()));
        for tight in tight_choices::<N>(&places) {
            let digits: DigitSet = tight.sets().map(Digit::from_index).collect();
            let cells: CellSet = tight.members().map(|index| members[index]).collect();
            steps.extend(Step::eliminating(
                state,
                technique,
                CandidateSet::of(cells, DigitSet::ALL - digits),
                CandidateSet::of(house.cells() - cells, digits),
                || Proof::HiddenSubset { house, cells, digits },
            ));
        }
    }
    steps
}

pub(crate) fn fish<const N: usize>(state: &State) -> Vec<Step> {
    let technique = [("X-Wing", 32), ("Swordfish", 38), ("Jellyfish", 52)][N - 2];
    let [rows, columns]: [fn(u8) -> House; 2] = [House::Row, House::Column];
    let mut steps = Vec::new();
    for digit in Digit::all() {
        let (mut by_row, mut by_column) = ([0u32; 9], [0u32; 9]);
        for cell in state.cells(digit).iter() {
            by_row[cell.row()] |= 1 << cell.column();
            by_column[cell.column()] |= 1 << cell.row();
        }
        for (places, along, across) in [(by_row, rows, columns), (by_column, columns, rows)] {
            // A line with one place has a single.
            let places = places.map(|line| if line.is_power_of_two() { 0 } else { line });
            for tight in tight_choices::<N>(&places) {
                let bases = tight.sets().map(|line| along(line as u8));
                let covers = tight.members().map(|line| across(line as u8));
                let (in_bases, in_covers) = (union(bases.clone()), union(covers.clone()));
                steps.extend(Step::eliminating(
                    state,
                    technique,
                    CandidateSet::of(in_covers - in_bases, digit.into()),
                    CandidateSet::of(in_bases - in_covers, digit.into()),
                    || Proof::Fish { digit, bases: bases.collect(), covers: covers.collect() },
                ));
            }
        }
    }
    steps
}

fn union(houses: impl Iterator<Item = House>) -> CellSet {
    houses.fold(CellSet::EMPTY, |all, house| all | house.cells())
}

/// A cell with three candidates sees two cells that each have two of them, and all share one.
pub(crate) fn xyz_wings(state: &State) -> Vec<Step> {
    let mut steps = Vec::new();
    let pairs = state.cells_with::<2>();
    for pivot in state.open_cells().iter().filter(|&cell| state.digits(cell).len() == 3) {
        let is_wing = |cell: &Cell| (state.digits(*cell) - state.digits(pivot)).is_empty();
        for (first, second) in (pivot.peers() & pairs).iter().filter(is_wing).tuple_combinations() {
            let Some(digit) = (state.digits(first) & state.digits(second)).single() else {
                continue;
            };
            let cells = [pivot, first, second];
            steps.extend(Step::eliminating(
                state,
                ("XYZ-Wing", 44),
                CandidateSet::of(pivot.peers() & first.peers() & second.peers(), digit.into()),
                CandidateSet::of(CellSet::from_iter(cells), DigitSet::ALL),
                || Proof::XyzWing { digit, cells: cells.map(|cell| (cell, state.digits(cell))) },
            ));
        }
    }
    steps
}
