//! Counting arguments: where N units fit into N others, the rest of those others is ruled out.

use itertools::Itertools;

use super::state::{CandidateSet, State};
use super::step::{Proof, Step};
use crate::board::{Cell, CellSet, Digit, DigitSet, House};

pub(crate) fn pointing(state: &State) -> Vec<Step> {
    locked(state, true, ("pointing", 26))
}

pub(crate) fn claiming(state: &State) -> Vec<Step> {
    locked(state, false, ("claiming", 28))
}

fn locked(state: &State, from_box: bool, technique: (&'static str, u8)) -> Vec<Step> {
    let mut steps = Vec::new();
    for base in House::all().filter(|house| house.is_box() == from_box) {
        for digit in state.missing(base).iter() {
            let cells = state.places(base, digit);
            let covers = cells.first().into_iter().flat_map(Cell::houses);
            for cover in covers.filter(|cover| *cover != base && (cells - cover.cells()).is_empty())
            {
                steps.extend(Step::eliminating(
                    state,
                    technique,
                    CandidateSet::of(cover.cells() - base.cells(), digit.into()),
                    CandidateSet::of(base.cells() - cover.cells(), digit.into()),
                    || Proof::Locked { digit, cells, base, cover },
                ));
            }
        }
    }
    steps
}

pub(crate) fn naked<const N: usize>(state: &State) -> Vec<Step> {
    let technique = [("naked pair", 30), ("naked triple", 36), ("naked quad", 50)][N - 2];
    let mut steps = Vec::new();
    for house in House::all() {
        let open = (house.cells() & state.open_cells()).iter();
        for cells in open.filter(|&cell| state.digits(cell).len() <= N).array_combinations::<N>() {
            let digits = cells.iter().fold(DigitSet::EMPTY, |all, &cell| all | state.digits(cell));
            if digits.len() == N {
                let cells = CellSet::from_iter(cells);
                steps.extend(Step::eliminating(
                    state,
                    technique,
                    CandidateSet::of(house.cells() - cells, digits),
                    CandidateSet::of(cells, DigitSet::ALL - digits),
                    || Proof::NakedSubset { house, cells, digits },
                ));
            }
        }
    }
    steps
}

pub(crate) fn hidden<const N: usize>(state: &State) -> Vec<Step> {
    let technique = [("hidden pair", 34), ("hidden triple", 40), ("hidden quad", 54)][N - 2];
    let mut steps = Vec::new();
    for house in House::all() {
        let places = |digit: Digit| state.places(house, digit);
        let missing = state.missing(house).iter();
        for digits in missing.filter(|&digit| places(digit).len() <= N).array_combinations::<N>() {
            let cells = digits.iter().fold(CellSet::EMPTY, |all, &digit| all | places(digit));
            if cells.len() == N {
                let digits = DigitSet::from_iter(digits);
                steps.extend(Step::eliminating(
                    state,
                    technique,
                    CandidateSet::of(cells, DigitSet::ALL - digits),
                    CandidateSet::of(house.cells() - cells, digits),
                    || Proof::HiddenSubset { house, cells, digits },
                ));
            }
        }
    }
    steps
}

pub(crate) fn fish<const N: usize>(state: &State) -> Vec<Step> {
    let technique = [("X-Wing", 32), ("Swordfish", 38), ("Jellyfish", 52)][N - 2];
    let union =
        |houses: &[House]| houses.iter().fold(CellSet::EMPTY, |all, house| all | house.cells());
    let [rows, columns]: [fn(u8) -> House; 2] = [House::Row, House::Column];
    let mut steps = Vec::new();
    for (digit, [along, across]) in
        Digit::all().cartesian_product([[rows, columns], [columns, rows]])
    {
        let lines =
            (0..9).map(along).filter(|&line| (2..=N).contains(&state.places(line, digit).len()));
        for bases in lines.array_combinations::<N>() {
            let places = union(&bases) & state.candidates().cells(digit);
            let covers = (0..9).map(across).filter(|line| !(line.cells() & places).is_empty());
            if let Some(covers) = covers.collect_array::<N>() {
                steps.extend(Step::eliminating(
                    state,
                    technique,
                    CandidateSet::of(union(&covers) - union(&bases), digit.into()),
                    CandidateSet::of(union(&bases) - union(&covers), digit.into()),
                    || Proof::Fish { digit, bases: bases.to_vec(), covers: covers.to_vec() },
                ));
            }
        }
    }
    steps
}

/// A cell with three candidates sees two cells that each have two of them, and all share one.
pub(crate) fn xyz_wings(state: &State) -> Vec<Step> {
    let mut steps = Vec::new();
    for pivot in state.open_cells().iter().filter(|&cell| state.digits(cell).len() == 3) {
        let digits = state.digits(pivot);
        let is_wing = |cell: &Cell| {
            state.digits(*cell).len() == 2 && (state.digits(*cell) - digits).is_empty()
        };
        for [first, second] in pivot.peers().iter().filter(is_wing).array_combinations() {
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
