//! Walks through the lines, and yields them as blocks: boards, unread text, or lines that hold neither.

use std::sync::Arc;

use super::block::{Block, Boundary, Content, Flag};
use super::skim::{Skimmed, Unit};
use crate::syntax::block::find::{Found, find};
use crate::syntax::block::host::is_plainly_a_board;
use crate::syntax::block::window::Window;
use crate::syntax::block::{rules, unread};
use crate::syntax::grid::{Form, Grid};
use crate::syntax::line::comment::{RuleComment, declared_rules};
use crate::syntax::line::lexed::{Line, Sort};
use crate::syntax::options::{Kind, Options};
use crate::syntax::problem::{Fault, Problem, Unread, Why};
use crate::syntax::source::Lines;
use crate::syntax::span::{MAX_LINE_BYTES, Span};

/// How many lines can stand between a declaration and its board.
const DECLARATION_REACH: usize = 24;
/// How many lines can stand between a puzzle and its solution: two borders, a title and blank lines.
const PAIR_REACH: usize = 6;
/// The sections of SadMan's saved games whose rows are no boards.
const OTHER_SECTIONS: [&str; 3] = ["[colours]", "[colors]", "[pencilmarks]"];

pub(crate) struct Scanner<'l> {
    window: Window<'l>,
    options: Options,
    at: Boundary,
    /// What was read since the last block with boards, to be the model of what follows.
    unit: Unit,
}

