//! The order in which techniques are tried, and the rating that they earn.

use super::state::{CandidateSet, State};
use super::step::{Finder, Rating, Score, Step};
use super::{chains, contradiction, singles, subsets, uniqueness};
use crate::cancel::IsCancelled;
use crate::logic::Difficulty;

/// The searches after singles, each with the lowest rating that it gives.
pub(super) const SEARCHES: [(u8, Finder); 19] = [
    (26, subsets::pointing),
    (28, subsets::claiming),
    (30, subsets::naked::<2>),
    (32, subsets::fish::<2>),
    (34, subsets::hidden::<2>),
    (36, subsets::naked::<3>),
    (38, subsets::fish::<3>),
    (40, subsets::hidden::<3>),
    (40, chains::turbots),
    (42, chains::xy_wings),
    (44, subsets::xyz_wings),
    (45, uniqueness::rectangles),
    (50, subsets::naked::<4>),
    (52, subsets::fish::<4>),
    (54, subsets::hidden::<4>),
    (56, uniqueness::grave),
    (65, chains::w_wings),
    (66, chains::any_chains),
    (80, contradiction::contradictions),
];

/// Works through a puzzle, always with the simplest step there is.
///
/// The puzzle must be known to have exactly one solution, because some techniques rely on that. The
/// work is bounded: every step takes away at least one of 729 candidates.
pub(crate) struct Reasoner<'a> {
    pub(super) state: State,
    /// Techniques from this rating on are not tried.
    ceiling: Rating,
    /// The rating that the puzzle has earned so far.
    rating: Rating,
    is_cancelled: IsCancelled<'a>,
}

/// The way through a puzzle.
pub(crate) struct Path {
    pub(crate) steps: Vec<Step>,
    /// It is exact if the steps solve the puzzle.
    pub(crate) score: Score,
}

impl<'a> Reasoner<'a> {
    pub(crate) fn for_unique_puzzle(state: State, is_cancelled: IsCancelled<'a>) -> Reasoner<'a> {
        Reasoner { state, ceiling: Rating::BEYOND, rating: Rating::EASIEST, is_cancelled }
    }

    /// The next placement, after just those eliminations that it needs. `None` if the techniques run
    /// out first.
    pub(crate) fn hint(mut self) -> Option<Vec<Step>> {
        let mut steps = Vec::new();
        while steps.last().is_none_or(|step: &Step| step.place.is_none()) {
            steps.push(self.advance()?);
        }
        Some(only_needed(steps))
    }

    pub(crate) fn path(mut self) -> Path {
        let steps = std::iter::from_fn(|| self.advance()).collect();
        let score = self.score_so_far();
        Path { steps: if score.is_exact { only_needed(steps) } else { steps }, score }
    }

    /// That of the path, but quicker.
    pub(crate) fn score(mut self) -> Score {
        while self.skip_ahead() {}
        self.score_so_far()
    }

    /// Quicker still: within a class the rating does not matter, and the hardest class needs no chains.
    pub(crate) fn difficulty(mut self) -> Difficulty {
        self.ceiling = Rating::DIABOLICAL;
        while self.skip_ahead() {
            if self.rating > Rating::EASIEST {
                self.rating = self.rating.max(singles::NAKED_SINGLE);
            }
        }
        self.score_so_far().rating.difficulty()
    }

    /// Places the singles that cannot raise the rating, and takes the step after them if there is one.
    fn skip_ahead(&mut self) -> bool {
        singles::place_up_to(&mut self.state, self.rating);
        self.advance().is_some()
    }

    fn score_so_far(&self) -> Score {
        let is_exact = self.state.open_cells().is_empty();
        Score { rating: if is_exact { self.rating } else { self.ceiling }, is_exact }
    }

    pub(super) fn advance(&mut self) -> Option<Step> {
        if self.state.open_cells().is_empty() {
            return None;
        }
        let direct = || singles::direct_move(&self.state);
        let step =
            singles::singles(&self.state).next().or_else(direct).or_else(|| self.search())?;
        let mut rating = step.rating;
        // A naked single is the better hint, but the scale would have taken a direct move.
        if step.place.is_some() && rating > self.rating.max(singles::EASIEST_DIRECT_MOVE) {
            rating = direct().map_or(rating, |direct| direct.rating.min(rating));
        }
        self.rating = self.rating.max(rating);
        step.apply(&mut self.state);
        Some(step)
    }

    fn search(&self) -> Option<Step> {
        let searches = SEARCHES.iter().take_while(|(rating, _)| Rating(*rating) < self.ceiling);
        let mut searches = searches.take_while(|_| !(self.is_cancelled)());
        searches.find_map(|(_, search)| search(&self.state).into_iter().next())
    }
}

/// Drops the eliminations that no later placement relies on, however indirectly.
fn only_needed(steps: Vec<Step>) -> Vec<Step> {
    let mut needed = CandidateSet::default();
    let mut kept = Vec::new();
    for mut step in steps.into_iter().rev() {
        step.eliminate = step.eliminate & needed;
        if let Some(placed) = step.place {
            // From here on, the placed digit accounts for its rivals.
            needed = needed - placed.rivals();
        } else if step.eliminate.is_empty() {
            continue;
        }
        needed = needed | step.premises;
        kept.push(step);
    }
    kept.reverse();
    kept
}
