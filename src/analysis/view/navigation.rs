//! Finding one's way: the copies of a digit, and the boards of a collection.

use std::ops::Range;

use crate::analysis::finding::Finding;
use crate::analysis::focus::Focus;
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::syntax::{self, Lines, Point, Span};

/// The most boards in an outline, so that a huge file stays quick.
const MAX_SECTIONS: usize = 5000;

/// Every copy, on its board, of the digit at the cursor.
pub(crate) fn copies(document: &Document, cursor: Point) -> Option<Vec<Span>> {
    let focus = Focus::at(document, cursor)?;
    let grid = focus.grid();
    let digit = grid
        .board9()
        .get(crate::analysis::cursor::cell_meant(grid, cursor).map(crate::syntax::nine::nine)?)?;
    let tokens = grid.rows.iter().flat_map(|row| row.tokens.iter().map(move |token| (row, token)));
    Some(
        tokens
            .filter(|(_, token)| token.value.digit() == Some(digit))
            .map(|(row, token)| row.span(token))
            .collect(),
    )
}

/// The copies that the duplicate at the cursor clashes with.
pub(crate) fn other_copies(document: &Document, cursor: Point) -> Option<Vec<Span>> {
    let focus = Focus::at(document, cursor)?;
    let mut duplicates = focus.grid().problems();
    duplicates.retain(|problem| problem.fault.is_duplicate());
    let under = duplicates.iter().find(|problem| problem.span.is_under(cursor));
    let problem =
        under.or_else(|| duplicates.iter().find(|problem| problem.span.end_point() == cursor))?;
    Some(
        Finding::of_problem(focus.grid(), *problem)
            .related
            .into_iter()
            .map(|(span, _)| span)
            .collect(),
    )
}

/// One board in the outline.
pub(crate) struct Section {
    pub(crate) name: String,
    pub(crate) digits: usize,
    /// The board with its frame.
    pub(crate) range: Range<Point>,
    pub(crate) first_row: Span,
}

pub(crate) fn outline(document: &Document, is_cancelled: IsCancelled<'_>) -> Vec<Section> {
    let text = document.text();
    let mut sections = Vec::new();
    for located in document.blocks_in(0..text.len_lines()) {
        for grid in located.block.grids() {
            if sections.len() == MAX_SECTIONS || is_cancelled() {
                return sections;
            }
            let first_row = grid.first_row().cells_span();
            let (first, last) = syntax::extent(text, grid).into_inner();
            let range = if first == last {
                first_row.start_point()..first_row.end_point()
            } else {
                Point { line: first, byte: 0 }..Point {
                    line: last,
                    byte: text.line(last).map_or(0, |line| line.len()),
                }
            };
            let name = match document.title(grid) {
                Some(title) => crate::analysis::words::printable(&title),
                None => format!("Board {}", sections.len() + 1),
            };
            sections.push(Section { name, digits: grid.board9().filled().len(), range, first_row });
        }
    }
    sections
}
