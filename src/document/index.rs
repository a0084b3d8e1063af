//! Where the boards of a document are, and which have problems.
//!
//! Entries hold line counts and no line numbers, so an edit changes only the entries that it touches.

use std::ops::{AddAssign, Range};

use super::chunks::{Chunks, Item};
use crate::syntax::{Boundary, Carry};

/// A block with more boards than this takes too long to read while other messages wait.
const CROWD: u16 = 200;

pub(super) type Index = Chunks<Entry>;

/// The lines that lead up to a block with boards, and that block. A long run of other lines, and the
/// end of the text, make entries without boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Entry {
    /// An entry gets a new one each time that its lines are read.
    pub(super) stamp: u32,
    pub(super) problems: u32,
    /// The solver's warnings. While `unchecked`, it is what the entries that this replaced had.
    pub(super) warnings: u32,
    pub(super) boards: u16,
    pub(super) lines: u16,
    /// How many lines after its end had a say in how it was read.
    pub(super) lookahead: u16,
    pub(super) carry: Carry,
    /// The solver has not seen its boards yet.
    pub(super) unchecked: bool,
    /// Formatting may change it.
    pub(super) may_have_drifted: bool,
}

impl Entry {
    /// One without lines yet.
    pub(super) fn holding(boards: usize, problems: usize) -> Entry {
        let unchecked = boards > 0;
        Entry { boards: boards as u16, problems: problems as u32, unchecked, ..Entry::default() }
    }

    /// Whether it has a board or unread text, so that no line above it is the title of a board below.
    pub(super) fn ends_titles(&self) -> bool {
        self.boards > 0 || self.problems > 0
    }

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
    pub(super) crowded: usize,
    pub(crate) entries: usize,
}

impl Item for Entry {
    type Totals = Totals;
    type Digest = ();

    fn totals(&self) -> Totals {
        Totals {
            lines: self.lines.into(),
            boards: self.boards.into(),
            problems: self.problems as usize,
            warnings: self.warnings as usize,
            unchecked: self.unchecked.into(),
            crowded: (self.boards > CROWD).into(),
            entries: 1,
        }
    }

    fn digest(_: &[Entry]) {}
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Totals) {
        self.lines += other.lines;
        self.boards += other.boards;
        self.problems += other.problems;
        self.warnings += other.warnings;
        self.unchecked += other.unchecked;
        self.crowded += other.crowded;
        self.entries += other.entries;
    }
}

impl Index {
    /// The entries from the first that holds `line` on. Of records that share a line, all but the last have no
    /// lines of their own.
    pub(super) fn starting_at(&self, line: usize) -> impl Iterator<Item = (Totals, Entry)> {
        let reaching = self.find(move |before, own| before.lines + own.lines >= line);
        reaching.skip_while(move |(before, own)| {
            before.lines + usize::from(own.lines) == line && own.lines > 0
        })
    }

    /// The entries with these numbers.
    pub(super) fn numbered(&self, numbers: Range<usize>) -> impl Iterator<Item = (Totals, Entry)> {
        self.find(move |before, own| before.entries + own.entries > numbers.start)
            .take(numbers.len())
    }

    /// The entry that holds the board that has so many others before it.
    pub(super) fn of_board(&self, board: usize) -> Option<(Totals, Entry)> {
        self.find(move |before, own| before.boards + own.boards > board).next()
    }
}
