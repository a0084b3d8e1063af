//! The slips that could have led to a board, and how likely each is.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::board::{Digit, Place, PlaceSet, Puzzle};

// How often each kind happens, relative to the others. Its share is spread over all the ways in which
// it can happen on the board.
const WRONG_DIGIT: f64 = 2.0;
const MOVED: f64 = 1.0;
const SWAPPED: f64 = 1.0;
const SHIFTED: f64 = 1.0;
/// A move or a swap between rows, or a swap across empty cells.
const FARTHER: f64 = 0.05;
const STRAY: f64 = 0.2;
/// It is low because one more clue leaves one solution in so many ways that it proves little.
const OMITTED: f64 = 0.02;

/// A slip, named by what undoes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slip {
    Change(Place, Digit),
    Clear(Place),
    Add(Place, Digit),
    Move {
        from: Place,
        to: Place,
    },
    Swap(Place, Place),
    /// The digits of one row from `first` to `last` go one cell to the side.
    Shift {
        first: Place,
        last: Place,
        is_leftwards: bool,
    },
    /// The board's clues or its history show that these digits are wrong.
    Entries(PlaceSet),
}

/// A valid board that one slip would have turned into the given one.
pub(super) struct Origin {
    pub(super) slip: Slip,
    pub(super) puzzle: Puzzle,
    pub(super) likelihood: f64,
}

pub(super) fn origins(puzzle: &Puzzle) -> Vec<Origin> {
    let (filled, side) = (puzzle.filled(), puzzle.side());
    let (clues, empty) = (filled.len(), puzzle.cells().len() - filled.len());
    let fitting = |place: Place| {
        puzzle.candidates(place).iter().filter(move |&digit| Some(digit) != puzzle.get(place))
    };
    let changes = filled.iter().flat_map(|at| fitting(at).map(move |to| Slip::Change(at, to)));
    let gaps = puzzle.places().filter(|&place| !filled.contains(place));
    let additions = gaps.flat_map(|at| fitting(at).map(move |digit| Slip::Add(at, digit)));

    let across = puzzle.places().tuple_windows().filter(|(a, b)| a.row() == b.row());
    let down = puzzle.places().zip(puzzle.places().skip(side));
    let over_row_ends = (1..side).map(|row| (Place::at(row - 1, side - 1), Place::at(row, 0)));
    let over_gaps = filled.iter().tuple_windows().filter(|(a, b)| a.row() == b.row());
    let exchange = |pair: (Place, Place)| exchange(puzzle, pair);
    let (swaps, moves): (Vec<_>, Vec<_>) =
        across.filter_map(exchange).partition(|slip| matches!(slip, Slip::Swap(..)));
    let farther = down.chain(over_row_ends).chain(over_gaps).filter_map(exchange).collect_vec();
    let shifts = shifts(puzzle);

    let share = |frequency: f64, ways: usize| frequency / ways.max(1) as f64;
    let kinds = [
        (share(WRONG_DIGIT, clues * (side - 1)), changes.collect()),
        (share(MOVED, moves.len()), moves),
        (share(SWAPPED, swaps.len()), swaps),
        (share(SHIFTED, shifts.len()), shifts),
        (share(FARTHER, farther.len()), farther),
        (share(STRAY, (empty + 1) * (side - 1)), filled.iter().map(Slip::Clear).collect()),
        (share(OMITTED, clues + 1), additions.collect()),
    ];

    let repeated = puzzle.repeated();
    let may_mend = |cells: &[(Place, Option<Digit>)]| {
        repeated.is_empty() || cells.iter().any(|&(place, _)| repeated.contains(place))
    };
    // Slips with the same effect add up, under the name of the first.
    let mut effects = BTreeMap::new();
    for (likelihood, slips) in kinds {
        for slip in slips {
            let cells = slip.undoing(puzzle);
            if may_mend(&cells) {
                effects.entry(cells).or_insert((slip, 0.0)).1 += likelihood;
            }
        }
    }
    let valid = effects.into_iter().filter_map(|(cells, (slip, likelihood))| {
        let mut puzzle = puzzle.clone();
        cells.into_iter().for_each(|(place, digit)| puzzle.set(place, digit));
        puzzle.is_valid().then_some(Origin { slip, puzzle, likelihood })
    });
    valid.collect()
}

impl Slip {
    /// The cells that change, in reading order, with what they then hold.
    fn undoing(self, puzzle: &Puzzle) -> Vec<(Place, Option<Digit>)> {
        let mut cells = match self {
            Slip::Change(place, digit) | Slip::Add(place, digit) => vec![(place, Some(digit))],
            Slip::Clear(place) => vec![(place, None)],
            Slip::Entries(places) => places.iter().map(|place| (place, None)).collect(),
            Slip::Move { from: a, to: b } | Slip::Swap(a, b) => {
                vec![(a, puzzle.get(b)), (b, puzzle.get(a))]
            }
            Slip::Shift { first, last, is_leftwards } => {
                let at = |column: usize| Place::at(first.row(), column);
                let columns = first.column()..=last.column();
                let target = |column: usize| if is_leftwards { column - 1 } else { column + 1 };
                let moved = columns.map(|column| (at(target(column)), puzzle.get(at(column))));
                moved.chain([(if is_leftwards { last } else { first }, None)]).collect()
            }
        };
        cells.retain(|&(place, digit)| puzzle.get(place) != digit);
        cells.sort();
        cells
    }
}

fn exchange(puzzle: &Puzzle, (a, b): (Place, Place)) -> Option<Slip> {
    match (puzzle.get(a), puzzle.get(b)) {
        (one, other) if one == other => None,
        (Some(_), None) => Some(Slip::Move { from: a, to: b }),
        (None, Some(_)) => Some(Slip::Move { from: b, to: a }),
        _ => Some(Slip::Swap(a, b)),
    }
}

/// One for each way to take an empty cell to another place in its row, past at least one digit.
fn shifts(puzzle: &Puzzle) -> Vec<Slip> {
    let mut shifts = Vec::new();
    for gap in puzzle.places().filter(|&place| puzzle.get(place).is_none()) {
        for end in 0..puzzle.side() {
            let columns = gap.column().min(end)..=gap.column().max(end);
            let places = columns.map(|column| Place::at(gap.row(), column));
            let passed = places.filter(|&place| puzzle.get(place).is_some()).minmax();
            if let Some((first, last)) = passed.into_option() {
                shifts.push(Slip::Shift { first, last, is_leftwards: gap < first });
            }
        }
    }
    shifts
}
