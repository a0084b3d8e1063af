//! What can be written at the cursor.

use crate::analysis::edit::Edit;
use crate::analysis::focus::Focus;
use crate::board::Board;
use crate::document::Document;
use crate::syntax::{Layout, Lines, Point, Span};

pub(crate) struct Completion {
    pub(crate) label: String,
    pub(crate) detail: String,
    pub(crate) edit: Edit,
    /// The text that the edit replaces. A client matches what is typed against it.
    pub(crate) replaces: String,
}

/// On a cell, the digits that fit. On a blank line outside any board, an empty board.
pub(crate) fn completions(document: &Document, cursor: Point) -> Vec<Completion> {
    match Focus::at(document, cursor) {
        Some(focus) => digits(&focus, cursor),
        None => empty_boards(document, cursor),
    }
    .unwrap_or_default()
}

fn digits(focus: &Focus, cursor: Point) -> Option<Vec<Completion>> {
    let grid = focus.grid();
    let cell = crate::analysis::cursor::cell_meant(grid, cursor).map(crate::syntax::nine::nine)?;
    let (row, token) = grid.token(cell.into())?;
    let digits = grid.puzzle.candidates(cell.into()).iter().map(|digit| Completion {
        label: digit.to_string(),
        detail: format!("fits {cell}"),
        edit: Edit::of_token(row, token, &digit.to_string()),
        replaces: row.text_of(token).to_owned(),
    });
    Some(digits.collect())
}

fn empty_boards(document: &Document, cursor: Point) -> Option<Vec<Completion>> {
    let text = document.text();
    text.line(cursor.line).filter(|line| line.trim().is_empty())?;
    let boards =
        [Layout::Grid, Layout::Spaced, Layout::Rows, Layout::Line].map(|layout| Completion {
            label: format!("Empty board: {}", layout.description()),
            detail: layout.name().to_owned(),
            edit: Edit::new(
                Span::new(cursor.line, cursor.byte..cursor.byte),
                layout
                    .write(&Board::EMPTY.into(), crate::syntax::Alphabet::Numbers, '.')
                    .join(text.line_end(cursor.line)),
            ),
            replaces: String::new(),
        });
    Some(boards.into())
}
