//! Tries edits out on a snapshot before they are offered. A change to one line can alter how the
//! lines around it are read, and only the parser knows how.

use std::ops::Range;

use itertools::{Either, Itertools};

use super::edit::Edit;
use crate::document::Document;
use crate::syntax::{Block, Grid, Value};

pub(crate) struct Trial<'a> {
    before: &'a Document,
    pub(crate) after: Document,
    /// What was read again, as it is numbered before the edits and after them.
    reread: [Range<usize>; 2],
    /// Whether those are entries of the index, and not lines. In JSON, any number of records can share a line.
    counts_entries: bool,
}

impl<'a> Trial<'a> {
    /// The edits come in reading order.
    pub(crate) fn new(before: &'a Document, edits: &[Edit]) -> Trial<'a> {
        if before.is_data()
            && let Some(edit) = Edit::joined(before.text(), edits.to_vec())
        {
            return Trial::of_data(before, edit);
        }
        Trial::of_lines(before, edits)
    }

    fn of_lines(before: &'a Document, edits: &[Edit]) -> Trial<'a> {
        let mut after = before.clone();
        let (mut first, mut untouched_below) = (usize::MAX, usize::MAX);
        for edit in edits.iter().rev() {
            after.edit(edit.range.start, edit.range.end, &edit.text);
            let Range { start, end } = after.reread();
            first = first.min(start);
            untouched_below = untouched_below.min(after.text().len_lines().saturating_sub(end));
        }
        let reread = [before, &after]
            .map(|document| first..document.text().len_lines().saturating_sub(untouched_below));
        Trial { before, after, reread, counts_entries: false }
    }

    /// It is one edit, so that the text is parsed once.
    fn of_data(before: &'a Document, edit: Edit) -> Trial<'a> {
        let Some(old) = before.entries_around(&edit.range) else {
            return Trial::of_lines(before, &[edit]);
        };
        let mut after = before.clone();
        after.edit(edit.range.start, edit.range.end, &edit.text);
        after.read_on(&|| false);
        let untouched_below = before.totals().entries - old.end;
        let new = old.start..after.totals().entries.saturating_sub(untouched_below);
        Trial { before, after, reread: [old, new], counts_entries: true }
    }

    /// The blocks that the edits could have changed, as they were.
    pub(super) fn old_blocks(&self) -> impl Iterator<Item = Block> {
        self.blocks(self.before, self.reread[0].clone())
    }

    pub(super) fn new_blocks(&self) -> impl Iterator<Item = Block> {
        self.blocks(&self.after, self.reread[1].clone())
    }

    fn blocks(&self, document: &Document, reread: Range<usize>) -> impl Iterator<Item = Block> {
        let found = match self.counts_entries {
            true => Either::Left(document.blocks_of_entries(reread)),
            false => Either::Right(document.blocks_in(reread)),
        };
        found.map(|located| located.block)
    }

    /// The board that has these `values` after the edits.
    pub(super) fn board_with(&self, values: &[Value]) -> Option<Grid> {
        let has_values = |grid: &&Grid| grid.text.values().eq(values.iter().copied());
        self.new_blocks().find_map(|block| block.grids().iter().find(has_values).cloned())
    }

    /// Whether every board has the cells that it had.
    pub(super) fn keeps_cells(&self) -> bool {
        let cells =
            |grid: &Grid| (grid.text.values().collect_vec(), grid.puzzle.clone(), grid.silenced);
        let boards = |block: Block| block.grids().iter().map(cells).collect_vec();
        self.old_blocks().flat_map(boards).eq(self.new_blocks().flat_map(boards))
    }
}
