//! The scanner's shell: a block is a pure function of a bounded window and of one boundary.

pub(super) mod block;
pub(super) mod scanner;
pub(super) mod skim;
mod template;
pub(super) mod vector;
