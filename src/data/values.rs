//! Reads the boards of one value. How much the text reader forgives depends on the value's name.

use std::borrow::Cow;
use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::excerpt::Excerpt;
use super::flat_text::FlatText;
use super::quick::ValidBoard;
use super::schema::Schema;
use super::sieve;
use super::tokens::{self, Spelling};
use super::tree::{Node, Shape};
use crate::board::Fingerprint;
use crate::syntax::{
    Boundary, Content, Declaration, Format, Grid, Kind, MAX_LINE_BYTES, Options, Origin, Scanner,
    TextLines, Unread, Why,
};

#[derive(Clone, Copy)]
pub(super) struct Values<'a> {
    pub(super) file: &'a FlatText,
    pub(super) format: Format,
    pub(super) schema: &'a Schema,
    /// Those of the settings.
    pub(super) rules: Declaration,
    pub(super) level: Level,
}

/// What a value holds.
#[derive(Default)]
pub(super) struct Boards {
    pub(super) grids: Vec<Grid>,
    /// Why it has none, though it should.
    pub(super) unread: Option<Unread>,
}

/// As much of a value's boards as it takes to tell records apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Glance {
    NoBoard,
    /// It has none, and gets a finding for that.
    Unread,
    Full,
    /// The last of its boards with an empty cell.
    Puzzle(Fingerprint),
}

impl<'a> Values<'a> {
    /// That of a scalar, and nothing for any other value.
    pub(super) fn text(&self, node: &Node) -> Cow<'a, str> {
        let written = &self.file.text[node.bytes()];
        node.spelling().map(|it| tokens::decode(self.format, written, it)).unwrap_or_default()
    }

    pub(super) fn key(&self, node: &Node) -> Option<Cow<'a, str>> {
        let written = &self.file.text[node.key()?];
        let spelling = match written.starts_with(['"', '\'']) {
            true if written.contains('\\') || written.contains("''") => Spelling::Escaped,
            true => Spelling::Quoted,
            false => Spelling::Bare,
        };
        Some(tokens::decode(self.format, written, spelling))
    }

    #[inline(always)]
    pub(super) fn valid_board(&self, simd: impl Simd, node: &Node) -> Option<ValidBoard<'a>> {
        if !node.may_be_board() || !self.rules.is_empty() {
            return None;
        }
        ValidBoard::read(simd, self.format, &self.file.text, node)
    }

    /// Whether a look at a value that is not known to hold boards shows that it has none.
    #[inline]
    pub(super) fn is_plainly_no_board(&self, node: &Node) -> bool {
        match node.shape {
            Shape::Text(_) => !sieve::may_hold_board(&self.text(node)),
            Shape::Cells => false,
            _ => true,
        }
    }

    /// Whether a value that is no valid board is no board at all, and is not missed as a puzzle.
    pub(super) fn is_harmless(&self, node: &Node) -> bool {
        match self.schema.holds_boards(node.name) {
            true => {
                node.is_blank()
                    && !self.schema.holds_puzzles(node.name)
                    && !node.name.role.is_puzzle()
            }
            false => self.is_plainly_no_board(node),
        }
    }

    pub(super) fn glance(&self, node: &Node) -> Glance {
        if let Some(board) = dispatch!(self.level, simd => self.valid_board(simd, node)) {
            return if board.is_full { Glance::Full } else { Glance::Puzzle(board.fingerprint()) };
        }
        let Boards { grids, unread } = self.read(node, &[]);
        match grids.iter().rfind(|grid| grid.has_empty_cell()) {
            Some(puzzle) => Glance::Puzzle(puzzle.puzzle.fingerprint()),
            None if !grids.is_empty() => Glance::Full,
            None if unread.is_some() => Glance::Unread,
            None => Glance::NoBoard,
        }
    }

    pub(super) fn has_whole_board(&self, node: &Node) -> bool {
        dispatch!(self.level, simd => self.valid_board(simd, node)).is_some()
            || self.read(node, &[]).grids.iter().any(Grid::has_all_cells)
    }

    /// `comments` are those of the file that hold for it.
    pub(super) fn read(&self, node: &Node, comments: &[Range<usize>]) -> Boards {
        let is_known = self.schema.holds_boards(node.name);
        if node.is_blank() || node.is_container() || !is_known && self.is_plainly_no_board(node) {
            return Boards::default();
        }
        let unread = |why: Why| Boards {
            grids: Vec::new(),
            unread: Some(Unread::new(self.file.span(node.bytes()), why)),
        };
        if node.bytes().len() > MAX_LINE_BYTES {
            return if is_known || node.name.role.is_board() {
                unread(Why::TooLong)
            } else {
                Boards::default()
            };
        }

        let mut excerpt = Excerpt::new(self.format);
        comments.iter().for_each(|comment| excerpt.push_line(&self.file.text, comment.clone()));
        let own_start = excerpt.text.len();
        if excerpt.push_value(&self.file.text, node).is_none() {
            return if is_known { unread(Why::Layout) } else { Boards::default() };
        }
        let own = &excerpt.text[own_start..];
        if !is_known && !sieve::may_hold_board(own) {
            return Boards::default();
        }

        // Dots among digits are a sign of a sudoku, as a name is.
        let is_expected =
            is_known || node.name.role.is_board() || node.name.is_root() || own.contains("..");
        let is_prose = sieve::is_prose(own);
        if is_prose || !is_expected {
            let clear_boards = self.read_as(Kind::Host, &excerpt);
            if !(is_known && clear_boards.grids.is_empty()) {
                return clear_boards;
            }
        }
        match self.read_as(Kind::Puzzle, &excerpt) {
            boards if !boards.grids.is_empty() || is_prose && boards.unread.is_none() => boards,
            _ if is_prose => Boards::default(),
            Boards { unread: None, .. } if is_known && node.may_be_board() => unread(Why::Layout),
            boards => boards,
        }
    }

    fn read_as(&self, kind: Kind, excerpt: &Excerpt) -> Boards {
        let (lines, origin) = (TextLines::new(&excerpt.text), excerpt.origin(self.file));
        let options = Options { kind, rules: self.rules, pairing: None };
        let mut boards = Boards::default();
        for block in Scanner::new(&lines, Boundary::default(), options) {
            match block.content {
                Content::Grids(grids) => {
                    for grid in grids {
                        match grid.relocated(&origin) {
                            Ok(grid) => boards.grids.push(grid),
                            Err(unread) => _ = boards.unread.get_or_insert(unread),
                        }
                    }
                }
                // The record's comments may be for another of its values.
                Content::Unread(Unread { why: Why::StrayRules | Why::StrayClues, .. })
                | Content::Filler => {}
                Content::Unread(unread) => {
                    boards
                        .unread
                        .get_or_insert(Unread { span: origin.span(unread.span), ..unread });
                }
            }
        }
        boards
    }
}
