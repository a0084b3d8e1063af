//! The fast solver, for classic 9x9 boards only.

mod planes;
mod search;

#[cfg(test)]
pub(crate) use search::solve;
pub(crate) use search::{MAX_GUESSES, count_up_to, search};

#[cfg(test)]
mod tests;
