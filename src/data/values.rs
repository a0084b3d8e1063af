//! Reads the boards of one value. How much the text reader forgives depends on the value's name.

use std::borrow::Cow;
use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::excerpt::Excerpt;
use super::flat_text::FlatText;
use super::name::Name;
use super::prefilter;
use super::quick::ValidBoard;
use super::schema::Schema;
use super::tokens::{self, Spelling};
use super::tree::{Node, Shape};
use crate::board::Fingerprint;
use crate::syntax::{
    Boundary, Content, Declaration, Format, Grid, Kind, MAX_LINE_BYTES, Options, Origin, Scanner,
    TextLines, Unread, Why, relocated,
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
    /// They stand among words.
    pub(super) is_prose: bool,
}

/// As much of a value's boards as it takes to tell records apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holding {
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
            Shape::Text(_) => !prefilter::may_hold_board(&self.text(node)),
            Shape::Cells => false,
            _ => true,
        }
    }

    /// Whether it should be a board: others of its name are, or it is a `puzzle` of 60 digits.
    #[inline]
    pub(super) fn should_be_board(&self, node: &Node) -> bool {
        self.schema.holds_boards(node.name) || is_board_by_name(node.name, || self.text(node))
    }

    /// Whether a value that is no valid board is no board at all, and is not missed as a puzzle.
    pub(super) fn is_harmless(&self, node: &Node) -> bool {
        if !self.should_be_board(node) {
            return self.is_plainly_no_board(node);
        }
        node.is_blank() && !self.schema.holds_puzzles(node.name) && !node.name.role.is_puzzle()
    }

    pub(super) fn holding(&self, node: &Node) -> Holding {
        if let Some(board) = dispatch!(self.level, simd => self.valid_board(simd, node)) {
            return if board.is_full {
                Holding::Full
            } else {
                Holding::Puzzle(Fingerprint::of_classic(&board.numbers()))
            };
        }
        let Boards { grids, unread, .. } = self.read(node, &[]);
        match grids.iter().rfind(|grid| grid.text.has_empty_cell()) {
            Some(puzzle) => Holding::Puzzle(puzzle.puzzle.fingerprint()),
            None if !grids.is_empty() => Holding::Full,
            None if unread.is_some() => Holding::Unread,
            None => Holding::NoBoard,
        }
    }

    pub(super) fn has_whole_board(&self, node: &Node) -> bool {
        dispatch!(self.level, simd => self.valid_board(simd, node)).is_some()
            || self.read(node, &[]).grids.iter().any(|it| it.text.has_all_cells())
    }

    /// `comments` are those of the file that hold for it.
    pub(super) fn read(&self, node: &Node, comments: &[Range<usize>]) -> Boards {
        let is_due = self.should_be_board(node);
        if node.is_blank() || node.is_container() || !is_due && self.is_plainly_no_board(node) {
            return Boards::default();
        }
        if node.bytes().len() > MAX_LINE_BYTES {
            return self.unread_if(is_due || node.name.role.is_board(), node, Why::TooLong);
        }

        let mut excerpt = Excerpt::new(self.format);
        comments.iter().for_each(|comment| excerpt.push_line(&self.file.text, comment.clone()));
        let own_start = excerpt.text.len();
        if excerpt.push_value(&self.file.text, node).is_none() {
            return self.unread_if(is_due, node, Why::Layout);
        }
        let own = &excerpt.text[own_start..];
        if !is_due && !prefilter::may_hold_board(own) {
            return Boards::default();
        }
        if prefilter::is_prose(own) {
            return Boards { is_prose: true, ..self.read_prose(&excerpt, is_due) };
        }

        // Dots among digits are a sign of a sudoku, as a name is. Without a sign, it has to look like one.
        let has_sign = node.name.promises_board() || node.name.is_root() || own.contains("..");
        let boards =
            self.read_as(if is_due || has_sign { Kind::Puzzle } else { Kind::Host }, &excerpt);
        if boards.grids.is_empty() && boards.unread.is_none() {
            let is_long = node.may_be_board() || prefilter::is_run_of_cells(own);
            return self.unread_if(is_due && is_long, node, Why::Layout);
        }
        boards
    }

    /// Words are no fault. Where a board `is_due`, one that is damaged counts too.
    fn read_prose(&self, excerpt: &Excerpt, is_due: bool) -> Boards {
        let clear = self.read_as(Kind::Host, excerpt);
        if !is_due || !clear.grids.is_empty() {
            return clear;
        }
        let damaged = self.read_as(Kind::Puzzle, excerpt);
        if damaged.grids.is_empty() { Boards::default() } else { damaged }
    }

    fn unread_if(&self, is_missed: bool, node: &Node, why: Why) -> Boards {
        let unread = is_missed.then(|| Unread::new(self.file.span(node.bytes()), why));
        Boards { unread, ..Boards::default() }
    }

    fn read_as(&self, kind: Kind, excerpt: &Excerpt) -> Boards {
        let (lines, origin) = (TextLines::new(&excerpt.text), excerpt.origin(self.file));
        let options = Options { kind, rules: self.rules, pairing: None };
        let mut boards = Boards::default();
        for block in Scanner::new(&lines, Boundary::default(), options) {
            match block.content {
                Content::Grids(grids) => {
                    for grid in grids {
                        match relocated(grid, &origin) {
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

/// Whether a name and a text leave no doubt, whatever other records have.
#[inline]
pub(super) fn is_board_by_name<'t>(name: Name, text: impl FnOnce() -> Cow<'t, str>) -> bool {
    name.role.is_board() && name.is_one_word() && prefilter::is_run_of_cells(&text())
}
