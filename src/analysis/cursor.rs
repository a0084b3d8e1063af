//! Which cell the cursor means.

use crate::board::Place;
use crate::syntax::{Grid, Point};

/// The cell under the cursor, or else the one that ends there, as after typing it.
pub(super) fn cell_meant(grid: &Grid, cursor: Point) -> Option<Place> {
    grid.cell_at(cursor).or_else(|| {
        let mut cells = grid.cells();
        cells.find(|(_, row, token)| row.span(token).end_point() == cursor).map(|(cell, ..)| cell)
    })
}
