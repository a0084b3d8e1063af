//! Walks through a text, block by block. A block is a pure function of one boundary and a bounded window.

pub(super) mod block;
pub(super) mod boundary;
mod comments;
mod lone_board;
mod model;
mod parser;
mod rules;
pub(super) mod scanner;
mod skim;
pub(super) mod skimmed;
mod template;
pub(super) mod vector;
