//! The fast path. In a collection nearly every board is written like the one before it, so that one
//! serves as a template: where the bytes between the cells match, the cells are gathered and checked
//! with vectors. Anything else is left to the full reader.
//!
//! Where the lines between the boards are alike too, whole units are matched. Where titles and prose vary, the
//! parser reads those, and only the boards are matched: see [`LoneBoard`].

use std::collections::VecDeque;

use fearless_simd::{Level, Simd, dispatch};

use super::block::{Block, Content};
use super::boundary::Boundary;
use super::lone_board::LoneBoard;
use super::model::Model;
use super::skimmed::Skimmed;
use super::template::{Cells, MOST_BOARDS, Template};
use super::vector::is_valid_board;
use crate::syntax::{Lines, Options};

/// Where boards differ, making a model of each would cost more than reading them. So the pauses between tries
/// double, so many times.
const MAX_DOUBLINGS: u32 = 10;

/// The blocks since the last one with boards, up to and with the next.
pub(super) struct Unit {
    start: Boundary,
    reach: usize,
    /// That of its block, until it has been tried on the units that follow.
    model: Option<Model>,
    is_complete: bool,
    /// Whether the same carry holds before it, before its block and after that.
    is_steady: bool,
    /// The last board whose unit was not followed by another like it.
    lone_board: Option<LoneBoard>,
    /// How many tries in a row have led to nothing.
    failures: u32,
    /// How many more boards are passed before one is tried as a model.
    pause: usize,
}

impl Unit {
    pub(super) fn new(start: Boundary) -> Unit {
        let (model, lone_board) = (None, None);
        Unit {
            start,
            reach: start.line,
            model,
            is_complete: false,
            is_steady: false,
            lone_board,
            failures: 0,
            pause: 0,
        }
    }

    pub(super) fn note(&mut self, block: &Block) {
        if self.is_complete {
            (self.start, self.reach) = (block.start, block.start.line);
        }
        self.reach = self.reach.max(block.reach);
        self.is_complete = !matches!(block.content, Content::Filler);
        self.model = None;
        if !self.is_complete {
            return;
        }
        if self.pause > 0 {
            self.pause -= 1;
            return;
        }
        self.is_steady = [block.start, block.end].iter().all(|at| at.carry == self.start.carry);
        self.model = Model::of(block);
        self.pause = (1 << self.failures.min(MAX_DOUBLINGS)) / 4;
        self.failures += 1;
    }

    /// The boundary after the last unit that was passed over.
    pub(super) fn skim(
        &mut self,
        lines: &dyn Lines,
        options: Options,
        end: usize,
        visit: impl FnMut(&Skimmed<'_>) -> bool,
    ) -> Option<Boundary> {
        let model = self.model.take().filter(|model| model.block.end.line < end)?;
        let numbers = self.start.line..model.block.end.line;
        if self.is_steady
            && let Some(template) = Template::new(lines, numbers, &model.cells, model.empty)
        {
            let after = dispatch!(Level::new(), simd => self.follow(simd, lines, &model, &template, options, end, visit));
            if after.is_some() {
                return after;
            }
        }
        // Whether a board is in a pair depends on the next.
        self.lone_board =
            if options.pairing.is_none() { LoneBoard::of(lines, model) } else { None };
        None
    }

    /// The board to match while no unit is tried. After that pause the parser has to read one, as the next model.
    pub(super) fn lone_board(&self) -> Option<&LoneBoard> {
        self.lone_board.as_ref().filter(|_| self.pause > 0)
    }

    /// As [`Unit::note`], for a board that was matched.
    pub(super) fn note_lone_board(&mut self) {
        (self.pause, self.is_complete) = (self.pause.saturating_sub(1), true);
    }

    /// A unit is read as the model was only if what the reader would look at after it matches too, so
    /// each waits until enough of its successors have.
    #[inline(always)]
    #[expect(
        clippy::too_many_arguments,
        reason = "it has to be one function to be compiled for each kind of vector"
    )]
    fn follow<S: Simd>(
        &self,
        simd: S,
        lines: &dyn Lines,
        model: &Model,
        template: &Template,
        options: Options,
        end: usize,
        mut visit: impl FnMut(&Skimmed<'_>) -> bool,
    ) -> Option<Boundary> {
        let mut at = model.block.end;
        let (length, lead) = (at.line - self.start.line, model.block.start.line - self.start.line);
        // The search for a map can go on as far as the next board's first row.
        let lag = self.reach.saturating_sub(at.line).div_ceil(length).max(1);
        let boards = model.cells.len() / 81;
        let mut waiting: VecDeque<[Cells; MOST_BOARDS]> = VecDeque::with_capacity(lag + 1);
        let first_rows =
            [0, boards - 1].map(|index| model.cells[81 * index].0 as usize - self.start.line);
        let is_compared =
            model.solution.is_some() && options.pairing.is_some_and(|it| it.checks_solutions);
        let mut cells = [[0; 81]; MOST_BOARDS];
        while at.line + lead < end
            && template.gather(lines, at.line + waiting.len() * length, &mut cells)
        {
            let mut is_clean = model.accepts(&cells, waiting.back(), options);
            for board in &cells[..boards] {
                is_clean &= is_valid_board(simd, board);
            }
            if !is_clean {
                break;
            }
            waiting.push_back(cells);
            if waiting.len() <= lag {
                continue;
            }
            let start = at;
            at.line += length;
            let block_start = Boundary { line: start.line + lead, ..start };
            if !visit(&Skimmed {
                start,
                block_start,
                end: at,
                reach: at.line + lag * length,
                boards,
                is_compared,
                may_have_drifted: model.may_have_drifted,
                cells: &waiting[0],
                solution: model.solution,
                first_rows,
            }) {
                break;
            }
            waiting.pop_front();
        }
        (at != model.block.end).then_some(at)
    }
}
