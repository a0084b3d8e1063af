//! Changes to the text, in the author's own style.

use std::ops::Range;

use itertools::Itertools;

use crate::board::{Digit, Place};
use crate::syntax::{Grid, Point, Row, Span, Token};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Edit {
    pub(crate) range: Range<Point>,
    pub(crate) text: String,
}

impl Edit {
    pub(super) fn new(span: Span, text: impl Into<String>) -> Edit {
        Edit { range: span.start_point()..span.end_point(), text: text.into() }
    }

    /// The smallest edit that turns the row's line into `new`.
    pub(super) fn of_line(row: &Row, new: &str) -> Edit {
        Edit::between(row.line, &row.text, new)
    }

    /// The smallest edit that turns a line from `old` into `new`.
    pub(super) fn between(line: usize, old: &str, new: &str) -> Edit {
        let common =
            |a: &mut dyn Iterator<Item = char>, b: &mut dyn Iterator<Item = char>| -> usize {
                a.zip(b).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
            };
        let start = common(&mut old.chars(), &mut new.chars());
        let end = common(&mut old[start..].chars().rev(), &mut new[start..].chars().rev());
        Edit::new(Span::new(line, start..old.len() - end), &new[start..new.len() - end])
    }

    /// Writes `symbol` over a token, with no regard for columns.
    pub(super) fn of_token(row: &Row, token: &Token, symbol: &str) -> Edit {
        let Range { mut start, end } = token.bytes();
        let mut text = " ".repeat(token.padding.into()) + symbol;
        // A blank last field reaches up to the comment after it, which needs its space.
        let is_before_note = end >= row.body.end && row.text[end..].starts_with(|c| c != ' ');
        if is_before_note && row.text[..end].ends_with(' ') && !symbol.trim().is_empty() {
            text.push(' ');
            if row.gaps().next().is_some_and(|gap| !gap.contains(' ')) {
                start = row.text[..start].trim_end_matches(' ').len();
            }
        }
        Edit::new(Span::new(row.line, start..end), text)
    }

    /// Puts a digit, or the board's empty symbol, in each of the cells, which come in reading order.
    pub(super) fn of_cells(
        grid: &Grid,
        cells: impl IntoIterator<Item = (impl Into<Place>, Option<Digit>)>,
    ) -> Vec<Edit> {
        let texts =
            cells.into_iter().map(|(cell, digit)| (cell.into(), grid.dialect.symbol(digit)));
        Edit::of_texts(grid, texts)
    }

    /// Writes any text in each of the cells, which come in reading order. Where the board has columns, a
    /// cell that gets wider or narrower takes or leaves the spaces beside it.
    pub(super) fn of_texts(
        grid: &Grid,
        cells: impl IntoIterator<Item = (Place, String)>,
    ) -> Vec<Edit> {
        let columns = Columns::of(grid);
        let mut edits: Vec<Edit> = Vec::new();
        for (place, text) in cells {
            let Some((row, token)) = grid.token(place) else { continue };
            let mut edit = Edit::of_token(row, token, &text);
            if let Some(columns) = columns {
                columns.keep(row, &mut edit);
            }
            match edits.last_mut() {
                // Cells past the end of a trimmed row share one position, and so one edit.
                Some(last) if last.range == edit.range => {
                    last.text += edit.text.get(last.text.len()..).unwrap_or_default()
                }
                _ => edits.push(edit),
            }
        }
        edits
    }
}

/// How cells of several widths are padded to stand below each other.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    /// Whether the spaces come before a cell, as with numbers, and not after it, as with pencil marks.
    pub(super) are_flush_right: bool,
    /// Whether a cell may touch the comma or the bar beside it.
    are_tight: bool,
}

impl Columns {
    pub(super) fn of(grid: &Grid) -> Option<Columns> {
        let rows = grid.rows.iter().filter(|row| grid.is_placed(row)).collect_vec();
        if rows.len() < 2 {
            return None;
        }
        let strays = |edge: fn(Range<usize>) -> usize| {
            let edges = |row: &Row| {
                let before = row.tokens.iter().map(|token| &row.text[..edge(token.bytes())]);
                before.map(|text| text.chars().count()).collect_vec()
            };
            let pairs = rows.iter().map(|row| edges(row)).tuple_windows();
            pairs.map(|(a, b)| a.iter().zip(&b).filter(|(a, b)| a != b).count()).sum::<usize>()
        };
        let (starts, ends) = (strays(|bytes| bytes.start), strays(|bytes| bytes.end));
        let gaps = || rows.iter().flat_map(|row| row.gaps());
        let is_padded = gaps().any(|gap| gap.contains("  ")) || (starts == 0) != (ends == 0);
        let has_numbers = grid.dialect.alphabet.width(grid.side()) > 1;
        is_padded.then(|| Columns {
            are_flush_right: if starts == ends { has_numbers } else { ends < starts },
            are_tight: gaps().any(|gap| !gap.contains(' ')),
        })
    }

    /// Makes the edit as wide as what it replaces, as far as there is room.
    fn keep(self, row: &Row, edit: &mut Edit) {
        let Range { start, end } = &mut edit.range;
        if start == end && end.byte == row.text.len() {
            return;
        }
        let (before, after) = (&row.text[..start.byte], &row.text[end.byte..]);
        let (old, new) =
            (row.text[start.byte..end.byte].chars().count(), edit.text.chars().count());
        let (padding, needed) = (" ".repeat(old.saturating_sub(new)), new.saturating_sub(old));
        let room = |beside: &str, rest: &str| {
            let parting = usize::from(!self.are_tight && !rest.is_empty());
            needed.min((beside.len() - rest.len()).saturating_sub(parting))
        };
        if self.are_flush_right {
            start.byte -= room(before, before.trim_end_matches(' '));
            edit.text.insert_str(0, &padding);
        } else if !after.is_empty() {
            end.byte += room(after, after.trim_start_matches(' '));
            edit.text += &padding;
        }
    }
}
