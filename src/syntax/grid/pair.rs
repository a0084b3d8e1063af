//! A puzzle and its solution: which boards of a text are such a pair, and where the two disagree.
//!
//! Two boards alone on a line are a pair if they agree, or if one is over two thirds full. A full board is the
//! solution of the puzzle just above it, unless it disagrees and starts a list of full boards.

use std::sync::Arc;

use itertools::Itertools;

use crate::board::{Place, PlaceSet, Puzzle};
use crate::syntax::{Fault, Grid, Pairing, Problem, Value};

/// Between a puzzle and the solution below it, there is room for two borders, a title and blank lines.
pub(in crate::syntax) const MAX_LINES_BETWEEN: usize = 6;
/// So many cells can be lost or mistyped by a slip.
const FEW_CELLS: usize = 2;
/// A solution is a witness against one clue in so many at most.
const CLUES_FOR_A_WRONG_ONE: usize = 4;
/// A board that lacks less than one cell in so many is hardly a puzzle.
const CELLS_FOR_A_GAP: usize = 3;

/// Where a second board stands, seen from the first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Nearness {
    /// They are the only two of their line or record.
    Beside,
    /// It merely comes next.
    Below,
}

/// How two boards of one size compare.
#[derive(Clone, Copy)]
pub(crate) struct Likeness {
    /// How many cells of each have no digit.
    pub(crate) gaps: [usize; 2],
    /// How many cells have the same digit in both.
    pub(crate) shared: usize,
    pub(crate) cells: usize,
}

impl Likeness {
    /// A game counts as its clues. The cells of a board of the wrong length have no places to be shared.
    pub(crate) fn of(first: &Grid, second: &Grid) -> Option<Likeness> {
        let gaps = [first, second].map(|grid| match &grid.clues {
            Some(clues) => clues.cells().iter().filter(|cell| cell.is_none()).count(),
            None => {
                grid.text.values().filter(|it| matches!(it, Value::Empty | Value::Marks(_))).count()
            }
        });
        let cells = first.given().cells().iter().zip(second.given().cells());
        let shared = cells.filter(|(one, other)| one.is_some() && one == other).count();
        (first.side() == second.side()).then(|| Likeness {
            gaps,
            shared,
            cells: first.side().pow(2),
        })
    }

    /// Whether the fuller has at least half the digits of the other, as no unrelated board does.
    pub(crate) fn agrees(self) -> bool {
        2 * self.shared + self.gaps[0].max(self.gaps[1]) >= self.cells
    }

    /// Which of the two is the solution, if they are a pair. The nearer they are, the less it takes.
    pub(crate) fn solution(self, nearness: Nearness) -> Option<usize> {
        let [first, second] = self.gaps;
        // Beside a puzzle, an empty board is a solution that was left blank.
        let has_blank = first.max(second) == self.cells && first.min(second) > FEW_CELLS;
        let fuller = usize::from((second <= first) != has_blank);
        let is_nearly_full = self.gaps[fuller] <= FEW_CELLS;
        let is_pair = match nearness {
            Nearness::Beside => self.gaps[fuller] * CELLS_FOR_A_GAP < self.cells || self.agrees(),
            Nearness::Below => {
                second < first && !has_blank && (second == 0 || is_nearly_full && self.agrees())
            }
        };
        is_pair.then_some(fuller)
    }
}

pub(in crate::syntax) enum IsSolution {
    Yes,
    No,
    /// Where all the puzzles come before all the solutions, the last meets the first.
    UnlessNextIsFull,
}

/// Whether `second` is the solution of the board before it.
pub(in crate::syntax) fn solution_below(first: &Grid, second: &Grid) -> IsSolution {
    match Likeness::of(first, second).filter(|it| it.solution(Nearness::Below).is_some()) {
        None => IsSolution::No,
        Some(likeness) if second.is_well_formed() && !likeness.agrees() => {
            IsSolution::UnlessNextIsFull
        }
        Some(_) => IsSolution::Yes,
    }
}

