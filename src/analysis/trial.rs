//! Tries edits out on a snapshot before they are offered. A change to one line can alter how the
//! lines around it are read, and only the parser knows how.

use std::ops::Range;

use itertools::Itertools;

use super::edit::Edit;
use crate::document::Document;
use crate::syntax::{Block, Grid, Value};

pub(crate) struct Trial<'a> {
    before: &'a Document,
    pub(crate) after: Document,
    /// The lines that were read again, as they are numbered before the edits and after them.
    old_lines: Range<usize>,
    new_lines: Range<usize>,
}

impl<'a> Trial<'a> {
    /// The edits come in reading order.
    pub(crate) fn new(before: &'a Document, edits: &[Edit]) -> Trial<'a> {
        let mut after = before.clone();
        let (mut first, mut untouched_below) = (usize::MAX, usize::MAX);
        for edit in edits.iter().rev() {
            after.edit(edit.range.start, edit.range.end, &edit.text);
            let Range { start, end } = after.reread();
            first = first.min(start);
            untouched_below = untouched_below.min(after.text().len_lines().saturating_sub(end));
        }
        let [old_lines, new_lines] = [before, &after]
            .map(|document| first..document.text().len_lines().saturating_sub(untouched_below));
        Trial { before, after, old_lines, new_lines }
    }

    /// The blocks that the edits could have changed, as they were.
    pub(super) fn old_blocks(&self) -> impl Iterator<Item = Block> {
        self.before.blocks_in(self.old_lines.clone()).map(|located| located.block)
    }

    pub(super) fn new_blocks(&self) -> impl Iterator<Item = Block> {
        self.after.blocks_in(self.new_lines.clone()).map(|located| located.block)
    }

    /// The board that has these `values` after the edits.
    pub(super) fn board_with(&self, values: &[Value]) -> Option<Grid> {
        let has_values = |grid: &&Grid| grid.values().eq(values.iter().copied());
        self.new_blocks().find_map(|block| block.grids().iter().find(has_values).cloned())
    }

    /// Whether every board has the cells that it had.
    pub(super) fn keeps_cells(&self) -> bool {
        let cells = |grid: &Grid| (grid.values().collect_vec(), grid.puzzle.clone(), grid.silenced);
        let boards = |block: Block| block.grids().iter().map(cells).collect_vec();
        self.old_blocks().flat_map(boards).eq(self.new_blocks().flat_map(boards))
    }
}
