//! Depth-first search for up to two solutions.

use fearless_simd::{Level, Simd, dispatch};

use super::planes::{Plane, Planes, Progress, cells_of, count_near};
use crate::board::{Board, Cell, House};
use crate::solve::pigeonhole::is_crowded;
use crate::solve::solutions::Solutions;

/// The guesses allowed for one count. The hardest known puzzles take a few thousand.
pub(crate) const MAX_GUESSES: u32 = 200_000;

/// A branch that took this many guesses to refute is a sign that its parent is already hopeless.
const SUSPICIOUS_GUESSES: u32 = 48;

#[cfg(test)]
pub(crate) fn solve(board: &Board) -> Solutions {
    search(board, MAX_GUESSES).0
}

/// Counts solutions up to two with at most `budget` guesses, and says how many it made.
pub(crate) fn search(board: &Board, budget: u32) -> (Solutions, u32) {
    dispatch!(Level::new(), simd => search_with(simd, board, budget))
}

/// The other side of a guess, to be searched when the guess is used up.
struct Alternative {
    planes: Planes,
    guesses_before: u32,
}

#[inline(always)]
fn search_with<S: Simd>(simd: S, board: &Board, budget: u32) -> (Solutions, u32) {
    let mut planes = Planes::new(simd, board);
    let mut alternatives: Vec<Alternative> = Vec::with_capacity(32);
    let mut first: Option<Board> = None;
    let mut guesses = 0;
    let mut suspicious = false;
    loop {
        match planes.deduce(simd) {
            Progress::Stuck { .. } if guesses == budget => return (Solutions::Unknown, guesses),
            Progress::Stuck { .. } if suspicious && has_crowded_house(&planes) => {}
            Progress::Stuck { open, pairs } => {
                let cell = choose_cell(&planes, open, pairs).expect("a stuck board has open cells");
                let digit = planes.candidates(cell).first().expect("an open cell has candidates");
                let mut other = planes;
                other.forbid(simd, cell, digit);
                alternatives.push(Alternative { planes: other, guesses_before: guesses });
                planes.place(simd, cell, digit);
                guesses += 1;
                suspicious = false;
                continue;
            }
            Progress::Solved => match first {
                Some(first) => return (Solutions::Several(first, planes.to_board()), guesses),
                None => first = Some(planes.to_board()),
            },
            Progress::Contradiction => {}
        }
        let Some(alternative) = alternatives.pop() else {
            return (first.map_or(Solutions::None, Solutions::One), guesses);
        };
        planes = alternative.planes;
        suspicious = guesses - alternative.guesses_before >= SUSPICIOUS_GUESSES;
    }
}

fn has_crowded_house(planes: &Planes) -> bool {
    House::all().any(|house| is_crowded(house.cells().iter().map(|cell| planes.candidates(cell))))
}

/// Picks a cell with two candidates among many open cells, where a guess tells the most, or else
/// the cell with the fewest candidates.
#[inline(always)]
fn choose_cell(planes: &Planes, open: Plane, pairs: Plane) -> Option<Cell> {
    // The score and the cell share a word, so that the comparison does not branch.
    let mut best = 0;
    for cell in cells_of(pairs) {
        best = best.max(count_near(cell, open) << 8 | cell.index() as u32);
    }
    if best != 0 {
        return Some(Cell::from_index(best as usize & 0xFF));
    }
    cells_of(open).min_by_key(|&cell| planes.candidates(cell).len())
}
