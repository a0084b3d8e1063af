//! Guesses which other characters are cells: letters as digits, or an empty symbol of the author's own.

use std::iter::once;
use std::rc::Rc;

use itertools::Itertools;

use super::first_row::{are_alike, holds_row_like, may_be_row, next_rows};
use super::window::Window;
use crate::board::MAX_SIDE;
use crate::syntax::{Class, ExtraSymbols, Line, LineKind, commonest};

/// Separators that some write for an empty cell. U+FFFD is what is left of a bullet in another encoding.
const SEPARATORS_AS_EMPTY: &str = ":+/!&\u{fffd}";
/// The commonest strange character may be a margin, so the next is tried too.
const CHARACTERS_TRIED: usize = 2;

/// What to try for rows that start with `first`, on line `start`. No extra symbols come first.
pub(super) fn for_rows(window: &Window<'_>, start: usize, first: &Line) -> Vec<ExtraSymbols> {
    // The first row may have a slip or a note, so the second is a model too.
    let second = next_rows(window, start).into_iter().next();
    let is_row = |line: &Rc<Line>| {
        let mut models = once(first).chain(second.as_deref());
        models.any(|model| are_alike(model, line) || holds_row_like(line, model))
    };
    let below = window.lines_from(start + 1).take(2 * MAX_SIDE).filter(|line| may_be_row(line));
    let below = below.take_while(|it| is_row(it) || it.kind != LineKind::Text).filter(is_row);
    let rows = window.line(start).into_iter().chain(below).take(MAX_SIDE).collect_vec();

    let letters = once(false).chain(rows.iter().any(|row| row.has_letter()).then_some(true));
    let empties = once("").chain(own_empty_symbols(rows.iter().map(Rc::as_ref)));
    let all = empties.cartesian_product(letters);
    all.map(|(empty, letters)| ExtraSymbols { empty: empty.into(), letters }).collect()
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
