//! Where the arrows take the cursor on a board, onto one and off it.

use super::frame::framed_on;
use super::key::Direction;
use crate::analysis::cursor::{cell_outlined, map_cell_meant, nearest_cell};
use crate::analysis::focus::Focus;
use crate::board::Place;
use crate::document::{Document, Encoding};
use crate::syntax::{Form, Grid, Lines, Point, Row};

/// `None` where the arrow moves as in plain text.
pub(super) fn step(document: &Document, cursor: Point, direction: Direction) -> Option<Point> {
    within_map(document, cursor, direction).or_else(|| match direction {
        Direction::Left => along(document, cursor, -1),
        Direction::Right => along(document, cursor, 1),
        Direction::Up => across(document, cursor, -1),
        Direction::Down => across(document, cursor, 1),
    })
}

/// From a cell of a jigsaw's map to its neighbour, if it has one on that side.
fn within_map(document: &Document, cursor: Point, direction: Direction) -> Option<Point> {
    let focus = Focus::at(document, cursor)?;
    let (grid, side) = (focus.grid(), focus.grid().side());
    let index = map_cell_meant(document.text(), grid, cursor)?.0.place.index(side);
    let start = |index: usize| Some(grid.rule_text.map.get(index)?.span.start_point());
    let in_other_line = |index: usize| start(index).filter(|it| it.line != cursor.line);
    match direction {
        Direction::Left => start(index.checked_sub(1)?),
        Direction::Right => start(index + 1),
        Direction::Up => in_other_line(index.checked_sub(side)?),
        Direction::Down => in_other_line(index + side),
    }
}

/// To the neighbour in reading order. A row's end leads to the text beside it, or else to the next row.
fn along(document: &Document, cursor: Point, step: isize) -> Option<Point> {
    let focus = Focus::at(document, cursor)?;
    let (grid, cell) = (focus.grid(), cell_outlined(focus.grid(), cursor)?);
    let row = grid.text.row_on(cursor.line)?;
    let index = cell.index(grid.side()).checked_add_signed(step);
    let neighbour = index.and_then(|index| Place::all(grid.side()).nth(index));
    let neighbour = neighbour.and_then(|it| grid.text.span_of(it)).map(|span| span.start_point());
    if neighbour.is_some_and(|point| point.line == cursor.line) {
        return neighbour;
    }
    beside(row, step).or(neighbour).or_else(|| {
        let text = document.text();
        let line = line_beyond(document, cursor.line, step);
        // At an end of the file the way out leads along the board's own line.
        let is_own = line == cursor.line || framed_on(document, line).is_some();
        let column = if (step < 0) == is_own { 0 } else { usize::MAX };
        Some(text.point(line, column, Encoding::Utf8))
    })
}

/// The nearest place in the row's label or note.
fn beside(row: &Row, step: isize) -> Option<Point> {
    let frame = row.framed_cells();
    let (before, after) = (&row.text[..frame.start], &row.text[frame.end..]);
    let is_text = |(_, character): &(usize, char)| !character.is_whitespace();
    let byte = match step {
        -1 if before.contains(char::is_alphanumeric) => before.char_indices().rfind(is_text)?.0,
        // The frame's very end still means a cell.
        1 if after.contains(char::is_alphanumeric) => {
            let first = after.char_indices().skip(1).find(is_text);
            frame.end + first.map_or(after.len(), |(offset, _)| offset)
        }
        _ => return None,
    };
    Some(Point { line: row.line, byte })
}

/// To the next line that is no frame, and there to the start of a cell.
fn across(document: &Document, cursor: Point, step: isize) -> Option<Point> {
    let text = document.text();
    let line = line_beyond(document, cursor.line, step);
    let point = text.point(line, text.column(cursor, Encoding::Utf32), Encoding::Utf32);
    let in_column = |grid: &Grid| {
        let row = grid
            .text
            .row_on(line)
            .filter(|row| grid.text.form == Form::Rows && grid.text.is_placed(row))?;
        let column = match grid.text.row_on(cursor.line) {
            Some(_) => cell_outlined(grid, cursor)?.column(),
            // From outside it is the nearest, however long the title is.
            None => nearest_cell(row, point.byte),
        };
        Some(row.span(&row.tokens[column]).start_point())
    };
    let cell = Focus::at(document, point).and_then(|focus| in_column(focus.grid()));
    cell.or((line.abs_diff(cursor.line) > 1).then_some(point))
}

/// The next line past frames and past the gaps between a board's rows, or else the file's first or last.
fn line_beyond(document: &Document, from: usize, step: isize) -> usize {
    let is_gap = |line: usize| {
        let is_inside = |focus: Focus| focus.grid().text.lines().contains(&line);
        document.text().line(line).is_some_and(|text| text.trim().is_empty())
            && Focus::at(document, Point { line, byte: 0 }).is_some_and(is_inside)
    };
    let mut line = from;
    while let Some(next) =
        line.checked_add_signed(step).filter(|&it| it < document.text().len_lines())
    {
        line = next;
        if framed_on(document, line).is_none() && !is_gap(line) {
            break;
        }
    }
    line
}
