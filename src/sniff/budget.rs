//! Bounds the time that is spent on cells which turn out to be no board.
//!
//! To take words one by one is slow, and a log or a table has numbers on every line. So each [`CellKind`] has an
//! account of bytes that may be followed, which fills up as the text goes on. While one is overdrawn, only the rarer
//! kinds are looked for. A table ends at a blank line, and there the debts are forgiven.

use std::ops::Range;

use super::skip::CellKind;

/// Each kind, and the bytes that its account holds when it is full.
const ACCOUNTS: [(CellKind, isize); 3] =
    [(CellKind::Any, 2 << 10), (CellKind::Regular, 4 << 10), (CellKind::Dotted, 4 << 10)];
/// An account gains a byte for so many of the text.
const TEXT_PER_BYTE: usize = 32;
/// To start following takes as long as so many bytes do.
const BYTES_OF_A_START: usize = 16;
/// A reader takes so many times as long as `follow`.
const COST_OF_READING: usize = 8;
/// After a blank line there is enough for a title and the start of a board.
const BYTES_AFTER_BLANK_LINE: isize = 256;
/// A changelog has a blank line after each date, so not all of them count.
const MIN_BYTES_BETWEEN_BLANK_LINES: usize = 2 << 10;

pub(super) struct Budget {
    /// Those of the [`ACCOUNTS`], as they were at the byte `settled_at`.
    balances: [isize; ACCOUNTS.len()],
    settled_at: usize,
    forgiven_at: usize,
}

impl Budget {
    pub(super) fn new() -> Budget {
        Budget { balances: ACCOUNTS.map(|(_, full)| full), settled_at: 0, forgiven_at: 0 }
    }

    /// Cells of this `kind` have led to these bytes. That is charged to the commoner kinds too.
    pub(super) fn spend_on_following(&mut self, bytes: Range<usize>, kind: CellKind) {
        self.spend(bytes.end, bytes.len() + BYTES_OF_A_START, kind);
    }

    pub(super) fn spend_on_reading(&mut self, bytes: Range<usize>) {
        self.spend(bytes.end, bytes.len() * COST_OF_READING, CellKind::Dotted);
    }

    /// The commonest kind that can be afforded at this byte, if any can, and up to which byte that is so.
    pub(super) fn allows(&self, byte: usize) -> (Option<CellKind>, usize) {
        let mut until = usize::MAX;
        for (&(kind, _), balance) in ACCOUNTS.iter().zip(self.balances) {
            let debt = usize::try_from(-balance).unwrap_or(0);
            let repaid_at = self.settled_at + debt * TEXT_PER_BYTE;
            if repaid_at <= byte {
                return (Some(kind), until);
            }
            until = until.min(repaid_at);
        }
        (None, until)
    }

    /// From this byte on, a blank line counts.
    pub(super) fn forgives_from(&self) -> usize {
        self.forgiven_at + MIN_BYTES_BETWEEN_BLANK_LINES
    }

    pub(super) fn forgive(&mut self, blank_line: usize) {
        self.settle(blank_line);
        self.balances = self.balances.map(|balance| balance.max(BYTES_AFTER_BLANK_LINE));
        self.forgiven_at = blank_line;
    }

    fn spend(&mut self, byte: usize, cost: usize, rarest: CellKind) {
        self.settle(byte);
        for balance in &mut self.balances[..=rarest as usize] {
            *balance -= cost as isize;
        }
    }

    fn settle(&mut self, byte: usize) {
        let gain = ((byte - self.settled_at) / TEXT_PER_BYTE) as isize;
        for (balance, (_, full)) in self.balances.iter_mut().zip(ACCOUNTS) {
            *balance = full.min(*balance + gain);
        }
        self.settled_at = byte;
    }
}
