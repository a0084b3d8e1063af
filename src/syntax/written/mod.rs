//! A board as it is written: its lines, and the span and the value of each cell. Nothing here knows a rule of sudoku.

pub(super) mod dialect;
pub(super) mod row;

use std::fmt;
use std::ops::RangeInclusive;

use crate::board::Place;
use crate::syntax::{Dialect, Point, Row, Span, Token, Value};

#[derive(Clone, Debug)]
pub(crate) struct BoardText {
    pub(crate) form: Form,
    /// One for each line that has cells. In a data file, rows of uneven lengths can share a line.
    pub(crate) rows: Vec<Row>,
    pub(crate) dialect: Dialect,
    /// Whether it is written so usually that it could be nothing but a board.
    pub(in crate::syntax) is_plain: bool,
    /// Whether its digits show it to be a sudoku, in a file that might hold anything.
    pub(crate) is_convincing: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// A line for each row.
    Rows,
    OneLine,
    /// A list whose lines break elsewhere than its rows end.
    Wrapped,
}

impl BoardText {
    pub(crate) fn side(&self) -> usize {
        self.dialect.side
    }

    /// How many cells a row should have, or else the whole run of cells.
    pub(crate) fn width(&self) -> usize {
        if self.form == Form::Rows { self.side() } else { self.side() * self.side() }
    }

    /// How many cells are written.
    pub(crate) fn length(&self) -> usize {
        match self.form {
            Form::Rows => self.rows.iter().map(|row| row.tokens.len()).sum(),
            _ => self.last_row().cells_before + self.last_row().tokens.len(),
        }
    }

    /// Whether the row's cells have known places on the board.
    pub(crate) fn is_placed(&self, row: &Row) -> bool {
        match self.form {
            Form::Rows => row.tokens.len() == self.side() && row.index < self.side(),
            _ => self.length() == self.width(),
        }
    }

    /// The cells whose places are known, in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Place, &Row, &Token)> {
        self.rows.iter().filter(|row| self.is_placed(row)).flat_map(move |row| {
            let tokens = row.tokens.iter().enumerate();
            tokens.map(move |(offset, token)| (row.place(offset, self.side()), row, token))
        })
    }

    /// Where `cell` is written, unless its row is missing or of the wrong length.
    pub(crate) fn token(&self, cell: Place) -> Option<(&Row, &Token)> {
        let index = cell.index(self.side());
        let row = self
            .rows
            .iter()
            .rfind(|row| row.cells_before <= index)
            .filter(|row| self.is_placed(row))?;
        Some((row, row.tokens.get(index - row.cells_before)?))
    }

    pub(crate) fn span_of(&self, cell: Place) -> Option<Span> {
        self.token(cell).map(|(row, token)| row.span(token))
    }

    /// The cell under the cursor.
    pub(crate) fn cell_at(&self, point: Point) -> Option<Place> {
        self.cells().find(|(_, row, token)| row.span(token).is_under(point)).map(|(cell, ..)| cell)
    }

    pub(crate) fn row_on(&self, line: usize) -> Option<&Row> {
        self.rows.iter().find(|row| row.line == line)
    }

    pub(crate) fn first_row(&self) -> &Row {
        &self.rows[0]
    }

    pub(crate) fn last_row(&self) -> &Row {
        &self.rows[self.rows.len() - 1]
    }

    pub(crate) fn lines(&self) -> RangeInclusive<usize> {
        self.first_row().line..=self.last_row().line
    }

    pub(crate) fn has_marks(&self) -> bool {
        self.values().any(|value| matches!(value, Value::Marks(_)))
    }

    /// Those of all the cells that are written, in reading order.
    pub(crate) fn values(&self) -> impl Iterator<Item = Value> {
        self.rows.iter().flat_map(|row| &row.tokens).map(|token| token.value)
    }

    /// The text of each of [`BoardText::values`]. A cell that was trimmed off its row is a space.
    pub(crate) fn texts(&self) -> Vec<String> {
        let text = |row: &Row, token: &Token| match &row.text[token.written()] {
            "" => " ".repeat(token.untrimmed().len()),
            own => own.to_owned(),
        };
        self.rows.iter().flat_map(|row| row.tokens.iter().map(move |it| text(row, it))).collect()
    }

    /// Where the cells of `row` begin among [`BoardText::values`].
    pub(crate) fn first_index(&self, row: &Row) -> usize {
        let above = self.rows.iter().take_while(|it| it.cells_span() < row.cells_span());
        above.map(|it| it.tokens.len()).sum()
    }

    /// Where `place` is among [`BoardText::values`], unless its row is missing or of the wrong length.
    pub(crate) fn index_of(&self, place: Place) -> Option<usize> {
        let (row, _) = self.token(place)?;
        Some(self.first_index(row) + place.index(self.side()) - row.cells_before)
    }

    /// Whether its rows stand within brackets or quotes, as in JSON or a program. CSV quotes each cell.
    pub(crate) fn is_enclosed(&self) -> bool {
        let (row, quotes) = (self.first_row(), ['"', '\'']);
        row.is_in_brackets()
            || row.ends()[0].ends_with(quotes) && !row.gaps().all(|it| it.contains(quotes))
    }

    /// Whether commas, semicolons or tabs part all its cells, or single spaces as in SudoCue's games.
    pub(in crate::syntax) fn needs_no_columns(&self) -> bool {
        let is_single_spaced = |row: &Row| {
            row.tokens
                .windows(2)
                .all(|it| row.text[it[0].bytes().end..it[1].written().start] == *" ")
        };
        self.first_row().gaps().all(|gap| gap.contains([',', ';', '\t']))
            || self.dialect.entry_prefix.is_some() && self.rows.iter().all(is_single_spaced)
    }

    pub(crate) fn has_all_cells(&self) -> bool {
        self.length() == self.side().pow(2)
    }

    pub(crate) fn has_empty_cell(&self) -> bool {
        self.values().any(|value| matches!(value, Value::Empty | Value::Marks(_)))
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.values().all(|value| value == Value::Empty)
    }

    /// Whether its rows may be spaced differently, and that may be mended. A guess is never acted on, so it takes
    /// a plain reading. Where spaces are cells, there is no spacing to mend.
    pub(crate) fn may_have_drifted(&self) -> bool {
        self.is_plain
            && self.form == Form::Rows
            && !self.dialect.counts_columns()
            && !self.rows.windows(2).all(|pair| pair[0].is_spaced_like(&pair[1]))
    }

    /// Whether it has N rows of exactly N cells, and each of them is a digit, empty or pencil marks.
    pub(crate) fn is_whole(&self) -> bool {
        self.has_all_cells()
            && self.rows.iter().all(|row| self.is_placed(row) && row.count_invalid() == 0)
    }
}

/// How it was read, for the log.
impl fmt::Display for BoardText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Dialect { side, alphabet, cut, empty, .. } = &self.dialect;
        write!(f, "a {side}x{side} board ({:?}), cut into {cut:?}, with {alphabet:?}", self.form)?;
        write!(f, " and {empty:?} for empty")
    }
}
