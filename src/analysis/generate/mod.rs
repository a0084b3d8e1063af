//! New puzzles: a random solution, thinned out in symmetric pairs for as long as it stays the only one.
//!
//! Work is bounded by steps and never by time, and no random number has the width of a `usize`, so a
//! seed gives the same puzzle on every machine.

mod jigsaw;
mod order;

use fastrand::Rng;
use itertools::Itertools;

pub(crate) use order::Order;

fn shuffled<T>(items: impl IntoIterator<Item = T>, rng: &mut Rng) -> std::vec::IntoIter<T> {
    items.into_iter().sorted_by_cached_key(|_| rng.u32(..))
}

#[cfg(test)]
mod tests;
