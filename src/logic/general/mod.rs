//! Singles, locked candidates and subsets, which are sound at any size and under any rules.

mod reasoner;
mod state;
mod step;
mod techniques;

pub(crate) use reasoner::{hint, path, solves};
pub(crate) use state::{Candidate, State};
pub(crate) use step::{Proof, Step};

#[cfg(test)]
mod tests;
