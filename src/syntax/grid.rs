//! A board as it is written.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::cut::Cut;
use super::style::most_common;
use super::symbol::Class;
use super::token::{Token, Value};
use super::{Alphabet, Declaration, Dialect};
use super::{Point, Span};
use crate::board::{Place, Plan, Puzzle, Rules};

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub(crate) form: Form,
    /// A one-line board has one row, of 81 cells.
    pub(crate) rows: Vec<Row>,
    /// The digits whose place is certain: those in rows of the right length.
    pub(crate) puzzle: Puzzle,
    pub(crate) dialect: Dialect,
    /// The comment that declares its rules.
    pub(crate) declared: Option<Declared>,
    /// The lines of its region map, from the first row to the last.
    pub(crate) map_lines: Option<RangeInclusive<usize>>,
    /// In a pair, the solution has its puzzle here. The two are grids of one block.
    pub(crate) solves: Option<Arc<Grid>>,
    /// A comment asks for no diagnostics here.
    pub(crate) silenced: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Declared {
    /// The words after `sudoku:`.
    pub(crate) span: Span,
    pub(crate) rules: Declaration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Rows,
    OneLine,
    OtherSize { rows: usize, columns: usize },
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) line: usize,
    /// The whole line.
    pub(crate) text: Arc<str>,
    /// The cells with their frame, but without labels, code, notes or other fields.
    pub(crate) body: Range<usize>,
    /// Its place on the board, from 0.
    pub(crate) index: usize,
    pub(super) cut: Cut,
    pub(crate) tokens: Vec<Token>,
}

impl Row {
    pub(crate) fn span(&self, token: &Token) -> Span {
        Span::new(self.line, token.bytes())
    }

    /// From the first cell to the last.
    pub(crate) fn cells_span(&self) -> Span {
        match (self.tokens.first(), self.tokens.last()) {
            (Some(first), Some(last)) => {
                Span::new(self.line, first.bytes().start..last.bytes().end)
            }
            _ => Span::new(self.line, self.body.clone()),
        }
    }

    pub(crate) fn text_of(&self, token: &Token) -> &str {
        &self.text[token.bytes()]
    }

    /// The text between each cell and the next.
    pub(crate) fn gaps(&self) -> impl Iterator<Item = &str> {
        self.tokens.windows(2).map(|pair| &self.text[pair[0].bytes().end..pair[1].bytes().start])
    }

    /// The cell of the token at `offset`, in a row that [`Grid::is_placed`].
    pub(crate) fn place(&self, offset: usize, side: usize) -> Place {
        Place::from_index(self.index * side + offset, side)
    }

    pub(crate) fn count_invalid(&self) -> usize {
        self.tokens.iter().filter(|token| token.value == Value::Invalid).count()
    }
}

impl Grid {
    pub(super) fn new(form: Form, rows: Vec<Row>, has_boxes: bool, silenced: bool) -> Grid {
        let rules = if has_boxes {
            Rules::classic()
        } else {
            Rules::new(Plan { boxes: None, ..Plan::usual(9) })
        };
        let dialect =
            Dialect { side: 9, alphabet: Alphabet::Numbers, cut: rows[0].cut, empty: "".into() };
        let mut puzzle = Puzzle::empty(rules);
        let mut grid = Grid {
            form,
            rows,
            puzzle: puzzle.clone(),
            dialect,
            declared: None,
            map_lines: None,
            solves: None,
            silenced,
        };
        grid.cells().for_each(|(cell, _, token)| puzzle.set(cell, token.value.digit()));
        grid.puzzle = puzzle;
        grid.dialect.empty = grid.empty_symbol().into();
        grid
    }

    pub(crate) fn side(&self) -> usize {
        self.dialect.side
    }

    /// How many cells each of [`Grid::rows`] should have.
    pub(crate) fn width(&self) -> usize {
        if self.form == Form::OneLine { 81 } else { 9 }
    }

    /// Whether the row's cells have known places on the board.
    pub(crate) fn is_placed(&self, row: &Row) -> bool {
        let is_supported = !matches!(self.form, Form::OtherSize { .. });
        is_supported && row.tokens.len() == self.width() && row.index < 9
    }

    /// Whether it has 81 readable cells, so that [`Grid::puzzle`] is all of it.
    pub(crate) fn is_well_formed(&self) -> bool {
        self.rows.len() * self.width() == 81
            && self.rows.iter().all(|row| self.is_placed(row) && row.count_invalid() == 0)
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
        let (index, offset) =
            (cell.index(self.side()) / self.width(), cell.index(self.side()) % self.width());
        let row = self.rows.iter().find(|row| row.index == index && self.is_placed(row))?;
        Some((row, &row.tokens[offset]))
    }

    pub(crate) fn span_of(&self, cell: Place) -> Option<Span> {
        self.token(cell).map(|(row, token)| row.span(token))
    }

    /// The cell under the cursor.
    pub(crate) fn cell_at(&self, point: Point) -> Option<Place> {
        self.cells().find(|(_, row, token)| row.span(token).is_under(point)).map(|(cell, ..)| cell)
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
        let mut tokens = self.rows.iter().flat_map(|row| &row.tokens);
        tokens.any(|token| matches!(token.value, Value::Marks(_)))
    }

    /// How this board writes an empty cell, or how its layout usually does if it has none.
    fn empty_symbol(&self) -> &str {
        let used = self.rows.iter().flat_map(|row| {
            let empty = row.tokens.iter().filter(|token| token.value == Value::Empty);
            empty.map(|token| row.text_of(token))
        });
        let row = self.first_row();
        let has = |class: Class| row.text[row.body.clone()].contains(|c| Class::of(c) == class);
        match (row.cut, most_common(used)) {
            (Cut::Columns(_), None | Some("")) => " ",
            (_, Some(symbol)) => symbol,
            _ if has(Class::Open) && !has(Class::Quote) => "0",
            (Cut::Fields, _) if has(Class::Bar) => " ",
            (Cut::Fields, _) if !has(Class::Open) => "",
            _ => ".",
        }
    }
}
