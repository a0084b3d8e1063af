//! What holds a board: a list, a program or a fence, which another layout could break.

use std::ops::Range;

use itertools::Itertools;

use super::surroundings::{extent, own_lines};
use super::{Class, Fence, Grid, Kind, Lines, Notation, Row, WINDOW, comment_start};

/// Whether the board is part of a program or of markup.
pub(crate) fn is_embedded(text: &dyn Lines, grid: &Grid) -> bool {
    grid.text.rows.iter().any(is_in_code)
        || grid.text.is_enclosed() && is_in_list(text, own_lines(text, grid))
}

/// Whether nothing but a board is expected where this one stands: in a puzzle file, or within a fence.
pub(crate) fn is_free_standing(text: &dyn Lines, kind: Kind, grid: &Grid) -> bool {
    if kind != Kind::Host {
        return kind == Kind::Puzzle;
    }
    let (first, last) = extent(text, grid).into_inner();
    // Whether the line is a fence without a language, and whether it is one that holds plain text.
    let fence = |number: usize| {
        let line = text.line(number)?;
        let fence = Fence::parse(&line)?;
        Some((fence.is_marked(""), ["sudoku", "text", "txt"].iter().any(|it| fence.is_marked(it))))
    };
    let mut above = (0..first).rev().take(WINDOW);
    match above.find_map(|number| Some((number, fence(number)?))) {
        // A bare fence may as well be the end of one, unless it fits the board closely.
        Some((number, (true, _))) => {
            let has_clues =
                matches!(grid.notation, Some(Notation::Comment(it)) if it.line + 1 == first);
            number + 1 + usize::from(has_clues) == first
                && fence(last + 1).is_some_and(|(is_bare, _)| is_bare)
        }
        Some((_, (_, holds_text))) => holds_text,
        None => false,
    }
}

/// Whether an assignment, a call or a tag holds the row.
fn is_in_code(row: &Row) -> bool {
    let [lead, tail] = row.ends();
    let is_call =
        row.text[..row.body.start].contains(char::is_alphanumeric) && row.is_in_brackets();
    let tail = &tail[..comment_start(tail)];
    let has_tag =
        tail.chars().tuple_windows().any(|(a, b)| a == '<' && (b == '/' || b.is_alphabetic()));
    // LaTeX ends a row with backslashes, and its sudoku package with a full stop.
    let is_latex = tail.contains('\\') || row.text[row.body.end..].trim() == ".";
    is_call || has_tag || is_latex || lead.contains(['=', '<', '\\'])
}

/// Whether the lines are an item of something larger.
fn is_in_list(text: &dyn Lines, lines: Range<usize>) -> bool {
    let code =
        |number: usize| text.line(number).map(|it| it[..comment_start(&it)].trim().to_owned());
    let own = lines.clone().filter_map(code).join("");
    let above = lines.start.checked_sub(1).and_then(code).unwrap_or_default();
    let below = code(lines.end).unwrap_or_default();
    Class::Open.count(&own) != Class::Close.count(&own)
        || above.ends_with(|c| Class::of(c) == Class::Open)
        || above.ends_with('=') && above.contains(char::is_alphanumeric)
        || below.starts_with(|c| Class::of(c) == Class::Close)
        || own.ends_with("],")
        || own.ends_with("\",") && above.ends_with("\",")
}
