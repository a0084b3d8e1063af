//! Which cell the cursor means. Keys, completion, hover and actions all ask here.

use std::ops::Range;

use crate::analysis::focus::Focus;
use crate::board::Place;
use crate::document::Document;
use crate::syntax::{Form, Grid, Point, Row, Span};

/// The cell under the cursor, or else the one that ends there. Elsewhere among a row's cells and
/// their frame, it is the next cell, which after a closing bar is in the next row.
pub(super) fn cell_meant(grid: &Grid, cursor: Point) -> Option<Place> {
    if let Some(cell) = grid.cell_at(cursor) {
        return Some(cell);
    }
    let row = row_at(grid, cursor)?;
    if is_open_end(grid, row, cursor) {
        return None;
    }
    let (cell, ..) = grid.cells().find(|(_, row, token)| row.span(token).end_point() >= cursor)?;
    // Past a malformed row, the next placed cell is not the next cell.
    let last = row.place(row.tokens.len() - 1, grid.side());
    (cell.index(grid.side()) <= last.index(grid.side()) + 1).then_some(cell)
}

/// The cell that keys act on. A row with an invalid cell has none, so that it can be mended as text.
pub(super) fn cell_outlined(grid: &Grid, cursor: Point) -> Option<Place> {
    let cell = cell_meant(grid, cursor)?;
    let rows = [row_at(grid, cursor)?, grid.token(cell)?.0];
    rows.iter().all(|row| row.count_invalid() == 0).then_some(cell)
}

/// The cell that the cursor means, for an editor to show.
pub(crate) struct CurrentCell {
    pub(crate) place: Place,
    pub(crate) span: Span,
    pub(crate) is_outlined: bool,
}

pub(crate) fn current_cell(document: &Document, cursor: Point) -> Option<CurrentCell> {
    let focus = Focus::at(document, cursor)?;
    let (grid, place) = (focus.grid(), cell_meant(focus.grid(), cursor)?);
    let is_outlined = cell_outlined(grid, cursor).is_some();
    Some(CurrentCell { place, span: grid.span_of(place)?, is_outlined })
}

/// The row of the right length among whose cells and frame the cursor is.
pub(super) fn row_at(grid: &Grid, cursor: Point) -> Option<&Row> {
    let row = grid.row_on(cursor.line).filter(|row| grid.is_placed(row))?;
    let Range { start, end } = row.framed_cells();
    (start..=end).contains(&cursor.byte).then_some(row)
}

/// Whether no rows are missing.
pub(super) fn has_all_rows(grid: &Grid) -> bool {
    grid.rows.len() >= grid.side() || grid.length() >= grid.side().pow(2)
}

/// Whether the cursor ends a board that may still be growing. A line that is being typed out passes
/// through the lengths of whole rows and of smaller boards.
fn is_open_end(grid: &Grid, row: &Row, cursor: Point) -> bool {
    let may_grow = grid.form == Form::OneLine || !has_all_rows(grid);
    may_grow && row.line == grid.last_row().line && cursor.byte == row.text.len()
}
