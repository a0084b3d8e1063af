//! The solver for any size and any rules: singles first, then a search that learns from its dead ends.

mod clauses;
mod formula;
mod learn;
mod search;
mod singles;
mod tally;
mod trail;

pub(crate) use search::{GaveUp, count, find};
pub(crate) use tally::count_up_to;

#[cfg(test)]
pub(crate) mod samples;
#[cfg(test)]
mod tests;
