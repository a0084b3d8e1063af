//! Colours for the text, chosen so that the nine boxes show even in packed rows.

use std::ops::Range;

use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::syntax::{self, Grid, Lines, Row, Span, Value, comment_start};

/// Past either limit the rest of the range stays uncoloured, so that a huge file stays quick.
const MAX_SPANS: usize = 100_000;
const MAX_LINES: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paint {
    /// A digit in a corner box or the centre box.
    Digit,
    /// A digit in one of the other four boxes.
    AlternateDigit,
    Marks,
    /// Empty cells, borders and comments.
    Background,
}

/// The coloured spans of `lines`, in order and without overlaps.
pub(crate) fn highlights(
    document: &Document,
    lines: Range<usize>,
    is_cancelled: IsCancelled<'_>,
) -> Vec<(Span, Paint)> {
    let end = lines.end.min(document.totals().lines).min(lines.start + MAX_LINES);
    let mut blocks = document.blocks_in(lines.start..end).peekable();
    let mut canvas = Canvas::default();
    for line in lines.start..end {
        if canvas.spans.len() >= MAX_SPANS || is_cancelled() {
            break;
        }
        while blocks.next_if(|located| located.block.end.line <= line).is_some() {}
        let Some(text) = document.text().line(line) else { break };
        let mut is_row = false;
        for grid in blocks.peek().map_or(&[][..], |located| located.block.grids()) {
            for row in grid.rows.iter().filter(|row| row.line == line) {
                canvas.paint_row(grid, row);
                is_row = true;
            }
        }
        let start = if !is_row && syntax::is_frame(&text) { 0 } else { comment_start(&text) };
        canvas.paint_visible(line, &text, start..text.len());
    }
    canvas.spans
}

#[derive(Default)]
struct Canvas {
    spans: Vec<(Span, Paint)>,
}

impl Canvas {
    fn paint_row(&mut self, grid: &Grid, row: &Row) {
        let mut from = row.body.start;
        for (offset, token) in row.tokens.iter().enumerate() {
            self.paint_visible(row.line, &row.text, from..token.bytes().start);
            from = token.bytes().end;
            let place = row.index * 9 + if grid.width() == 81 { offset } else { offset.min(8) };
            let is_alternate = (place / 27 + place % 9 / 3) % 2 == 1;
            match token.value {
                Value::Digit(_) if is_alternate => {
                    self.paint(row.span(token), Paint::AlternateDigit)
                }
                Value::Digit(_) => self.paint(row.span(token), Paint::Digit),
                Value::Marks(_) => self.paint(row.span(token), Paint::Marks),
                Value::Empty => self.paint_visible(row.line, &row.text, token.bytes()),
                Value::Invalid => {}
            }
        }
        self.paint_visible(row.line, &row.text, from..row.body.end.max(from));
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
