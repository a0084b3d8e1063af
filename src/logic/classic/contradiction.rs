//! The last resort: assume a candidate, and follow singles until some unit is left with none.

use super::state::{Candidate, CandidateSet, State, Unit};
use super::step::{Proof, Step, length_surcharge};

/// The most forced digits that one argument may take.
const MAX_FORCED: usize = 16;

/// The shortest arguments come first.
pub(crate) fn contradictions(state: &State) -> Vec<Step> {
    let mut steps = Vec::new();
    let mut harmless = CandidateSet::default();
    for assumed in state.candidates().iter() {
        if harmless.contains(assumed) {
            continue;
        }
        match follow(state, assumed) {
            (trail, Some(emptied)) => steps.extend(refutation(state, assumed, trail, emptied)),
            // What it forces can force no more than it does.
            (trail, None) => trail.iter().for_each(|forced| harmless.insert(forced.candidate)),
        }
    }
    steps.sort_by_key(|step| match &step.proof {
        Proof::Contradiction { forced, .. } => forced.len(),
        _ => 0,
    });
    steps
}

/// A digit that follows from the assumption, as the last candidate of its unit.
struct Forced {
    candidate: Candidate,
    unit: Unit,
    /// The candidates that it was the first to rule out.
    ruled_out: CandidateSet,
}

/// The singles that follow from an assumption, and the unit that they leave empty, if any.
fn follow(state: &State, assumed: Candidate) -> (Vec<Forced>, Option<Unit>) {
    let mut trial = state.clone();
    let (mut trail, mut singles) = (Vec::new(), Vec::new());
    trial.place(assumed);
    loop {
        if let Some(unit) = trial.empty_unit() {
            return (trail, Some(unit));
        }
        // A round at a time, so that the nearest contradiction is met first.
        trial.units_with::<1>().for_each(|unit| singles.push(unit));
        if singles.is_empty() {
            return (trail, None);
        }
        for unit in singles.drain(..) {
            if let Some(candidate) = trial.options(unit).next() {
                let ruled_out = candidate.rivals() & trial.candidates();
                trail.push(Forced { candidate, unit, ruled_out });
                trial.place(candidate);
            }
        }
    }
}

/// The step with just those of the forced digits that empty the unit, unless they are too many.
fn refutation(
    state: &State,
    assumed: Candidate,
    trail: Vec<Forced>,
    emptied: Unit,
) -> Option<Step> {
    let mut premises = emptied.members();
    let mut forced = Vec::new();
    for Forced { candidate, unit, ruled_out } in trail.into_iter().rev() {
        if ruled_out.meets(&premises) {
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
