//! Says whether a puzzle can do without some clues, and how hard it is, and pays for that out of a budget.

use crate::analysis::grading::difficulty;
use crate::board::{Board, CellSet, Place, Puzzle};
use crate::cancel::IsCancelled;
use crate::logic::{Difficulty, general};
use crate::solve::{Budget, Solutions, count_classic_within, count_within};

/// A larger set is too seldom left without a clue to be worth a look.
const MAX_UNAVOIDABLE_CELLS: usize = 16;
/// So many are quicker to look through than a puzzle is to solve.
const MAX_UNAVOIDABLE_SETS: usize = 512;

/// What shows that a puzzle has one solution.
#[derive(Clone, Copy)]
pub(super) enum Proof {
    Solver,
    /// Their techniques up to this difficulty fill it.
    Hints(Difficulty),
}

/// For the puzzles of one solution.
pub(super) struct Judge<'a> {
    /// `None` unless it is classic.
    solution: Option<Board>,
    /// Each has the cells in which another full board differs, so a puzzle needs a clue among them.
    unavoidable: Vec<CellSet>,
    budget: &'a mut Budget,
    is_cancelled: IsCancelled<'a>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(
        solution: &Puzzle,
        budget: &'a mut Budget,
        is_cancelled: IsCancelled<'a>,
    ) -> Judge<'a> {
        Judge { solution: solution.classic(), unavoidable: Vec::new(), budget, is_cancelled }
    }

    pub(super) fn gives_up(&self) -> bool {
        self.budget.is_spent() || (self.is_cancelled)()
    }

    /// The puzzle is known to have such a proof with the clues that were `removed`.
    pub(super) fn accepts(&mut self, proof: Proof, puzzle: &Puzzle, removed: &[Place]) -> bool {
        self.pay_for_a_look(puzzle);
        match (proof, puzzle.classic().zip(self.solution)) {
            _ if (self.is_cancelled)() => false,
            (Proof::Hints(limit), _) => general::fills(puzzle, removed, limit),
            (Proof::Solver, Some((board, solution))) => self.is_only_solution(&solution, &board),
            (Proof::Solver, None) => {
                let count = |share: &mut Budget| count_within(puzzle, share, self.is_cancelled);
                matches!(self.budget.lend(Budget::FULL.share(10), count), Solutions::One(_))
            }
        }
    }

    pub(super) fn difficulty(&mut self, puzzle: &Puzzle) -> Difficulty {
        self.pay_for_a_look(puzzle);
        difficulty(puzzle, self.is_cancelled)
    }

    fn is_only_solution(&mut self, solution: &Board, puzzle: &Board) -> bool {
        let emptied = solution.differing(puzzle);
        if self.unavoidable.iter().any(|&cells| (cells - emptied).is_empty()) {
            return false;
        }
        let count = |share: &mut Budget| count_classic_within(puzzle, share);
        let solutions = self.budget.lend(Budget::FULL, count);
        if let Solutions::Several(one, other) = solutions {
            for cells in [one, other].map(|it| solution.differing(&it)) {
                if (1..=MAX_UNAVOIDABLE_CELLS).contains(&cells.len())
                    && self.unavoidable.len() < MAX_UNAVOIDABLE_SETS
                {
                    self.unavoidable.push(cells);
                }
            }
        }
        matches!(solutions, Solutions::One(_))
    }

    /// The hints count no steps, but their time grows as the candidates do.
    fn pay_for_a_look(&mut self, puzzle: &Puzzle) {
        let candidates = puzzle.side().pow(3) as u64;
        self.budget.spend(if puzzle.rules().is_classic() { 10 } else { candidates.max(100) });
    }
}
