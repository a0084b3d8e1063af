//! The board that a request is about.

use crate::document::{Document, Located};
use crate::syntax::{self, Grid, Point};

/// One board of a document.
pub(crate) struct Focus {
    pub(super) located: Located,
    pub(super) index: usize,
}

impl Focus {
    /// The board whose rows `point` is among. Of several on one line, it is the last to start before it.
    pub(super) fn at(document: &Document, point: Point) -> Option<Focus> {
        let located = document.block_at(point)?;
        let grids = located.block.grids();
        let started =
            grids.partition_point(|grid| grid.text.first_row().cells_span().start_point() <= point);
        (!grids.is_empty()).then_some(Focus { index: started.saturating_sub(1), located })
    }

    /// The board whose frame `point` is on.
    pub(super) fn beside(document: &Document, point: Point) -> Option<Focus> {
        if document.is_data() {
            return None;
        }
        let is_framed = |grid: &Grid| syntax::extent(document.text(), grid).contains(&point.line);
        let mut near = document.blocks_in(point.line.saturating_sub(2)..point.line + 3);
        let located = near.find(|located| located.block.grids().first().is_some_and(is_framed))?;
        Some(Focus { located, index: 0 })
    }

    /// The board that `point` is in or on the frame of.
    pub(super) fn around(document: &Document, point: Point) -> Option<Focus> {
        Focus::at(document, point).or_else(|| Focus::beside(document, point))
    }

    /// That board, or else the next, as a title belongs to the board below it, or else the last.
    pub(super) fn nearest(document: &Document, point: Point) -> Option<Focus> {
        Focus::around(document, point).or_else(|| {
            let last = document.totals().boards.checked_sub(1)?;
            let board = document.boards_before(point.line).min(last);
            let located = document.block_of(board)?;
            Some(Focus { index: board - located.boards_before, located })
        })
    }

    pub(super) fn grid(&self) -> &Grid {
        &self.located.block.grids()[self.index]
    }

    /// Its number in the document, from 1.
    pub(super) fn number(&self) -> usize {
        self.located.boards_before + self.index + 1
    }
}
