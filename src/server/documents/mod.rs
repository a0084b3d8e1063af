//! The open documents, the settings that hold for each, and keeping their diagnostics current.

pub(super) mod configuration;
mod open;
mod projects;
pub(super) mod session;
pub(super) mod store;
mod workers;
