//! Boards for people who have no editor: a picture, a page to print, or a link.

mod booklet;
mod entry;
mod figure;
mod fpuzzles;
mod link;
pub(crate) mod page;
mod preview;
mod ruleset;
pub(crate) mod svg;

pub(crate) use booklet::booklet;
pub(crate) use entry::Entry;
pub(crate) use figure::Figure;
pub(crate) use link::Site;
pub(crate) use preview::{Link, Preview, preview};

#[cfg(test)]
mod tests;
