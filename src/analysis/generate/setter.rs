//! Chooses the clues of one solution: it thins the board out, and changes the puzzle until it is as wanted.

use arrayvec::ArrayVec;
use fastrand::Rng;
use itertools::Itertools;

use super::judge::{Judge, Proof};
use super::shuffled;
use crate::board::{Place, Puzzle};
use crate::logic::Difficulty;

/// A cell and the one opposite, or the middle cell alone.
type Pair = ArrayVec<Place, 2>;

/// So many pairs come back in each change of a puzzle, and let others go.
const PAIRS_IN_A_CHANGE: usize = 4;
/// After so many changes for each cell, another solution is the better bet.
const CHANGES_FOR_A_CELL: usize = 2;

/// `None` is any.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub(super) difficulty: Option<Difficulty>,
    /// A number that symmetry allows.
    pub(super) clues: Option<usize>,
}

/// How far a puzzle is from the aim.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Distance {
    /// Those that it has too many. Too few are made up for at the end.
    pub(super) clues: usize,
    /// It counts only once the clues are few enough.
    difficulties: usize,
}

pub(super) struct Setter<'a> {
    pub(super) solution: &'a Puzzle,
    pub(super) aim: Aim,
    pub(super) judge: Judge<'a>,
    pub(super) rng: &'a mut Rng,
}

impl Setter<'_> {
    /// The error is how near it has come. However little of the budget is left, it has one try.
    pub(super) fn puzzle(mut self) -> Result<Puzzle, Distance> {
        let (start, pairs) = self.start();
        let order = shuffled(&pairs, self.rng).collect_vec();
        let mut puzzle = self.thinned(start, &order);
        let mut distance = self.distance(&puzzle);
        for _ in 0..CHANGES_FOR_A_CELL * puzzle.cells().len() {
            if distance == Distance::default() || self.judge.gives_up() {
                break;
            }
            let changed = self.changed(&puzzle, &pairs);
            let new_distance = if changed == puzzle { distance } else { self.distance(&changed) };
            if new_distance <= distance {
                (puzzle, distance) = (changed, new_distance);
            }
        }
        if distance == Distance::default() {
            self.padded(puzzle, &pairs).ok_or(distance)
        } else {
            Err(distance)
        }
    }

    /// The board to start from, and the pairs that may go. A number of clues decides on the middle cell.
    fn start(&self) -> (Puzzle, Vec<Pair>) {
        let (mut start, side) = (self.solution.clone(), self.solution.side());
        let half = start.places().filter(|&place| place <= place.opposite(side));
        let mut pairs: Vec<Pair> =
            half.map(|at| [at, at.opposite(side)].into_iter().dedup().collect()).collect();
        if let Some(clues) = self.aim.clues
            && let Some(middle) = pairs.pop_if(|pair| pair.len() == 1)
            && clues.is_multiple_of(2)
        {
            start = without(&start, &middle);
        }
        (start, pairs)
    }

    fn distance(&mut self, puzzle: &Puzzle) -> Distance {
        let clues = self.aim.clues.map_or(0, |most| count_clues(puzzle).saturating_sub(most));
        let difficulties = match self.aim.difficulty {
            Some(wanted) if clues == 0 => {
                (wanted as usize).abs_diff(self.judge.difficulty(puzzle) as usize)
            }
            _ => 0,
        };
        Distance { clues, difficulties }
    }

    /// Some pairs come back, and are the last to be taken out again.
    fn changed(&mut self, puzzle: &Puzzle, pairs: &[Pair]) -> Puzzle {
        let (mut order, absent): (Vec<&Pair>, Vec<&Pair>) =
            shuffled(pairs, self.rng).partition(|pair| has(puzzle, pair));
        let mut fuller = puzzle.clone();
        for pair in absent.into_iter().take(PAIRS_IN_A_CHANGE) {
            fuller = self.with(&fuller, pair);
            order.push(pair);
        }
        self.thinned(fuller, &order)
    }

    /// Takes out each of its pairs in this `order`, if it can do without.
    fn thinned(&mut self, mut puzzle: Puzzle, order: &[&Pair]) -> Puzzle {
        let proof = match self.aim.difficulty {
            Some(Difficulty::Easy) => Proof::Hints(Difficulty::Easy),
            // The solver is so quick here that it pays to rate its puzzles afterwards.
            _ if puzzle.rules().is_classic() => Proof::Solver,
            Some(Difficulty::Diabolical) => return self.beyond_the_hints(puzzle, order),
            limit => Proof::Hints(limit.unwrap_or(Difficulty::Hard)),
        };
        let least = match self.aim.difficulty {
            // Beginners expect about half of the cells.
            Some(Difficulty::Easy) => self.aim.clues.unwrap_or(puzzle.cells().len() / 2),
            None => self.aim.clues.unwrap_or(0),
            // A difficulty is the easier to reach, the fewer the clues are.
            Some(_) => 0,
        };
        let mut count = count_clues(&puzzle);
        for pair in order {
            if count < least + pair.len() {
                continue;
            }
            let fewer = without(&puzzle, pair);
            if self.judge.accepts(proof, &fewer, pair) {
                (puzzle, count) = (fewer, count - pair.len());
            }
        }
        puzzle
    }

    /// It stops at the first pair that only the solver can do without, since a large board that went on would be
    /// hopeless. Only a number of clues takes it further.
    fn beyond_the_hints(&mut self, mut puzzle: Puzzle, order: &[&Pair]) -> Puzzle {
        let mut is_beyond = self.judge.difficulty(&puzzle) == Difficulty::Diabolical;
        for pair in order {
            let has_few_enough = self.aim.clues.is_none_or(|most| count_clues(&puzzle) <= most);
            if is_beyond && (has_few_enough || self.judge.gives_up()) {
                break;
            }
            let fewer = without(&puzzle, pair);
            if !is_beyond && self.judge.accepts(Proof::Hints(Difficulty::Hard), &fewer, pair) {
                puzzle = fewer;
            } else if self.judge.accepts(Proof::Solver, &fewer, pair) {
                (puzzle, is_beyond) = (fewer, true);
            }
        }
        puzzle
    }

    /// With as many clues as wanted, if enough pairs leave it as hard as it is.
    fn padded(&mut self, mut puzzle: Puzzle, pairs: &[Pair]) -> Option<Puzzle> {
        let Some(wanted) = self.aim.clues else { return Some(puzzle) };
        let mut pairs = shuffled(pairs, self.rng);
        while count_clues(&puzzle) < wanted {
            let fuller = self.with(&puzzle, pairs.find(|pair| !has(&puzzle, pair))?);
            if self.distance(&fuller) == Distance::default() {
                puzzle = fuller;
            }
        }
        Some(puzzle)
    }

    fn with(&self, puzzle: &Puzzle, pair: &Pair) -> Puzzle {
        let mut fuller = puzzle.clone();
        pair.iter().for_each(|&place| fuller.set(place, self.solution.get(place)));
        fuller
    }
}

fn without(puzzle: &Puzzle, pair: &Pair) -> Puzzle {
    let mut fewer = puzzle.clone();
    pair.iter().for_each(|&place| fewer.set(place, None));
    fewer
}

fn has(puzzle: &Puzzle, pair: &Pair) -> bool {
    puzzle.get(pair[0]).is_some()
}

fn count_clues(puzzle: &Puzzle) -> usize {
    puzzle.cells().iter().filter(|cell| cell.is_some()).count()
}
