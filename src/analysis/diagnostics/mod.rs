//! Which findings a board or a document gets.

mod checks;
mod contradiction;
mod select;
mod shortfall;

pub(crate) use checks::{Checks, Enabled, Overrides, Require};
pub(crate) use select::{Shortfalls, diagnostics, refresh_warnings};
pub(crate) use shortfall::{Shortfall, findings_of};

#[cfg(test)]
mod tests;
