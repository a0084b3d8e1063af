//! Which findings a board or a document gets.

mod select;
mod solvability;

pub(crate) use select::{Verdicts, diagnostics, findings, refresh_warnings};
pub(crate) use solvability::{Require, Warning, nothing_left};
