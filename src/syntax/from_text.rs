//! The library's ways to make a [`Board`].

use std::fmt;
use std::str::FromStr;

use super::{Boundary, Cut, Dialect, Fault, Form, Grid, Options, Scanner, TextLines, Value};
use crate::board::{Board, Cell};
use crate::syntax::problems_of;

/// Why some text is not one 9x9 board. Duplicates are no error here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseBoardError(String);

impl fmt::Display for ParseBoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ParseBoardError {}

impl Board {
    /// A board from nine rows of nine characters: the digits 1 to 9, and `.`, `0` or another of the
    /// usual symbols for an empty cell.
    ///
    /// ```
    /// # use sudoku_lsp::Board;
    /// let mut rows = [['.'; 9]; 9];
    /// rows[0][0] = '5';
    /// rows[2][2] = '5';
    /// assert!(!Board::from_rows(&rows)?.is_valid());
    /// # Ok::<(), sudoku_lsp::ParseBoardError>(())
    /// ```
    pub fn from_rows<R: AsRef<[char]>>(rows: &[R]) -> Result<Board, ParseBoardError> {
        if rows.len() != 9 {
            return Err(ParseBoardError(format!("expected 9 rows, found {}", rows.len())));
        }
        let dialect = Dialect::new(9, Cut::Characters);
        let mut board = Board::EMPTY;
        for (index, row) in rows.iter().map(AsRef::as_ref).enumerate() {
            if row.len() != 9 {
                return Err(wrong_length(index, row.len()));
            }
            for (column, &symbol) in row.iter().enumerate() {
                match dialect.value_of(symbol.encode_utf8(&mut [0; 4])) {
                    Value::Invalid => return Err(invalid_cell(index, &symbol.to_string())),
                    value => board.set(Cell::at(index, column), value.digit()),
                }
            }
        }
        Ok(board)
    }
}

/// Reads text that holds exactly one 9x9 board, in any layout that the server reads. A comment that
/// declares other rules makes no difference: a [`Board`] is always classic.
impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Board, ParseBoardError> {
        let lines = TextLines::new(text);
        let mut boards = Vec::new();
        for block in Scanner::new(&lines, Boundary::default(), Options::default()) {
            for grid in block.grids() {
                boards.push(whole_board(grid)?);
            }
        }
        match boards[..] {
            [board] => Ok(board),
            _ => Err(ParseBoardError(format!("expected one board, found {}", boards.len()))),
        }
    }
}

fn whole_board(grid: &Grid) -> Result<Board, ParseBoardError> {
    let wrong = |what: &str, found: &dyn fmt::Display| {
        ParseBoardError(format!("expected {what}, found {found}"))
    };
    if grid.side() != 9 {
        return Err(wrong("a 9x9 board", &format_args!("{0}x{0}", grid.side())));
    }
    let error = problems_of(grid).into_iter().find_map(|problem| match problem.fault {
        Fault::InvalidCell { row: index, token } => {
            let row = &grid.text.rows[index];
            let number =
                if grid.text.form == Form::Rows { index } else { (row.cells_before + token) / 9 };
            Some(invalid_cell(number, row.text_of(&row.tokens[token])))
        }
        Fault::RowLength { row } => Some(wrong_length(row, grid.text.rows[row].tokens.len())),
        Fault::RowCount => Some(wrong("9 rows", &grid.text.rows.len())),
        Fault::BoardLength => Some(wrong("81 cells", &grid.text.length())),
        _ => None,
    });
    let with_cell = |board: Board, cell: Cell| board.with(cell, grid.puzzle.get(cell.into()));
    error.map_or_else(|| Ok(Cell::all().fold(Board::EMPTY, with_cell)), Err)
}

fn wrong_length(row: usize, length: usize) -> ParseBoardError {
    ParseBoardError(format!("expected 9 cells in row {}, found {length}", row + 1))
}

fn invalid_cell(row: usize, text: &str) -> ParseBoardError {
    ParseBoardError(format!("expected a digit or an empty cell in row {}, found {text:?}", row + 1))
}
