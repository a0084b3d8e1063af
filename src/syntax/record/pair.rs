//! Which boards are a puzzle and its solution. It depends on their bond, and on how full and how alike
//! they are.

use std::sync::Arc;

use super::bond::Bond;
use super::nesting::Role;
use crate::board::PlaceSet;
use crate::syntax::{Grid, Notation, Pairing, Value};

/// So many cells can be lost or mistyped by a slip.
const FEW_CELLS: usize = 2;
/// A solution is a witness against one clue in so many at most.
const CLUES_FOR_A_WRONG_ONE: usize = 4;
/// A board that lacks less than one cell in so many is hardly a puzzle.
const CELLS_FOR_A_GAP: usize = 3;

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
    fn agrees(self) -> bool {
        2 * self.shared + self.gaps[0].max(self.gaps[1]) >= self.cells
    }

    /// Which of the two is the solution, if they are a pair. The closer their bond, the less it takes.
    pub(crate) fn solution(self, bond: Bond) -> Option<usize> {
        let [first, second] = self.gaps;
        // Beside a puzzle, an empty board is a solution that was left blank.
        let has_blank = first.max(second) == self.cells && first.min(second) > FEW_CELLS;
        let fuller = usize::from((second <= first) != has_blank);
        let is_nearly_full = self.gaps[fuller] <= FEW_CELLS;
        let is_pair = match bond {
            Bond::Fields(Some(Role::Solution)) if first + second > 0 => return Some(1),
            Bond::Line => self.gaps[fuller] * CELLS_FOR_A_GAP < self.cells || self.agrees(),
            Bond::Fields(role) => {
                let is_in_order = fuller == 1 || role == Some(Role::Puzzle);
                first != second && (is_nearly_full && is_in_order || self.agrees())
            }
            Bond::Next => second < first && (second == 0 || is_nearly_full && self.agrees()),
            Bond::Apart => false,
        };
        is_pair.then_some(fuller)
    }
}

/// Which of two neighbours is the solution, if they are a pair. `third` says whether the board after
/// them is full, and gives its bond to the second.
pub(crate) fn solution_of(
    [first, second]: [&Grid; 2],
    bond: Bond,
    third: impl FnOnce() -> Option<(bool, Bond)>,
) -> Option<usize> {
    let likeness = Likeness::of(first, second)?;
    let solution = likeness.solution(bond)?;
    // Where all the puzzles come before all the solutions, the last meets the first.
    let is_doubtful = bond == Bond::Next && second.is_well_formed() && !likeness.agrees();
    let is_listed =
        is_doubtful && third().is_some_and(|(is_full, bond)| is_full && bond != Bond::Apart);
    (!is_listed).then_some(solution)
}

/// Makes pairs among the boards of one line. A board is in one pair at most.
pub(crate) fn pair_along(grids: &mut [Grid], pairing: Pairing) {
    let (count, mut index) = (grids.len(), 0);
    while let [first, second, rest @ ..] = &mut grids[index..] {
        let third = || rest.first().map(|it| (it.puzzle.is_full(), Bond::along(second, it, count)));
        let solution = solution_of([first, second], Bond::along(first, second, count), third);
        solution.inspect(|&solution| join([first, second], solution, pairing));
        index += 1 + usize::from(solution.is_some());
    }
}

/// Makes a pair of two boards, of which the one at index `solution` is that.
pub(crate) fn join(mut grids: [&mut Grid; 2], solution: usize, pairing: Pairing) {
    grids.rotate_left(1 - solution);
    let [puzzle, solution] = grids;
    let is_blank = solution.values().all(|value| value == Value::Empty);
    let is_compared = pairing.checks_solutions
        && !(pairing.needs_solutions && is_blank)
        && [&puzzle, &solution].iter().all(|grid| grid.is_well_formed() && !grid.silenced);
    if is_compared {
        solution.take_rules_of(puzzle);
        compare(puzzle, solution);
    }
    (puzzle.is_compared, solution.is_compared) = (is_compared, is_compared);
    let copy = Arc::new(solution.clone());
    solution.solves = Some(Arc::new(puzzle.clone()));
    puzzle.solution = Some(copy);
}

/// Finds the cells in which the two disagree, and lays them on the likelier culprit. Hardly any slip makes
/// one valid grid of another, so a valid grid is believed against a clue or two.
fn compare(puzzle: &mut Grid, solution: &mut Grid) {
    let (clues, cells) = (puzzle.given(), &solution.puzzle);
    let is_wrong = |&place: &_| {
        cells.get(place).is_none_or(|digit| clues.get(place).is_some_and(|clue| clue != digit))
    };
    let wrong: PlaceSet = cells.places().filter(is_wrong).collect();
    let is_witness = cells.is_full() && solution.repeated.is_empty() && puzzle.clues.is_none();
    let most = FEW_CELLS.min(clues.filled().len() / CLUES_FOR_A_WRONG_ONE);
    if is_witness && wrong.len() <= most { puzzle } else { solution }.disputed = wrong;
}

impl Grid {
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
        let is_blank = |grid: &Arc<Grid>| grid.values().all(|value| value == Value::Empty);
        self.solves.is_none()
            && self.solution.as_ref().is_none_or(is_blank)
            && self.notation != Some(Notation::State)
            && self.is_well_formed()
            && self.beside.is_empty()
            && !self.given().is_full()
    }
}
