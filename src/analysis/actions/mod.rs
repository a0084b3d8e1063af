//! What can be done at the cursor: fixes, hints, pencil marks and rewrites.

mod action;
mod declare;
mod fill;
mod fix;
mod guard;
mod mend;
mod offer;
mod reshape;
mod rewrite;

pub(crate) use action::{Action, ActionKind};
pub(crate) use declare::advice_on_boxes;
pub(crate) use offer::actions;

#[cfg(test)]
mod tests;
