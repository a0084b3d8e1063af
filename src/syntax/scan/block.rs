//! What the scanner yields.

use super::boundary::Boundary;
use crate::syntax::{Grid, Unread, count_problems};

#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub(crate) start: Boundary,
    pub(crate) end: Boundary,
    /// No line from this one on had a say in how the block was read.
    pub(crate) reach: usize,
    pub(crate) content: Content,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    /// A blank line, a title, a comment or a border outside any board.
    Filler,
    /// One board with its declaration and its map, a pair, a saved game, or all the boards that share a line.
    Grids(Vec<Grid>),
    Unread(Unread),
}

impl Content {
    pub(crate) fn grids(&self) -> &[Grid] {
        match self {
            Content::Grids(grids) => grids,
            Content::Filler | Content::Unread(_) => &[],
        }
    }

    pub(crate) fn unread(&self) -> Option<&Unread> {
        match self {
            Content::Unread(unread) => Some(unread),
            _ => None,
        }
    }
}

impl Block {
    pub(crate) fn grids(&self) -> &[Grid] {
        self.content.grids()
    }

    pub(crate) fn unread(&self) -> Option<&Unread> {
        self.content.unread()
    }

    /// Whether formatting may change it.
    pub(crate) fn may_have_drifted(&self) -> bool {
        self.grids().iter().any(|grid| grid.text.may_have_drifted())
    }

    /// How many diagnostics the block gets.
    pub(crate) fn count_reported(&self) -> usize {
        usize::from(self.unread().is_some())
            + self.grids().iter().map(count_problems).sum::<usize>()
    }
}
