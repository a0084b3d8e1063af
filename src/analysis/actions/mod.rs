//! What can be done at the cursor: fixes, hints, pencil marks, games and rewrites.

mod action;
mod agreement;
mod clue_comment;
mod declare;
mod fill;
mod fix;
mod game;
mod guard;
mod hint;
mod mend;
mod menu;
mod offer;
mod removal;
mod reshape;
mod rewrite;
mod solution;

pub(crate) use action::{Action, ActionKind};
pub(crate) use declare::advice_on_boxes;
pub(crate) use game::{Lens, lenses};
pub(crate) use hint::{Hint, hint};
pub(crate) use menu::{Occasion, menu};
#[cfg(any(test, fuzzing))]
pub(crate) use offer::actions;
pub(crate) use offer::first_of;

#[cfg(test)]
mod tests;
