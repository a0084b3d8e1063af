//! The candidates that reasoning starts from, or why there is nothing to reason about.

use std::fmt;

use crate::analysis::words::all_of;
use crate::board::{Cell, DigitSet, Place, Puzzle};
use crate::cancel::IsCancelled;
use crate::logic::{classic, general};
use crate::solve::{Solutions, count};
use crate::syntax::{Grid, Value};

/// Why there is no hint. It prints as a clause: `the board has no solution`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    Duplicates,
    NoSolution,
    SeveralSolutions,
    Undecided,
    /// The pencil marks of these cells lack the digit of the solution.
    LostMarks(Vec<Place>),
    TechniquesRunOut,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Refusal::Duplicates => "the board has duplicates",
            Refusal::NoSolution => "the board has no solution",
            Refusal::SeveralSolutions => "the board has more than one solution",
            Refusal::Undecided => "the solver could not tell whether the board has one solution",
            Refusal::TechniquesRunOut => "the known techniques run out here",
            Refusal::LostMarks(places) => {
                return write!(
                    f,
                    "the pencil marks of {} have lost the right digit",
                    all_of(places)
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
    pub(super) fn of(grid: &Grid, is_cancelled: IsCancelled<'a>) -> Result<Start<'a>, Refusal> {
        let solution = only_solution(&grid.puzzle, is_cancelled)?;
        let mut struck: Vec<general::Candidate> = Vec::new();
        for (place, _, token) in grid.cells() {
            if let Value::Marks(marks) = token.value {
                let others = DigitSet::up_to(grid.side()) - marks;
                struck.extend(others.iter().map(|digit| (place, digit)));
            }
        }
        let lost = struck.iter().filter(|&&(place, digit)| solution.get(place) == Some(digit));
        let lost: Vec<Place> = lost.map(|&(place, _)| place).collect();
        if !lost.is_empty() {
            return Err(Refusal::LostMarks(lost));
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

fn only_solution(puzzle: &Puzzle, is_cancelled: IsCancelled<'_>) -> Result<Puzzle, Refusal> {
    match count(puzzle, is_cancelled) {
        Solutions::One(solution) => Ok(solution),
        _ if !puzzle.is_valid() => Err(Refusal::Duplicates),
        Solutions::None => Err(Refusal::NoSolution),
        Solutions::Several(..) => Err(Refusal::SeveralSolutions),
        Solutions::Unknown => Err(Refusal::Undecided),
    }
}
