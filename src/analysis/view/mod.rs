//! What is shown around the text: colours, tints, statuses and the outline.

mod highlight;
mod memo;
mod navigation;
mod outline;
mod shades;
mod status;
mod tints;

pub(crate) use highlight::{Paint, highlights};
pub(crate) use memo::Memos;
pub(crate) use navigation::{copies, other_copies};
pub(crate) use outline::{Section, sections};
pub(crate) use status::{Status, status, status_lines, statuses};
pub(crate) use tints::tints;

#[cfg(test)]
mod tests;
