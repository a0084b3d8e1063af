//! Singles, locked candidates and subsets, which are sound at any size and under any rules.

mod grader;
mod reasoner;
mod state;
mod step;
mod techniques;

pub(crate) use grader::{difficulty, fills};
pub(crate) use reasoner::{hint, path};
pub(crate) use state::{Candidate, State};
pub(crate) use step::{Proof, Step};

#[cfg(test)]
mod tests;
