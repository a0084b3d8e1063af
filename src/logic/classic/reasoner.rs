//! The order in which techniques are tried, and the rating that they earn.

use super::state::{CandidateSet, State};
use super::step::{Finder, Rating, Step};
use super::{chains, contradiction, singles, subsets, uniqueness};
use crate::cancel::IsCancelled;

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
    pub(crate) is_solved: bool,
    pub(crate) rating: Rating,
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
        if self.state.open_cells().is_empty() {
            Path { steps: only_needed(steps), is_solved: true, rating: self.rating }
        } else {
            Path { steps, is_solved: false, rating: self.ceiling }
        }
    }

    /// The word for the rating. It is quicker than the path, as the hardest class needs no chains.
    pub(crate) fn difficulty(self) -> &'static str {
        Reasoner { ceiling: Rating::DIABOLICAL, ..self }.path().rating.difficulty()
    }

    pub(super) fn advance(&mut self) -> Option<Step> {
        let searches = SEARCHES.iter().take_while(|(rating, _)| Rating(*rating) < self.ceiling);
        let direct = || singles::direct_move(&self.state);
        let step = singles::singles(&self.state).next().or_else(direct).or_else(|| {
            let mut searches = searches.take_while(|_| !(self.is_cancelled)());
            searches.find_map(|(_, search)| search(&self.state).into_iter().next())
        })?;
        if step.rating > self.rating {
            // A naked single is the better hint, but the scale would have taken a direct move.
            let easiest = direct().map_or(step.rating, |direct| direct.rating.min(step.rating));
            self.rating = self.rating.max(easiest);
        }
        step.apply(&mut self.state);
        Some(step)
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
