//! Makes boards out of the readings of lines.

use std::sync::Arc;

use super::grid::{Form, Grid, Row};
use super::one_line::OneLine;
use super::run::{Gap, Run, RunRow};
use super::style;
use super::token::Value;
use crate::board::{Board, Cell};

pub(super) fn one_line_grid(line: usize, text: &Arc<str>, board: &OneLine, silenced: bool) -> Grid {
    let mut tokens = board.cells.tokens.clone();
    style::settle_marks(tokens.iter_mut());
    let largest = tokens.iter().filter_map(|token| token.value.digit()).max();
    let side = tokens.len().isqrt();
    let is_square =
        side * side == tokens.len() && largest.is_none_or(|d| usize::from(d.get()) <= side);
    let form = match side {
        6 | 8 | 12 | 16 | 25 if is_square => Form::OtherSize { rows: side, columns: side },
        _ => Form::OneLine,
    };
    let (text, body) = (Arc::clone(text), board.body.clone());
    let row = Row { line, text, body, index: 0, cut: board.cells.cut, tokens };
    Grid::new(form, vec![row], true, silenced)
}

/// The board that starts with the run's first row, and its last line.
pub(super) fn read_board(mut run: Run<'_, '_>) -> Option<(Grid, usize)> {
    if run.rows(1)[0].reading().is_fragment() {
        return read_other_size(&mut run);
    }
    if run.starts_with_heading() {
        return None;
    }
    let size = run.board_size();
    let rows = to_rows(run.rows(size));
    let whole = rows.iter().filter(|row| row.tokens.len() == 9).count();
    if whole * 2 <= size
        && let Some(other) = read_other_size(&mut run)
    {
        return Some(other);
    }

    let convinces = |(row, read): (&Row, &RunRow)| {
        let reading = read.reading();
        row.tokens.len() == 9 && row.count_invalid() <= 3 && !reading.bare && !reading.after_word
    };
    let nearly_whole = rows.iter().filter(|row| (7..=11).contains(&row.tokens.len())).count();
    let has_digits = rows.iter().flat_map(|row| &row.tokens).any(|t| t.value.digit().is_some());
    let is_board = size == 9
        || rows.iter().zip(run.rows(size)).any(convinces)
        || nearly_whole >= 3 && has_digits;
    if !is_board {
        return None;
    }

    let gaps: Vec<Gap> = (1..size).map(|index| run.gap_before(index)).collect();
    let grid = place_rows(rows, &gaps);
    if is_table_header(&grid, &run.rows(1)[0], &gaps) {
        return None;
    }
    // Column labels under a frame would otherwise start a board of their own.
    let has_footer = size == 9
        && run.gap_before(9) < Gap::Lines(1)
        && run.row(9).is_some_and(|row| row.reading().counts_up())
        && run.gap_before(10) >= Gap::Lines(1);
    let last_line = run.rows(size + usize::from(has_footer)).last()?.line;
    Some((grid, last_line))
}

fn read_other_size(run: &mut Run<'_, '_>) -> Option<(Grid, usize)> {
    let (count, width) = run.other_size()?;
    let mut rows = to_rows(run.rows(count));
    // Sixteen cells from 1 to 4 are a whole 4x4 board on a line.
    let is_small =
        |value: Value| value == Value::Empty || value.digit().is_some_and(|d| d.get() <= 4);
    let form = if width == 16 && rows.iter().flat_map(|row| &row.tokens).all(|t| is_small(t.value))
    {
        rows.truncate(1);
        Form::OtherSize { rows: 4, columns: 4 }
    } else {
        Form::OtherSize { rows: count, columns: width }
    };
    let last_line = rows.last()?.line;
    Some((Grid::new(form, rows, false, false), last_line))
}

fn to_rows(rows: &[RunRow]) -> Vec<Row> {
    let styled = style::read_alike(rows).into_iter().zip(rows).enumerate();
    styled
        .map(|(index, (styled, read))| Row {
            line: read.line,
            text: Arc::clone(&read.source.text),
            body: styled.body,
            index,
            cut: styled.cells.cut,
            tokens: styled.cells.tokens,
        })
        .collect()
}

/// Any row of a short board may be the missing one, so its boxes are known only where gaps show its
/// bands.
fn place_rows(mut rows: Vec<Row>, gaps: &[Gap]) -> Grid {
    let mut scope = true;
    if rows.len() != 9 {
        let bands: Vec<usize> =
            gaps.split(|&gap| gap != Gap::Touching).map(|b| b.len() + 1).collect();
        let are_bands =
            (2..=3).contains(&bands.len()) && bands.iter().max() == Some(&3) && bands[0] > 1;
        if are_bands {
            let places =
                bands.iter().enumerate().flat_map(|(band, &size)| band * 3..band * 3 + size);
            rows.iter_mut().zip(places).for_each(|(row, index)| row.index = index);
        } else {
            scope = false;
        }
    }
    Grid::new(Form::Rows, rows, scope, false)
}

/// An empty or counting line over a rule and eight rows is row 1, or else the header of a table that
/// lost a row. It is the header if the boxes clash less with the lost row somewhere else.
fn is_table_header(grid: &Grid, first: &RunRow, gaps: &[Gap]) -> bool {
    let reading = first.reading();
    if grid.rows.len() != 9 || gaps[0] <= gaps[1] || !(reading.bare || reading.counts_up()) {
        return false;
    }
    let clashes_without_row = |lost: usize| {
        let mut board = Board::EMPTY;
        for (cell, digit) in grid
            .puzzle
            .classic()
            .unwrap_or(Board::EMPTY)
            .digits()
            .filter(|(cell, _)| cell.row() > 0)
        {
            let row = if cell.row() <= lost { cell.row() - 1 } else { cell.row() };
            board.set(Cell::at(row, cell.column()), Some(digit));
        }
        board.repeated_cells().len()
    };
    clashes_without_row(3).min(clashes_without_row(6)) < clashes_without_row(0)
}
