//! Which findings a board or a document gets.

mod brief;
mod checks;
mod contradiction;
mod select;
mod shortfall;

pub(crate) use brief::{brief, count_brief};
pub(crate) use checks::{Checks, Enabled, Overrides, Require};
pub(crate) use select::{Shortfalls, diagnostics, findings_on, refresh_warnings, repeat_of};
pub(crate) use shortfall::{Shortfall, findings_of};

#[cfg(test)]
mod tests;
