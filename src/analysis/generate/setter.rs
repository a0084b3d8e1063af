//! Chooses the clues of a solution.

use arrayvec::ArrayVec;
use fastrand::Rng;
use itertools::Itertools;

use super::shuffled;
use crate::analysis::outlook::difficulty;
use crate::board::{Place, Puzzle};
use crate::cancel::IsCancelled;
use crate::logic::{Difficulty, general};
use crate::solve::{Budget, is_unique_within};

/// A cell and the one opposite, or the middle cell alone.
type Pair = ArrayVec<Place, 2>;

/// So many pairs come back in each change of a puzzle, and let others go.
const PAIRS_IN_A_CHANGE: usize = 2;
/// After so many changes for each cell, another solution is the better bet.
const CHANGES_FOR_A_CELL: usize = 8;

pub(super) struct Setter<'a> {
    pub(super) rng: Rng,
    /// It is looked at only between tries, so that a large board gets one.
    pub(super) budget: Budget,
    /// The fewest clues of any try so far.
    pub(super) fewest: usize,
    difficulty: Option<Difficulty>,
    /// A number that symmetry allows.
    clues: Option<usize>,
    is_cancelled: IsCancelled<'a>,
}

/// What shows that a puzzle can do without a pair.
#[derive(Clone, Copy)]
enum Judge {
    Solver,
    Hints(Difficulty),
}

