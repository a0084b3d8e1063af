//! The states that edited boards were in before.

use std::ops::Range;
use std::sync::Arc;

use crate::board::Puzzle;
use crate::syntax::{Grid, Point};

/// More than the largest board has cells, so that a wrong entry is not forgotten while it is filled in.
const MAX_STATES: usize = 1024;

/// The oldest first.
#[derive(Clone, Default)]
pub(super) struct History(Vec<(usize, Arc<Puzzle>)>);

impl History {
    /// `grids` are those at the start of `edited`, before an edit that added so many lines.
    pub(super) fn note<'a>(
        &mut self,
        grids: impl Iterator<Item = &'a Grid>,
        edited: Range<Point>,
        added: isize,
    ) {
        let started =
            grids.filter(|grid| grid.first_row().cells_span().start_point() <= edited.end);
        if let Some(grid) = started.last().filter(|grid| grid.is_well_formed()) {
            self.0.push((grid.first_row().line, Arc::new(grid.puzzle.clone())));
            self.0.drain(..self.0.len().saturating_sub(MAX_STATES));
        }
        for (line, _) in self.0.iter_mut().filter(|(line, _)| *line > edited.end.line) {
            *line = line.saturating_add_signed(added);
        }
    }

    pub(super) fn of(&self, grid: &Grid) -> Vec<Puzzle> {
        let own = self.0.iter().rev().filter(|(line, _)| *line == grid.first_row().line);
        own.map(|(_, puzzle)| Puzzle::clone(puzzle)).collect()
    }
}
