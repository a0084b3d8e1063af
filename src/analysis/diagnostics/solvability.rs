//! The warnings about solutions, which a user has to ask for.

use super::checks::Require;
use crate::analysis::finding::{Code, Finding};
use crate::analysis::words::all_of;
use crate::board::{Board, Cell, CellSet};
use crate::logic::{State, Unit};
use crate::solve::{Solutions, minimal_contradiction, solve};
use crate::syntax::Grid;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Warning {
    /// These clues contradict each other. They may leave a unit without a candidate at once.
    NoSolution {
        clues: CellSet,
        emptied: Option<Unit>,
    },
    SeveralSolutions(Board, Board),
}

impl Warning {
    /// Only a board without other problems gets one.
    pub(crate) fn of(grid: &Grid, require: Require) -> Option<Warning> {
        if require == Require::Valid || !Warning::applies_to(grid) {
            return None;
        }
        match solve(&grid.board9()) {
            Solutions::None => Some(no_solution(&grid.board9())),
            Solutions::Several(first, second) if require == Require::Unique => {
                Some(Warning::SeveralSolutions(first, second))
            }
            _ => None,
        }
    }

    pub(crate) fn applies_to(grid: &Grid) -> bool {
        !grid.silenced && grid.is_well_formed() && grid.board9().is_valid()
    }

    /// The cells that get a diagnostic.
    pub(crate) fn cells(&self) -> CellSet {
        match self {
            Warning::NoSolution { clues, .. } => *clues,
            Warning::SeveralSolutions(first, second) => first.differences(second),
        }
    }

    pub(crate) fn findings(self, grid: &Grid) -> impl Iterator<Item = Finding> {
        self.cells().iter().filter_map(move |cell| self.finding_at(grid, cell))
    }

    pub(crate) fn finding_at(self, grid: &Grid, cell: Cell) -> Option<Finding> {
        let (code, message) = match self {
            Warning::NoSolution { clues, emptied } => {
                let clues = all_of(clues.iter());
                let reason = match emptied {
                    Some(unit) => format!("{}, given the digits at {clues}", nothing_left(unit)),
                    None => format!("the digits at {clues} contradict each other"),
                };
                (Code::NoSolution, format!("No solution: {reason}"))
            }
            Warning::SeveralSolutions(first, second) => {
                let (a, b) = (first.get(cell)?, second.get(cell)?);
                let message =
                    format!("More than one solution: {cell} can be {} or {}", a.min(b), a.max(b));
                (Code::MultipleSolutions, message)
            }
        };
        Some(Finding::new(code, grid.span9(cell)?, message))
    }
}

pub(crate) fn nothing_left(unit: Unit) -> String {
    match unit {
        Unit::Cell(cell) => format!("{cell} has no digit left"),
        Unit::House(house, digit) => format!("{house} has no place left for {digit}"),
    }
}

fn no_solution(board: &Board) -> Warning {
    let emptied = |clues: CellSet| State::new(&board.only(clues)).empty_unit();
    // Where there is a simple reason, start from the clues behind it, so that it can be given.
    let mut clues = board.filled();
    if let Some(unit) = emptied(clues) {
        for cell in clues.iter() {
            let state = State::new(&board.only(clues.without(cell)));
            if state.is_empty(unit) {
                clues.remove(cell);
            }
        }
    }
    let clues = minimal_contradiction(board, clues);
    Warning::NoSolution { clues, emptied: emptied(clues) }
}
