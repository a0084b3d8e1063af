//! Deductions that a person can follow. Each comes from the candidates, never from the solution.

pub(crate) mod classic;
pub(crate) mod general;
