//! What keys, completion and formatting do to the text.

mod completion;
mod format;
mod key;
mod on_type;
mod replay;

pub(crate) use super::cursor::current_cell;
pub(crate) use completion::{Completion, completions};
pub(crate) use format::format;
pub(crate) use key::{Key, Pending};
pub(crate) use on_type::{trigger_characters, type_over};
pub(crate) use replay::{Replay, Stroke};

#[cfg(test)]
mod tests;
