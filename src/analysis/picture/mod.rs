//! Boards for people who have no editor: a picture, a page to print, or a link.

mod figure;
mod link;
pub(crate) mod page;
mod preview;
pub(crate) mod svg;

pub(crate) use figure::Figure;
pub(crate) use link::Site;
pub(crate) use preview::{Preview, preview};

#[cfg(test)]
mod tests;
