//! Passes over records that have no finding, by a quick look at each.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::name::Role;
use super::quick::{CleanRecord, ValidBoard};
use super::records::Records;
use super::schema::Schema;
use super::values::Values;
use crate::syntax::{Options, Pairing};

impl Records {
    /// Visits the records at these `indices` for as long as [`Records::read`] would plainly find nothing wrong
    /// with them. Gives the index at which it stopped.
    #[inline]
    pub(crate) fn skim<'a>(
        &'a self,
        indices: Range<usize>,
        visit: impl FnMut(usize, CleanRecord<'a>),
    ) -> usize {
        let values = self.values();
        dispatch!(values.level, simd => self.skim_with(simd, values, indices, visit))
    }

    /// The record at `index`, if [`Records::skim`] passes it.
    pub(crate) fn clean(&self, index: usize) -> Option<CleanRecord<'_>> {
        let mut clean = None;
        self.skim(index..index + 1, |_, record| clean = Some(record));
        clean
    }

    /// The line on which the puzzle of a clean record has its first cell.
    pub(crate) fn puzzle_line(&self, clean: &CleanRecord<'_>) -> usize {
        let mut value = self.file.text.as_bytes()[clean.puzzle_start..].iter();
        let lead = value.position(|byte| !byte.is_ascii_whitespace() && !b"[-\"'".contains(byte));
        self.file.point(clean.puzzle_start + lead.unwrap_or(0)).line
    }

    /// All of it is inlined, to be compiled for each kind of vector.
    #[inline(always)]
    fn skim_with<'a>(
        &'a self,
        simd: impl Simd,
        values: Values<'a>,
        indices: Range<usize>,
        mut visit: impl FnMut(usize, CleanRecord<'a>),
    ) -> usize {
        for index in indices.clone() {
            let Some(clean) = self.look_at(simd, &values, index) else { return index };
            visit(index, clean);
        }
        indices.end
    }

    #[inline(always)]
    fn look_at<'a>(
        &'a self,
        simd: impl Simd,
        values: &Values<'a>,
        index: usize,
    ) -> Option<CleanRecord<'a>> {
        let record = self.get(index).ok()?;
        if !self.tree.comments.is_empty() && !self.comments(index).is_empty() {
            return None;
        }
        let mut check = CleanCheck::new(&self.schema, self.options);
        for node in self.fields(record) {
            match values.valid_board(simd, node) {
                Some(board) => check.add(board, node.name.role, node.bytes().start)?,
                None if values.is_harmless(node) => {}
                None => return None,
            }
        }
        check.finish()
    }
}

/// A look at the valid boards of one record. It is clean if it has one puzzle, and solutions that agree.
pub(super) struct CleanCheck<'a> {
    pairing: Pairing,
    names_solutions: bool,
    /// With its index among the boards, and the byte at which it starts.
    puzzle: Option<(ValidBoard<'a>, usize, usize)>,
    /// The solution, if it has come first.
    waiting: Option<ValidBoard<'a>>,
    boards: usize,
    has_solution: bool,
}

impl<'a> CleanCheck<'a> {
    #[inline(always)]
    pub(super) fn new(schema: &Schema, options: Options) -> CleanCheck<'a> {
        let (pairing, names_solutions) =
            (options.pairing.unwrap_or_default(), schema.names_solutions);
        CleanCheck {
            pairing,
            names_solutions,
            puzzle: None,
            waiting: None,
            boards: 0,
            has_solution: false,
        }
    }

    /// `None` if the record is no longer plainly clean.
    #[inline(always)]
    pub(super) fn add(&mut self, board: ValidBoard<'a>, role: Role, start: usize) -> Option<()> {
        let is_compared = self.pairing.checks_solutions;
        self.has_solution |= board.is_full && (role == Role::Solution || !self.names_solutions);
        match (&self.puzzle, &self.waiting, board.is_full) {
            (None, waiting, false) if role != Role::Solution => {
                if is_compared && waiting.as_ref().is_some_and(|solution| !solution.keeps(&board)) {
                    return None;
                }
                self.puzzle = Some((board, self.boards, start));
            }
            (None, None, true) if !role.is_puzzle() => self.waiting = Some(board),
            (Some((puzzle, ..)), _, true)
                if !role.is_puzzle() && (!is_compared || board.keeps(puzzle)) => {}
            _ => return None,
        }
        self.boards += 1;
        Some(())
    }

    #[inline(always)]
    pub(super) fn finish(self) -> Option<CleanRecord<'a>> {
        let CleanCheck { pairing, boards, has_solution, .. } = self;
        let (puzzle, puzzle_index, puzzle_start) = self.puzzle?;
        let is_complete = has_solution || !pairing.needs_solutions;
        is_complete.then_some(CleanRecord {
            boards,
            has_solution,
            puzzle_index,
            puzzle_start,
            puzzle,
        })
    }
}
