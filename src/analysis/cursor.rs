//! Which cell the cursor means. Keys, completion, hover and actions all ask here.

use std::ops::Range;

use crate::analysis::focus::Focus;
use crate::board::{CLASSIC_SIDE, Place};
use crate::document::{Document, Text};
use crate::syntax::{Form, Grid, Lines, MapCell, Point, Row, Span, Token, Value, is_separator};

/// The cell under the cursor, or else the one that ends there. Elsewhere among a row's cells and
/// their frame, it is the next cell, or after a closing bar the last.
pub(super) fn cell_meant(grid: &Grid, cursor: Point) -> Option<Place> {
    if let Some(cell) = grid.text.cell_at(cursor) {
        return Some(cell);
    }
    let row = row_at(grid, cursor).filter(|row| !is_open_end(grid, row, cursor))?;
    Some(row.place(nearest_cell(row, cursor.byte), grid.side()))
}

/// Which of the row's cells is the first to end at `byte` or later, or else the last.
pub(super) fn nearest_cell(row: &Row, byte: usize) -> usize {
    row.tokens.partition_point(|token| token.bytes().end < byte).min(row.tokens.len() - 1)
}

/// The cell that keys act on.
pub(super) fn cell_outlined(grid: &Grid, cursor: Point) -> Option<Place> {
    sound_row_at(grid, cursor)?;
    cell_meant(grid, cursor)
}

/// The row at the cursor, unless it has to be mended as text. That is so with a stray character in it, and
/// with a row too many, which may be a title that is half typed. A cell of too many digits is what the
/// last few pencil marks of a board are read as.
pub(super) fn sound_row_at(grid: &Grid, cursor: Point) -> Option<&Row> {
    let row = row_at(grid, cursor)?;
    let is_stray = |token: &Token| {
        token.value == Value::Invalid && !row.text_of(token).bytes().all(|it| it.is_ascii_digit())
    };
    let has_extra_row = grid.text.form == Form::Rows && grid.text.rows.len() > grid.side();
    (!has_extra_row && !row.tokens.iter().any(is_stray)).then_some(row)
}

/// As [`cell_meant`] in a jigsaw's map, with the byte at which the row's frame ends. There is none in a row
/// with a cell too many, or in a map that lacks one or has longer names: those are mended as text.
pub(super) fn map_cell_meant(text: &Text, grid: &Grid, cursor: Point) -> Option<(MapCell, usize)> {
    let map = &grid.rule_text.map;
    if map.len() != grid.side().pow(2) || map.iter().any(|it| it.span.bytes().len() > 1) {
        return None;
    }
    let row = || map.iter().filter(|cell| cell.span.line == cursor.line);
    let (first, last, line) = (row().next()?, row().next_back()?, text.line(cursor.line)?);
    let start = line[..first.span.start].trim_end_matches(is_separator).len();
    let rest = line[last.span.end..].trim_start_matches(is_separator);
    let end = line[..line.len() - rest.len()].trim_end().len();
    if rest.starts_with(char::is_alphanumeric) || !(start..=end).contains(&cursor.byte) {
        return None;
    }
    let under = row().find(|cell| cell.span.is_under(cursor));
    let cell = under.or_else(|| row().find(|cell| cell.span.end >= cursor.byte));
    Some((*cell.unwrap_or(last), end))
}

/// The cell that the cursor means, for an editor to show.
pub(crate) struct CurrentCell {
    pub(crate) place: Place,
    pub(crate) span: Span,
    pub(crate) is_outlined: bool,
}

pub(crate) fn current_cell(document: &Document, cursor: Point) -> Option<CurrentCell> {
    let focus = Focus::at(document, cursor)?;
    let grid = focus.grid();
    if let Some((MapCell { place, span, .. }, _)) = map_cell_meant(document.text(), grid, cursor) {
        return Some(CurrentCell { place, span, is_outlined: true });
    }
    let place = cell_meant(grid, cursor)?;
    let is_outlined = sound_row_at(grid, cursor).is_some();
    Some(CurrentCell { place, span: grid.text.span_of(place)?, is_outlined })
}

/// The row of the right length among whose cells and frame the cursor is.
fn row_at(grid: &Grid, cursor: Point) -> Option<&Row> {
    let row = grid.text.row_on(cursor.line).filter(|row| grid.text.is_placed(row))?;
    let Range { start, end } = row.framed_cells();
    (start..=end).contains(&cursor.byte).then_some(row)
}

/// Whether no rows are missing.
pub(super) fn has_all_rows(grid: &Grid) -> bool {
    grid.text.rows.len() >= grid.side() || grid.text.length() >= grid.side().pow(2)
}

/// Whether the cursor ends a board that may still be growing. A line that is being typed out passes
/// through the lengths of whole rows and of smaller boards.
fn is_open_end(grid: &Grid, row: &Row, cursor: Point) -> bool {
    let may_grow =
        grid.text.form == Form::OneLine && grid.side() < CLASSIC_SIDE || !has_all_rows(grid);
    may_grow && row.line == grid.text.last_row().line && cursor.byte == row.text.len()
}
