//! A puzzle and its solution: which boards of a text are such a pair, and where the two disagree.
//!
//! Two boards alone on a line are a pair if they agree, or if one is over two thirds full. A full board is the
//! solution of the puzzle just above it, unless it disagrees and starts a list of full boards.

use std::sync::Arc;

use itertools::Itertools;

use crate::board::{Place, PlaceSet, Puzzle};
use crate::syntax::{Fault, Grid, Notation, Pairing, Problem, Value};

/// Between a puzzle and the solution below it, there is room for two borders, a title and blank lines.
pub(super) const MAX_LINES_BETWEEN: usize = 6;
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
            None => grid.values().filter(|it| matches!(it, Value::Empty | Value::Marks(_))).count(),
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

/// Whether `second` is the solution of the board before it.
pub(super) fn solution_below(
    first: &Grid,
    second: &Grid,
    is_next_full: impl FnOnce() -> bool,
) -> bool {
    let Some(likeness) = Likeness::of(first, second) else { return false };
    // Where all the puzzles come before all the solutions, the last meets the first.
    let starts_list = || second.is_well_formed() && !likeness.agrees() && is_next_full();
    likeness.solution(Nearness::Below).is_some() && !starts_list()
}

/// Makes pairs among the boards of one line. A board is in one pair at most.
pub(super) fn pair_along(grids: &mut [Grid], pairing: Pairing) {
    if let [first, second] = grids {
        match Likeness::of(first, second).and_then(|it| it.solution(Nearness::Beside)) {
            Some(0) => second.pair_with(first, pairing),
            Some(_) => first.pair_with(second, pairing),
            None => {}
        }
        return;
    }
    let mut rest = grids;
    while let [first, second, others @ ..] = rest {
        let is_pair =
            solution_below(first, second, || others.first().is_some_and(|it| it.puzzle.is_full()));
        if is_pair {
            first.pair_with(second, pairing);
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

impl Grid {
    /// Makes a pair of this puzzle and its `solution`. Where they disagree, the likelier culprit is marked.
    pub(crate) fn pair_with(&mut self, solution: &mut Grid, pairing: Pairing) {
        self.compare(solution, pairing);
        if is_puzzle_at_fault(self, solution, solution.disputed) {
            self.disputed = std::mem::take(&mut solution.disputed);
        }
        self.is_compared = solution.is_compared;
        let copy = Arc::new(solution.clone());
        solution.solves = Some(Arc::new(self.clone()));
        self.solution = Some(copy);
    }

    /// Holds one more full board of its record against this puzzle, as a model's prediction is.
    pub(crate) fn hold_against(&self, other: &mut Grid, pairing: Pairing) {
        self.compare(other, pairing);
        other.solves = Some(Arc::new(self.clone()));
    }

    fn compare(&self, solution: &mut Grid, pairing: Pairing) {
        let is_missing = pairing.needs_solutions && solution.is_blank();
        let is_sound = |grid: &Grid| grid.is_well_formed() && !grid.silenced;
        solution.is_compared =
            pairing.checks_solutions && !is_missing && is_sound(self) && is_sound(solution);
        if !solution.is_compared {
            return;
        }
        if self.side() == solution.side() {
            solution.take_rules_of(self);
            solution.disputed = disagreement(self, solution);
        } else {
            let span = solution.first_row().cells_span();
            solution.beside.push(Problem { span, fault: Fault::OtherSize(self.side()) });
        }
    }

    /// The solution of this puzzle, if they disagree and it is the one to believe.
    pub(crate) fn trusted_solution(&self) -> Option<&Puzzle> {
        let solution = self.solution.as_deref().filter(|it| it.side() == self.side())?;
        let wrong = disagreement(self, solution);
        (!wrong.is_empty() && is_puzzle_at_fault(self, solution, wrong)).then_some(&solution.puzzle)
    }

    pub(crate) fn has_empty_cell(&self) -> bool {
        self.values().any(|value| matches!(value, Value::Empty | Value::Marks(_)))
    }

    fn is_blank(&self) -> bool {
        self.values().all(|value| value == Value::Empty)
    }

    /// Whether it stands for itself, and does not just go with the puzzle of its record.
    pub(crate) fn is_puzzle(&self) -> bool {
        self.solves.is_none() && !self.in_record.as_ref().is_some_and(|it| it.is_extra)
    }

    /// Whether it is the puzzle of a pair that counts in a summary.
    pub(crate) fn has_solution(&self) -> bool {
        !self.silenced && self.solution.as_ref().is_some_and(|it| !it.is_blank() && !it.silenced)
    }

    /// The puzzle of its record, which may be itself, and that puzzle's solution.
    pub(crate) fn record(&self) -> (&Grid, Option<&Grid>) {
        match &self.solves {
            Some(puzzle) => (puzzle, Some(self)),
            None => (self, self.solution.as_deref()),
        }
    }

    /// The other board of its pair.
    pub(crate) fn partner(&self) -> Option<&Grid> {
        self.solves.as_deref().or(self.solution.as_deref())
    }

    /// Whether it is a puzzle for which its record has no digit of a solution. A field beside it that
    /// could not be read may be the solution, and has its own message.
    pub(crate) fn has_no_solution(&self) -> bool {
        self.is_puzzle()
            && self.solution.as_deref().is_none_or(Grid::is_blank)
            && self.notation != Some(Notation::State)
            && self.is_well_formed()
            && self.beside.is_empty()
            && !self.given().is_full()
    }
}
