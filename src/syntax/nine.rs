//! 9x9 views of a grid, for code that has not moved to `Puzzle` yet.

use super::{Grid, Point, Span};
use crate::board::{Board, Cell, Place};

pub(crate) fn nine(place: Place) -> Cell {
    Cell::at(place.row().min(8), place.column().min(8))
}

impl Grid {
    pub(crate) fn board9(&self) -> Board {
        Place::all(self.side().min(9))
            .fold(Board::EMPTY, |board, at| board.with(nine(at), self.puzzle.get(at)))
    }

    pub(crate) fn span9(&self, cell: Cell) -> Option<Span> {
        self.span_of(cell.into())
    }

    pub(crate) fn cell9(&self, point: Point) -> Option<Cell> {
        self.cell_at(point).map(nine)
    }
}