/// Makes pairs among the boards of one line. A board is in one pair at most.
pub(in crate::syntax) fn pair_along(grids: &mut [Grid], pairing: Pairing) {
    if let [first, second] = grids {
        match Likeness::of(first, second).and_then(|it| it.solution(Nearness::Beside)) {
            Some(0) => pair_with(second, first, pairing),
            Some(_) => pair_with(first, second, pairing),
            None => {}
        }
        return;
    }
    let mut rest = grids;
    while let [first, second, others @ ..] = rest {
        let is_pair = match solution_below(first, second) {
            IsSolution::Yes => true,
            IsSolution::No => false,
            IsSolution::UnlessNextIsFull => !others.first().is_some_and(|it| it.puzzle.is_full()),
        };
        if is_pair {
            pair_with(first, second, pairing);
        }
        rest = &mut rest[1 + usize::from(is_pair)..];
    }
}

/// The cells in which `solution` is empty, or differs from a clue of `puzzle`.
fn disagreement(puzzle: &Grid, solution: &Grid) -> PlaceSet {
    let (clues, cells) = (puzzle.given(), &solution.puzzle);
    let is_wrong = |&place: &Place| {
        cells.get(place).is_none_or(|digit| clues.get(place).is_some_and(|clue| clue != digit))
    };
    cells.places().filter(is_wrong).collect()
}

/// Hardly any slip makes one valid grid of another. So a valid solution is believed against a clue or two,
/// and against the clues of one row, which may have shifted.
fn is_puzzle_at_fault(puzzle: &Grid, solution: &Grid, wrong: PlaceSet) -> bool {
    let clues = puzzle.given().filled().len();
    let is_few = wrong.len() <= FEW_CELLS.min(clues / CLUES_FOR_A_WRONG_ONE);
    let is_one_row = wrong.iter().map(Place::row).all_equal() && 2 * wrong.len() < clues;
    let is_solved = solution.puzzle.is_full() && solution.repeated.is_empty();
    is_solved && puzzle.clues.is_none() && (is_few || is_one_row)
}

/// Makes a pair of this puzzle and its `solution`. Where they disagree, the likelier culprit is marked.
pub(crate) fn pair_with(puzzle: &mut Grid, solution: &mut Grid, pairing: Pairing) {
    compare(puzzle, solution, pairing);
    if is_puzzle_at_fault(puzzle, solution, solution.pair.disputed) {
        puzzle.pair.disputed = std::mem::take(&mut solution.pair.disputed);
    }
    puzzle.pair.is_compared = solution.pair.is_compared;
    let copy = Arc::new(solution.clone());
    solution.pair.solves = Some(Arc::new(puzzle.clone()));
    puzzle.pair.solution = Some(copy);
}

/// Holds one more full board of its record against this puzzle, as a model's prediction is.
pub(crate) fn hold_against(puzzle: &Grid, other: &mut Grid, pairing: Pairing) {
    compare(puzzle, other, pairing);
    other.pair.solves = Some(Arc::new(puzzle.clone()));
}

fn compare(puzzle: &Grid, solution: &mut Grid, pairing: Pairing) {
    let is_missing = pairing.needs_solutions && solution.text.is_blank();
    let is_sound = |grid: &Grid| grid.is_well_formed() && !grid.silenced;
    solution.pair.is_compared =
        pairing.checks_solutions && !is_missing && is_sound(puzzle) && is_sound(solution);
    if !solution.pair.is_compared {
        return;
    }
    if puzzle.side() == solution.side() {
        solution.take_rules_of(puzzle);
        solution.pair.disputed = disagreement(puzzle, solution);
    } else {
        let span = solution.text.first_row().cells_span();
        solution.beside.push(Problem { span, fault: Fault::OtherSize(puzzle.side()) });
    }
}

/// The solution of this puzzle, if they disagree and it is the one to believe.
pub(crate) fn trusted_solution(puzzle: &Grid) -> Option<&Puzzle> {
    let solution = puzzle.pair.solution.as_deref().filter(|it| it.side() == puzzle.side())?;
    let wrong = disagreement(puzzle, solution);
    (!wrong.is_empty() && is_puzzle_at_fault(puzzle, solution, wrong)).then_some(&solution.puzzle)
}
