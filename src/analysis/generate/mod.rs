//! New puzzles: a random solution, thinned out in symmetric pairs for as long as it stays the only one.
//!
//! Work is bounded by steps and never by time, and no random number has the width of a `usize`, so a
//! seed gives the same puzzle on every machine.

mod jigsaw;
mod judge;
mod order;
mod setter;
mod solution;

use fastrand::Rng;

pub(crate) use order::{Order, Wish};

fn shuffled<T>(items: impl IntoIterator<Item = T>, rng: &mut Rng) -> std::vec::IntoIter<T> {
    let mut items = Vec::from_iter(items);
    for last in 1..items.len() {
        items.swap(last, rng.u32(..=last as u32) as usize);
    }
    items.into_iter()
}

#[cfg(test)]
mod tests;
