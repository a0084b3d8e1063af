//! Bounds the time that is spent on cells which turn out to be no board.
//!
//! To take words one by one is slow, and a log or a table has numbers on every line. So each kind of [`Cells`] gets
//! a share of the text. While a share is used up, only the rarer kinds are looked for.

use std::ops::Range;

use super::skip::Cells;

/// One byte in so many may be followed in vain.
const SHARE: usize = 32;
/// To start following takes as long as so many bytes do.
const BYTES_OF_A_START: usize = 16;

pub(super) struct Budget {
    any: Share,
    clear: Share,
}

impl Budget {
    pub(super) fn new() -> Budget {
        Budget { any: Share::new(64 << 10), clear: Share::new(256 << 10) }
    }

    /// `found` is the kind that has led to these bytes.
    pub(super) fn spend(&mut self, followed: Range<usize>, found: Cells) {
        self.any.spend(&followed);
        if found != Cells::Any {
            self.clear.spend(&followed);
        }
    }

    /// The kind to look for at this byte, and up to which byte.
    pub(super) fn allows(&self, byte: usize) -> (Cells, usize) {
        match (self.any.back_at(), self.clear.back_at()) {
            (_, end) if byte < end => (Cells::Certain, end),
            (end, _) if byte < end => (Cells::Clear, end),
            _ => (Cells::Any, usize::MAX),
        }
    }
}

struct Share {
    /// That of so many bytes may be used before they are read.
    advance: usize,
    /// The byte up to which it has been used.
    used_until: usize,
}

impl Share {
    fn new(advance: usize) -> Share {
        Share { advance, used_until: 0 }
    }

    fn spend(&mut self, followed: &Range<usize>) {
        let cost = (followed.len() + BYTES_OF_A_START) * SHARE;
        self.used_until = self.used_until.max(followed.start) + cost;
    }

    fn back_at(&self) -> usize {
        self.used_until.saturating_sub(self.advance)
    }
}
