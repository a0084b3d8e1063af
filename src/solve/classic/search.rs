//! Depth-first search for solutions.

use arrayvec::ArrayVec;
use fearless_simd::{Level, Simd, dispatch};

use super::planes::{Plane, Planes, Progress, cells_of, count_near};
use crate::board::{Board, Cell, House};
use crate::solve::pigeonhole::is_crowded;
use crate::solve::solutions::{Solutions, Tally};

/// The guesses allowed for one solution. The hardest known puzzles take a few thousand.
pub(crate) const MAX_GUESSES: u32 = 200_000;

/// A branch that took this many guesses to refute is a sign that its parent is already hopeless.
const SUSPICIOUS_GUESSES: u64 = 48;

#[cfg(test)]
pub(crate) fn solve(board: &Board) -> Solutions {
    search(board, MAX_GUESSES).0
}

/// Counts solutions up to two with at most `budget` guesses for each, and says how many it made.
pub(crate) fn search(board: &Board, budget: u32) -> (Solutions, u32) {
    let mut boards = ArrayVec::<Board, 2>::new();
    let (tally, guesses) = visit(board, budget, 2, |planes| boards.push(planes.to_board()));
    let solutions = match boards[..] {
        [first, second] => Solutions::Several(first, second),
        _ if !tally.is_complete => Solutions::Unknown,
        [only] => Solutions::One(only),
        _ => Solutions::None,
    };
    (solutions, guesses as u32)
}

pub(crate) fn count_up_to(board: &Board, limit: u64) -> Tally {
    let mut first = None;
    let keep_first = |planes: &Planes| _ = first.get_or_insert_with(|| planes.to_board());
    let (tally, _) = visit(board, MAX_GUESSES, limit, keep_first);
    Tally { first, ..tally }
}

/// Hands up to `limit` solutions to `take`, with at most `budget` guesses from one to the next. Also gives the
/// guesses in all.
fn visit(board: &Board, budget: u32, limit: u64, mut take: impl FnMut(&Planes)) -> (Tally, u64) {
    dispatch!(Level::new(), simd => visit_with(simd, board, budget.into(), limit, &mut take))
}

/// The other side of a guess, to be searched when the guess is used up.
struct Alternative {
    planes: Planes,
    guesses_before: u64,
}

#[inline(always)]
fn visit_with<S: Simd>(
    simd: S,
    board: &Board,
    budget: u64,
    limit: u64,
    take: &mut dyn FnMut(&Planes),
) -> (Tally, u64) {
    let mut planes = Planes::new(simd, board);
    let mut alternatives: Vec<Alternative> = Vec::with_capacity(32);
    let mut tally = Tally::default();
    let (mut guesses, mut allowed) = (0, budget);
    let mut suspicious = false;
    loop {
        match planes.deduce(simd) {
            Progress::Stuck { .. } if guesses == allowed => return (tally, guesses),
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
            Progress::Solved => {
                take(&planes);
                tally.count += 1;
                allowed = guesses + budget;
                if tally.count == limit {
                    return (tally, guesses);
                }
            }
            Progress::Contradiction => {}
        }
        let Some(alternative) = alternatives.pop() else {
            return (Tally { is_complete: true, ..tally }, guesses);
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
