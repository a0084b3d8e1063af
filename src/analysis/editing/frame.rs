//! What a key does on the borders and column labels of a board or its map, and how lines open around a board.

use super::key::{Effect, Key, Pending, Target};
use crate::analysis::cursor::has_all_rows;
use crate::analysis::edit::Edit;
use crate::analysis::focus::Focus;
use crate::document::{Document, Text};
use crate::syntax::{
    Grid, Lines, Point, Row, Span, THICKEST_FRAME, Value, frame_end, is_separator,
};

/// `None` where the key is plain text.
pub(super) fn press(document: &Document, cursor: Point, key: &Key) -> Option<Effect> {
    let (focus, end) = framed_on(document, cursor.line)?;
    let (text, grid) = (document.text(), focus.grid());
    let harms = match *key {
        Key::Enter(_) if is_at_line_start(&text.line(cursor.line)?, cursor) => {
            return Some(open_above(text, cursor));
        }
        Key::Enter(_) if cursor.byte < end => {
            let last = last_line(text, grid, cursor.line);
            let row = grid.text.rows.iter().map(Row::cells_span).find(|row| row.line > cursor.line);
            let in_map =
                || grid.rule_text.map.iter().map(|cell| cell.span).find(|it| it.line == last + 1);
            let Some(next) = row.or_else(in_map) else { return open_below(text, cursor, last) };
            return Some(Effect::moving(Target::At(next.start_point()), Pending::Nothing));
        }
        Key::Character(character) => {
            let is_cell = grid.text.dialect.value_of(&character.to_string()) != Value::Invalid;
            let is_region = !grid.rule_text.map.is_empty() && character.is_ascii_alphabetic();
            let is_stray =
                is_cell || is_region || character.is_ascii_digit() || is_separator(character);
            // At the frame's end, a dash or a bar draws on, and a space starts a note.
            is_stray && (cursor.byte < end || cursor.byte == end && character.is_alphanumeric())
        }
        Key::Backspace => (1..=end).contains(&cursor.byte),
        Key::Delete => cursor.byte < end,
        Key::Enter(_) | Key::Arrow(_) => false,
    };
    harms.then(|| Effect::moving(Target::At(cursor), Pending::Nothing))
}

/// The board that has a frame on `line`, and the byte at which that ends. A board that is still being
/// typed out has none yet.
pub(super) fn framed_on(document: &Document, line: usize) -> Option<(Focus, usize)> {
    let near = line.saturating_sub(THICKEST_FRAME)..line + THICKEST_FRAME + 1;
    document.blocks_in(near).find_map(|located| {
        let grid = located.block.grids().first().filter(|grid| has_all_rows(grid))?;
        let end = frame_end(document.text(), grid, line)?;
        Some((Focus { located, index: 0 }, end))
    })
}

/// The line `from`, or the start of the frame above it.
pub(super) fn first_line(text: &Text, grid: &Grid, from: usize) -> usize {
    (0..from).rev().take_while(|&line| frame_end(text, grid, line).is_some()).last().unwrap_or(from)
}

/// The line `from`, or the end of the frame below it.
pub(super) fn last_line(text: &Text, grid: &Grid, from: usize) -> usize {
    (from + 1..).take_while(|&line| frame_end(text, grid, line).is_some()).last().unwrap_or(from)
}

/// Home stops after the indentation, so that counts as the start.
pub(super) fn is_at_line_start(line: &str, cursor: Point) -> bool {
    line.get(..cursor.byte).is_some_and(|before| before.trim_start_matches(' ').is_empty())
}

/// The line keeps its indentation, and the cursor goes down with it.
pub(super) fn open_above(text: &Text, cursor: Point) -> Effect {
    Effect {
        edits: vec![Edit::new(Span::new(cursor.line, 0..0), text.line_end(cursor.line))],
        ..Effect::moving(Target::At(Point { line: cursor.line + 1, ..cursor }), Pending::Opened)
    }
}

/// Takes [`open_above`] back. The next Backspace does so again if Enter may have come twice.
pub(super) fn close_above(text: &Text, cursor: Point) -> Option<Effect> {
    let empty_above = |line: usize| {
        line.checked_sub(1).filter(|&above| text.line(above).is_some_and(|it| it.is_empty()))
    };
    let above = empty_above(cursor.line)?;
    let [start, end] = [above, cursor.line].map(|line| Point { line, byte: 0 });
    Some(Effect {
        edits: vec![Edit { range: start..end, text: String::new() }],
        ..Effect::moving(
            Target::At(Point { line: above, ..cursor }),
            empty_above(above).map_or(Pending::Nothing, |_| Pending::Opened),
        )
    })
}

/// `None` if the cursor is at the end of `line`, where Enter does so anyway.
pub(super) fn open_below(text: &Text, cursor: Point, line: usize) -> Option<Effect> {
    let end = text.line(line)?.len();
    (cursor != Point { line, byte: end }).then(|| Effect {
        edits: vec![Edit::new(Span::new(line, end..end), text.line_end(line))],
        ..Effect::moving(Target::At(Point { line: line + 1, byte: 0 }), Pending::Nothing)
    })
}
