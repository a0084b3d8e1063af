//! Changes to the text, in the author's own style.

use std::ops::Range;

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
        let common =
            |a: &mut dyn Iterator<Item = char>, b: &mut dyn Iterator<Item = char>| -> usize {
                a.zip(b).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
            };
        let start = common(&mut row.text.chars(), &mut new.chars());
        let end = common(&mut row.text[start..].chars().rev(), &mut new[start..].chars().rev());
        Edit::new(Span::new(row.line, start..row.text.len() - end), &new[start..new.len() - end])
    }

    /// Writes `symbol` over a token.
    pub(super) fn of_token(row: &Row, token: &Token, symbol: &str) -> Edit {
        // Pencil marks that stand in columns keep them when a cell gets shorter.
        let is_aligned = row.is_wide() && row.text[row.cells_span().bytes()].contains("  ");
        let is_last = row.text[token.bytes().end..].trim().is_empty();
        let width = if is_aligned && !is_last { row.text_of(token).chars().count() } else { 0 };
        Edit::new(row.span(token), format!("{}{symbol:width$}", " ".repeat(token.padding.into())))
    }

    /// Puts a digit, or the board's empty symbol, in each of the cells, which come in reading order.
    pub(super) fn of_cells(
        grid: &Grid,
        cells: impl IntoIterator<Item = (impl Into<Place>, Option<Digit>)>,
    ) -> Vec<Edit> {
        let mut edits: Vec<Edit> = Vec::new();
        for (cell, digit) in cells {
            let Some((row, token)) = grid.token(cell.into()) else { continue };
            let edit = Edit::of_token(row, token, &grid.dialect.symbol(digit));
            match edits.last_mut() {
                // Cells past the end of a trimmed row share one position, and so one edit.
                Some(last) if last.range == edit.range => {
                    last.text += &edit.text[last.text.len()..]
                }
                _ => edits.push(edit),
            }
        }
        edits
    }
}
