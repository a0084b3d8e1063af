//! What kind of puzzle is wanted, and how one is made.

use fastrand::Rng;
use itertools::Itertools;

use super::{jigsaw, shuffled};
use crate::analysis::finding::misfit_of_boxes;
use crate::analysis::outlook::difficulty;
use crate::analysis::words::unchecked_rules;
use crate::board::{Boxes, Digit, Plan, Puzzle, Rules};
use crate::cancel::IsCancelled;
use crate::logic::general;
use crate::solve::{Budget, Solutions, count, count_within};
use crate::syntax::Declaration;

/// One solution lets its regions bend only a little, so a jigsaw goes through so many.
const BENDINGS: usize = 6;

/// A request for puzzles that is known to have an answer.
pub(crate) struct Order {
    /// One full board that keeps the rules. A jigsaw starts from its boxes.
    sample: Puzzle,
    is_jigsaw: bool,
    difficulty: Option<&'static str>,
}

impl Order {
    /// `difficulty` is a word that ratings have. The error says why there can be no such puzzle.
    pub(crate) fn new(
        side: usize,
        rules: Declaration,
        difficulty: Option<&'static str>,
        is_cancelled: IsCancelled<'_>,
    ) -> Result<Order, String> {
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
        let plan = Plan { boxes: Some(boxes), variants: rules.variants, ..Plan::usual(side) };
        let start = with_first_row(Rules::new(plan));
        if difficulty.is_some() && (rules.jigsaw || !start.rules().is_classic()) {
            return Err("Only classic 9x9 puzzles have a difficulty: leave it out for other sizes and rules".to_owned());
        }
        match count(&start, is_cancelled) {
            Solutions::One(sample) | Solutions::Several(sample, _) => {
                Ok(Order { sample, is_jigsaw: rules.jigsaw, difficulty })
            }
            Solutions::None => Err(format!(
                "No {side}x{side} board with boxes of {boxes} keeps these rules: {rules}"
            )),
            Solutions::Unknown => Err(format!(
                "The solver's budget ran out before it had found a {side}x{side} board that keeps these rules: {rules}"
            )),
        }
    }

    /// An empty board of the kind.
    pub(crate) fn blank(&self) -> Puzzle {
        let rules = self.sample.rules();
        Puzzle::empty(if self.is_jigsaw { Rules::new(rules.as_jigsaw()) } else { rules.clone() })
    }

    /// `None` once `is_cancelled`. The rarest difficulty takes about ten tries.
    pub(crate) fn puzzle(&self, seed: u64, is_cancelled: IsCancelled<'_>) -> Option<Puzzle> {
        let mut rng = Rng::with_seed(seed);
        loop {
            let mut solution = another_solution(&self.sample, &mut rng, is_cancelled);
            for _ in 0..if self.is_jigsaw { BENDINGS } else { 0 } {
                let bent = jigsaw::bent(&solution, &mut rng);
                solution = another_solution(&bent, &mut rng, is_cancelled);
            }
            let puzzle = thinned(solution, &mut rng, is_cancelled);
            let is_wanted =
                self.difficulty.is_none() || self.difficulty == difficulty(&puzzle, is_cancelled);
            if is_cancelled() {
                return None;
            }
            if is_wanted {
                return Some(puzzle);
            }
        }
    }
}

/// The solver completes some scattered digits: fewer and fewer while the rules leave no way to.
fn another_solution(known: &Puzzle, rng: &mut Rng, is_cancelled: IsCancelled<'_>) -> Puzzle {
    let side = known.side();
    let mut counts =
        std::iter::successors(Some(3 * side / 2), |&count| (count > 1).then_some(count / 2));
    let found = counts.find_map(|scattered| {
        let mut start = with_first_row(known.rules().clone());
        for place in shuffled(start.places().skip(side), rng).take(scattered) {
            start.set(place, shuffled(start.candidates(place).iter(), rng).next());
        }
        match count_within(&start, &mut Budget::FULL.share(16), is_cancelled) {
            Solutions::One(solution) | Solutions::Several(solution, _) => Some(solution),
            Solutions::None | Solutions::Unknown => None,
        }
    });
    let found = found.as_ref().unwrap_or(known);
    let names = shuffled((0..side).map(Digit::from_index), rng).collect_vec();
    let mut renamed = found.clone();
    renamed.fill(0, found.cells().iter().map(|digit| digit.map(|it| names[it.index()])));
    renamed
}

/// No rule tells one digit from another, so any solution can be renamed to start like this.
fn with_first_row(rules: Rules) -> Puzzle {
    let mut puzzle = Puzzle::empty(rules);
    puzzle.fill(0, (0..puzzle.side()).map(Digit::from_index).map(Some));
    puzzle
}

fn thinned(mut puzzle: Puzzle, rng: &mut Rng, is_cancelled: IsCancelled<'_>) -> Puzzle {
    let side = puzzle.side();
    let half = puzzle.places().filter(|&place| place <= place.opposite(side));
    for place in shuffled(half, rng) {
        let mut fewer = puzzle.with(place, None);
        fewer.set(place.opposite(side), None);
        if is_fair(&fewer, is_cancelled) {
            puzzle = fewer;
        }
    }
    puzzle
}

/// Whether it has one solution. Where no rating could warn that it is beyond a person, the hints also
/// have to reach it.
fn is_fair(puzzle: &Puzzle, is_cancelled: IsCancelled<'_>) -> bool {
    if puzzle.rules().is_classic() {
        matches!(count(puzzle, is_cancelled), Solutions::One(_))
    } else {
        general::solves(general::State::new(puzzle), is_cancelled)
    }
}
