//! What keys do where a board meets the text around it.

use super::frame::framed_on;
use super::key::{Effect, Key, Pending, Target};
use crate::analysis::cursor::{has_all_rows, map_cell_meant};
use crate::analysis::edit::Edit;
use crate::analysis::focus::Focus;
use crate::document::Document;
use crate::syntax::{Lines, Point, Span, Value};

const COMMENT_MARKER: char = '#';

/// `#` at the end of a board's line starts a note. A comment needs a space before it, so it gets one.
pub(super) fn start_note(document: &Document, cursor: Point, key: &Key) -> Option<Effect> {
    if *key != Key::Character(COMMENT_MARKER) {
        return None;
    }
    let line = document.text().line(cursor.line)?;
    let (focus, end) = board_on(document, cursor.line)?;
    let is_cell = focus.grid().text.dialect.value_of(&COMMENT_MARKER.to_string()) != Value::Invalid;
    let has_note = line[end..].contains(|c: char| c.is_alphanumeric() || c == COMMENT_MARKER);
    if is_cell || has_note || cursor.byte < line.len() {
        return None;
    }
    // After a space it is plain text, unless that space is a blank cell.
    if line.ends_with(' ') && end < line.len() {
        return None;
    }
    let note = format!(" {COMMENT_MARKER}");
    let after = Point { byte: cursor.byte + note.len(), ..cursor };
    Some(Effect {
        edits: vec![Edit::new(Span::new(cursor.line, cursor.byte..cursor.byte), note)],
        ..Effect::moving(Target::At(after), Pending::Nothing)
    })
}

/// Backspace and Delete join no text to a line of a board. They still take out an empty line.
pub(super) fn stop_join(document: &Document, cursor: Point, key: &Key) -> Option<Effect> {
    let text = document.text();
    let upper = match key {
        Key::Backspace if cursor.byte == 0 => cursor.line.checked_sub(1)?,
        Key::Delete if cursor.byte == text.line(cursor.line)?.len() => cursor.line,
        _ => return None,
    };
    let lines = [upper, upper + 1];
    let has_text = |line: usize| text.line(line).is_some_and(|it| !it.is_empty());
    let is_of_board = |line: usize| board_on(document, line).is_some() || has_clues(document, line);
    if lines.into_iter().all(has_text) && lines.into_iter().any(is_of_board) {
        return Some(Effect::refusal(cursor, "That key would join this text to the board"));
    }
    None
}

/// The board that has a whole row, a frame or a row of its map on `line`, and the byte at which that ends.
fn board_on(document: &Document, line: usize) -> Option<(Focus, usize)> {
    if let Some(framed) = framed_on(document, line) {
        return Some(framed);
    }
    let focus = Focus::at(document, Point { line, byte: usize::MAX })?;
    let grid = focus.grid();
    let end = match grid.text.row_on(line) {
        Some(row) if grid.text.is_placed(row) && has_all_rows(grid) => row.framed_cells().end,
        Some(_) => return None,
        None => {
            let cell = grid.rule_text.map.iter().find(|cell| cell.span.line == line)?;
            map_cell_meant(document.text(), grid, cell.span.start_point())?.1
        }
    };
    Some((focus, end))
}

fn has_clues(document: &Document, line: usize) -> bool {
    let focus = Focus::at(document, Point { line, byte: 0 });
    focus.and_then(|it| it.grid().clue_comment_span()).is_some_and(|span| span.line == line)
}
