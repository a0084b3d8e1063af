//! Typing over a cell for clients that have only on-type formatting: a keystroke that makes a full
//! row too long replaces the next cell instead.

use std::ops::Range;

use itertools::Itertools;

use crate::analysis::edit::Edit;
use crate::analysis::focus::Focus;
use crate::analysis::recall;
use crate::analysis::trial::Trial;
use crate::document::Document;
use crate::syntax::{EMPTY_SYMBOLS, Grid, Lines, Point, Row, Span, Style, Value};

/// An editor drops the edits for a key if the next comes first. So many keys can be caught up with.
const MAX_KEYS: usize = 9;

/// The keys that are a cell on some board. The letters are those of the largest alphabet.
pub(crate) fn trigger_characters() -> impl Iterator<Item = char> {
    let letters = ('A'..='Y').chain('a'..='y').filter(|letter| !EMPTY_SYMBOLS.contains(letter));
    ('1'..='9').chain(EMPTY_SYMBOLS).chain(letters)
}

/// The edits that follow when `key` has just been inserted before `cursor`.
///
/// They leave what was typed where it is and move the separators around it, so that in every editor
/// the cursor stays right after it, ready for the next cell.
pub(crate) fn type_over(document: &Document, cursor: Point, key: char) -> Option<Vec<Edit>> {
    let line = document.text().line(cursor.line)?;
    let last_key = line.get(..cursor.byte)?.strip_suffix(key)?.len();
    let first_key =
        document.typed().filter(|run| run.end_point() == cursor).map_or(last_key, |run| run.start);
    let keys = line[first_key..cursor.byte]
        .char_indices()
        .rev()
        .take_while(|&(_, key)| trigger_characters().any(|trigger| trigger == key));

    // Take back the fewest keys that leave a whole row.
    let earlier = keys.take(MAX_KEYS).filter_map(|(offset, _)| {
        let typed = Span::new(cursor.line, first_key + offset..cursor.byte);
        let before = Trial::new(document, &[Edit::new(typed, "")]).after;
        let focus = Focus::at(&before, typed.start_point())?;
        let grid = recall::with_clues(&before, focus.grid()).into_owned();
        let row = grid.text.row_on(cursor.line).filter(|row| grid.text.is_placed(row))?.clone();
        let is_cell = |key: char| grid.text.dialect.value_of(&key.to_string()) != Value::Invalid;
        line[typed.bytes()].chars().all(is_cell).then_some((typed, before, grid, row))
    });
    let earlier = earlier.take_while_inclusive(|(.., row)| row.count_invalid() > 0);
    let (typed, before, grid, row) = earlier.min_by_key(|(.., row)| row.count_invalid())?;
    if typed.start < row.body.start {
        return None;
    }
    let stays = grid.text.has_marks() || still_fits(document, cursor, &grid, &row);
    if hits_clue(&grid, &row, typed, &line, stays) {
        return Some(vec![Edit::new(typed, "")]);
    }
    if stays {
        return None;
    }
    move_onto_cells(&before, &grid, &row, typed, &line)
}

/// What `stays`, and what is typed at a row's end, joins the cell that it touches. Other keys replace the next ones.
fn hits_clue(grid: &Grid, row: &Row, typed: Span, line: &str, stays: bool) -> bool {
    let stays = stays || typed.start == row.cells_span().end;
    let (edge, count): (fn(Range<usize>) -> usize, _) = match stays {
        true => (|bytes| bytes.end, 1),
        false => (|bytes| bytes.start, line[typed.bytes()].chars().count()),
    };
    let mut hit = row.tokens.iter().positions(|it| edge(it.bytes()) >= typed.start).take(count);
    hit.any(|offset| grid.is_locked(row.place(offset, grid.side())))
}

/// Whether the row is still whole with the keystroke, as when it filled an empty field.
fn still_fits(document: &Document, cursor: Point, before: &Grid, old: &Row) -> bool {
    // Where spaces are cells, the open end of a row has room, but the keystroke still shifts it.
    !before.text.dialect.counts_columns()
        && Focus::at(document, cursor).is_some_and(|focus| {
            let grid = focus.grid();
            grid.text.form == before.text.form
                && !grid.text.has_marks()
                && grid.text.row_on(cursor.line).is_some_and(|row| {
                    grid.text.is_placed(row) && row.count_invalid() <= old.count_invalid()
                })
        })
}

/// `grid` and `row` are from `before` the keys were typed, and `line` is from after.
fn move_onto_cells(
    before: &Document,
    grid: &Grid,
    row: &Row,
    typed: Span,
    line: &str,
) -> Option<Vec<Edit>> {
    /// Stands in for the last key, which the edits leave where it is. No row holds a line end.
    const LAST_KEY: &str = "\n";

    let offset = row.tokens.iter().position(|token| token.bytes().start >= typed.start)?;
    let keys = line[typed.bytes()].chars().map(String::from).collect_vec();
    let last_key = typed.end - keys.last()?.len();
    let (style, mut cells) = (Style::of(before.text(), grid), grid.text.texts());
    let own = &mut cells[grid.text.first_index(row)..][..row.tokens.len()];
    for (index, (cell, key)) in
        own.get_mut(offset..offset + keys.len())?.iter_mut().zip(&keys).enumerate()
    {
        let prefix = grid
            .text
            .dialect
            .entry_prefix
            .filter(|_| grid.text.dialect.value_of(key) != Value::Empty);
        *cell = String::from_iter(prefix) + if index + 1 == keys.len() { LAST_KEY } else { key };
    }
    let lines = style.render(&cells);
    let (left, right) = lines[row.line - style.lines.start].split_once(LAST_KEY)?;
    let left = Edit::between(Point { line: row.line, byte: 0 }, &line[..last_key], left);
    // What goes is the cell next to the cursor, and not an equal one further on.
    let right = match line[typed.end..].strip_suffix(right) {
        Some(gone) => Edit::between(typed.end_point(), gone, ""),
        None => Edit::between(typed.end_point(), &line[typed.end..], right),
    };
    Some(left.into_iter().chain(right).collect())
}
