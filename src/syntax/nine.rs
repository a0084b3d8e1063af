//! 9x9 views of a grid, for code that has not moved to `Puzzle` yet.

use super::{Grid, Point, Span};
use crate::board::{Board, Cell, Place};

pub(crate) fn nine(place: Place) -> Cell {
    Cell::at(place.row(), place.column())
}

impl super::Row {
    pub(crate) fn is_wide(&self) -> bool {
        self.cut == super::Cut::Atoms
    }

    pub(crate) fn has_space_cells(&self) -> bool {
        matches!(self.cut, super::Cut::Columns(_))
    }
}

impl Grid {
    pub(crate) fn board9(&self) -> Board {
        self.puzzle
            .places()
            .fold(Board::EMPTY, |board, at| board.with(nine(at), self.puzzle.get(at)))
    }

    pub(crate) fn span9(&self, cell: Cell) -> Option<Span> {
        self.span_of(cell.into())
    }

    pub(crate) fn cell9(&self, point: Point) -> Option<Cell> {
        self.cell_at(point).map(nine)
    }
}
