//! From an entry of the index back to its boards.

use std::hash::BuildHasher;
use std::iter::once;
use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::index::{Entry, Totals};
use super::indexer::Indexer;
use super::text::Text;
use crate::syntax::{Block, TITLE_REACH};

/// A block with boards or with unread text, and where it stands among the others.
#[derive(Clone, Debug)]
pub(crate) struct Located {
    pub(crate) block: Block,
    pub(crate) boards_before: usize,
}

impl Located {
    pub(super) fn read(
        text: &Text,
        indexer: &Indexer,
        before: &Totals,
        entry: &Entry,
    ) -> Option<Located> {
        Some(Located { block: indexer.block(text, before, entry)?, boards_before: before.boards })
    }

    /// The numbers of its boards, from 0 through the document.
    pub(crate) fn boards(&self) -> Range<usize> {
        self.boards_before..self.boards_before + self.block.grids().len()
    }
}

/// It stays the same while a stretch and those next to it do, even if they move to other lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stamp([u32; 3]);

/// A block with boards and the lines that lead up to it, before they are read again.
pub(crate) struct Stretch<'d> {
    pub(crate) stamp: Stamp,
    text: &'d Text,
    indexer: &'d Indexer,
    before: Totals,
    entry: Entry,
}

impl<'d> Stretch<'d> {
    pub(super) fn all_in(
        text: &'d Text,
        indexer: &'d Indexer,
        lines: Range<usize>,
    ) -> impl Iterator<Item = Stretch<'d>> {
        let first = indexer.index.starting_at(lines.start).next();
        let first_line = first.map_or(usize::MAX, |(before, _)| before.lines);
        let edge = || (Totals::default(), Entry::default());
        let entries = indexer.index.starting_at(first_line.saturating_sub(TITLE_REACH));
        let mut above = 0u32;
        let all = entries.chain(once(edge())).tuple_windows().map(
            move |((before, entry), (_, below))| {
                let stamp = Stamp([above, entry.stamp, below.stamp]);
                above = stamp_of_titles(above, &entry);
                Stretch { stamp, text, indexer, before, entry }
            },
        );
        all.take_while(move |stretch| stretch.first_line() < lines.end)
            .filter(move |stretch| stretch.entry.boards > 0 && stretch.first_line() >= first_line)
    }

    pub(crate) fn first_line(&self) -> usize {
        self.before.lines
    }

    pub(crate) fn read(&self) -> Option<Located> {
        Located::read(self.text, self.indexer, &self.before, &self.entry)
    }
}

/// A title may stand several entries up, so this changes with any of them since the last board or unread text.
/// `above` is the same for the entries before `entry`.
fn stamp_of_titles(above: u32, entry: &Entry) -> u32 {
    if entry.ends_titles() {
        entry.stamp
    } else {
        FxBuildHasher.hash_one((above, entry.stamp)) as u32
    }
}
