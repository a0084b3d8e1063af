//! Which boards are a puzzle and its solution. It depends on the text between the two, and on how full
//! and how alike they are.

use std::sync::Arc;

use itertools::Itertools;

use super::nesting::{Key, depth, has_brace, has_dash};
use crate::board::PlaceSet;
use crate::syntax::{Grid, Lines, Notation, Pairing, Value};

/// So many cells can be lost or mistyped by a slip.
const FEW_CELLS: usize = 2;
/// A solution is a witness against one clue in so many at most.
const CLUES_FOR_A_WRONG_ONE: usize = 4;
/// How many lines can stand between a puzzle and a solution that no key ties to it: two borders, a title
/// and blank lines.
const MAX_GAP: usize = 6;

/// What the text between two boards makes of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bond {
    /// They are the only two on their line.
    Line,
    /// They are fields of one object or item.
    Fields,
    /// The second merely comes next.
    Next,
    Apart,
}

impl Bond {
    /// For boards on different lines, with `gap` lines between their blocks.
    pub(crate) fn across(lines: &dyn Lines, first: &Grid, second: &Grid, gap: usize) -> Bond {
        let (above, below) = (first.last_row(), second.first_row());
        let between = (above.line + 1..=below.line).filter_map(|number| lines.line(number));
        let between = between.filter_map(|text| Some((depth(&text)?, text))).collect_vec();
        let near = if gap <= MAX_GAP { Bond::Next } else { Bond::Apart };
        // All that follows the outermost line is within what that line opens.
        let Some(head) = between.iter().rev().position_min_by_key(|(depth, _)| depth) else {
            return near;
        };
        let within = &between[between.len() - 1 - head..];
        let Some(key) = within.iter().rposition(|(_, text)| Key::parse(text).is_some()) else {
            return near;
        };
        let ((own, text), last) = (&within[0], depth(&above.text).unwrap_or(0));
        match *own {
            _ if has_brace(text) || has_dash(text) && *own < last => Bond::Apart,
            _ if has_dash(text) => near,
            0 => near,
            _ if key == 0 => Bond::Fields,
            _ => Bond::Next,
        }
    }

    /// For neighbours among the `count` boards of a line.
    fn along(first: &Grid, second: &Grid, count: usize) -> Bond {
        let row = first.last_row();
        let between = row.text.get(row.body.end..second.first_row().body.start).unwrap_or_default();
        let outside = between.rsplit_once('}').map(|(_, after)| after);
        match outside {
            Some(after) if has_brace(after) && between.contains(':') => Bond::Apart,
            _ if count == 2 => Bond::Line,
            None if between.contains("\":") && !between.contains('{') => Bond::Fields,
            _ => Bond::Next,
        }
    }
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

    /// Which of the two is the solution, if they are a pair. The closer their bond, the less it takes.
    pub(crate) fn solution(self, bond: Bond) -> Option<usize> {
        let [first, second] = self.gaps;
        // Beside a puzzle, an empty board is a solution that was left blank.
        let has_blank = first.max(second) == self.cells && first.min(second) > FEW_CELLS;
        let fuller = usize::from((second <= first) != has_blank);
        let is_nearly_full = self.gaps[fuller] <= FEW_CELLS;
        let is_pair = match bond {
            Bond::Line => is_nearly_full || self.agrees(),
            Bond::Fields => first != second && (is_nearly_full || self.agrees()),
            Bond::Next => second < first && (second == 0 || is_nearly_full && self.agrees()),
            Bond::Apart => false,
        };
        is_pair.then_some(fuller)
    }
}

/// Makes pairs among the boards of one line. A board is in one pair at most.
pub(crate) fn pair_along(grids: &mut [Grid], pairing: Pairing) {
    let (count, mut index) = (grids.len(), 0);
    while let [first, second, ..] = &mut grids[index..] {
        let bond = Bond::along(first, second, count);
        let solution = Likeness::of(first, second).and_then(|it| it.solution(bond));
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
