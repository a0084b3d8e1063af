//! Which findings a board or a document gets.

mod checks;
mod contradiction;
mod select;
mod verdict;

pub(crate) use checks::{Checks, Enabled, Require};
pub(crate) use select::{Verdicts, diagnostics, refresh_warnings};
pub(crate) use verdict::{Verdict, findings_of};

#[cfg(test)]
mod tests;
