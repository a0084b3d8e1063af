//! Walks through the lines, and yields them as blocks: boards, unread text, or lines that hold neither.

use std::rc::Rc;

use super::block::{Flag, PUZZLE_SECTION};
use super::skim::Unit;
use crate::syntax::block::find::{Discovery, find};
use crate::syntax::block::heading::is_header;
use crate::syntax::block::reading::Context;
use crate::syntax::block::window::Window;
use crate::syntax::block::{rules, unread};
use crate::syntax::directive::clues::ClueComment;
use crate::syntax::directive::rules::RuleComment;
use crate::syntax::grid::pair::{MAX_LINES_BETWEEN, pair_along, solution_below};
use crate::syntax::{
    Block, Boundary, Carry, Content, Declaration, Directive, Fault, Form, Grid, Kind, Line, Lines,
    MAX_LINE_BYTES, Options, Pairing, Problem, Skimmed, Sort, Span, Unread, Why, pair_with,
};

/// How many lines can stand between a declaration and its board.
const DECLARATION_REACH: usize = 24;

/// What has been declared for the next board.
#[derive(Default)]
struct Comments {
    rules: Vec<RuleComment>,
    clues: Option<ClueComment>,
}

impl Comments {
    /// What to report if no board follows, unless there are none.
    fn stray(&self) -> Option<Unread> {
        let rules = self.rules.first().map(|it| Unread::new(it.span, Why::StrayRules));
        let clues = self.clues.as_ref().map(|it| Unread::new(it.span, Why::StrayClues));
        rules.into_iter().chain(clues).min_by_key(|it| it.span)
    }
}

pub(crate) struct Scanner<'l> {
    window: Window<'l>,
    options: Options,
    at: Boundary,
    /// What was read since the last block with boards, to be the model of what follows.
    unit: Unit,
}

