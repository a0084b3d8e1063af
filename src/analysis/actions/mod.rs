//! What can be done at the cursor: fixes, hints and rewrites.

mod fix;
mod offer;
mod reshape;
mod rewrite;
mod verdict;

pub(crate) use fix::typo_verdict;
pub(crate) use offer::{Action, ActionKind, actions};
pub(crate) use verdict::verdict;
