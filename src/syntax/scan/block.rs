//! What the scanner yields.

use crate::board::CLASSIC_SIDE;
use crate::syntax::{Fence, Grid, Line, Sort, Unread, count_problems};

/// The sections of SadMan's saved games whose rows are no boards.
const OTHER_SECTIONS: [&str; 3] = ["[colours]", "[colors]", "[pencilmarks]"];
pub(crate) const PUZZLE_SECTION: &str = "[puzzle]";

/// A place between two blocks, with all that the text above it means for the text below.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Boundary {
    pub(crate) line: usize,
    pub(crate) carry: Carry,
}

/// What earlier lines mean for later ones. It is one byte, and only the scanner looks inside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Carry(u8);

#[derive(Clone, Copy)]
pub(super) enum Flag {
    /// A `sudoku: ignore` comment has come since the last board.
    Silenced,
    /// This is in a fence marked `sudoku`.
    Fenced,
    /// That fence is in a quotation, and ends with it.
    Quoted,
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
        self.0 >> flag as u8 & 1 != 0
    }

    pub(super) fn with(self, flag: Flag, is_set: bool) -> Carry {
        Carry(self.0 & !(1 << flag as u8) | u8::from(is_set) << flag as u8)
    }

    /// With the fence, the section and the stretch that this line opens or ends.
    pub(super) fn entering(mut self, line: &Line) -> Carry {
        let text = line.text.trim();
        if matches!(line.sort, Sort::Text | Sort::Blank) {
            let is_skipped = OTHER_SECTIONS.iter().any(|name| name.eq_ignore_ascii_case(text));
            let is_puzzle = self.has(Flag::Puzzle) || text.eq_ignore_ascii_case(PUZZLE_SECTION);
            self = self.with(Flag::Skipped, is_skipped).with(Flag::Puzzle, is_puzzle);
        }
        if let Some(fence) = Fence::parse(text) {
            let is_ours = fence.is_marked("sudoku");
            self = self.with(Flag::Fenced, is_ours).with(Flag::Quoted, is_ours && fence.is_quoted);
        } else if self.has(Flag::Quoted) && !text.starts_with('>') {
            self = self.with(Flag::Fenced, false).with(Flag::Quoted, false);
        }
        let is_title = line.sort == Sort::Comment
            || line.sort == Sort::Text && line.tally.cells < CLASSIC_SIDE;
        self.with(Flag::Unread, self.has(Flag::Unread) && !is_title)
    }

    /// Without what holds only up to the next board.
    pub(super) fn after_board(self) -> Carry {
        let ended = [Flag::Silenced, Flag::Unread, Flag::Warned, Flag::Table, Flag::Puzzle];
        ended.into_iter().fold(self, |carry, flag| carry.with(flag, false))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub(crate) start: Boundary,
    pub(crate) end: Boundary,
    /// No line from this one on had a say in how the block was read.
    pub(crate) reach: usize,
    pub(crate) content: Content,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    /// A blank line, a title, a comment or a border outside any board.
    Filler,
    /// One board with its declaration and its map, a pair, a saved game, or all the boards that share a line.
    Grids(Vec<Grid>),
    Unread(Unread),
}

impl Content {
    pub(crate) fn grids(&self) -> &[Grid] {
        match self {
            Content::Grids(grids) => grids,
            Content::Filler | Content::Unread(_) => &[],
        }
    }

    pub(crate) fn unread(&self) -> Option<&Unread> {
        match self {
            Content::Unread(unread) => Some(unread),
            _ => None,
        }
    }
}

impl Block {
    pub(crate) fn grids(&self) -> &[Grid] {
        self.content.grids()
    }

    pub(crate) fn unread(&self) -> Option<&Unread> {
        self.content.unread()
    }

    /// How many diagnostics the block gets.
    pub(crate) fn count_reported(&self) -> usize {
        usize::from(self.unread().is_some())
            + self.grids().iter().map(count_problems).sum::<usize>()
    }
}
