//! What keys, completion and formatting do to the text.

mod arrow;
mod completion;
mod edge;
mod format;
mod frame;
mod key;
mod lock;
mod map;
mod new_board;
mod on_type;
mod passed;
mod pen;
mod replay;
mod typist;

pub(crate) use super::cursor::current_cell;
pub(crate) use completion::{Completion, completions};
pub(crate) use format::{Formatter, format};
pub(crate) use key::{Direction, Key, KeyState};
pub(crate) use new_board::{Choice, empty_boards, new_puzzles};
pub(crate) use on_type::{trigger_characters, type_over};
pub(crate) use replay::Replay;

#[cfg(test)]
mod tests;
