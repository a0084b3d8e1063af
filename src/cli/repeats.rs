//! Where each puzzle first stood, among the sources that are held against each other.

use std::collections::hash_map::Entry;
use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::source::Source;
use crate::analysis::finding::Finding;
use crate::board::{Fingerprint, Identity, Repeat};
use crate::syntax::Grid;

/// Growing a table costs as much as filling it, so it starts with room for a puzzle in so many bytes of
/// the input.
const BYTES_OF_A_PUZZLE: u64 = 82;
/// That room is at most 36 MB.
const LARGEST_GUESS: u64 = 1_800_000;

/// The number of each puzzle's line. The numbers go on from one source to the next, so that an entry has 16
/// bytes however many sources there are.
type Lines = FxHashMap<Fingerprint, u32>;

#[derive(Default)]
pub(super) struct FirstCopies {
    same: Lines,
    equivalent: Lines,
    /// For each source so far, the number after which its lines begin, and its name.
    sources: Vec<(usize, String)>,
    /// That number for the present source, and the last that it has used.
    start: usize,
    last: usize,
}

#[derive(Clone, Copy)]
pub(super) struct FirstCopy {
    number: u32,
    repeat: Repeat,
}

impl FirstCopies {
    /// For the puzzles of these sources.
    fn new<'a>(sources: impl Iterator<Item = &'a Source> + Clone) -> FirstCopies {
        let table = |is_wanted: fn(&&Source) -> bool| {
            let bytes: u64 = sources.clone().filter(is_wanted).filter_map(Source::size).sum();
            let room = LARGEST_GUESS.min(bytes / BYTES_OF_A_PUZZLE);
            Lines::with_capacity_and_hasher(room as usize, Default::default())
        };
        FirstCopies {
            same: table(|it| it.settings.checks.enable.repeats.same),
            equivalent: table(|it| it.settings.checks.enable.repeats.equivalent),
            ..FirstCopies::default()
        }
    }

    /// The puzzles that follow are from this source, as those before may be.
    pub(super) fn enter(&mut self, source: &Source) {
        if self.last == self.start {
            self.sources.push((self.start, source.shown()));
        }
    }

    /// Gets the places of these puzzles into the cache. Look-ups wait for the memory side by side, and
    /// insertions one after the other.
    pub(super) fn prepare(&self, puzzles: impl Iterator<Item = Identity> + Clone) {
        black_box(count_known(&self.same, puzzles.clone().filter_map(|it| it.same)));
        black_box(count_known(&self.equivalent, puzzles.filter_map(|it| it.equivalent)));
    }

    /// Notes a puzzle on this line of the source, and gives its first copy if it is a later one.
    #[inline]
    pub(super) fn note(&mut self, line: usize, puzzle: Identity) -> Option<FirstCopy> {
        self.last = self.start + line;
        let own = u32::try_from(self.last).unwrap_or(u32::MAX);
        let same = puzzle.same.and_then(|it| first_line(&mut self.same, it, own));
        let equivalent = puzzle.equivalent.and_then(|it| first_line(&mut self.equivalent, it, own));
        let copy = |repeat: Repeat| move |number: u32| FirstCopy { number, repeat };
        same.map(copy(Repeat::Same)).or(equivalent.map(copy(Repeat::Equivalent)))
    }

    pub(super) fn finding(&self, grid: &Grid, first: FirstCopy) -> Finding {
        let number = first.number as usize;
        let (start, name) = &self.sources[self.sources.partition_point(|it| it.0 < number) - 1];
        Finding::repeated(
            grid,
            first.repeat,
            (*start != self.start).then_some(name),
            number - start,
        )
    }

    fn end_source(&mut self) {
        self.start = self.last;
    }
}

fn count_known(lines: &Lines, puzzles: impl Iterator<Item = Fingerprint>) -> usize {
    if lines.is_empty() {
        return 0;
    }
    puzzles.filter(|puzzle| lines.contains_key(puzzle)).count()
}

/// That of an earlier copy. Without one, the puzzle is noted with its `own`.
#[inline(always)]
fn first_line(lines: &mut Lines, puzzle: Fingerprint, own: u32) -> Option<u32> {
    match lines.entry(puzzle) {
        Entry::Occupied(first) => Some(*first.get()),
        Entry::Vacant(entry) => {
            entry.insert(own);
            None
        }
    }
}

/// Hands out the table of each source: its own, or that of all the sources of its [`Source::set`].
pub(super) struct Tables<'a> {
    sources: &'a [Source],
    own: Option<FirstCopies>,
    shared: FxHashMap<Arc<Path>, FirstCopies>,
}

impl<'a> Tables<'a> {
    pub(super) fn new(sources: &'a [Source]) -> Tables<'a> {
        Tables { sources, own: None, shared: FxHashMap::default() }
    }

    pub(super) fn of(&mut self, source: &Source) -> &mut FirstCopies {
        let Some(set) = &source.set else {
            return self.own.get_or_insert_with(|| FirstCopies::new([source].into_iter()));
        };
        let members = self.sources.iter().filter(|it| it.set == source.set);
        self.shared.entry(Arc::clone(set)).or_insert_with(|| FirstCopies::new(members))
    }

    pub(super) fn end_source(&mut self) {
        self.own = None;
        self.shared.values_mut().for_each(FirstCopies::end_source);
    }
}
