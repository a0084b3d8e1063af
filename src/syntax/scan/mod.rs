//! The scanner's shell: a block is a pure function of a bounded window and of one boundary.

pub(super) mod block;
pub(super) mod scanner;
pub(super) mod skim;
pub(super) mod source;
mod template;
mod vector;
pub(super) mod window;
