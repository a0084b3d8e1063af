//! The fast solver, for classic 9x9 boards only.

mod planes;
mod search;

pub(crate) use search::solve;
pub(super) use search::{MAX_GUESSES, search};

#[cfg(test)]
mod tests;
