//! Finding one's way among the copies of a digit.

use crate::analysis::cursor::cell_meant;
use crate::analysis::finding::Finding;
use crate::analysis::focus::Focus;
use crate::document::Document;
use crate::syntax::{Point, Span, Value, problems_of};

/// Every copy, on its board, of the digit at the cursor, and every pencil mark for it.
pub(crate) fn copies(document: &Document, cursor: Point) -> Option<Vec<Span>> {
    let focus = Focus::at(document, cursor)?;
    let grid = focus.grid();
    let digit = grid.puzzle.get(cell_meant(grid, cursor)?)?;
    let tokens =
        grid.text.rows.iter().flat_map(|row| row.tokens.iter().map(move |token| (row, token)));
    let name = grid.text.dialect.alphabet.name(digit).to_ascii_lowercase();
    let copies = tokens.filter_map(|(row, token)| match token.value {
        Value::Digit(own) if own == digit => Some(row.span(token)),
        Value::Marks(marks) if marks.contains(digit) => {
            let start =
                token.bytes().start + row.text_of(token).to_ascii_lowercase().find(&name)?;
            Some(Span::new(row.line, start..start + name.len()))
        }
        _ => None,
    });
    Some(copies.collect())
}

/// The other places of the problem at the cursor: the copies that a duplicate clashes with, or the
/// clue that a solution's cell differs from.
pub(crate) fn other_copies(document: &Document, cursor: Point) -> Option<Vec<Span>> {
    let focus = Focus::at(document, cursor)?;
    let problems = problems_of(focus.grid());
    let under = problems.iter().filter(|problem| problem.span.is_under(cursor));
    let before = problems.iter().filter(|problem| problem.span.end_point() == cursor);
    let mut related = under.chain(before).map(|&it| Finding::of_problem(focus.grid(), it).related);
    Some(related.find(|places| !places.is_empty())?.into_iter().map(|(span, _)| span).collect())
}
