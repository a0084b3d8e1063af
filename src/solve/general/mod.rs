//! The solver for any size and any rules: singles first, then a search that learns from its dead ends.

mod clauses;
mod formula;
mod learn;
mod search;
mod singles;
mod trail;

pub(crate) use search::count;

#[cfg(test)]
pub(crate) mod samples;
#[cfg(test)]
mod tests;
