//! Moves a board from the excerpt in which it was read to its place in a data file.

use bytestring::ByteString;
use itertools::Itertools;

use crate::board::{PlaceSet, Puzzle};
use crate::syntax::{Form, Grid, MapCell, Notation, Row, Span, Token, Unread, Why};

/// The file that an excerpt is from.
pub(crate) trait Origin {
    /// Where a span of the excerpt is in the file, as far as its first line there goes.
    fn span(&self, span: Span) -> Span;
    fn line(&self, number: usize) -> ByteString;
}

/// A cell, and where it is in the file.
type Located = (Span, Token);

/// The file may break its lines elsewhere: a string has `\n` for them, and a list one after each cell.
pub(crate) fn relocated(mut grid: Grid, origin: &impl Origin) -> Result<Grid, Unread> {
    let locate = |row: &Row| -> Vec<Located> {
        row.tokens.iter().map(|token| (origin.span(row.span(token)), *token)).collect()
    };
    let rows = grid.text.rows.iter().map(locate).collect_vec();
    if rows.iter().any(Vec::is_empty) {
        // A row without cells has no place in the file.
        let first = Span::new(grid.text.first_row().line, 0..grid.text.first_row().text.len());
        return Err(Unread::new(origin.span(first), Why::Layout));
    }
    let lines_of = |cells: &Vec<Located>| cells.iter().map(|(span, _)| span.line).collect_vec();
    let has_unbroken_rows = rows.iter().all(|cells| lines_of(cells).iter().all_equal());
    let has_own_lines = rows.iter().map(|cells| cells[0].0.line).all_unique();
    let is_rows = grid.text.form == Form::Rows;
    let is_uneven = is_rows && !has_even_rows(&grid);

    if is_rows && has_unbroken_rows && (has_own_lines || is_uneven) {
        for (row, cells) in grid.text.rows.iter_mut().zip(&rows) {
            *row = row_of(cells, row.index, row.cells_before, origin);
        }
    } else if is_uneven && grid.text.has_all_cells() {
        // As a run, a short row and a long one would make up for each other.
        return Err(Unread::new(rows[0][0].0, Why::Layout));
    } else {
        join_rows(&mut grid, &rows.concat(), origin);
    }
    relocate_comments(&mut grid, origin);
    Ok(grid)
}

fn has_even_rows(grid: &Grid) -> bool {
    grid.text.rows.len() == grid.side() && grid.text.rows.iter().all(|row| grid.text.is_placed(row))
}

/// Makes one run of the cells, with a row for each line that it takes.
fn join_rows(grid: &mut Grid, cells: &[Located], origin: &impl Origin) {
    let mut cells_before = 0;
    grid.text.rows.clear();
    for line in cells.chunk_by(|(one, _), (next, _)| one.line == next.line) {
        grid.text.rows.push(row_of(line, grid.text.rows.len(), cells_before, origin));
        cells_before += line.len();
    }
    grid.text.form = if grid.text.rows.len() == 1 { Form::OneLine } else { Form::Wrapped };
    if !grid.text.has_all_cells() {
        // No cell of a run that is too short or too long has a known place.
        grid.puzzle = Puzzle::empty(grid.puzzle.rules().clone());
        grid.repeated = PlaceSet::default();
    }
}

fn relocate_comments(grid: &mut Grid, origin: &impl Origin) {
    for problem in &mut grid.beside {
        problem.span = origin.span(problem.span);
    }
    if let Some(declared) = &mut grid.rule_text.declared {
        declared.span = origin.span(declared.span);
    }
    if let Some(Notation::Comment(span)) = &mut grid.notation {
        *span = origin.span(*span);
    }
    let relocated = |cell: &MapCell| MapCell { span: origin.span(cell.span), ..*cell };
    grid.rule_text.map = grid.rule_text.map.iter().map(relocated).collect();
    let line = |number: &usize| origin.span(Span::new(*number, 0..0)).line;
    grid.rule_text.map_lines =
        grid.rule_text.map_lines.as_ref().map(|it| line(it.start())..=line(it.end()));
}

/// The `cells` are all on one line.
fn row_of(cells: &[Located], index: usize, cells_before: usize, origin: &impl Origin) -> Row {
    let (first, last) = (cells[0].0, cells[cells.len() - 1].0);
    let text = origin.line(first.line);
    let tokens = cells.iter().map(|(span, token)| token.moved(span.bytes(), &text)).collect();
    Row { line: first.line, text, body: first.start..last.end, index, cells_before, tokens }
}
