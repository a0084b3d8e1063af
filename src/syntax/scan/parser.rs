//! Reads one block at a time: a board with its comments and its map, unread text, or a line that is neither.

use super::block::{Block, Content};
use super::boundary::{Boundary, Carry, Flag};
use super::comments::Comments;
use super::rules;
use crate::board::CLASSIC_SIDE;
use crate::syntax::grid::clues::read_clues;
use crate::syntax::line::labels::is_table_header;
use crate::syntax::read::context::Context;
use crate::syntax::read::find::{Found, find};
use crate::syntax::read::map;
use crate::syntax::read::run::is_end_of_rows;
use crate::syntax::read::unread::{could_be_numbers, rounded_number};
use crate::syntax::read::window::Window;
use crate::syntax::{
    Declaration, Directive, Fault, Form, Grid, Line, LineKind, Lines, MAX_LINE_BYTES, Problem,
    Span, Unread, Why,
};

/// How many lines can stand between a declaration and its board.
pub(super) const DECLARATION_REACH: usize = 24;

/// It knows of no lint, so none can change how a text is read.
pub(super) struct Parser<'l> {
    window: Window<'l>,
    at: Boundary,
    is_host_file: bool,
    /// Those of the boards that declare none.
    rules: Declaration,
}

impl<'l> Parser<'l> {
    pub(super) fn new(
        lines: &'l dyn Lines,
        at: Boundary,
        is_host_file: bool,
        rules: Declaration,
    ) -> Parser<'l> {
        Parser { window: Window::new(lines, at.line), at, is_host_file, rules }
    }

    pub(super) fn lines(&self) -> &'l dyn Lines {
        self.window.lines
    }

    /// Moves on to `end`, past a classic board that the caller has read, if nothing below could be a part of it.
    /// Gives the line after the last that this has looked at.
    pub(super) fn pass_board(&mut self, end: Boundary, has_blank_lines: bool) -> Option<usize> {
        self.window.restart(end.line);
        let has_ended = is_end_of_rows(&self.window, end.line, has_blank_lines)
            && map::find(&self.window, end.line, CLASSIC_SIDE, false).is_none();
        if !has_ended {
            self.window.restart(self.at.line);
            return None;
        }
        self.at = end;
        Some(self.window.reach())
    }

    /// A block with the declarations above it.
    fn read_declared(&self, start: Boundary) -> Option<(Content, Boundary)> {
        let (mut at, limit) = (start, start.line + DECLARATION_REACH);
        let mut comments = Comments::default();
        loop {
            match (self.read_alone(at, &mut comments), comments.stray()) {
                (Some((Content::Filler, end)), Some(_)) if end.line < limit => at = end,
                (None | Some((Content::Filler, _)), Some(stray)) => {
                    // Prose may well speak of a declaration, or show one.
                    let content = if self.is_host(start.carry) {
                        Content::Filler
                    } else {
                        Content::Unread(stray)
                    };
                    let carry = start.carry.past_fence(&*self.window.line(start.line)?);
                    return Some((content, Boundary { line: start.line + 1, carry }));
                }
                (block, _) => return block,
            }
        }
    }

    fn read_alone(&self, at: Boundary, comments: &mut Comments) -> Option<(Content, Boundary)> {
        let line = self.window.line(at.line)?;
        let mut carry = self.heed(at.line, at.carry.entering(&line), comments);
        if line.text.len() > MAX_LINE_BYTES {
            let unread = Unread::new(Span::new(at.line, 0..0), Why::TooLong);
            return Some((
                Content::Unread(unread),
                Boundary { line: at.line + 1, carry: carry.after_board() },
            ));
        }
        let mut found = if comments.are_clues_on(at.line) || carry.has(Flag::Skipped) {
            Found::nothing(at.line + 1)
        } else {
            find(&self.window, at.line, &line, self.context(carry, comments))
        };
        if self.ends_in_ignore_comment(&found) {
            found.end += 1;
        }
        for number in at.line + 1..found.end {
            carry = self.heed(number, carry, comments);
        }

        let own_end = found.end;
        let (content, end) = if found.boards.is_empty() {
            without_board(found, &line, carry, comments)
        } else {
            self.with_boards(found, &line, carry, comments)
        };
        // A list, or the way to a region map, may cross a fence.
        let may_cross_fence =
            end.line > own_end || content.grids().iter().all(|it| it.text.form != Form::Rows);
        let crossed = (at.line + 1..end.line)
            .filter(|_| may_cross_fence)
            .filter_map(|it| self.window.line(it));
        let carry = crossed.fold(end.carry, |carry, line| carry.past_fence(&line));
        Some((content, Boundary { carry, ..end }))
    }

    fn is_host(&self, carry: Carry) -> bool {
        self.is_host_file && !carry.has(Flag::Fenced)
    }

    fn context(&self, carry: Carry, comments: &Comments) -> Context {
        let (is_host, is_in_table) = (self.is_host(carry), carry.has(Flag::Table));
        // In Markdown, `## Sudoku: Jigsaw` may be the heading of a table.
        let is_declared = !(comments.is_empty() || is_host && is_in_table);
        Context {
            is_host: is_host && !is_declared,
            is_declared,
            has_clues: comments.clues.is_some(),
            is_in_table,
            rules: comments.declaration().unwrap_or(self.rules),
        }
    }

    /// Takes in what the comment on line `number` asks for.
    fn heed(&self, number: usize, carry: Carry, comments: &mut Comments) -> Carry {
        let Some(line) = self.window.line(number).filter(|line| may_have_directive(line)) else {
            return carry;
        };
        let directive = Directive::parse(number, &line.text);
        let is_silenced = carry.has(Flag::Silenced) || directive.ignores;
        comments.take_in(directive, self.is_host(carry));
        carry.with(Flag::Silenced, is_silenced)
    }

    /// Such a comment on a board's last border belongs to the board.
    fn ends_in_ignore_comment(&self, found: &Found) -> bool {
        let is_rows = found.boards.first().is_some_and(|board| board.text.form == Form::Rows);
        is_rows
            && self.window.line(found.end).is_some_and(|line| {
                line.is_bare && !line.has_words() && Directive::parse(found.end, &line.text).ignores
            })
    }

    /// Gives the boards what their comments say. `line` is the first of the block.
    fn with_boards(
        &self,
        found: Found,
        line: &Line,
        carry: Carry,
        comments: &Comments,
    ) -> (Content, Boundary) {
        let is_host = self.is_host(carry);
        let source = rules::Source { comments, settings: self.rules, is_host };
        let (mut grids, end) = rules::apply(&self.window, found.boards, source, found.end);
        if !is_host {
            let unread_field =
                found.unread_field.map(|span| Problem { span, fault: Fault::Unread(Why::Unlike) });
            let problem = rounded_field(&grids, line).or(unread_field);
            grids[0].beside.extend(problem);
        }
        // Of the boards on a line, the first has the clues.
        let mut clues = comments.clues.as_ref();
        for grid in &mut grids {
            read_clues(grid, clues.take());
            grid.silenced = carry.has(Flag::Silenced);
            let line = grid.text.first_row().line + 1;
            tracing::debug!("line {line}: {}, under {:?}", grid.text, grid.puzzle.rules());
        }
        (Content::Grids(grids), Boundary { line: end, carry: carry.after_board() })
    }
}

