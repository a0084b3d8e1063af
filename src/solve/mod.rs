//! Counts a board's solutions within a work budget, and finds what would mend it.

mod budget;
pub(crate) mod classic;
mod count;
pub(crate) mod general;
mod pigeonhole;
pub(crate) mod repair;
pub(crate) mod slips;
mod solutions;

pub(crate) use budget::Budget;
#[cfg(test)]
pub(crate) use classic::solve;
pub(crate) use count::{count, count_classic_within, count_up_to, count_within};
pub(crate) use solutions::{Solutions, Tally};
