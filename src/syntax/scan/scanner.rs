//! Walks through the lines, and yields them as blocks: boards, unread text, or lines that hold neither.

use std::rc::Rc;
use std::sync::Arc;

use super::block::{Block, Boundary, Carry, Content, Flag};
use super::skim::{Skimmed, Unit};
use crate::syntax::block::find::{Found, find};
use crate::syntax::block::heading::is_header;
use crate::syntax::block::reading::Context;
use crate::syntax::block::window::Window;
use crate::syntax::block::{rules, unread};
use crate::syntax::declaration::Declaration;
use crate::syntax::directive::{Directive, RuleComment};
use crate::syntax::grid::{Form, Grid};
use crate::syntax::line::lexed::{Line, Sort};
use crate::syntax::options::{Kind, Options};
use crate::syntax::problem::{Fault, Problem, Unread, Why};
use crate::syntax::source::Lines;
use crate::syntax::span::{MAX_LINE_BYTES, Span};

/// How many lines can stand between a declaration and its board.
const DECLARATION_REACH: usize = 24;
/// How many lines can stand between a puzzle and its solution: two borders, a title and blank lines.
const PAIR_REACH: usize = 6;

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
            let block = self.read_alone(at, &mut comments);
            match (block, comments.first()) {
                (Some((Content::Filler, end)), Some(_))
                    if end.line < start.line + DECLARATION_REACH =>
                {
                    at = end;
                }
                (None | Some((Content::Filler, _)), Some(comment)) => {
                    // Prose may well speak of a declaration, or show one.
                    let content = match self.kind(start) {
                        Kind::Puzzle => Content::Unread(Unread::new(comment.span, Why::StrayRules)),
                        Kind::Host => Content::Filler,
                    };
                    return Some((content, Boundary { line: start.line + 1, ..start }));
                }
                (block, _) => return block,
            }
        }
    }

    fn kind(&self, at: Boundary) -> Kind {
        if at.carry.has(Flag::Fenced) { Kind::Puzzle } else { self.options.kind }
    }

    /// Takes in what the comment on line `at.line` asks for.
    fn heed(&mut self, at: Boundary, comments: &mut Vec<RuleComment>) -> Carry {
        let line = self.window.line(at.line).filter(|line| line.has_comment());
        let directive = line.map(|line| Directive::parse(at.line, &line.text)).unwrap_or_default();
        let is_meant = |it: &RuleComment| !it.is_sentence || self.kind(at) == Kind::Puzzle;
        comments.extend(directive.declares.filter(is_meant));
        at.carry.with(Flag::Silenced, at.carry.has(Flag::Silenced) || directive.ignores)
    }

    fn read_alone(
        &mut self,
        mut at: Boundary,
        comments: &mut Vec<RuleComment>,
    ) -> Option<(Content, Boundary)> {
        let line = self.window.line(at.line)?;
        at.carry = at.carry.entering(&line);
        at.carry = self.heed(at, comments);
        let declared = comments.iter().filter_map(|comment| comment.rules.clone().ok());
        let context = Context {
            is_host: self.kind(at) == Kind::Host && comments.is_empty(),
            is_declared: !comments.is_empty(),
            is_in_table: at.carry.has(Flag::Table),
            rules: declared.reduce(Declaration::and).unwrap_or(self.options.rules),
        };
        let Found { mut grids, unread, mut end, is_table } = match line.text.len() {
            length if length > MAX_LINE_BYTES => {
                let unread = Unread::new(Span::new(at.line, 0..0), Why::TooLong);
                return Some((
                    Content::Unread(unread),
                    Boundary { line: at.line + 1, carry: at.carry.after_board() },
                ));
            }
            _ if at.carry.has(Flag::Skipped) => Found::nothing(at.line + 1),
            _ => find(&mut self.window, at.line, context),
        };
        // A comment on a board's last border belongs to it.
        let is_border = |line: Rc<Line>| {
            line.is_bare && line.has_comment() && Directive::parse(end, &line.text).ignores
        };
        let is_rows = grids.first().is_some_and(|grid| grid.form == Form::Rows);
        end += usize::from(is_rows && self.window.line(end).is_some_and(is_border));
        for number in at.line + 1..end {
            at.carry = self.heed(Boundary { line: number, ..at }, comments);
        }
        if !grids.is_empty() {
            let line = self.finish(&mut grids, &line, at, end, comments);
            return Some((Content::Grids(grids), Boundary { line, carry: at.carry.after_board() }));
        }

        let is_in_table = is_table
            || is_header(&line)
            || line.is_bare && line.sort != Sort::Text && context.is_in_table;
        let carry = at.carry.with(Flag::Table, is_in_table);
        let Some(unread) = unread.filter(|_| !context.is_host) else {
            return Some((Content::Filler, Boundary { line: end, carry }));
        };
        // Numbers may be anything, so one message does for all of them up to the next board.
        let is_said =
            carry.has(Flag::Unread) || carry.has(Flag::Warned) && unread::is_weak(unread, &line);
        let is_quiet = carry.has(Flag::Silenced) || is_said && comments.is_empty();
        let unread = Unread { is_declared: !comments.is_empty(), ..unread };
        comments.clear();
        let carry =
            carry.with(Flag::Silenced, false).with(Flag::Unread, true).with(Flag::Warned, true);
        Some((
            if is_quiet { Content::Filler } else { Content::Unread(unread) },
            Boundary { line: end, carry },
        ))
    }

    /// Gives the grids what their comments say, and gives the end of their block.
    fn finish(
        &mut self,
        grids: &mut [Grid],
        line: &Line,
        at: Boundary,
        end: usize,
        comments: &[RuleComment],
    ) -> usize {
        let options = Options { kind: self.kind(at), ..self.options };
        if options.kind == Kind::Host {
            grids[0].beside.clear();
        } else if grids[0].form == Form::OneLine
            && let Some(bytes) = unread::rounded_number(line)
            && !grids.iter().any(|grid| grid.first_row().body.contains(&(bytes.end - 1)))
        {
            let span = Span::new(at.line, bytes);
            grids[0].beside = vec![Problem { span, fault: Fault::Unread(Why::Rounded) }];
        }
        let end = rules::apply(&mut self.window, grids, comments, options, end);
        for grid in grids {
            grid.silenced = at.carry.has(Flag::Silenced);
            tracing::debug!("line {}: {grid}", grid.first_row().line + 1);
        }
        end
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
