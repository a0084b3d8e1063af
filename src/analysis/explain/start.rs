//! The candidates that reasoning starts from, or why there is nothing to reason about.

use std::fmt;

use crate::analysis::solved;
use crate::analysis::words::{a_few_of, unchecked_rules};
use crate::board::{Cell, DigitSet, Place, Puzzle};
use crate::cancel::IsCancelled;
use crate::logic::{classic, general};
use crate::solve::Solutions;
use crate::syntax::{Grid, Value};

/// Why there is no hint. It prints as a clause: `the board has no solution`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum NoHint {
    ChangedClue,
    Duplicates,
    NoSolution,
    SeveralSolutions,
    Undecided,
    /// It holds the clause that names them.
    UncheckedRules(String),
    /// The pencil marks of these cells lack the digit of the solution.
    LostMarks(Vec<Place>),
    TechniquesRunOut,
}

impl fmt::Display for NoHint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            NoHint::ChangedClue => "a clue has been changed",
            NoHint::Duplicates => "the board has duplicates",
            NoHint::NoSolution => "the board has no solution",
            NoHint::SeveralSolutions => "the board has more than one solution",
            NoHint::Undecided => "the solver could not tell whether the board has one solution",
            NoHint::UncheckedRules(why) => why,
            NoHint::TechniquesRunOut => "the known techniques run out here",
            NoHint::LostMarks(places) => {
                return write!(
                    f,
                    "the pencil marks of {} have lost the right digit",
                    a_few_of(places)
                );
            }
        })
    }
}

pub(super) enum Start<'a> {
    Classic(Box<classic::Reasoner<'a>>),
    General(general::State),
}

impl<'a> Start<'a> {
    /// Starts from the author's pencil marks, where there are any. The solution only checks them.
    pub(super) fn of(grid: &Grid, is_cancelled: IsCancelled<'a>) -> Result<Start<'a>, NoHint> {
        let solution = only_solution(&grid.puzzle, is_cancelled)?;
        let mut struck: Vec<general::Candidate> = Vec::new();
        for (place, _, token) in grid.text.cells() {
            // A player need not mark every candidate, so in a game a cell that lacks its digit counts as unmarked.
            if let Value::Marks(marks) = token.value
                && (grid.clues.is_none()
                    || solution.get(place).is_some_and(|it| marks.contains(it)))
            {
                let others = DigitSet::up_to(grid.side()) - marks;
                struck.extend(others.iter().map(|digit| (place, digit)));
            }
        }
        let lost = struck.iter().filter(|&&(place, digit)| solution.get(place) == Some(digit));
        let lost: Vec<Place> = lost.map(|&(place, _)| place).collect();
        if !lost.is_empty() {
            return Err(NoHint::LostMarks(lost));
        }

        let Some(board) = grid.puzzle.classic() else {
            let mut state = general::State::new(&grid.puzzle);
            struck.into_iter().for_each(|candidate| state.eliminate(candidate));
            return Ok(Start::General(state));
        };
        let mut state = classic::State::new(&board);
        for (place, digit) in struck {
            let cell = Cell::at(place.row(), place.column());
            state.eliminate(classic::Candidate { cell, digit }.into());
        }
        Ok(Start::Classic(Box::new(classic::Reasoner::for_unique_puzzle(state, is_cancelled))))
    }
}

fn only_solution(puzzle: &Puzzle, is_cancelled: IsCancelled<'_>) -> Result<Puzzle, NoHint> {
    match solved::solutions(puzzle, is_cancelled) {
        Solutions::One(solution) => Ok(solution),
        _ if !puzzle.is_valid() => Err(NoHint::Duplicates),
        Solutions::None => Err(NoHint::NoSolution),
        Solutions::Several(..) => Err(NoHint::SeveralSolutions),
        Solutions::Unknown => Err(unchecked_rules(puzzle.rules().variants)
            .map_or(NoHint::Undecided, NoHint::UncheckedRules)),
    }
}
