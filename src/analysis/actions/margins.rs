//! What the text around a board's cells is: labels, prose, or code that holds the board.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::document::{Document, Text};
use crate::syntax::{self, Class, Fence, Grid, Kind, Lines, WINDOW};

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether a word could name a row or a column, or several of them: `A`, `12`, `r3`, `Row`, `abc`.
pub(super) fn is_label(word: &str, side: usize) -> bool {
    let number = word.strip_prefix(['r', 'c', 'R', 'C']).unwrap_or(word);
    let counts_up = word.chars().tuple_windows().all(|(a, b)| u32::from(a) + 1 == u32::from(b));
    counts_up
        || word.eq_ignore_ascii_case("row")
        || number.parse().is_ok_and(|number: usize| number <= side)
}

pub(super) fn count_class(text: &str, class: Class) -> usize {
    text.chars().filter(|&c| Class::of(c) == class).count()
}

/// Whether the cells stand within brackets or quotes, as in JSON or a program.
pub(super) fn is_enclosed(grid: &Grid) -> bool {
    let row = grid.first_row();
    let lead = &row.text[..row.cells_span().start];
    count_class(lead, Class::Open) > count_class(lead, Class::Close) || lead.ends_with(['"', '\''])
}

/// The quotation marks and the indentation that a line starts with.
pub(super) fn prefix(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches(['>', ' ', '\t']).len()]
}

pub(super) fn is_stroke(character: char) -> bool {
    matches!(Class::of(character), Class::Bar | Class::Space) || "-=+*_~.'".contains(character)
}

/// The border that a line starts with.
pub(super) fn border(line: &str) -> &str {
    let rest = &line[prefix(line).len()..];
    rest[..rest.len() - rest.trim_start_matches(is_stroke).len()].trim_end()
}

/// The board's lines with its frame, also where a note follows the top or the bottom of that.
pub(super) fn framed_lines(text: &Text, grid: &Grid) -> RangeInclusive<usize> {
    let (first, last) = syntax::extent(text, grid).into_inner();
    let lines = (first..=last).filter_map(|number| text.line(number));
    let rules = lines.filter(|line| syntax::is_frame(border(line))).collect_vec();
    let is_noted = |number: Option<usize>| {
        let line = number.and_then(|number| text.line(number)).unwrap_or_default();
        words(&line).next().is_some()
            && !border(&line).is_empty()
            && rules.iter().any(|rule| border(rule) == border(&line))
    };
    first - usize::from(is_noted(first.checked_sub(1)))
        ..=last + usize::from(is_noted(Some(last + 1)))
}

/// Whether nothing but a board is expected where this one stands: in a puzzle file, or within a fence.
pub(super) fn is_free_standing(document: &Document, grid: &Grid) -> bool {
    if document.options().kind == Kind::Puzzle {
        return true;
    }
    let (first, last) = syntax::extent(document.text(), grid).into_inner();
    // Whether the line is a fence without a language, and whether it is one that holds plain text.
    let fence = |number: usize| {
        let line = document.text().line(number)?;
        let fence = Fence::parse(&line)?;
        Some((fence.is_marked(""), ["sudoku", "text", "txt"].iter().any(|it| fence.is_marked(it))))
    };
    let mut above = (0..first).rev().take(WINDOW);
    match above.find_map(|number| Some((number, fence(number)?))) {
        // A bare fence may as well be the end of one, unless it fits the board closely.
        Some((number, (true, _))) => {
            number + 1 == first && fence(last + 1).is_some_and(|(is_bare, _)| is_bare)
        }
        Some((_, (_, is_plain))) => is_plain,
        None => false,
    }
}
