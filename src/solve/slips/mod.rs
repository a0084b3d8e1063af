//! One model of how people get a puzzle wrong, and the repairs that it finds likeliest.

mod miscount;
mod rank;
mod recall;
mod slip;
mod symmetry;

pub(crate) use miscount::{Miscount, Splice};
pub(crate) use rank::{Basis, Ranking, Repair};
pub(crate) use recall::diagnose;
pub(crate) use slip::Slip;
pub(crate) use symmetry::{partners, unpaired};

#[cfg(test)]
mod tests;
