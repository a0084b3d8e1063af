//! Guesses which other characters are cells: letters as digits, or an empty symbol of the author's own.

use std::iter::once;
use std::rc::Rc;

use itertools::Itertools;

use super::title_line::{is_short_number, may_be_title};
use super::window::Window;
use crate::board::{CLASSIC_SIDE, MAX_SIDE, MIN_SIDE};
use crate::syntax::{Class, ExtraSymbols, Line, LineKind, commonest};

/// Separators that some write for an empty cell. U+FFFD is what is left of a bullet in another encoding.
const SEPARATORS_AS_EMPTY: &str = ":+/!&\u{fffd}";
/// The commonest strange character may be a margin, so the next is tried too.
const CHARACTERS_TRIED: usize = 2;
/// Within so many lines, a first row has one that is like it.
const LINES_TO_NEXT_ROWS: usize = 5;

/// What to try for rows that start at line `start`. No extra symbols come first.
pub(super) fn for_rows(window: &Window<'_>, start: usize) -> Vec<ExtraSymbols> {
    let Some(first) = window.line(start).filter(|line| !line.is_prose) else { return Vec::new() };
    let lines_from = |start: usize, count: usize| {
        let lines = window.lines_from(start).take(count).take_while(|line| !line.is_prose);
        lines.filter(|line| !line.is_gap())
    };
    let next = lines_from(start + 1, LINES_TO_NEXT_ROWS).take(2).collect_vec();
    if next.first().is_some_and(|row| is_number_above(&first, row)) {
        return Vec::new();
    }
    let is_row_by_itself = first.kind == LineKind::Cells && !first.has_words();
    if !is_row_by_itself && !next.iter().any(|line| could_share_board(&first, line)) {
        return Vec::new();
    }

    // The first row may have a slip, so the second is a model too.
    let is_row =
        |line: &Rc<Line>| once(&first).chain(next.first()).any(|model| are_alike(model, line));
    let rows =
        lines_from(start, 2 * MAX_SIDE).take_while(|it| is_row(it) || it.kind != LineKind::Text);
    let rows = rows.filter(is_row).take(MAX_SIDE).collect_vec();
    let letters = once(false).chain(rows.iter().any(|row| row.has_letter()).then_some(true));
    let empties = once("").chain(own_empty_symbols(rows.iter().map(Rc::as_ref)));
    let all = empties.cartesian_product(letters);
    all.map(|(empty, letters)| ExtraSymbols { empty: empty.into(), letters }).collect()
}

/// "7" or "A 1234", above a row that is clearly wider.
fn is_number_above(line: &Line, row: &Line) -> bool {
    let is_number =
        is_short_number(line, MAX_SIDE) || line.tally.others > 0 && may_be_title(line, row);
    line.kind == LineKind::Cells && !line.has_words() && is_number && line.width() + 2 < row.width()
}

/// A title can be as long as a row by chance, but seldom has its delimiters too.
fn could_share_board(line: &Line, next: &Line) -> bool {
    if !line.has_words() {
        return are_alike(line, next);
    }
    let [own, other] = [line, next].map(|line| line.count(line.code()).delimiters);
    if own.abs_diff(other) > 2 {
        return false;
    }
    let has_its_fields = own + 1 >= CLASSIC_SIDE;
    let has_its_cells =
        line.tally.cells >= MIN_SIDE && line.tally.cells.abs_diff(next.tally.cells) <= 1;
    has_its_fields || has_its_cells || are_alike(line, next)
}

/// The rows of a board are equally long or equally wide, whatever their symbols.
fn are_alike(one: &Line, other: &Line) -> bool {
    let length = |line: &Line| line.text.trim_end().chars().count();
    let is_as_long = length(one) >= MIN_SIDE && length(one) == length(other);
    is_as_long || one.width() >= MIN_SIDE && one.width() == other.width()
}

/// The commonest word or letter and the commonest other characters that could be an empty cell, though they
/// usually are not.
pub(super) fn own_empty_symbols<'a>(lines: impl Iterator<Item = &'a Line> + Clone) -> Vec<&'a str> {
    let word = commonest(lines.clone().flat_map(words_among_cells));
    let mut found = Vec::from_iter(word.map(|(word, _)| word));
    for _ in 0..CHARACTERS_TRIED {
        let characters = lines.clone().flat_map(strange_characters);
        let symbol = commonest(characters.filter(|symbol| !found.contains(symbol)));
        found.extend(symbol.map(|(symbol, _)| symbol));
    }
    found
}

/// A title starts its line, and an empty symbol stands among the cells too.
fn words_among_cells(line: &Line) -> impl Iterator<Item = &str> {
    let letters = line
        .atoms(line.code())
        .filter(|it| it.len() == 1 && line.classes[it.start] == Class::Other);
    let words = line.words.iter().filter(|word| word.start > 0).cloned();
    words.chain(letters).map(|word| &line.text[word])
}

/// A comment's marker is among them.
fn strange_characters(line: &Line) -> impl Iterator<Item = &str> {
    let is_strange = |&(_, character, class): &(usize, char, Class)| match class {
        Class::Other => !character.is_ascii_alphabetic(),
        Class::Markup => false,
        _ => SEPARATORS_AS_EMPTY.contains(character),
    };
    let characters = line.characters(line.code()).filter(is_strange);
    let marker = line.text.get(line.code().end..=line.code().end);
    characters.map(|(at, character, _)| &line.text[at..at + character.len_utf8()]).chain(marker)
}
