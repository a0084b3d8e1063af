//! What the text around a board's cells is: labels, prose, or code that holds the board.

use itertools::Itertools;

use crate::document::Document;
use crate::syntax::{self, Class, Grid, Kind, Lines, WINDOW};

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

/// Whether nothing but a board is expected where this one stands: in a puzzle file, or within a fence.
pub(super) fn is_free_standing(document: &Document, grid: &Grid) -> bool {
    if document.options().kind == Kind::Puzzle {
        return true;
    }
    let (first, last) = syntax::extent(document.text(), grid).into_inner();
    let language = |number: usize| {
        let line = document.text().line(number)?;
        let rest = line[prefix(&line).len()..].trim_end();
        let is_fence = rest.starts_with("```") || rest.starts_with("~~~");
        is_fence.then(|| rest.trim_start_matches(['`', '~', ' ']).to_lowercase())
    };
    let mut above = (0..first).rev().take(WINDOW);
    match above.find_map(|number| Some((number, language(number)?))) {
        // A bare fence may as well be the end of one, unless it fits the board closely.
        Some((number, name)) if name.is_empty() => {
            number + 1 == first && language(last + 1).is_some_and(|name| name.is_empty())
        }
        Some((_, name)) => matches!(name.as_str(), "sudoku" | "text" | "txt"),
        None => false,
    }
}
