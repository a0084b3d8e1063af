//! Yields the parser's blocks, and makes one of two that belong together: the boards of a saved game, and on
//! request a puzzle and its solution.

use std::collections::VecDeque;

use super::block::{Block, Content};
use super::boundary::{Boundary, Flag, PUZZLE_SECTION};
use super::parser::{DECLARATION_REACH, Parser};
use super::skim::Unit;
use super::skimmed::Skimmed;
use crate::syntax::grid::clues::give_clues_to;
use crate::syntax::grid::pair::{
    IsSolution, MAX_LINES_BETWEEN, pair_along, pair_with, solution_below,
};
use crate::syntax::{Grid, Kind, Lines, MAX_ROW_BYTES, Options, Pairing};

const STATE_SECTION: &str = "[state]";

pub(crate) struct Scanner<'l> {
    lines: &'l dyn Lines,
    options: Options,
    at: Boundary,
    parser: Parser<'l>,
    /// The blocks from `at` on that have been parsed already.
    ahead: VecDeque<Block>,
    /// What was read since the last block with boards, to be the model of what follows.
    unit: Unit,
}

impl<'l> Scanner<'l> {
    /// Of a data file it gets only a table of cells, which is read as a puzzle file.
    pub(crate) fn new(lines: &'l dyn Lines, at: Boundary, options: Options) -> Scanner<'l> {
        let parser = Parser::new(lines, at, options.kind == Kind::Host, options.rules);
        Scanner { lines, options, at, parser, ahead: VecDeque::new(), unit: Unit::new(at) }
    }

    pub(crate) fn boundary(&self) -> Boundary {
        self.at
    }

    /// Passes over clean boards that are written like the one that [`Iterator::next`] gave last, while
    /// `visit` says to go on. Only blocks that start before line `end` are taken. Call it between calls
    /// of `next`: it returns at once where it does not apply.
    pub(crate) fn skim(&mut self, end: usize, mut visit: impl FnMut(&Skimmed<'_>) -> bool) {
        if let Some(after) = self.unit.skim(self.lines, self.options, end, &mut visit) {
            let (first, last) = (self.at.line + 1, after.line);
            tracing::debug!("lines {first} to {last}: valid boards like the one above");
            *self = Scanner::new(self.lines, after, self.options);
        } else if self.at.line < end
            && self.ahead.is_empty()
            && let Some(board) = self.unit.lone_board()
            && let Some(after) = board.skim(&mut self.parser, self.at, self.options, visit)
        {
            self.at = after;
            self.unit.note_lone_board();
        }
    }

    /// Where the next block that is no filler is among those `ahead`, from the one at `index` on, if it has one
    /// board and starts within so many lines. `block` is told how far this has looked.
    fn find_lone_board(
        &mut self,
        block: &mut Block,
        mut index: usize,
        max_lines: usize,
    ) -> Option<usize> {
        let from = index.checked_sub(1).map_or(block.end, |last| self.ahead[last].end).line;
        let (mut line, limit) = (from, block.start.line + self.options.window());
        while line <= from + max_lines && self.lines.line(line - 1)?.len() <= MAX_ROW_BYTES {
            block.reach = block.reach.max(line + 1).min(limit);
            if index == self.ahead.len() {
                self.ahead.push_back(self.parser.next()?);
            }
            let next = &self.ahead[index];
            block.reach = block.reach.max(next.reach).min(limit);
            match &next.content {
                _ if next.reach > limit => return None,
                Content::Filler => (line, index) = (next.end.line, index + 1),
                content => return (content.grids().len() == 1).then_some(index),
            }
        }
        None
    }

    fn board_ahead(&self, index: usize) -> &Grid {
        &self.ahead[index].grids()[0]
    }

    /// Takes the blocks ahead into `block`, up to the one at `index`, and has `link` relate the two boards.
    fn join(&mut self, block: &mut Block, index: usize, link: impl FnOnce(&mut Grid, &mut Grid)) {
        if let Some(last) = self.ahead.drain(..=index).next_back()
            && let (Content::Grids(grids), Content::Grids(mut below)) =
                (&mut block.content, last.content)
        {
            link(&mut grids[0], &mut below[0]);
            grids.append(&mut below);
            block.end = last.end;
        }
    }

    fn has_heading(&self, name: &str, from: usize, grid: &Grid) -> bool {
        let mut above =
            (from..grid.text.first_row().line).filter_map(|number| self.lines.line(number));
        above.any(|line| line.trim().eq_ignore_ascii_case(name))
    }

    /// If the block is SadMan's `[Puzzle]`: where the `[State]` that follows is among the blocks ahead. A puzzle
    /// with a slip stays open to be mended.
    fn find_state(&mut self, block: &mut Block) -> Option<usize> {
        let [puzzle] = block.grids() else { return None };
        let is_puzzle = block.start.carry.has(Flag::Puzzle)
            || self.has_heading(PUZZLE_SECTION, block.start.line, puzzle);
        if !is_puzzle
            || puzzle.notation.is_some()
            || !puzzle.is_well_formed()
            || !puzzle.repeated.is_empty()
        {
            return None;
        }
        let side = puzzle.side();
        let index = self.find_lone_board(block, 0, DECLARATION_REACH)?;
        let state = self.board_ahead(index);
        let fits = state.side() == side && state.notation.is_none();
        (fits && self.has_heading(STATE_SECTION, block.end.line, state)).then_some(index)
    }

    /// Makes pairs of the boards of a line, or takes a board's solution into its block.
    fn pair(&mut self, block: &mut Block, pairing: Pairing) {
        if let Content::Grids(grids) = &mut block.content
            && grids.len() > 1
        {
            return pair_along(grids, pairing);
        }
        let Some(index) = self.find_lone_board(block, 0, MAX_LINES_BETWEEN) else { return };
        let is_pair = match solution_below(&block.grids()[0], self.board_ahead(index)) {
            IsSolution::No => false,
            IsSolution::Yes => true,
            IsSolution::UnlessNextIsFull => {
                let next = self.find_lone_board(block, index + 1, MAX_LINES_BETWEEN);
                !next.is_some_and(|next| self.board_ahead(next).puzzle.is_full())
            }
        };
        if is_pair {
            self.join(block, index, |puzzle, solution| pair_with(puzzle, solution, pairing));
        }
    }
}

impl Iterator for Scanner<'_> {
    type Item = Block;

    fn next(&mut self) -> Option<Block> {
        let mut block = self.ahead.pop_front().or_else(|| self.parser.next())?;
        if let Some(index) = self.find_state(&mut block) {
            self.join(&mut block, index, give_clues_to);
        } else if let Some(pairing) = self.options.pairing
            && !block.grids().is_empty()
        {
            self.pair(&mut block, pairing);
        }
        if let Content::Grids(grids) = &mut block.content
            && self.options.pairing.is_some_and(|it| it.needs_solutions)
        {
            grids.iter_mut().for_each(|grid| grid.pair.lacks_solution = grid.has_no_solution());
        }
        self.at = block.end;
        self.unit.note(&block);
        Some(block)
    }
}
