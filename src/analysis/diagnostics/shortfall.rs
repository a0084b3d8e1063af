//! The warnings about solutions, which a user has to ask for.

use super::checks::Require;
use super::contradiction::{DeadEnd, contradicting_clues};
use crate::analysis::finding::{Code, Finding};
use crate::analysis::solved;
use crate::analysis::words::at_most;
use crate::board::{Place, PlaceSet, Puzzle};
use crate::cancel::IsCancelled;
use crate::solve::Solutions;
use crate::syntax::{Grid, count_problems, problems_of};

/// A message names no more clues than this, and counts the others.
const MAX_NAMED_CLUES: usize = 40;

/// Why a valid board is not what is required of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shortfall {
    /// These clues contradict each other. There are none if the rules alone do.
    NoSolution {
        clues: PlaceSet,
        dead_end: Option<DeadEnd>,
    },
    SeveralSolutions(Puzzle, Puzzle),
    /// The solver's budget ran out.
    Undecided,
}

impl Shortfall {
    /// Only a board without other problems of its own gets one, and a game is judged by its clues. It means nothing once `is_cancelled`.
    pub(crate) fn of(
        grid: &Grid,
        require: Require,
        is_cancelled: IsCancelled<'_>,
    ) -> Option<Shortfall> {
        if require == Require::Valid || !Shortfall::applies_to(grid) {
            return None;
        }
        let puzzle = grid.given();
        match solved::solutions(puzzle, is_cancelled) {
            Solutions::None => {
                let clues = contradicting_clues(puzzle, is_cancelled);
                let dead_end = DeadEnd::first(&puzzle.only(clues));
                Some(Shortfall::NoSolution { clues, dead_end })
            }
            Solutions::Several(first, second) if require == Require::Unique => {
                Some(Shortfall::SeveralSolutions(first, second))
            }
            Solutions::One(_) | Solutions::Several(..) => None,
            Solutions::Unknown => Some(Shortfall::Undecided),
        }
    }

    pub(super) fn applies_to(grid: &Grid) -> bool {
        !grid.silenced
            && grid.states_whole_puzzle()
            && count_problems(grid) == usize::from(grid.pair.lacks_solution)
    }

    /// The cells that get a finding. With none, the board as a whole gets one.
    pub(crate) fn cells(&self) -> PlaceSet {
        match self {
            Shortfall::NoSolution { clues, .. } => *clues,
            Shortfall::SeveralSolutions(first, second) => first.differences(second),
            Shortfall::Undecided => PlaceSet::default(),
        }
    }

    pub(crate) fn count_findings(&self) -> usize {
        self.cells().len().max(1)
    }

    pub(crate) fn findings(self, grid: &Grid) -> impl Iterator<Item = Finding> {
        let whole = self.cells().is_empty().then(|| self.whole_board_finding(grid));
        self.cells().iter().filter_map(move |place| self.finding_at(grid, place)).chain(whole)
    }

    pub(crate) fn finding_at(&self, grid: &Grid, place: Place) -> Option<Finding> {
        let (span, alphabet) = (grid.text.span_of(place)?, grid.text.dialect.alphabet);
        match self {
            Shortfall::NoSolution { clues, dead_end } => {
                let clues = at_most(MAX_NAMED_CLUES, clues.iter());
                let reason = match dead_end {
                    Some(end) => format!("{}, given the digits at {clues}", end.describe(grid)),
                    None => format!("the digits at {clues} contradict each other"),
                };
                Some(Finding::new(Code::NoSolution, span, format!("No solution: {reason}")))
            }
            Shortfall::SeveralSolutions(first, second) => {
                let (one, other) = (first.get(place)?, second.get(place)?);
                let [low, high] =
                    [one.min(other), one.max(other)].map(|digit| alphabet.name(digit));
                let label = format!("{place} can be {low} or {high}");
                let message = format!("More than one solution: {label}");
                let finding = Finding::new(Code::MultipleSolutions, span, message);
                Some(Finding { label: Some(label), ..finding })
            }
            Shortfall::Undecided => None,
        }
    }

    fn whole_board_finding(&self, grid: &Grid) -> Finding {
        let (code, message) = match self {
            Shortfall::Undecided => (
                Code::Undecided,
                "Undecided: the solver's budget ran out before it had counted the solutions",
            ),
            _ => (Code::NoSolution, "No solution: no board of this size can keep all these rules"),
        };
        Finding::new(code, grid.text.first_row().cells_span(), message.to_owned())
    }
}

/// What is reported for a board: its problems in reading order, or the solver's shortfall if it was asked.
pub(crate) fn findings_of(
    grid: &Grid,
    shortfall: Option<Shortfall>,
) -> impl Iterator<Item = Finding> {
    let problems = if grid.silenced { Vec::new() } else { problems_of(grid) };
    let warnings = shortfall.into_iter().flat_map(|shortfall| shortfall.findings(grid));
    problems.into_iter().map(|problem| Finding::of_problem(grid, problem)).chain(warnings)
}
