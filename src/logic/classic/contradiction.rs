//! The last resort: assume a candidate, and follow singles until some unit is left with none.

use super::state::{Candidate, CandidateSet, State, Unit};
use super::step::{Proof, Step, length_surcharge};

/// The most forced digits that one argument may take.
const MAX_FORCED: usize = 16;

/// The shortest arguments come first.
pub(crate) fn contradictions(state: &State) -> Vec<Step> {
    let mut steps: Vec<Step> = state.candidates().iter().filter_map(|c| refute(state, c)).collect();
    steps.sort_by_key(|step| match &step.proof {
        Proof::Contradiction { forced, .. } => forced.len(),
        _ => 0,
    });
    steps
}

fn refute(state: &State, assumed: Candidate) -> Option<Step> {
    let mut trial = state.clone();
    // Each forced digit, with its unit and the candidates that it was the first to rule out.
    let mut trail: Vec<(Candidate, Unit, CandidateSet)> = Vec::new();
    trial.place(assumed);
    let emptied = loop {
        if let Some(unit) = trial.empty_unit() {
            break unit;
        }
        // A round at a time, so that the nearest contradiction is met first.
        let singles: Vec<Unit> =
            trial.open_units().filter(|&unit| trial.count(unit) == 1).collect();
        if singles.is_empty() {
            return None;
        }
        for unit in singles {
            if let Some(forced) = trial.options(unit).next() {
                trail.push((forced, unit, forced.rivals() & trial.candidates()));
                trial.place(forced);
            }
        }
    };

    let mut premises = emptied.members();
    let mut forced = Vec::new();
    for (candidate, unit, ruled_out) in trail.into_iter().rev() {
        if !(ruled_out & premises).is_empty() {
            premises = premises | unit.members();
            forced.push((candidate, unit));
        }
    }
    if forced.len() > MAX_FORCED {
        return None;
    }
    forced.reverse();
    let technique = ("forcing chain", 80 + length_surcharge(forced.len() * 2));
    let proof = || Proof::Contradiction { assumed, forced, emptied };
    Step::eliminating(state, technique, assumed.into(), premises, proof)
}