impl<'a> Setter<'a> {
    pub(super) fn new(
        seed: u64,
        difficulty: Option<Difficulty>,
        clues: Option<usize>,
        is_cancelled: IsCancelled<'a>,
    ) -> Setter<'a> {
        let (rng, budget) = (Rng::with_seed(seed), Budget::FULL);
        Setter { rng, budget, fewest: usize::MAX, difficulty, clues, is_cancelled }
    }

    pub(super) fn gives_up(&self) -> bool {
        self.budget.is_spent() || (self.is_cancelled)()
    }

    /// Changes a puzzle of this solution until it is as wanted, or seems unlikely to get there.
    pub(super) fn puzzle_of(&mut self, solution: &Puzzle) -> Option<Puzzle> {
        let (start, pairs) = self.start(solution);
        let most = self.clues.unwrap_or(usize::MAX);
        let order = shuffled(&pairs, &mut self.rng).collect_vec();
        let mut puzzle = self.thinned(start, &order);
        for _ in 0..CHANGES_FOR_A_CELL * solution.cells().len() {
            let count = count_clues(&puzzle);
            self.fewest = self.fewest.min(count);
            if count <= most && self.is_as_hard_as_wanted(&puzzle) {
                return self.padded(puzzle, solution, &pairs);
            }
            if self.gives_up() {
                break;
            }
            let changed = self.changed(&puzzle, solution, &pairs);
            if count_clues(&changed) <= count.max(most) {
                puzzle = changed;
            }
        }
        None
    }

    /// The board to start from, and the pairs that may go. A number of clues decides on the middle cell.
    fn start(&self, solution: &Puzzle) -> (Puzzle, Vec<Pair>) {
        let side = solution.side();
        let half = solution.places().filter(|&place| place <= place.opposite(side));
        let mut pairs: Vec<Pair> =
            half.map(|at| [at, at.opposite(side)].into_iter().dedup().collect()).collect();
        let mut start = solution.clone();
        if let Some(clues) = self.clues
            && let Some(middle) = pairs.pop_if(|pair| pair.len() == 1)
            && clues.is_multiple_of(2)
        {
            start.set(middle[0], None);
        }
        (start, pairs)
    }

    /// Some pairs come back, and are the last to be taken out again.
    fn changed(&mut self, puzzle: &Puzzle, solution: &Puzzle, pairs: &[Pair]) -> Puzzle {
        let (mut order, absent): (Vec<&Pair>, Vec<&Pair>) =
            shuffled(pairs, &mut self.rng).partition(|pair| puzzle.get(pair[0]).is_some());
        let mut fuller = puzzle.clone();
        for pair in absent.into_iter().take(PAIRS_IN_A_CHANGE) {
            pair.iter().for_each(|&place| fuller.set(place, solution.get(place)));
            order.push(pair);
        }
        self.thinned(fuller, &order)
    }

    fn thinned(&mut self, puzzle: Puzzle, order: &[&Pair]) -> Puzzle {
        let (half, is_classic) = (puzzle.cells().len() / 2, puzzle.rules().is_classic());
        match self.difficulty {
            // Beginners expect about half of the cells.
            Some(Difficulty::Easy) => self.without(
                puzzle,
                order,
                Judge::Hints(Difficulty::Easy),
                self.clues.unwrap_or(half),
            ),
            None if is_classic => {
                self.without(puzzle, order, Judge::Solver, self.clues.unwrap_or(0))
            }
            None => {
                self.without(puzzle, order, Judge::Hints(Difficulty::Hard), self.clues.unwrap_or(0))
            }
            // The solver is so quick here that it pays to rate its puzzles afterwards.
            Some(_) if is_classic => self.without(puzzle, order, Judge::Solver, 0),
            // It goes just one pair beyond the hints, since a large board that went on would be hopeless.
            Some(Difficulty::Diabolical) => {
                let hard = self.without(puzzle, order, Judge::Hints(Difficulty::Hard), 0);
                let least =
                    count_clues(&hard).saturating_sub(2).min(self.clues.unwrap_or(usize::MAX));
                self.without(hard, order, Judge::Solver, least)
            }
            Some(limit) => self.without(puzzle, order, Judge::Hints(limit), 0),
        }
    }

    /// Takes out each pair in turn that the puzzle can do without, and leaves at `least` so many clues.
    fn without(
        &mut self,
        mut puzzle: Puzzle,
        order: &[&Pair],
        judge: Judge,
        least: usize,
    ) -> Puzzle {
        let mut count = count_clues(&puzzle);
        for pair in order {
            if puzzle.get(pair[0]).is_none() || count < least + pair.len() || (self.is_cancelled)()
            {
                continue;
            }
            let mut fewer = puzzle.clone();
            pair.iter().for_each(|&place| fewer.set(place, None));
            if self.accepts(judge, &fewer, pair) {
                (puzzle, count) = (fewer, count - pair.len());
            }
        }
        puzzle
    }

    /// The puzzle is known to pass with the `removed` pair.
    fn accepts(&mut self, judge: Judge, puzzle: &Puzzle, removed: &Pair) -> bool {
        self.pay_for_a_look(puzzle);
        match judge {
            Judge::Hints(limit) => general::fills(puzzle, removed, limit),
            Judge::Solver => self.budget.lend(Budget::FULL.share(100), |share| {
                is_unique_within(puzzle, share, self.is_cancelled)
            }),
        }
    }

    fn is_as_hard_as_wanted(&mut self, puzzle: &Puzzle) -> bool {
        self.pay_for_a_look(puzzle);
        self.difficulty.is_none_or(|wanted| wanted == difficulty(puzzle, self.is_cancelled))
    }

    /// With as many clues as wanted, if enough pairs leave it as hard as it is.
    fn padded(&mut self, mut puzzle: Puzzle, solution: &Puzzle, pairs: &[Pair]) -> Option<Puzzle> {
        let Some(wanted) = self.clues else { return Some(puzzle) };
        let mut pairs = shuffled(pairs, &mut self.rng);
        while count_clues(&puzzle) < wanted {
            let pair = pairs.find(|pair| puzzle.get(pair[0]).is_none())?;
            let mut fuller = puzzle.clone();
            pair.iter().for_each(|&place| fuller.set(place, solution.get(place)));
            if self.is_as_hard_as_wanted(&fuller) {
                puzzle = fuller;
            }
        }
        Some(puzzle)
    }

    /// The hints count no steps, but their time grows as the candidates do.
    fn pay_for_a_look(&mut self, puzzle: &Puzzle) {
        let candidates = puzzle.side().pow(3) as u64;
        self.budget.spend(if puzzle.rules().is_classic() { 100 } else { 200 + 2 * candidates });
    }
}

fn count_clues(puzzle: &Puzzle) -> usize {
    puzzle.cells().iter().filter(|cell| cell.is_some()).count()
}
