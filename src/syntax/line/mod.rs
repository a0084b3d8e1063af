//! One line to classes, atoms and tokens. Nothing here looks at another line.
//!
//! An atom is a run of characters between separators, and a token is one cell.

mod byte_kinds;
pub(super) mod columns;
pub(super) mod comment;
pub(super) mod cut;
pub(super) mod fence;
pub(super) mod kind;
pub(super) mod labels;
pub(super) mod lexed;
pub(super) mod lexer;
mod markup;
pub(super) mod symbol;
pub(super) mod tally;
pub(super) mod token;
pub(super) mod words;
