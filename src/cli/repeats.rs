//! Where each puzzle first stood, in one source or in all of them.

use std::collections::hash_map::Entry;
use std::hint::black_box;

use rustc_hash::FxHashMap;

use super::source::Source;
use crate::analysis::finding::Finding;
use crate::board::Fingerprint;
use crate::syntax::Grid;

/// Growing the table costs as much as filling it, so it starts with room for a puzzle in so many bytes of
/// the input.
const BYTES_OF_A_PUZZLE: u64 = 82;
/// That room is at most 36 MB.
const LARGEST_GUESS: u64 = 1_800_000;

#[derive(Default)]
pub(super) struct FirstCopies {
    puzzles: FxHashMap<Fingerprint, FirstCopy>,
    /// The size of all the sources, if their puzzles are held against each other.
    across: Option<u64>,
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
    pub(super) fn new(sources: &[Source], across_files: bool) -> FirstCopies {
        let across = across_files.then(|| sources.iter().filter_map(Source::size).sum());
        FirstCopies { across, ..FirstCopies::default() }
    }

    /// The puzzles that follow are from this source, as those before may be.
    pub(super) fn enter(&mut self, source: &Source) {
        if self.last == self.start {
            self.sources.push((self.start, source.shown()));
        }
        if self.puzzles.capacity() == 0 && source.settings.checks.enable.repeated_puzzle {
            let bytes = self.across.or_else(|| source.size()).unwrap_or(0);
            self.puzzles.reserve(LARGEST_GUESS.min(bytes / BYTES_OF_A_PUZZLE) as usize);
        }
    }

    /// Gets the places of these puzzles into the cache. Look-ups wait for the memory side by side, and
    /// insertions one after the other.
    pub(super) fn prepare(&self, puzzles: impl Iterator<Item = Fingerprint>) {
        black_box(puzzles.filter(|puzzle| self.puzzles.contains_key(puzzle)).count());
    }

    /// Notes a puzzle on this line of the source, and gives its first copy if it is a later one.
    #[inline]
    pub(super) fn note(&mut self, line: usize, puzzle: Fingerprint) -> Option<FirstCopy> {
        self.last = self.start + line;
        match self.puzzles.entry(puzzle) {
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

    pub(super) fn end_source(&mut self) {
        self.start = self.last;
        if self.across.is_none() {
            *self = FirstCopies::default();
        }
    }
}
