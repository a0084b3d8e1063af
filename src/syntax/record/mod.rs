//! A record: a puzzle, its solution if it has one, and its id or title.
//!
//! `nesting` reads the keys and the indentation that JSON and YAML have in common, and `fields` the fields
//! of one record. `pair` says which boards belong together, `title` what they are called, and `bounds`
//! which text is theirs.

pub(super) mod bounds;
pub(super) mod fields;
mod nesting;
pub(super) mod pair;
pub(super) mod title;
