//! What a key does in a jigsaw's region map.

use super::frame;
use super::key::{Effect, Key, Pending, Target};
use crate::analysis::edit::Edit;
use crate::document::Text;
use crate::syntax::{Grid, Point, Span, is_separator};

/// A letter or a digit replaces the cell, and no key breaks a row. `None` where the key is plain text, as
/// it is all over a map that lacks cells or has longer names.
pub(super) fn press(text: &Text, grid: &Grid, cursor: Point, key: &Key) -> Option<Effect> {
    let map = &grid.map;
    if map.len() != grid.side().pow(2) || map.iter().any(|it| it.span.bytes().len() > 1) {
        return None;
    }
    let spans = || map.iter().map(|cell| cell.span);
    let row = || spans().filter(|span| span.line == cursor.line);
    let (first, last) = (row().next()?, row().next_back()?);
    if !(first.start..=last.end).contains(&cursor.byte) {
        return None;
    }
    let move_to = |point: Point| Some(Effect::moving(Target::At(point), Pending::Nothing));
    let before = spans().map(Span::start_point).rfind(|&start| start < cursor);
    match *key {
        Key::Character(character) if character.is_ascii_alphanumeric() => {
            let cell = row().find(|span| span.is_under(cursor));
            let cell = cell.or_else(|| row().find(|span| span.end >= cursor.byte))?;
            let next = spans().map(Span::start_point).find(|&start| start > cell.start_point());
            let edits = vec![Edit::new(cell, name_for(grid, character))];
            Some(Effect { edits, ..move_to(next.unwrap_or(cell.end_point()))? })
        }
        // At a row's end, a space starts a note.
        Key::Character(character) if is_separator(character) && cursor.byte < last.end => {
            move_to(cursor)
        }
        Key::Delete if spans().any(|span| span.end_point() > cursor) => move_to(cursor),
        Key::Backspace => move_to(before?),
        // A row's last letter has already done what Enter would.
        Key::Enter(_) if cursor.byte == first.start => before.and(move_to(cursor)),
        Key::Enter(_) => match spans().find(|span| span.line > cursor.line) {
            Some(next) => move_to(next.start_point()),
            None => frame::open_below(text, cursor, cursor.line),
        },
        _ => None,
    }
}

/// Shift is not needed for a region that the map has in capitals.
fn name_for(grid: &Grid, character: char) -> String {
    let (typed, names) = (character.to_string(), grid.map.iter().map(|it| it.region.to_string()));
    let known = names.filter(|it| it.eq_ignore_ascii_case(&typed)).min_by_key(|it| *it != typed);
    known.unwrap_or(typed)
}
