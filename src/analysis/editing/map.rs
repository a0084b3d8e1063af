//! What a key does in a jigsaw's region map.

use super::frame;
use super::key::{Effect, Key, Pending, Target};
use crate::analysis::cursor::map_cell_meant;
use crate::analysis::edit::Edit;
use crate::document::Text;
use crate::syntax::{Grid, Lines, Point, is_separator};

/// A letter or a digit replaces the cell, and no key breaks a row. `None` where the key is plain text.
pub(super) fn press(text: &Text, grid: &Grid, cursor: Point, key: &Key) -> Option<Effect> {
    let (cell, frame_end) = map_cell_meant(text, grid, cursor)?;
    let (side, index) = (grid.side(), cell.place.index(grid.side()));
    let mut starts = grid.rule_text.map.iter().map(|cell| cell.span.start_point());
    let move_to = |point: Point| Effect::moving(Target::At(point), Pending::Nothing);
    let is_at_end = cursor.byte == frame_end;
    match *key {
        Key::Character(character) if character.is_ascii_alphanumeric() => {
            let edits = vec![Edit::new(cell.span, name_for(grid, character))];
            Some(Effect {
                edits,
                ..move_to(starts.nth(index + 1).unwrap_or(cell.span.end_point()))
            })
        }
        // At a row's end, a bar draws on, and a space starts a note.
        Key::Character(character) if is_at_end && is_separator(character) => None,
        Key::Delete if is_at_end && index + 1 == grid.rule_text.map.len() => None,
        Key::Character(_) | Key::Delete => Some(move_to(cursor)),
        Key::Backspace => Some(move_to(starts.rfind(|&start| start < cursor).unwrap_or(cursor))),
        Key::Enter(_)
            if index == 0 && frame::is_at_line_start(&text.line(cursor.line)?, cursor) =>
        {
            Some(frame::open_above(text, cursor))
        }
        // In a row's first cell it stays, since the last letter typed has done what it would.
        Key::Enter(_) => match starts.nth(index.next_multiple_of(side)) {
            Some(start) => Some(move_to(start)),
            None => frame::open_below(text, cursor, frame::last_line(text, grid, cursor.line)),
        },
        Key::Arrow(_) => None,
    }
}

/// A map in capitals needs no Shift.
fn name_for(grid: &Grid, character: char) -> String {
    let names: String = grid.rule_text.map.iter().map(|cell| cell.region.to_string()).collect();
    let is_in_capitals = names.contains(char::is_uppercase) && !names.contains(char::is_lowercase);
    if is_in_capitals { character.to_ascii_uppercase() } else { character }.to_string()
}
