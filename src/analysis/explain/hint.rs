//! The way to the next digit, and the way through a whole puzzle.

use crate::board::{Board, Cell, DigitSet, House};
use crate::cancel::IsCancelled;
use crate::logic::classic::{Candidate, CandidateSet, Path, Proof, Reasoner, State, Step, Unit};
use crate::solve::{Solutions, solve};
use crate::syntax::{Grid, Value};

pub(crate) enum Hint {
    /// The eliminations that the placement needs, and then the placement.
    Next { placed: Candidate, steps: Vec<Step> },
    /// Why there is none.
    Refused(String),
}

impl Hint {
    /// `None` for a board that is malformed or full.
    pub(crate) fn of(grid: &Grid, is_cancelled: IsCancelled<'_>) -> Option<Hint> {
        if !grid.is_well_formed() || grid.board9().filled().len() == 81 {
            return None;
        }
        let steps = reasoner(grid, is_cancelled).and_then(|reasoner| {
            reasoner.hint().ok_or_else(|| "the known techniques run out here".to_owned())
        });
        Some(match steps {
            Ok(steps) => Hint::Next { placed: steps.last()?.place?, steps },
            Err(reason) => Hint::Refused(reason),
        })
    }

    /// The hardest technique among the steps.
    pub(crate) fn technique(steps: &[Step]) -> &'static str {
        steps.iter().max_by_key(|step| step.rating).map_or("", |step| step.technique)
    }

    /// The house to look at, which gives away neither the cell nor the digit.
    pub(crate) fn area(placed: Candidate, steps: &[Step]) -> House {
        match steps.last().map(|step| &step.proof) {
            Some(&(Proof::LastCell(house) | Proof::Single(Unit::House(house, _)))) => house,
            _ => placed.cell.houses()[2],
        }
    }
}

/// The deductions that solve a well-formed board, or why none are looked for.
pub(crate) fn explain(grid: &Grid) -> Result<Path, String> {
    reasoner(grid, &|| false).map(Reasoner::path)
}

/// Starts from the author's pencil marks, where there are any. The solution serves only to check them.
fn reasoner<'a>(grid: &Grid, is_cancelled: IsCancelled<'a>) -> Result<Reasoner<'a>, String> {
    let solution = only_solution(&grid.board9())?;
    let mut state = State::new(&grid.board9());
    let mut lost: Vec<Cell> = Vec::new();
    for (cell, _, token) in grid.cells() {
        let cell = crate::syntax::nine::nine(cell);
        if let Value::Marks(marks) = token.value {
            state.eliminate(CandidateSet::of(cell.into(), DigitSet::ALL - marks));
            lost.extend(solution.get(cell).filter(|&digit| !marks.contains(digit)).map(|_| cell));
        }
    }
    if !lost.is_empty() {
        return Err(format!(
            "the pencil marks of {} have lost the right digit",
            crate::analysis::words::all_of(lost)
        ));
    }
    Ok(Reasoner::for_unique_puzzle(state, is_cancelled))
}

fn only_solution(board: &Board) -> Result<Board, &'static str> {
    match solve(board) {
        Solutions::One(solution) => Ok(solution),
        _ if !board.is_valid() => Err("the board has duplicates"),
        Solutions::None => Err("the board has no solution"),
        Solutions::Several(..) => Err("the board has more than one solution"),
        Solutions::Unknown => Err("the solver could not tell whether the board has one solution"),
    }
}