impl Iterator for Parser<'_> {
    type Item = Block;

    fn next(&mut self) -> Option<Block> {
        let start = self.at;
        self.window.restart(start.line);
        let (content, end) = self.read_declared(start)?;
        self.at = end;
        Some(Block { start, end, reach: self.window.reach(), content })
    }
}

/// The word `sudoku` is in its comment, or among its words where another language opens one: `-- sudoku: ignore`.
fn may_have_directive(line: &Line) -> bool {
    line.kind != LineKind::Opaque && (line.has_comment() || line.has_words())
}

/// A board that a spreadsheet has made a number of, beside the one-line boards of its `line`.
fn rounded_field(grids: &[Grid], line: &Line) -> Option<Problem> {
    let first = Some(&grids[0].text).filter(|text| text.form == Form::OneLine)?;
    let bytes = rounded_number(line)?;
    let is_in_board =
        grids.iter().any(|grid| grid.text.first_row().body.contains(&(bytes.end - 1)));
    let span = Span::new(first.first_row().line, bytes);
    (!is_in_board).then_some(Problem { span, fault: Fault::Unread(Why::Rounded) })
}

/// Unread text gets its message, unless the text above it has had one. `line` is its first.
fn without_board(
    found: Found,
    line: &Line,
    carry: Carry,
    comments: &mut Comments,
) -> (Content, Boundary) {
    let is_rule_of_table = carry.has(Flag::Table) && line.is_bare && line.kind != LineKind::Text;
    let carry =
        carry.with(Flag::Table, found.is_table || is_rule_of_table || is_table_header(line));
    let Some(unread) = found.unread else {
        return (Content::Filler, Boundary { line: found.end, carry });
    };
    // Numbers may be anything, so one message does for all of them up to the next board.
    let is_said =
        carry.has(Flag::Unread) || carry.has(Flag::Warned) && could_be_numbers(&unread, line);
    let is_declared = !std::mem::take(comments).is_empty();
    let is_quiet = carry.has(Flag::Silenced) || is_said && !is_declared;
    let content =
        if is_quiet { Content::Filler } else { Content::Unread(Unread { is_declared, ..unread }) };
    let carry = carry.with(Flag::Unread, true).with(Flag::Warned, true).with(Flag::Silenced, false);
    (content, Boundary { line: found.end, carry })
}
