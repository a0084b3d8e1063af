//! What kind of puzzle is wanted, and why there may be none.

use fastrand::Rng;
use itertools::Itertools;

use super::jigsaw;
use super::judge::Judge;
use super::setter::{Aim, Setter};
use super::solution::{another_solution, first_solution};
use crate::analysis::finding::misfit_of_boxes;
use crate::analysis::words::{count_of, unchecked_rules};
use crate::board::{Boxes, MIN_SIDE, Plan, Puzzle, Rules};
use crate::cancel::IsCancelled;
use crate::logic::Difficulty;
use crate::solve::Budget;
use crate::solve::general::GaveUp;
use crate::syntax::Declaration;

/// One solution lets its regions bend only a little, so a jigsaw goes through so many.
const BENDINGS: usize = 6;

/// A kind of puzzle, as a user asks for it. `None` is any.
#[derive(Clone, Copy)]
pub(crate) struct Wish {
    pub(crate) side: usize,
    pub(crate) rules: Declaration,
    pub(crate) difficulty: Option<Difficulty>,
    pub(crate) clues: Option<usize>,
}

impl Wish {
    /// As in `hard 6x6 puzzle with 12 clues (diagonal)`.
    fn description(self) -> String {
        let difficulty = self.difficulty.map(|it| format!("{it} ")).unwrap_or_default();
        let mut words = format!("{difficulty}{0}x{0} puzzle", self.side);
        if let Some(clues) = self.clues {
            words += &format!(" with {}", count_of(clues, "clue"));
        }
        if !self.rules.is_empty() {
            words += &format!(" ({})", self.rules);
        }
        words
    }

    /// Without a middle cell, symmetric clues come in pairs.
    fn symmetric_clues(self) -> Option<usize> {
        let step = if self.side.is_multiple_of(2) { 2 } else { 1 };
        self.clues.map(|clues| clues.saturating_add(clues % step))
    }
}

/// A wish for a size and rules that some board can keep.
pub(crate) struct Order {
    wish: Wish,
    /// One such board. A jigsaw starts from its boxes.
    sample: Puzzle,
}

impl Order {
    /// The error says why there can be no such puzzle.
    pub(crate) fn new(wish: Wish, is_cancelled: IsCancelled<'_>) -> Result<Order, String> {
        let Wish { side, rules, .. } = wish;
        if let Some(why) = unchecked_rules(rules.variants) {
            return Err(format!("New puzzles keep only rules that are checked, and {why}"));
        }
        let Some(usual) = Boxes::usual(side) else {
            return Err(format!(
                "New puzzles start from boxes, jigsaws too, and a {side}x{side} board has none: choose a size that is not a prime"
            ));
        };
        let boxes = rules.boxes.unwrap_or(usual);
        if !Boxes::all(side).contains(&boxes) {
            return Err(misfit_of_boxes(boxes, side));
        }
        let most = side * side - if side.is_multiple_of(2) { 2 } else { 1 };
        if wish.clues.is_some_and(|clues| clues > most) {
            return Err(format!(
                "A {side}x{side} puzzle with symmetric clues has at most {most}, or it is full"
            ));
        }
        if side == MIN_SIDE && rules.is_empty() && wish.difficulty > Some(Difficulty::Easy) {
            return Err(
                "Every 4x4 puzzle with symmetric clues is easy: choose a larger size, or a jigsaw"
                    .to_owned(),
            );
        }
        let plan = Plan { boxes: Some(boxes), variants: rules.variants, ..Plan::usual(side) };
        match first_solution(&Rules::new(plan), boxes, is_cancelled) {
            Ok(Some(sample)) => Ok(Order { wish, sample }),
            Ok(None) => Err(format!(
                "No {side}x{side} board with boxes of {boxes} keeps these rules: {rules}"
            )),
            Err(GaveUp) => Err(format!(
                "The solver's budget ran out before it had found a {side}x{side} board that keeps these rules: {rules}"
            )),
        }
    }

    /// An empty board of the kind.
    pub(crate) fn blank(&self) -> Puzzle {
        let rules = self.sample.rules();
        Puzzle::empty(if self.wish.rules.jigsaw {
            Rules::new(rules.as_jigsaw())
        } else {
            rules.clone()
        })
    }

    /// The error says what to ask for instead. It comes after a search of a second or two, or once `is_cancelled`.
    pub(crate) fn puzzle(
        &self,
        seed: u64,
        is_cancelled: IsCancelled<'_>,
    ) -> Result<Puzzle, String> {
        let aim = Aim { difficulty: self.wish.difficulty, clues: self.wish.symmetric_clues() };
        let (rng, mut budget) = (&mut Rng::with_seed(seed), Budget::FULL);
        let mut fewest_too_many = usize::MAX;
        while !budget.is_spent() && !is_cancelled() {
            let solution = &self.solution(rng, &mut budget, is_cancelled);
            let judge = Judge::new(solution, &mut budget, is_cancelled);
            match (Setter { solution, aim, judge, rng }).puzzle() {
                Ok(puzzle) if !is_cancelled() => return Ok(puzzle),
                Ok(_) => {}
                Err(distance) => fewest_too_many = fewest_too_many.min(distance.clues),
            }
        }
        Err(self.refusal(fewest_too_many))
    }

    fn solution(
        &self,
        rng: &mut Rng,
        budget: &mut Budget,
        is_cancelled: IsCancelled<'_>,
    ) -> Puzzle {
        let mut solution = another_solution(&self.sample, rng, budget, is_cancelled);
        for _ in 0..if self.wish.rules.jigsaw { BENDINGS } else { 0 } {
            let bent = jigsaw::bent(&solution, rng);
            solution = another_solution(&bent, rng, budget, is_cancelled);
        }
        solution
    }

    fn refusal(&self, fewest_too_many: usize) -> String {
        let advice = match self.wish.symmetric_clues() {
            Some(_) if fewest_too_many == 2 => {
                "the search came within a pair of clues, so try another seed or ask for more"
                    .to_owned()
            }
            Some(clues) if fewest_too_many > 0 => format!(
                "the search got no lower than {} symmetric clues, so ask for more",
                clues.saturating_add(fewest_too_many)
            ),
            Some(_) => "ask for another difficulty or another number of clues".to_owned(),
            None => "ask for an easier one or a larger size".to_owned(),
        };
        format!("No {} was found: {advice}", self.wish.description())
    }
}
