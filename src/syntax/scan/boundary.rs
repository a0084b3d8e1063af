//! A place between two blocks, with all that the text above it means for the text below.

use crate::board::CLASSIC_SIDE;
use crate::syntax::line::fence::OpenFence;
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
    fence: Option<OpenFence>,
}

#[derive(Clone, Copy)]
pub(super) enum Flag {
    /// A `sudoku: ignore` comment has come since the last board.
    Silenced,
    /// This is in a section of a saved game that holds no board.
    Skipped,
    /// The text above was reported as unread, and this may be more of it.
    Unread,
    /// Some text since the last board was reported as unread.
    Warned,
    /// This is below a header of words, or far down a table.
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

    pub(super) fn is_in_sudoku_fence(self) -> bool {
        self.fence.is_some_and(|fence| fence.is_sudoku)
    }

    /// With the fence that this line opens or closes.
    pub(super) fn past_fence(self, line: &Line) -> Carry {
        Carry { fence: OpenFence::after(self.fence, &line.text), ..self }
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
