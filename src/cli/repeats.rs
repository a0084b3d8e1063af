//! Where each puzzle first stood, in one source or in all of them.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::source::Source;
use crate::analysis::finding::Finding;
use crate::board::Fingerprint;
use crate::syntax::Grid;

const TABLES: usize = 256;

#[derive(Default)]
pub(super) struct FirstCopies {
    /// A small table grows within the cache, and in the memory that another has left.
    tables: Vec<FxHashMap<Fingerprint, FirstCopy>>,
    /// For each source so far, the number after which its lines begin, and its name.
    sources: Vec<(usize, String)>,
    /// That number for the present source, and the last that it has used.
    start: usize,
    last: usize,
}

/// The number of its line. They go on from one source to the next, so that an entry has 16 bytes however
/// many sources there are.
#[derive(Clone, Copy)]
pub(super) struct FirstCopy(u32);

impl FirstCopies {
    /// The puzzles that follow are from this source, as those before may be.
    pub(super) fn enter(&mut self, source: &Source) {
        self.tables.resize_with(TABLES, FxHashMap::default);
        if self.last == self.start {
            self.sources.push((self.start, source.shown()));
        }
    }

    /// Notes a puzzle on this line of the source, and gives its first copy if it is a later one.
    #[inline]
    pub(super) fn note(&mut self, line: usize, puzzle: Fingerprint) -> Option<FirstCopy> {
        self.last = self.start + line;
        match self.tables[puzzle.bits() as usize % TABLES].entry(puzzle) {
            Entry::Occupied(first) => Some(*first.get()),
            Entry::Vacant(entry) => {
                entry.insert(FirstCopy(u32::try_from(self.last).unwrap_or(u32::MAX)));
                None
            }
        }
    }

    pub(super) fn finding(&self, repeat: &Grid, FirstCopy(number): FirstCopy) -> Finding {
        let number = number as usize;
        let (start, name) = &self.sources[self.sources.partition_point(|it| it.0 < number) - 1];
        Finding::repeated(repeat, (*start != self.start).then_some(name), number - start)
    }

    pub(super) fn end_source(&mut self, keeps_puzzles: bool) {
        self.start = self.last;
        if !keeps_puzzles {
            *self = FirstCopies::default();
        }
    }
}
