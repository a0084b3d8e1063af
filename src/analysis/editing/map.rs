//! What a key does in a jigsaw's region map.

use super::key::{Effect, Key, Pending, Target};
use crate::analysis::edit::Edit;
use crate::syntax::{Grid, Point};

/// A letter or a digit replaces the cell, and Backspace straight after it goes back there. `None` for
/// other keys, and in a map that lacks cells or has longer names, which is plain text.
pub(super) fn press(grid: &Grid, cursor: Point, pending: Pending, key: &Key) -> Option<Effect> {
    let map = &grid.map;
    if map.len() != grid.side().pow(2) || map.iter().any(|it| it.span.bytes().len() > 1) {
        return None;
    }
    let under = map.iter().position(|cell| cell.span.is_under(cursor));
    let index = under.or_else(|| map.iter().position(|cell| cell.span.end_point() == cursor))?;
    match (key, pending) {
        (Key::Backspace, Pending::Typed(typed)) => {
            Some(Effect::moving(Target::At(map.get(typed)?.span.start_point()), Pending::Nothing))
        }
        (Key::Character(character), _) if character.is_ascii_alphanumeric() => {
            let (typed, names) =
                (character.to_string(), map.iter().map(|it| it.region.to_string()));
            // Shift is not needed for a region that the map has in capitals.
            let known = names
                .filter(|name| name.eq_ignore_ascii_case(&typed))
                .min_by_key(|name| *name != typed);
            let next =
                map.get(index + 1).map_or(map[index].span.end_point(), |it| it.span.start_point());
            let edits = vec![Edit::new(map[index].span, known.unwrap_or(typed))];
            Some(Effect { edits, ..Effect::moving(Target::At(next), Pending::Typed(index)) })
        }
        _ => None,
    }
}
