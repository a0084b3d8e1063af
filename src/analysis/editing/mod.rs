//! What keys, completion and formatting do to the text.

mod completion;
mod format;
mod typing;

pub(crate) use completion::{Completion, completions};
pub(crate) use format::format;
pub(crate) use typing::type_over;
