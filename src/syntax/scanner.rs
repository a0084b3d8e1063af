//! Walks through the lines, and yields them as blocks: a board, or a line that holds none.

use super::assemble::{one_line_grid, read_board};
use super::grid::Grid;
use super::line::Reading;
use super::lines::Lines;
use super::lookahead::Lookahead;
use super::packed;
use super::run::Run;

/// A place between two blocks, with all that the text above it means for the text below.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Boundary {
    pub(crate) line: usize,
    pub(crate) carry: Carry,
}

/// What earlier lines mean for later ones. It is one byte, and only the scanner looks inside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Carry(bool);

/// Text that is reported, though it holds no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unread {
    pub(crate) span: super::Span,
    pub(crate) why: Why,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Why {
    /// A line over the limit.
    TooLong,
}

/// A block of boards without problems, with the lines that lead up to it, read the short way.
pub(crate) struct Skimmed<'a> {
    /// Before the lines that lead up to it.
    pub(crate) start: Boundary,
    /// Where the block itself starts: a scanner that starts here gives it in full.
    pub(crate) block_start: Boundary,
    pub(crate) end: Boundary,
    /// As [`Block::reach`].
    pub(crate) reach: usize,
    pub(crate) boards: usize,
    text: &'a str,
}

impl Skimmed<'_> {
    /// Those of its boards that are not the solution of a pair, each with its index in the block.
    pub(crate) fn fingerprints(&self) -> impl Iterator<Item = (usize, crate::board::Fingerprint)> {
        let cells = self.text.bytes().map(|byte| byte.saturating_sub(b'0'));
        std::iter::once((0, crate::board::Fingerprint::of(&crate::board::Rules::classic(), cells)))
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
    /// One board, or all that share a line.
    Grids(Vec<Grid>),
    Unread(Unread),
}

impl Block {
    pub(crate) fn grids(&self) -> &[Grid] {
        match &self.content {
            Content::Grids(grids) => grids,
            Content::Filler | Content::Unread(_) => &[],
        }
    }

    pub(crate) fn unread(&self) -> Option<Unread> {
        match self.content {
            Content::Unread(unread) => Some(unread),
            _ => None,
        }
    }

    /// How many diagnostics the block gets.
    pub(crate) fn count_reported(&self) -> usize {
        match &self.content {
            Content::Unread(_) => 1,
            _ => self.grids().iter().map(Grid::count_reported).sum(),
        }
    }
}

pub(crate) struct Scanner<'l> {
    ahead: Lookahead<'l>,
    at: Boundary,
}

impl<'l> Scanner<'l> {
    pub(crate) fn new(lines: &'l dyn Lines, at: Boundary, _options: super::Options) -> Scanner<'l> {
        Scanner { ahead: Lookahead::new(lines, at.line), at }
    }

    pub(crate) fn boundary(&self) -> Boundary {
        self.at
    }

    /// Passes over clean boards that are written like the one that [`Iterator::next`] gave last, while
    /// `visit` says to go on. Only blocks that start before line `end` are taken. Call it between calls
    /// of `next`: it returns at once where it does not apply.
    pub(crate) fn skim(&mut self, end: usize, mut visit: impl FnMut(&Skimmed<'_>) -> bool) {
        while self.at.line < end
            && packed::count_plain_boards(self.ahead.lines, self.at.line..self.at.line + 1) == 1
            && let Some(text) = self.ahead.lines.line(self.at.line)
        {
            let start = self.at;
            self.at = Boundary { line: start.line + 1, carry: Carry::default() };
            let (block_start, end, reach) = (start, self.at, self.at.line);
            if !visit(&Skimmed { start, block_start, end, reach, boards: 1, text: &text }) {
                break;
            }
        }
    }
}

impl Iterator for Scanner<'_> {
    type Item = Block;

    fn next(&mut self) -> Option<Block> {
        let start = self.at;
        self.ahead.restart(start.line);
        let source = self.ahead.line(start.line)?;
        let mut silenced = start.carry.0 || source.silences;
        let mut end = start.line + 1;
        let content = match &source.reading {
            Reading::TooLong => Content::Unread(Unread {
                span: super::Span::new(start.line, 0..0),
                why: Why::TooLong,
            }),
            Reading::Boards(boards) => {
                let grid = |board| one_line_grid(start.line, &source.text, board, silenced);
                Content::Grids(boards.iter().map(grid).collect())
            }
            _ => match Run::starting_at(&mut self.ahead, start.line).and_then(read_board) {
                Some((mut grid, last_line)) => {
                    end = last_line + 1;
                    silenced |= (start.line..end).any(|line| self.ahead.silences(line));
                    grid.silenced = silenced;
                    Content::Grids(vec![grid])
                }
                None => Content::Filler,
            },
        };
        self.at =
            Boundary { line: end, carry: Carry(silenced && matches!(content, Content::Filler)) };
        Some(Block { start, end: self.at, reach: self.ahead.reach, content })
    }
}
