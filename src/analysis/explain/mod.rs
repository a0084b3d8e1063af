//! Hovers, hints, and deductions in words.

mod hint;
mod hover;
mod narrate;

pub(crate) use hint::{Hint, explain};
pub(crate) use hover::{Hover, hover};
pub(crate) use narrate::narrate;
