//! What is shown around the text: colours, statuses and the outline.

mod highlight;
mod navigation;
mod status;

pub(crate) use highlight::{Paint, highlights};
pub(crate) use navigation::{Section, copies, other_copies, outline};
pub(crate) use status::{status, statuses};
