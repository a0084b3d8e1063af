//! Between the protocol's types and those of the analysis, for one client and one version of a document.

pub(super) mod capabilities;
pub(super) mod editing;
pub(super) mod hint;
pub(super) mod making;
pub(super) mod settings;
pub(super) mod showing;
pub(super) mod snapshot;
mod to_proto;
pub(super) mod viewport;
