//! Changes to the text. Those to a board are the difference between its lines and what its style renders.

use std::ops::Range;

use super::recall;
use super::trial::Trial;
use crate::board::Place;
use crate::document::{Document, Text};
use crate::syntax::{
    Form, Grid, Kind, Lines, Notation, Point, Span, Style, Value, clue_comment, prefix,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Edit {
    pub(crate) range: Range<Point>,
    pub(crate) text: String,
}

impl Edit {
    pub(super) fn new(span: Span, text: impl Into<String>) -> Edit {
        Edit { range: span.start_point()..span.end_point(), text: text.into() }
    }

    /// The smallest edit that turns `old`, which stands `at` this point, into `new`.
    pub(super) fn between(at: Point, old: &str, new: &str) -> Option<Edit> {
        let common =
            |a: &mut dyn Iterator<Item = char>, b: &mut dyn Iterator<Item = char>| -> usize {
                a.zip(b).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
            };
        let start = common(&mut old.chars(), &mut new.chars());
        let end = common(&mut old[start..].chars().rev(), &mut new[start..].chars().rev());
        let span = Span::new(at.line, at.byte + start..at.byte + old.len() - end);
        (old != new).then(|| Edit::new(span, &new[start..new.len() - end]))
    }

    /// One for each line from `first` on that differs from its new one.
    pub(super) fn of_lines(text: &Text, first: usize, lines: Vec<String>) -> Vec<Edit> {
        let edit = |(new, line): (String, usize)| {
            Edit::between(Point { line, byte: 0 }, &text.line(line)?, &new)
        };
        lines.into_iter().zip(first..).filter_map(edit).collect()
    }

    /// One that does the same as these, which come in reading order.
    pub(super) fn joined(text: &Text, edits: Vec<Edit>) -> Option<Edit> {
        edits.into_iter().reduce(|mut all, next| {
            all.text.extend(text.slice(all.range.end..next.range.start).map(String::from));
            Edit { range: all.range.start..next.range.end, text: all.text + &next.text }
        })
    }

    /// The text of `range` after these edits within it.
    pub(super) fn applied_to(text: &Text, range: Range<Point>, edits: Vec<Edit>) -> Option<String> {
        let [start, end] =
            [range.start, range.end].map(|at| Edit { range: at..at, text: String::new() });
        let all = [vec![start], edits, vec![end]].concat();
        all.is_sorted_by(|one, next| one.range.end <= next.range.start)
            .then(|| Edit::joined(text, all))?
            .map(|it| it.text)
    }

    /// Puts a comment above `line`, within its quotation. In Markdown, less indentation would end a list item.
    pub(super) fn of_comment(document: &Document, line: usize, comment: &str) -> Edit {
        let text = document.text();
        let below = text.line(line).unwrap_or_default();
        let lead = match (document.options().kind, prefix(&below).trim_end()) {
            (Kind::Host, _) => prefix(&below).to_owned(),
            (_, "") => String::new(),
            (_, quotation) => format!("{quotation} "),
        };
        Edit::new(Span::new(line, 0..0), lead + comment + text.line_end(line))
    }

    /// Gives the board new values.
    pub(super) fn of_values(document: &Document, grid: &Grid, values: &[Value]) -> Vec<Edit> {
        if grid.in_record.is_some() {
            return Edit::of_cells(&recall::with_empty_symbol(document, grid, values), values);
        }
        let (text, style) = (document.text(), Style::of(document.text(), grid));
        let first = style.lines.start;
        let lines = style.write(&recall::with_empty_symbol(document, grid, values), values);
        let mut edits = Edit::of_lines(text, first, lines);
        if outgrows_prefixes(document, grid, values, &edits) {
            let (comment, row) =
                (clue_comment(grid.given(), grid.text.dialect.alphabet), grid.text.last_row());
            if grid.text.form == Form::OneLine {
                // HoDoKu reads a comment only after the cells.
                let end = Span::new(row.line, row.text.len()..row.text.len());
                edits.push(Edit::new(end, format!(" {comment}")));
            } else {
                edits.insert(0, Edit::of_comment(document, first, &comment));
            }
        }
        edits
    }

    /// One for each cell that changes. In a data file, nothing around the cells is ours to lay out.
    fn of_cells(grid: &Grid, values: &[Value]) -> Vec<Edit> {
        let cells =
            grid.text.rows.iter().flat_map(|row| row.tokens.iter().map(move |token| (row, token)));
        let changed = cells
            .zip(values)
            .zip(grid.spell(values))
            .filter(|(((_, old), new), _)| old.value != **new);
        changed
            .map(|(((row, old), _), text)| Edit::new(Span::new(row.line, old.written()), text))
            .collect()
    }

    /// Writes any text in one cell.
    pub(super) fn of_symbol(text: &Text, grid: &Grid, place: Place, symbol: String) -> Vec<Edit> {
        let Some(index) = grid.text.index_of(place) else { return Vec::new() };
        let (style, mut cells) = (Style::of(text, grid), grid.text.texts());
        cells[index] = symbol;
        Edit::of_lines(text, style.lines.start, style.render(&cells))
    }
}

/// Whether a game with prefixes needs a `clues` comment to be read as the `edits` leave it: with a few
/// marks among empty cells and no entry, or with entries whose pluses could be separators.
fn outgrows_prefixes(document: &Document, grid: &Grid, values: &[Value], edits: &[Edit]) -> bool {
    grid.notation == Some(Notation::Prefix)
        && grid.is_well_formed()
        && !edits.is_empty()
        && document.takes_comments(grid)
        && (Trial::new(document, edits).board_with(values))
            .is_none_or(|after| after.given() != grid.given())
}
