//! A record: a puzzle, its solution if it has one, and its id or title.
//!
//! `nesting` reads the keys and the indentation that JSON and YAML have in common, and `fields` the fields
//! of one record. `bond` says whether two boards are in one record, and `pair` whether they are a puzzle
//! and its solution. `title` says what they are called, and `bounds` which text is theirs.

pub(super) mod bond;
pub(super) mod bounds;
pub(super) mod fields;
mod nesting;
pub(super) mod pair;
pub(super) mod title;
