//! Which findings a board or a document gets.

mod checks;
mod contradiction;
mod select;
mod solvability;
mod verdict;

pub(crate) use checks::{Checks, Enabled, Require};
pub(crate) use select::{Verdicts, diagnostics, findings, refresh_warnings};
pub(crate) use solvability::{Warning, nothing_left};
pub(crate) use verdict::{Verdict, findings_of};
