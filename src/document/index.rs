//! Where the boards of a document are, and which have problems.
//!
//! Entries hold line counts and no line numbers, so an edit changes only the entries that it touches.
//! They are kept in chunks with totals, so a look-up reads a few hundred of a million.

use std::ops::{AddAssign, Range};
use std::sync::Arc;

use crate::syntax::{Boundary, Carry};

const CHUNK_ENTRIES: usize = 1024;

/// The lines that lead up to a block with boards, and that block. A long run of other lines, and the
/// end of the text, make entries without boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) problems: u32,
    /// The solver's warnings. While `unchecked`, it is what the entries that this replaced had.
    pub(super) warnings: u32,
    pub(super) boards: u16,
    pub(super) lines: u8,
    /// How many lines after its end had a say in how it was read.
    pub(super) lookahead: u8,
    pub(super) carry: Carry,
    /// The solver has not seen its boards yet.
    pub(super) unchecked: bool,
}

impl Entry {
    pub(super) fn start(&self, before: &Totals) -> Boundary {
        Boundary { line: before.lines, carry: self.carry }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Totals {
    pub(crate) lines: usize,
    pub(crate) boards: usize,
    pub(crate) problems: usize,
    pub(crate) warnings: usize,
    pub(crate) unchecked: usize,
    pub(super) entries: usize,
}

impl From<&Entry> for Totals {
    fn from(entry: &Entry) -> Totals {
        Totals {
            lines: entry.lines.into(),
            boards: entry.boards.into(),
            problems: entry.problems as usize,
            warnings: entry.warnings as usize,
            unchecked: entry.unchecked.into(),
            entries: 1,
        }
    }
}

impl Totals {
    pub(crate) fn findings(&self) -> usize {
        self.problems + self.warnings
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Totals) {
        self.lines += other.lines;
        self.boards += other.boards;
        self.problems += other.problems;
        self.warnings += other.warnings;
        self.unchecked += other.unchecked;
        self.entries += other.entries;
    }
}

#[derive(Clone)]
struct Chunk {
    totals: Totals,
    entries: Arc<[Entry]>,
}

impl Chunk {
    fn new(entries: &[Entry]) -> Chunk {
        let mut totals = Totals::default();
        entries.iter().for_each(|entry| totals += entry.into());
        Chunk { totals, entries: entries.into() }
    }
}

/// A clone shares its chunks with the original.
#[derive(Clone, Default)]
pub(super) struct Index {
    chunks: Vec<Chunk>,
    totals: Totals,
}

impl Index {
    pub(super) fn totals(&self) -> Totals {
        self.totals
    }

    /// The entries that `wanted` holds for, each with the totals of all before it. `wanted` gets those
    /// totals and the entry's own. It is first asked about each chunk as a whole, and must hold for a
    /// chunk if it holds for any entry in it.
    pub(super) fn find(
        &self,
        wanted: impl Fn(&Totals, &Totals) -> bool + Copy,
    ) -> impl Iterator<Item = (Totals, Entry)> {
        let chunks =
            with_totals_before(Totals::default(), self.chunks.iter(), |chunk| chunk.totals);
        chunks.filter(move |(before, chunk)| wanted(before, &chunk.totals)).flat_map(
            move |(before, chunk)| {
                with_totals_before(before, chunk.entries.iter().copied(), |entry| entry.into())
                    .filter(move |(before, entry)| wanted(before, &entry.into()))
            },
        )
    }

    /// The entries from the one that holds `line` on.
    pub(super) fn starting_at(&self, line: usize) -> impl Iterator<Item = (Totals, Entry)> {
        self.find(move |before, own| before.lines + own.lines > line)
    }

    /// Replaces a range of entries.
    pub(super) fn splice(&mut self, replaced: Range<usize>, new: &[Entry]) {
        let mut chunks = 0..0;
        let mut skipped = 0;
        let mut entries = Vec::new();
        for (position, chunk) in self.chunks.iter().enumerate() {
            let is_last = position + 1 == self.chunks.len();
            if entries.is_empty() && !is_last && skipped + chunk.totals.entries <= replaced.start {
                skipped += chunk.totals.entries;
                chunks = position + 1..position + 1;
                continue;
            }
            entries.extend_from_slice(&chunk.entries);
            chunks.end = position + 1;
            // A small remainder takes in the next chunk, so that chunks do not dwindle.
            if skipped + entries.len() >= replaced.end
                && entries.len() - replaced.len() >= CHUNK_ENTRIES / 4
            {
                break;
            }
        }
        entries.splice(replaced.start - skipped..replaced.end - skipped, new.iter().copied());
        let size = entries.len().div_ceil(entries.len().div_ceil(CHUNK_ENTRIES).max(1)).max(1);
        self.chunks.splice(chunks, entries.chunks(size).map(Chunk::new));
        self.totals = Totals::default();
        self.chunks.iter().for_each(|chunk| self.totals += chunk.totals);
    }

    /// Lets `change` alter the entries in place, in the chunks that `wanted` holds for.
    pub(super) fn update(
        &mut self,
        wanted: impl Fn(&Totals, &Totals) -> bool,
        mut change: impl FnMut(&Totals, &mut Entry),
    ) {
        self.totals = Totals::default();
        for chunk in &mut self.chunks {
            if wanted(&self.totals, &chunk.totals) {
                let mut entries = chunk.entries.to_vec();
                let mut before = self.totals;
                for entry in &mut entries {
                    change(&before, entry);
                    before += (&*entry).into();
                }
                *chunk = Chunk::new(&entries);
            }
            self.totals += chunk.totals;
        }
    }
}

fn with_totals_before<T>(
    start: Totals,
    items: impl Iterator<Item = T>,
    totals: impl Fn(&T) -> Totals,
) -> impl Iterator<Item = (Totals, T)> {
    items.scan(start, move |sum, item| {
        let before = *sum;
        *sum += totals(&item);
        Some((before, item))
    })
}
