//! Tries edits out on a snapshot before they are offered. A change to one line can alter how the
//! lines around it are read, and only the parser knows how.

use std::ops::Range;

use itertools::Itertools;

use super::edit::Edit;
use crate::document::Document;
use crate::syntax::Grid;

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

    /// The boards that the edits could have changed, as they were.
    fn old_grids(&self) -> impl Iterator<Item = Grid> {
        grids_in(self.before, self.old_lines.clone())
    }

    pub(super) fn new_grids(&self) -> impl Iterator<Item = Grid> {
        grids_in(&self.after, self.new_lines.clone())
    }

    /// Whether every board has the cells that it had.
    pub(super) fn keeps_cells(&self) -> bool {
        let cells = |grid: Grid| {
            let values =
                grid.rows.iter().flat_map(|row| &row.tokens).map(|token| token.value).collect_vec();
            (values, grid.puzzle, grid.silenced)
        };
        self.old_grids().map(cells).eq(self.new_grids().map(cells))
    }

    pub(super) fn adds_no_duplicate(&self) -> bool {
        let duplicates = |grid: Grid| {
            grid.problems().iter().filter(|problem| problem.fault.is_duplicate()).count()
        };
        self.new_grids().map(duplicates).sum::<usize>() <= self.old_grids().map(duplicates).sum()
    }
}

fn grids_in(document: &Document, lines: Range<usize>) -> impl Iterator<Item = Grid> {
    document.blocks_in(lines).flat_map(|located| located.block.grids().to_vec())
}
