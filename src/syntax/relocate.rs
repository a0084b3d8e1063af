//! Moves a board from the excerpt in which it was read to its place in a data file.

use bytestring::ByteString;
use itertools::Itertools;

use super::{Form, Grid, MapCell, Notation, Row, Span, Token, Unread, Why};
use crate::board::{PlaceSet, Puzzle};

/// The file that an excerpt is from.
pub(crate) trait Origin {
    /// Where a span of the excerpt is in the file, as far as its first line there goes.
    fn span(&self, span: Span) -> Span;
    fn line(&self, number: usize) -> ByteString;
}

/// A cell, and where it is in the file.
type Located = (Span, Token);

impl Grid {
    /// The file may break its lines elsewhere: a string has `\n` for them, and a list one after each cell.
    pub(crate) fn relocated(mut self, origin: &impl Origin) -> Result<Grid, Unread> {
        let locate = |row: &Row| -> Vec<Located> {
            row.tokens.iter().map(|token| (origin.span(row.span(token)), *token)).collect()
        };
        let rows = self.rows.iter().map(locate).collect_vec();
        let lines_of = |cells: &Vec<Located>| cells.iter().map(|(span, _)| span.line).collect_vec();
        let has_unbroken_rows = rows.iter().all(|cells| lines_of(cells).iter().all_equal());
        let has_own_lines = rows.iter().map(|cells| cells[0].0.line).all_unique();
        let is_rows = self.form == Form::Rows;
        let is_uneven = is_rows && !self.has_even_rows();

        if is_rows && has_unbroken_rows && (has_own_lines || is_uneven) {
            for (row, cells) in self.rows.iter_mut().zip(&rows) {
                *row = row_of(cells, row.index, row.cells_before, origin);
            }
        } else if is_uneven && self.has_all_cells() {
            // As a run, a short row and a long one would make up for each other.
            return Err(Unread::new(rows[0][0].0, Why::Layout));
        } else {
            self.join_rows(&rows.concat(), origin);
        }
        self.relocate_comments(origin);
        Ok(self)
    }

    pub(crate) fn has_all_cells(&self) -> bool {
        self.length() == self.side().pow(2)
    }

    fn has_even_rows(&self) -> bool {
        self.rows.len() == self.side() && self.rows.iter().all(|row| self.is_placed(row))
    }

    /// Makes one run of the cells, with a row for each line that it takes.
    fn join_rows(&mut self, cells: &[Located], origin: &impl Origin) {
        let mut cells_before = 0;
        self.rows.clear();
        for line in cells.chunk_by(|(one, _), (next, _)| one.line == next.line) {
            self.rows.push(row_of(line, self.rows.len(), cells_before, origin));
            cells_before += line.len();
        }
        self.form = if self.rows.len() == 1 { Form::OneLine } else { Form::Wrapped };
        if !self.has_all_cells() {
            // No cell of a run that is too short or too long has a known place.
            self.puzzle = Puzzle::empty(self.puzzle.rules().clone());
            self.repeated = PlaceSet::default();
        }
    }

    fn relocate_comments(&mut self, origin: &impl Origin) {
        for problem in &mut self.beside {
            problem.span = origin.span(problem.span);
        }
        if let Some(declared) = &mut self.declared {
            declared.span = origin.span(declared.span);
        }
        if let Some(Notation::Comment(span)) = &mut self.notation {
            *span = origin.span(*span);
        }
        let relocated = |cell: &MapCell| MapCell { span: origin.span(cell.span), ..*cell };
        self.map = self.map.iter().map(relocated).collect();
        let line = |number: &usize| origin.span(Span::new(*number, 0..0)).line;
        self.map_lines = self.map_lines.as_ref().map(|it| line(it.start())..=line(it.end()));
    }
}

/// The `cells` are all on one line.
fn row_of(cells: &[Located], index: usize, cells_before: usize, origin: &impl Origin) -> Row {
    let (first, last) = (cells[0].0, cells[cells.len() - 1].0);
    let text = origin.line(first.line);
    let tokens = cells.iter().map(|(span, token)| token.moved(span.bytes(), &text)).collect();
    Row { line: first.line, text, body: first.start..last.end, index, cells_before, tokens }
}
