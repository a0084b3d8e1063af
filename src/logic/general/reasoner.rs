//! Works through a puzzle, always with the simplest step there is.
//!
//! The work is bounded, because every step takes away a candidate.

use std::collections::HashSet;

use super::state::{Candidate, State};
use super::step::Step;
use super::techniques;
use crate::cancel::IsCancelled;

/// The next placement, after just those eliminations that it needs. `None` if the techniques run out
/// first.
pub(crate) fn hint(mut state: State, is_cancelled: IsCancelled<'_>) -> Option<Vec<Step>> {
    let mut steps: Vec<Step> = Vec::new();
    while steps.last().is_none_or(|step| step.placed.is_none()) {
        steps.push(advance(&mut state, is_cancelled)?);
    }
    Some(only_needed(steps, &state))
}

/// The steps as far as the techniques reach, and whether they solve the puzzle.
pub(crate) fn path(mut state: State, is_cancelled: IsCancelled<'_>) -> (Vec<Step>, bool) {
    let steps = std::iter::from_fn(|| advance(&mut state, is_cancelled)).collect();
    if state.puzzle().is_full() { (only_needed(steps, &state), true) } else { (steps, false) }
}

fn advance(state: &mut State, is_cancelled: IsCancelled<'_>) -> Option<Step> {
    if is_cancelled() {
        return None;
    }
    let step = techniques::steps(state).next()?;
    step.apply(state);
    Some(step)
}

/// Drops the eliminations that no later placement relies on, however indirectly.
fn only_needed(mut steps: Vec<Step>, state: &State) -> Vec<Step> {
    let mut needed: HashSet<Candidate> = HashSet::new();
    steps.reverse();
    steps.retain_mut(|step| {
        step.eliminated.retain(|candidate| needed.contains(candidate));
        if let Some((place, digit)) = step.placed {
            // From here on, the placed digit accounts for its rivals.
            needed.retain(|&(at, other)| {
                at != place && !(other == digit && state.rules().peer_set(place).contains(at))
            });
        } else if step.eliminated.is_empty() {
            return false;
        }
        needed.extend(step.premises(state.rules()));
        true
    });
    steps.reverse();
    steps
}
