//! Deductions that a person can follow. Each comes from the candidates, never from the solution.

pub(crate) mod classic;
mod difficulty;
pub(crate) mod general;
mod tight;

pub(crate) use difficulty::Difficulty;
