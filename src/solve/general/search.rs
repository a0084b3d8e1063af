//! Conflict-driven search with restarts, as in a SAT solver, for up to two solutions.

use std::cmp::Reverse;

use itertools::Itertools;

use super::clauses::Clauses;
use super::formula::{Formula, Literal};
use super::learn::Learner;
use super::singles::Reduced;
use super::trail::{Cause, Conflict, Trail};
use crate::board::{DigitSet, Place, Puzzle};
use crate::cancel::IsCancelled;
use crate::solve::budget::Budget;
use crate::solve::solutions::Solutions;

/// How much of its weight a conflict keeps with each later one.
const DECAY: f32 = 0.95;
/// Activities are scaled down when a conflict weighs this much, long before they overflow.
const MAX_BUMP: f32 = 1e20;
/// The conflicts between restarts are this many times 1, 2, 1, 4, 1, 2, 1, 8 and so on.
const RESTART_CONFLICTS: usize = 200;
/// The conflicts between one forgetting of clauses and the next.
const FORGET_CONFLICTS: usize = 2000;
/// Comparing so many activities takes about as long as one step.
const ACTIVITIES_PER_STEP: usize = 8;

/// Counts solutions up to two, and takes its work out of `budget`.
pub(crate) fn count(
    puzzle: &Puzzle,
    budget: &mut Budget,
    is_cancelled: IsCancelled<'_>,
) -> Solutions<Puzzle> {
    let Some(reduced) = Reduced::of(puzzle, budget) else { return Solutions::None };
    if reduced.puzzle.is_full() {
        return Solutions::One(reduced.puzzle);
    }
    let mut search = Search::new(&reduced);
    let first = match search.next(&reduced, budget, is_cancelled) {
        Ok(Some(first)) => first,
        Ok(None) => return Solutions::None,
        Err(GaveUp) => return Solutions::Unknown,
    };
    if !search.forbid_solution() {
        return Solutions::One(first);
    }
    match search.next(&reduced, budget, is_cancelled) {
        Ok(Some(second)) => Solutions::Several(first, second),
        Ok(None) => Solutions::One(first),
        Err(GaveUp) => Solutions::Unknown,
    }
}

/// The budget has run out, or the search was cancelled.
#[derive(Debug)]
pub(crate) struct GaveUp;

/// Any one solution in which each cell has one of the digits that it is `allowed`.
pub(crate) fn find(
    puzzle: &Puzzle,
    allowed: impl Fn(Place) -> DigitSet,
    budget: &mut Budget,
    is_cancelled: IsCancelled<'_>,
) -> Result<Option<Puzzle>, GaveUp> {
    match Reduced::within(puzzle, allowed, budget) {
        Some(reduced) => find_in(&reduced, budget, is_cancelled),
        None => Ok(None),
    }
}

pub(super) fn find_in(
    reduced: &Reduced,
    budget: &mut Budget,
    is_cancelled: IsCancelled<'_>,
) -> Result<Option<Puzzle>, GaveUp> {
    if reduced.puzzle.is_full() {
        return Ok(Some(reduced.puzzle.clone()));
    }
    Search::new(reduced).next(reduced, budget, is_cancelled)
}

struct Search {
    formula: Formula,
    clauses: Clauses,
    trail: Trail,
    learner: Learner,
    /// For each variable, how much it had to do with recent conflicts.
    activity: Vec<f32>,
    /// What the next conflict adds to an activity. It grows, so that old conflicts fade.
    bump: f32,
    conflicts: usize,
    restarts: usize,
    next_restart: usize,
    next_forget: usize,
}

impl Search {
    fn new(reduced: &Reduced) -> Search {
        let formula = Formula::of(reduced);
        let variables = formula.candidates.len();
        let mut clauses = Clauses::new(variables);
        let mut activity = vec![0.0; variables];
        // No single is left, so each unit has two candidates or more. Guesses start in the smallest.
        formula.for_each_unit(reduced, |unit| {
            clauses.add(unit, 0);
            let share = 1.0 / (unit.len() * unit.len()) as f32;
            unit.iter().for_each(|literal| activity[literal.variable()] += share);
        });
        let mut trail = Trail::new(variables);
        trail.steps = formula.size();
        Search {
            formula,
            clauses,
            trail,
            learner: Learner::new(variables),
            activity,
            bump: 1.0,
            conflicts: 0,
            restarts: 0,
            next_restart: RESTART_CONFLICTS,
            next_forget: FORGET_CONFLICTS,
        }
    }