impl<'l> Scanner<'l> {
    pub(crate) fn new(lines: &'l dyn Lines, at: Boundary, options: Options) -> Scanner<'l> {
        // Of a data file it gets only a table of cells, which is a puzzle file.
        let kind = if options.kind.is_data() { Kind::Puzzle } else { options.kind };
        let options = Options { kind, ..options };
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
            let (first, last) = (self.at.line + 1, after.line);
            tracing::debug!("lines {first} to {last}: valid boards like the one above");
            (self.at, self.unit) = (after, Unit::new(after));
        }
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
                    let content = match self.kind(start) {
                        Kind::Host => Content::Filler,
                        _ => Content::Unread(stray),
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
    fn heed(&self, at: Boundary, comments: &mut Comments) -> Carry {
        let line = self.window.line(at.line).filter(|line| line.sort != Sort::Opaque);
        let directive = line.map(|line| Directive::parse(at.line, &line.text)).unwrap_or_default();
        let is_meant = |it: &RuleComment| !it.is_sentence || self.kind(at) == Kind::Puzzle;
        comments.rules.extend(directive.declares.filter(is_meant));
        comments.clues = directive.clues.or(comments.clues.take());
        at.carry.with(Flag::Silenced, at.carry.has(Flag::Silenced) || directive.ignores)
    }

    fn read_alone(&self, mut at: Boundary, comments: &mut Comments) -> Option<(Content, Boundary)> {
        let line = self.window.line(at.line)?;
        at.carry = at.carry.entering(&line);
        at.carry = self.heed(at, comments);
        let declared = comments.rules.iter().filter_map(|comment| comment.rules.clone().ok());
        let (is_host, is_in_table) = (self.kind(at) == Kind::Host, at.carry.has(Flag::Table));
        // In Markdown, `## Sudoku: Jigsaw` may be the heading of a table.
        let is_declared = comments.stray().is_some() && !(is_host && is_in_table);
        let context = Context {
            is_host: is_host && !is_declared,
            is_declared,
            has_clues: comments.clues.is_some(),
            is_in_table,
            rules: declared.reduce(Declaration::and).unwrap_or(self.options.rules),
        };
        if line.text.len() > MAX_LINE_BYTES {
            let unread = Unread::new(Span::new(at.line, 0..0), Why::TooLong);
            let end = Boundary { line: at.line + 1, carry: at.carry.after_board() };
            return Some((Content::Unread(unread), end));
        }
        let is_clues =
            comments.clues.as_ref().is_some_and(|it| it.is_alone && it.span.line == at.line);
        let is_skipped = is_clues || at.carry.has(Flag::Skipped);
        let Discovery { mut grids, unread, mut end, is_table } = match is_skipped {
            true => Discovery::nothing(at.line + 1),
            false => find(&self.window, at.line, &line, context),
        };
        // A comment on a board's last border belongs to it.
        let is_border = |line: Rc<Line>| {
            line.is_bare && !line.has_words() && Directive::parse(end, &line.text).ignores
        };
        let is_rows = grids.first().is_some_and(|grid| grid.text.form == Form::Rows);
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
            carry.has(Flag::Unread) || carry.has(Flag::Warned) && unread::is_weak(&unread, &line);
        let is_declared = std::mem::take(comments).stray().is_some();
        let is_quiet = carry.has(Flag::Silenced) || is_said && !is_declared;
        let content = if is_quiet {
            Content::Filler
        } else {
            Content::Unread(Unread { is_declared, ..unread })
        };
        let carry = carry.with(Flag::Unread, true).with(Flag::Warned, true);
        Some((content, Boundary { line: end, carry: carry.with(Flag::Silenced, false) }))
    }

    /// Gives the grids what their comments say, and gives the end of their block.
    fn finish(
        &self,
        grids: &mut [Grid],
        line: &Line,
        at: Boundary,
        end: usize,
        comments: &Comments,
    ) -> usize {
        let options = Options { kind: self.kind(at), ..self.options };
        if options.kind == Kind::Host {
            grids[0].beside.clear();
        } else if grids[0].text.form == Form::OneLine
            && let Some(bytes) = unread::rounded_number(line)
            && !grids.iter().any(|grid| grid.text.first_row().body.contains(&(bytes.end - 1)))
        {
            let span = Span::new(at.line, bytes);
            grids[0].beside = vec![Problem { span, fault: Fault::Unread(Why::Rounded) }];
        }
        let end = rules::apply(&self.window, grids, &comments.rules, options, end);
        // Of the boards on a line, the first has the clues.
        let mut clues = comments.clues.as_ref();
        for grid in grids {
            crate::syntax::grid::clues::read_clues(grid, clues.take());
            grid.silenced = at.carry.has(Flag::Silenced);
            tracing::debug!(
                "line {}: {}, under {:?}",
                grid.text.first_row().line + 1,
                grid.text,
                grid.puzzle.rules()
            );
        }
        end
    }

    /// The first block that is no filler, within so many lines, with its start and its end.
    fn read_next(&self, from: Boundary, reach: usize) -> Option<(Content, [Boundary; 2])> {
        let mut at = from;
        while at.line <= from.line + reach {
            self.window.extend(at.line, self.options.window());
            match self.read_declared(at)? {
                (Content::Filler, end) => at = end,
                (content, end) => return Some((content, [at, end])),
            }
        }
        None
    }

    /// If `puzzle` is SadMan's `[Puzzle]` and its block spans these boundaries: the board under the
    /// `[State]` that follows, and the end of its block. A puzzle with a slip stays open to be mended.
    fn read_state(&self, puzzle: &Grid, [start, end]: [Boundary; 2]) -> Option<(Grid, Boundary)> {
        let has_heading = |name: &str, from: usize, grid: &Grid| {
            let mut above =
                (from..grid.text.first_row().line).filter_map(|it| self.window.line(it));
            above.any(|line| line.text.trim().eq_ignore_ascii_case(name))
        };
        let is_puzzle =
            start.carry.has(Flag::Puzzle) || has_heading(PUZZLE_SECTION, start.line, puzzle);
        if !is_puzzle
            || puzzle.notation.is_some()
            || !puzzle.is_well_formed()
            || !puzzle.repeated.is_empty()
        {
            return None;
        }
        let (Content::Grids(mut below), [_, next]) = self.read_next(end, DECLARATION_REACH)? else {
            return None;
        };
        let state = below.pop().filter(|it| below.is_empty() && it.side() == puzzle.side())?;
        (has_heading("[state]", end.line, &state) && state.notation.is_none())
            .then_some((state, next))
    }

    /// The board that stands alone just below a block that ends `at`, with the end of its own block.
    fn read_neighbour(&self, at: Boundary) -> Option<(Grid, Boundary)> {
        let (Content::Grids(mut below), [_, end]) = self.read_next(at, MAX_LINES_BETWEEN)? else {
            return None;
        };
        Some((below.pop().filter(|_| below.is_empty())?, end))
    }

    /// Makes pairs of the boards of a line, or takes a board's solution into its block.
    fn pair(&self, grids: &mut Vec<Grid>, end: &mut Boundary, pairing: Pairing) {
        let [first] = &mut grids[..] else { return pair_along(grids, pairing) };
        let Some((mut second, next)) = self.read_neighbour(*end) else { return };
        let is_next_full = || self.read_neighbour(next).is_some_and(|(it, _)| it.puzzle.is_full());
        if solution_below(first, &second, is_next_full) {
            pair_with(first, &mut second, pairing);
            grids.push(second);
            *end = next;
        }
    }
}

impl Iterator for Scanner<'_> {
    type Item = Block;

    fn next(&mut self) -> Option<Block> {
        let start = self.at;
        self.window.restart(start.line);
        let (mut content, mut end) = self.read_declared(start)?;
        if let Content::Grids(grids) = &mut content {
            if let [puzzle] = &mut grids[..]
                && let Some((mut state, next)) = self.read_state(puzzle, [start, end])
            {
                crate::syntax::grid::clues::give_clues_to(puzzle, &mut state);
                grids.push(state);
                end = next;
            } else if let Some(pairing) = self.options.pairing {
                self.pair(grids, &mut end, pairing);
            }
            if self.options.pairing.is_some_and(|it| it.needs_solutions) {
                grids.iter_mut().for_each(|grid| grid.pair.lacks_solution = grid.has_no_solution());
            }
        }
        self.at = end;
        let block = Block { start, end, reach: self.window.reach.get(), content };
        self.unit.note(&block);
        Some(block)
    }
}
