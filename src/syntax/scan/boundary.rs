//! A place between two blocks, with all that the text above it means for the text below.

use crate::board::CLASSIC_SIDE;
use crate::syntax::line::fence::{Fence, Marker};
use crate::syntax::{Line, LineKind};

/// The sections of SadMan's saved games whose rows are no boards.
const OTHER_SECTIONS: [&str; 3] = ["[colours]", "[colors]", "[pencilmarks]"];
pub(crate) const PUZZLE_SECTION: &str = "[puzzle]";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Boundary {
    pub(crate) line: usize,
    pub(crate) carry: Carry,
}

/// What earlier lines mean for later ones. The index keeps one for each board, and only the scanner looks inside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Carry {
    flags: u8,
    /// That of the open fence, if it has a language. One without looks the same at both its ends, so a scanner
    /// that starts below it could not tell whether it is open.
    fence: Option<Marker>,
}

#[derive(Clone, Copy)]
pub(super) enum Flag {
    /// A `sudoku: ignore` comment has come since the last board.
    Silenced,
    /// The open fence is marked `sudoku`.
    Fenced,
    /// It is in a quotation, and ends with it.
    Quoted,
    /// This is in a section of a saved game that holds no board.
    Skipped,
    /// The text above was reported as unread, and this may be more of it.
    Unread,
    /// Some text since the last board was reported as unread.
    Warned,
    /// This is below a header of words or a row of numbers, or far down a table.
    Table,
    /// The section `[Puzzle]` of a saved game has begun since the last board.
    Puzzle,
}

impl Carry {
    pub(super) fn has(self, flag: Flag) -> bool {
        self.flags >> flag as u8 & 1 != 0
    }

    pub(super) fn with(self, flag: Flag, is_set: bool) -> Carry {
        let others = self.flags & !(1 << flag as u8);
        Carry { flags: others | u8::from(is_set) << flag as u8, ..self }
    }

    /// With the fence that this line opens or closes.
    pub(super) fn past_fence(mut self, line: &Line) -> Carry {
        if self.has(Flag::Quoted) && !line.text.trim_start().starts_with('>') {
            self = self.within(None);
        }
        if self.fence.is_some_and(|open| open.is_closed_by_border(&line.text)) {
            return self.within(None);
        }
        // Every other fence is text.
        let fence = if line.kind == LineKind::Text { Fence::parse(&line.text) } else { None };
        match fence {
            // One with a language closes none, but the open one may have ended with its item of a list.
            Some(fence) if self.fence.is_none_or(|open| fence.marker.can_close(open)) => {
                self.within(Some(fence).filter(|fence| !fence.is_marked("")))
            }
            _ => self,
        }
    }

    fn within(self, fence: Option<Fence<'_>>) -> Carry {
        Carry { fence: fence.map(|fence| fence.marker), ..self }
            .with(Flag::Fenced, fence.is_some_and(|fence| fence.is_marked("sudoku")))
            .with(Flag::Quoted, fence.is_some_and(|fence| fence.is_quoted))
    }

    /// With the fence, the section and the unread text that the first line of a block opens or ends.
    pub(super) fn entering(mut self, line: &Line) -> Carry {
        if matches!(line.kind, LineKind::Text | LineKind::Blank) {
            let text = line.text.trim();
            let is_skipped = OTHER_SECTIONS.iter().any(|name| name.eq_ignore_ascii_case(text));
            let is_puzzle = self.has(Flag::Puzzle) || text.eq_ignore_ascii_case(PUZZLE_SECTION);
            self = self.with(Flag::Skipped, is_skipped).with(Flag::Puzzle, is_puzzle);
        }
        let is_title = line.kind == LineKind::Comment
            || line.kind == LineKind::Text && line.tally.cells < CLASSIC_SIDE;
        self.with(Flag::Unread, self.has(Flag::Unread) && !is_title).past_fence(line)
    }

    /// Without what holds only up to the next board.
    pub(super) fn after_board(self) -> Carry {
        let ended = [Flag::Silenced, Flag::Unread, Flag::Warned, Flag::Table, Flag::Puzzle];
        ended.into_iter().fold(self, |carry, flag| carry.with(flag, false))
    }
}
