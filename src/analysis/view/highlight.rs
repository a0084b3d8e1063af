//! Colours for the text, chosen so that the boxes or regions show even in packed rows.

use std::ops::Range;

use itertools::Itertools;

use super::shades::{box_shade, region_shades};
use crate::board::Place;
use crate::cancel::IsCancelled;
use crate::document::{Document, Located};
use crate::syntax::{self, Form, Grid, Lines, Row, Span, Value, comment_start};

/// Past either limit the rest of the range stays uncoloured.
const MAX_SPANS: usize = 1_500_000;
const MAX_LINES: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paint {
    /// A digit has the shade of its box or region, from 0. A jigsaw's empty cells and entries have too,
    /// where no tints show the regions.
    Shade(u8),
    /// The same, for a known clue.
    Clue(u8),
    Entry,
    Marks,
    /// Empty cells, borders and comments.
    Background,
}

/// The coloured spans of `lines`, in order and without overlaps.
pub(crate) fn highlights(
    document: &Document,
    lines: Range<usize>,
    has_tints: bool,
    is_cancelled: IsCancelled<'_>,
) -> Vec<(Span, Paint)> {
    let end = lines.end.min(document.totals().lines).min(lines.start + MAX_LINES);
    if document.is_data() {
        return highlights_of_cells(document, lines.start..end, is_cancelled);
    }
    let with_shades = |located: Located| {
        let shades = |grid: &Grid| if has_tints { None } else { region_shades(grid) };
        (located.block.grids().iter().map(shades).collect_vec(), located.block)
    };
    let mut blocks = document.blocks_in(lines.start..end).map(with_shades).peekable();
    let reader = document.text().reader();
    let mut canvas = Canvas::default();
    for line in lines.start..end {
        if canvas.spans.len() >= MAX_SPANS || is_cancelled() {
            break;
        }
        while blocks.next_if(|(_, block)| block.end.line <= line).is_some() {}
        let Some(text) = reader.line(line) else { break };
        let mut rows_end = None;
        for (grid, shades) in
            blocks.peek().into_iter().flat_map(|(shades, block)| block.grids().iter().zip(shades))
        {
            for row in grid.text.rows.iter().filter(|row| row.line == line) {
                canvas.paint_row(grid, row, shades.as_deref());
                rows_end = Some(row.body.end.max(row.cells_span().end));
            }
        }
        // The boards of a block share one map.
        if let Some((shades, block)) = blocks.peek()
            && let Some((grid, shades)) = block.grids().iter().zip(shades).next()
        {
            rows_end = rows_end.or_else(|| canvas.paint_map(grid, line, &text, shades.as_deref()));
        }
        let start = match rows_end {
            Some(end) => end + comment_start(&text[end..]),
            None if syntax::is_frame(&text) => 0,
            None => comment_start(&text),
        };
        canvas.paint_visible(line, &text, start..text.len());
    }
    canvas.spans
}

/// In a data file, all but the cells keeps the colours of its own language.
fn highlights_of_cells(
    document: &Document,
    lines: Range<usize>,
    is_cancelled: IsCancelled<'_>,
) -> Vec<(Span, Paint)> {
    let mut canvas = Canvas::default();
    for located in document.blocks_in(lines.clone()) {
        if canvas.spans.len() >= MAX_SPANS || is_cancelled() {
            break;
        }
        for grid in located.block.grids() {
            let (shades, rows) = (region_shades(grid), grid.text.rows.iter());
            rows.filter(|row| lines.contains(&row.line))
                .for_each(|row| canvas.paint_row(grid, row, shades.as_deref()));
        }
    }
    // An alias of YAML is the same cells again.
    canvas.spans.sort_by_key(|(span, _)| *span);
    canvas.spans.dedup_by(|(next, _), (last, _)| next.start_point() < last.end_point());
    canvas.spans
}

/// The cell of a token, or the nearest one in a row of the wrong length, so that its colours hold
/// still while it is typed.
fn likely_place(grid: &Grid, row: &Row, offset: usize) -> Place {
    let last = grid.puzzle.side() - 1;
    match grid.text.form {
        _ if grid.text.is_placed(row) => row.place(offset, grid.side()),
        Form::Rows => Place::at(row.index.min(last), offset.min(last)),
        _ => Place::at((offset / (last + 1)).min(last), offset % (last + 1)),
    }
}

#[derive(Default)]
struct Canvas {
    spans: Vec<(Span, Paint)>,
}

impl Canvas {
    fn paint_row(&mut self, grid: &Grid, row: &Row, shades: Option<&[Option<usize>]>) {
        let shows_regions = shades.is_some();
        let mut from = row.body.start;
        for (offset, token) in row.tokens.iter().enumerate() {
            self.paint_visible(row.line, &row.text, from..token.bytes().start);
            from = token.bytes().end;
            let place = likely_place(grid, row, offset);
            let of_region = shades.and_then(|shades| shades[place.index(grid.side())]);
            let shade = of_region.unwrap_or_else(|| box_shade(grid, place)) as u8;
            match token.value {
                Value::Digit(_) if grid.is_clue(place) => {
                    self.paint(row.span(token), Paint::Clue(shade))
                }
                Value::Digit(_) if grid.clues.is_some() && !shows_regions => {
                    self.paint(row.span(token), Paint::Entry);
                }
                Value::Marks(_) => self.paint(row.span(token), Paint::Marks),
                Value::Digit(_) => self.paint(row.span(token), Paint::Shade(shade)),
                Value::Empty if shows_regions => self.paint(row.span(token), Paint::Shade(shade)),
                Value::Empty => self.paint_visible(row.line, &row.text, token.bytes()),
                Value::Invalid => {}
            }
        }
        self.paint_visible(row.line, &row.text, from..row.body.end.max(from));
    }

    /// Paints the row that a jigsaw's map has on `line`, if any, and gives its end.
    fn paint_map(
        &mut self,
        grid: &Grid,
        line: usize,
        text: &str,
        shades: Option<&[Option<usize>]>,
    ) -> Option<usize> {
        let mut end = None;
        for cell in grid.rule_text.map.iter().filter(|cell| cell.span.line == line) {
            self.paint_visible(line, text, end.unwrap_or(0)..cell.span.start);
            let shade = shades.and_then(|shades| shades[cell.place.index(grid.side())]);
            self.paint(cell.span, Paint::Shade(shade.unwrap_or(0) as u8));
            end = Some(cell.span.end);
        }
        end
    }

    /// Paints `bytes` as background, less the spaces at its ends.
    fn paint_visible(&mut self, line: usize, text: &str, bytes: Range<usize>) {
        let rest = text[bytes.clone()].trim_start();
        let start = bytes.end - rest.len();
        self.paint(Span::new(line, start..start + rest.trim_end().len()), Paint::Background);
    }

    fn paint(&mut self, span: Span, paint: Paint) {
        match self.spans.last_mut() {
            _ if span.bytes().is_empty() => {}
            Some((last, Paint::Background))
                if paint == Paint::Background && last.end_point() == span.start_point() =>
            {
                last.end = span.end;
            }
            _ => self.spans.push((span, paint)),
        }
    }
}
