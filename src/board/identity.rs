//! What puzzles are compared by, to find those that repeat an earlier one.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU32;
use std::sync::LazyLock;

use twox_hash::XxHash3_128;

use super::canonical::{Cells, canonical};

/// The same for the same cells under the same rules, whatever the regions are called. It is wide enough
/// that others never share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Fingerprint(
    [u32; 2],
    /// With it, an `Option` takes no more room.
    NonZeroU32,
);

impl Fingerprint {
    /// Some of its bits, for a hash table or a filter.
    pub(crate) fn bits(self) -> u64 {
        u64::from(self.0[0]) | u64::from(self.0[1]) << 32
    }

    pub(crate) fn of_classic(cells: &Cells) -> Fingerprint {
        Fingerprint::of(0, cells)
    }

    /// The seed differs from run to run, so that no file can be made whose puzzles collide.
    pub(super) fn of(rules: u64, cells: &[u8]) -> Fingerprint {
        static SEED: LazyLock<u64> = LazyLock::new(|| RandomState::new().hash_one(0));
        let hash = XxHash3_128::oneshot_with_seed(*SEED ^ rules, cells);
        Fingerprint([hash as u32, (hash >> 32) as u32], NonZeroU32::MIN | (hash >> 64) as u32)
    }
}

/// How a puzzle repeats an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Repeat {
    Same,
    /// It is a classic 9x9 that maps to the other.
    Equivalent,
}

/// The kinds of [`Repeat`] that are looked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct RepeatKinds {
    pub(crate) same: bool,
    pub(crate) equivalent: bool,
}

impl RepeatKinds {
    pub(crate) fn any(self) -> bool {
        self.same || self.equivalent
    }
}

/// A puzzle's fingerprint for each kind of [`Repeat`] that is looked for, and that it can be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Identity {
    pub(crate) same: Option<Fingerprint>,
    pub(crate) equivalent: Option<Fingerprint>,
}

impl Identity {
    #[inline(always)]
    pub(crate) fn of_classic(cells: &Cells, kinds: RepeatKinds) -> Identity {
        Identity {
            same: kinds.same.then(|| Fingerprint::of_classic(cells)),
            equivalent: kinds.equivalent.then(|| Fingerprint::of_classic(&canonical(cells))),
        }
    }

    /// What it shares with every puzzle that it repeats in either way.
    pub(crate) fn widest(self) -> Option<Fingerprint> {
        self.equivalent.or(self.same)
    }
}