    /// Goes on to the next solution, if there is one.
    fn next(
        &mut self,
        start: &Reduced,
        budget: &mut Budget,
        is_cancelled: IsCancelled<'_>,
    ) -> Result<Option<Puzzle>, GaveUp> {
        loop {
            budget.spend(std::mem::take(&mut self.trail.steps) as u64);
            if budget.is_spent() || is_cancelled() {
                return Err(GaveUp);
            }
            match self.trail.follow(&self.formula, &mut self.clauses) {
                Err(conflict) if self.back_out(&conflict) => {}
                Err(_) => return Ok(None),
                Ok(()) if self.guess() => {}
                Ok(()) => return Ok(Some(self.solution(&start.puzzle))),
            }
        }
    }

    /// Guesses that the most active open candidate is true, unless none is open. A guess that it is false
    /// would tell far less.
    fn guess(&mut self) -> bool {
        if self.conflicts >= self.next_restart {
            self.restart();
        }
        self.trail.steps += self.activity.len() / ACTIVITIES_PER_STEP;
        let (mut chosen, mut highest) = (None, -1.0);
        for (variable, &activity) in self.activity.iter().enumerate() {
            if activity > highest && self.trail.truth(Literal::new(variable, true)).is_none() {
                (chosen, highest) = (Some(variable), activity);
            }
        }
        let Some(variable) = chosen else { return false };
        self.trail.guess(Literal::new(variable, true));
        true
    }

    fn restart(&mut self) {
        self.trail.undo(0);
        self.restarts += 1;
        self.next_restart = self.conflicts + (RESTART_CONFLICTS << self.restarts.trailing_zeros());
        if self.conflicts >= self.next_forget {
            self.next_forget = self.conflicts + FORGET_CONFLICTS;
            self.clauses.forget();
        }
    }

    /// Learns from a conflict and goes back to where the lesson applies, unless no guess is to blame.
    fn back_out(&mut self, conflict: &Conflict) -> bool {
        if self.trail.guesses.is_empty() {
            return false;
        }
        self.conflicts += 1;
        let blame = |variable: usize| self.activity[variable] += self.bump;
        let lesson = self.learner.learn(conflict, &self.trail, &self.clauses, blame);
        self.bump /= DECAY;
        if self.bump > MAX_BUMP {
            self.activity.iter_mut().for_each(|activity| *activity /= self.bump);
            self.bump = 1.0;
        }
        let glue = lesson
            .iter()
            .map(|&literal| self.trail.level(literal))
            .sorted_unstable()
            .dedup()
            .count();
        self.adopt(lesson, glue as u32);
        true
    }

    /// Rules out the present guesses together, and with them just the solution that they led to.
    fn forbid_solution(&mut self) -> bool {
        let guesses = self.trail.guesses.iter().map(|&at| !self.trail.literals[at]).collect_vec();
        if guesses.is_empty() {
            return false;
        }
        self.adopt(guesses, 0);
        true
    }

    /// Adds a clause that is false now, and takes back guesses until it forces its latest literal.
    fn adopt(&mut self, mut clause: Vec<Literal>, glue: u32) {
        clause.sort_by_key(|&literal| Reverse(self.trail.level(literal)));
        let (level, cause) = match clause.get(1) {
            Some(&next) => (self.trail.level(next), Cause::Clause(self.clauses.add(&clause, glue))),
            None => (0, Cause::None),
        };
        self.trail.undo(level);
        self.trail.assign(clause[0], cause);
    }

    fn solution(&self, start: &Puzzle) -> Puzzle {
        let mut solution = start.clone();
        for literal in self.trail.literals.iter().filter(|literal| literal.value()) {
            let (place, digit) = self.formula.candidates[literal.variable()];
            solution.set(place, Some(digit));
        }
        solution
    }
}
