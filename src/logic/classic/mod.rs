//! Every technique, with ratings, for classic 9x9 boards. Some are unsound under any other rule.

pub(crate) mod chains;
mod contradiction;
mod reasoner;
pub(crate) mod singles;
pub(crate) mod state;
pub(crate) mod step;
pub(crate) mod subsets;
pub(crate) mod uniqueness;

pub(crate) use reasoner::{Path, Reasoner};
pub(crate) use state::{Candidate, State, Unit};
pub(crate) use step::{Escape, Link, Proof, Score, Step};

#[cfg(test)]
mod tests;
