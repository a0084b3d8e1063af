//! Findings, explanations and fixes, as plain structs with line and byte spans.
//!
//! Every word that a user reads about a board comes from here, so the editor and the command line
//! cannot disagree.

pub(crate) mod actions;
mod cursor;
pub(crate) mod diagnostics;
pub(crate) mod edit;
pub(crate) mod editing;
pub(crate) mod explain;
pub(crate) mod finding;
mod focus;
pub(crate) mod generate;
pub(crate) mod grading;
mod marks;
pub(crate) mod markup;
mod notation;
mod outlook;
pub(crate) mod picture;
mod recall;
mod remedy;
mod solved;
pub(crate) mod stated;
mod taken_marks;
pub(crate) mod trial;
pub(crate) mod view;
pub(crate) mod words;

#[cfg(test)]
mod tests;