impl<'l> Scanner<'l> {
    pub(crate) fn new(lines: &'l dyn Lines, at: Boundary, mut options: Options) -> Scanner<'l> {
        options.finds_pairs |= options.checks_solutions;
        Scanner { window: Window::new(lines, at.line), options, at, unit: Unit::new(at) }
    }

    pub(crate) fn boundary(&self) -> Boundary {
        self.at
    }

    /// Passes over clean boards that are written like the one that [`Iterator::next`] gave last, while
    /// `visit` says to go on. Only blocks that start before line `end` are taken. Call it between calls
    /// of `next`: it returns at once where it does not apply.
    pub(crate) fn skim(&mut self, end: usize, visit: impl FnMut(&Skimmed<'_>) -> bool) {
        if let Some(after) = self.unit.skim(self.window.lines, self.options, end, visit) {
            tracing::debug!(
                "lines {} to {}: valid boards like the one above",
                self.at.line + 1,
                after.line
            );
            (self.at, self.unit) = (after, Unit::new(after));
        }
    }

    /// A block with the declarations above it.
    fn read_declared(&mut self, start: Boundary) -> Option<(Content, Boundary)> {
        let (mut at, mut comments) = (start, Vec::new());
        loop {
            let line = self.window.line(at.line);
            if let Some(line) = line.as_ref().filter(|line| line.sort == Sort::Comment) {
                comments.extend(
                    declared_rules(&line.text, line.classes.len())
                        .map(|comment| (at.line, comment)),
                );
            }
            let block = line.map(|line| self.read_alone(at, &line, &comments));
            match (block, comments.first()) {
                (block @ Some((Content::Grids(_), _)), _) | (block, None) => return block,
                (Some((Content::Filler, end)), _) if end.line < start.line + DECLARATION_REACH => {
                    at = end
                }
                (other, Some((number, comment))) => {
                    // What follows is reported by itself if it is unread.
                    let is_stray = !matches!(other, Some((Content::Unread(_), _)))
                        && self.kind(start) == Kind::Puzzle;
                    let unread = Unread {
                        span: Span::new(*number, comment.bytes.clone()),
                        why: Why::StrayRules,
                    };
                    let content = if is_stray { Content::Unread(unread) } else { Content::Filler };
                    return Some((content, Boundary { line: start.line + 1, ..start }));
                }
            }
        }
    }

    fn kind(&self, at: Boundary) -> Kind {
        if at.carry.has(Flag::Fenced) { Kind::Puzzle } else { self.options.kind }
    }

    fn read_alone(
        &mut self,
        at: Boundary,
        line: &Line,
        above: &[(usize, RuleComment)],
    ) -> (Content, Boundary) {
        let mut carry =
            at.carry.with(Flag::Silenced, at.carry.has(Flag::Silenced) || line.asks_to_ignore());
        let text = line.text.trim();
        if matches!(line.sort, Sort::Text | Sort::Blank) {
            let is_skipped =
                OTHER_SECTIONS.iter().any(|section| section.eq_ignore_ascii_case(text));
            carry = carry.with(Flag::Skipped, is_skipped);
        }
        if let Some(language) = line.fence() {
            carry = carry.with(Flag::Fenced, language == "sudoku");
        }
        let is_host = self.kind(at) == Kind::Host;
        let found = match line.text.len() {
            length if length > MAX_LINE_BYTES => Found::Unread(0..0, Why::TooLong, at.line + 1),
            _ if carry.has(Flag::Skipped) => Found::Nothing(at.line + 1),
            _ => find(&mut self.window, at.line),
        };
        let after_board = carry.with(Flag::Silenced, false).with(Flag::Unread, false);
        let (content, line, carry) = match found {
            Found::Boards(mut grids, end) => {
                let end = self.finish(&mut grids, Boundary { carry, ..at }, end, above);
                grids.retain(|grid| !is_host || is_plainly_a_board(grid));
                if grids.is_empty() {
                    tracing::debug!("line {}: not plainly a board, in prose or code", at.line + 1);
                    (Content::Filler, end, carry)
                } else {
                    grids.iter().for_each(|grid| {
                        tracing::debug!("line {}: {grid}", grid.first_row().line + 1)
                    });
                    (Content::Grids(grids), end, after_board)
                }
            }
            Found::Unread(bytes, why, end) if !is_host || why == Why::TooLong => {
                tracing::debug!("line {}: unread ({why:?})", at.line + 1);
                let is_more = carry.has(Flag::Unread) && matches!(why, Why::Layout | Why::Rounded);
                let is_quiet = why != Why::TooLong && (is_more || carry.has(Flag::Silenced));
                let unread = Content::Unread(Unread { span: Span::new(at.line, bytes), why });
                (
                    if is_quiet { Content::Filler } else { unread },
                    end,
                    after_board.with(Flag::Unread, why != Why::TooLong),
                )
            }
            Found::Unread(.., end) | Found::Nothing(end) => {
                let goes_on =
                    carry.has(Flag::Unread) && !matches!(line.sort, Sort::Text | Sort::Comment);
                (Content::Filler, end, carry.with(Flag::Unread, goes_on))
            }
        };
        (content, Boundary { line, carry })
    }

    /// Gives the grids what their comments say, and gives the end of their block.
    fn finish(
        &mut self,
        grids: &mut [Grid],
        at: Boundary,
        mut end: usize,
        above: &[(usize, RuleComment)],
    ) -> usize {
        // A comment on a board's last border belongs to it.
        let is_border = |line: &Line| line.is_bare && line.asks_to_ignore();
        if grids[0].form == Form::Rows && self.window.line(end).is_some_and(|line| is_border(&line))
        {
            end += 1;
        }
        let (mut comments, mut silenced) = (above.to_vec(), at.carry.has(Flag::Silenced));
        for number in at.line..end {
            let Some(line) =
                self.window.line(number).filter(|line| line.classes.len() < line.text.len())
            else {
                continue;
            };
            silenced |= line.asks_to_ignore();
            comments.extend(
                declared_rules(&line.text, line.classes.len()).map(|comment| (number, comment)),
            );
        }
        let options = Options { kind: self.kind(at), ..self.options };
        if options.kind == Kind::Puzzle
            && grids[0].form == Form::OneLine
            && let Some(bytes) =
                self.window.line(at.line).and_then(|line| unread::rounded_number(&line))
            && !grids.iter().any(|grid| grid.first_row().body.contains(&(bytes.end - 1)))
        {
            grids[0].beside.push(Problem {
                span: Span::new(at.line, bytes),
                fault: Fault::Unread(Why::Rounded),
            });
        }
        grids.iter_mut().for_each(|grid| grid.silenced = silenced);
        rules::apply(&mut self.window, grids, &comments, options, end)
    }

    /// A pair is two boards on one line, or a board in rows and a full one directly after it. Among more on
    /// a line, it is each puzzle and the full board after it.
    fn pair(&mut self, grids: &mut Vec<Grid>, end: &mut Boundary) {
        let is_open = |grid: &Grid| grid.is_well_formed() && !grid.puzzle.is_full();
        let is_solved = |grid: &Grid| grid.is_well_formed() && grid.puzzle.is_full();
        let is_two_on_a_line = grids.len() == 2;
        if let [puzzle] = grids.as_slice()
            && puzzle.form != Form::OneLine
            && is_open(puzzle)
        {
            let mut at = *end;
            while at.line <= end.line + PAIR_REACH {
                match self.read_declared(at) {
                    Some((Content::Filler, next)) => at = next,
                    Some((Content::Grids(mut below), next))
                        if below.len() == 1
                            && is_solved(&below[0])
                            && below[0].side() == puzzle.side() =>
                    {
                        grids.append(&mut below);
                        *end = next;
                        break;
                    }
                    _ => break,
                }
            }
        }
        for index in 1..grids.len() {
            let (first, second) = (&grids[index - 1], &grids[index]);
            let (puzzle, solution) = match (is_solved(first), is_two_on_a_line) {
                _ if first.side() != second.side() => continue,
                (true, true) if is_open(second) => (index, index - 1),
                (_, true) => (index - 1, index),
                _ if is_open(first) && is_solved(second) => (index - 1, index),
                _ => continue,
            };
            grids[solution].solves = Some(Arc::new(grids[puzzle].clone()));
            grids[solution].checks_solution = self.options.checks_solutions;
        }
    }
}

impl Iterator for Scanner<'_> {
    type Item = Block;

    fn next(&mut self) -> Option<Block> {
        let start = self.at;
        self.window.restart(start.line);
        let (mut content, mut end) = self.read_declared(start)?;
        if let Content::Grids(grids) = &mut content
            && self.options.finds_pairs
        {
            self.pair(grids, &mut end);
        }
        self.at = end;
        let block = Block { start, end, reach: self.window.reach, content };
        self.unit.note(&block);
        Some(block)
    }
}
