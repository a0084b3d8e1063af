//! Which boards are later copies of a puzzle. Boards are numbered from 0 through the document.
//!
//! An edit can change that only for its own boards, and for the next copy of each puzzle that it adds
//! or takes away. A filter on each chunk finds those copies without a pass over all boards.

use std::collections::HashSet;
use std::ops::{AddAssign, Range};
use std::sync::Arc;

use itertools::Itertools;

use super::chunks::{Chunks, Item};
use crate::board::{Fingerprint, Identity, Repeat, RepeatKinds};
use crate::data::CleanRecord;
use crate::syntax::Grid;

/// After a change to more boards than this, one pass over all is quicker than a search for each.
const FEW_BOARDS: usize = 32;
/// With three bits for each board of a chunk, one search in 200 looks into it in vain.
const FILTER_BITS: usize = 1 << 14;

/// A board that repeats an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LaterCopy {
    pub(crate) board: usize,
    pub(crate) first: usize,
    pub(crate) repeat: Repeat,
}

/// One board.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Print {
    /// It is empty for a malformed board, and for the solution of a pair.
    identity: Identity,
    is_silenced: bool,
    is_later_copy: bool,
}

impl Print {
    pub(super) fn new(identity: Identity) -> Print {
        Print { identity, ..Print::default() }
    }

    pub(super) fn of(grid: &Grid, kinds: RepeatKinds) -> Print {
        Print { is_silenced: grid.silenced, ..Print::new(grid.identity(kinds)) }
    }

    /// One for each of its boards.
    pub(super) fn of_record(
        record: &CleanRecord<'_>,
        kinds: RepeatKinds,
    ) -> impl Iterator<Item = Print> {
        let print = move |index: usize| match index == record.puzzle_index {
            true => Print::new(record.identity(kinds)),
            false => Print::default(),
        };
        (0..record.boards).map(print)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        self.identity.widest()
    }

    fn is_like(&self, other: &Print) -> bool {
        (self.identity, self.is_silenced) == (other.identity, other.is_silenced)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    boards: usize,
    reported: usize,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Counts) {
        self.boards += other.boards;
        self.reported += other.reported;
    }
}

impl Item for Print {
    type Totals = Counts;
    /// A Bloom filter of the fingerprints.
    type Digest = Arc<[u64; FILTER_BITS / 64]>;

    fn totals(&self) -> Counts {
        Counts { boards: 1, reported: (self.is_later_copy && !self.is_silenced).into() }
    }

    fn digest(prints: &[Print]) -> Self::Digest {
        let mut filter = [0; FILTER_BITS / 64];
        for fingerprint in prints.iter().filter_map(Print::fingerprint) {
            filter_bits(fingerprint).into_iter().for_each(|(word, bit)| filter[word] |= bit);
        }
        Arc::new(filter)
    }
}

fn filter_bits(fingerprint: Fingerprint) -> [(usize, u64); 3] {
    let places = [0, 16, 32].map(|shift| (fingerprint.bits() >> shift) as usize % FILTER_BITS);
    places.map(|place| (place / 64, 1 << (place % 64)))
}

#[derive(Clone, Default)]
pub(super) struct Repeats {
    prints: Chunks<Print>,
    /// Many boards have changed, and nothing is reported until [`Repeats::compare_all`].
    is_stale: bool,
}

impl Repeats {
    pub(super) fn is_stale(&self) -> bool {
        self.is_stale
    }

    pub(super) fn count(&self) -> usize {
        if self.is_stale { 0 } else { self.prints.totals().reported }
    }

    /// The boards among `boards` that get a finding.
    pub(super) fn reported(&self, boards: Range<usize>) -> impl Iterator<Item = (usize, Identity)> {
        let found = self.prints.find(move |before, own| {
            let overlaps = before.boards < boards.end && before.boards + own.boards > boards.start;
            overlaps && own.reported > 0
        });
        found.take(self.count()).map(|(before, print)| (before.boards, print.identity))
    }

    /// What a board that is [`Repeats::reported`] repeats: the same puzzle if there is one before it.
    pub(super) fn first_copy(&self, board: usize, identity: Identity) -> Option<LaterCopy> {
        let mut earlier =
            self.copies(identity.widest()?, 0).take_while(|it| it.0 < board).peekable();
        let (first, _) = *earlier.peek()?;
        let same = identity.same.and_then(|_| earlier.find(|(_, it)| it.identity == identity));
        Some(match same {
            Some((first, _)) => LaterCopy { board, first, repeat: Repeat::Same },
            None => LaterCopy { board, first, repeat: Repeat::Equivalent },
        })
    }

    /// The boards from `from` on that are this puzzle.
    fn copies(&self, puzzle: Fingerprint, from: usize) -> impl Iterator<Item = (usize, Print)> {
        let bits = filter_bits(puzzle);
        let chunks = self.prints.chunks().filter(move |(_, chunk)| {
            bits.iter().all(|&(word, bit)| chunk.digest[word] & bit != 0)
        });
        chunks.flat_map(move |(before, chunk)| {
            let prints = (before.boards..).zip(chunk.items.iter().copied());
            let later = prints.skip(from.saturating_sub(before.boards));
            later.filter(move |(_, print)| print.fingerprint() == Some(puzzle))
        })
    }

    pub(super) fn splice(&mut self, replaced: Range<usize>, mut new: Vec<Print>) {
        self.is_stale |= replaced.len().max(new.len()) > FEW_BOARDS;
        if !self.is_stale {
            let from = self.prints.find(|before, own| before.boards + own.boards > replaced.start);
            let old = from.take(replaced.len()).map(|(_, print)| print).collect_vec();
            if old.len() == new.len() && old.iter().zip(&new).all(|(old, new)| old.is_like(new)) {
                return;
            }
            let touched = old.iter().chain(&new).filter_map(Print::fingerprint);
            for puzzle in touched.sorted().dedup() {
                self.compare(puzzle, &replaced, &mut new);
            }
        }
        self.prints.splice(replaced, &new);
    }

    /// Marks the copies of one puzzle as they will stand once `new` is in the place of `replaced`.
    fn compare(&mut self, puzzle: Fingerprint, replaced: &Range<usize>, new: &mut [Print]) {
        let first = self.copies(puzzle, 0).next();
        let mut is_seen = first.is_some_and(|(board, _)| board < replaced.start);
        for print in new.iter_mut().filter(|print| print.fingerprint() == Some(puzzle)) {
            print.is_later_copy = std::mem::replace(&mut is_seen, true);
        }
        let next = first.and_then(|_| self.copies(puzzle, replaced.end).next());
        if let Some((board, next)) = next
            && next.is_later_copy != is_seen
        {
            self.prints.splice(board..board + 1, &[Print { is_later_copy: is_seen, ..next }]);
        }
    }

    pub(super) fn compare_all(&mut self) {
        let mut seen = HashSet::with_capacity(self.prints.totals().boards);
        self.prints.update(
            |_, _| true,
            |_, print| print.is_later_copy = print.fingerprint().is_some_and(|it| !seen.insert(it)),
        );
        self.is_stale = false;
    }
}
