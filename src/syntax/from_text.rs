//! The library's ways to make a [`Board`].

use std::fmt;
use std::str::FromStr;

use super::{Boundary, Fault, Grid, Scanner, TextLines, Value};
use crate::board::{Board, Cell};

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
        let mut board = Board::EMPTY;
        for (index, row) in rows.iter().map(AsRef::as_ref).enumerate() {
            if row.len() != 9 {
                return Err(wrong_length(index, row.len()));
            }
            for (column, &symbol) in row.iter().enumerate() {
                match Value::of_char(symbol) {
                    Value::Invalid => return Err(invalid_cell(index, &symbol.to_string())),
                    value => board.set(Cell::at(index, column), value.digit()),
                }
            }
        }
        Ok(board)
    }
}

/// Reads text that holds exactly one board, in any layout that the server reads.
impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Board, ParseBoardError> {
        let lines = TextLines::new(text);
        let mut boards = Vec::new();
        for block in Scanner::new(&lines, Boundary::default(), super::Options::default()) {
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
    let wrong_count =
        |what: &str, found: usize| ParseBoardError(format!("expected {what}, found {found}"));
    let error = grid.problems().into_iter().find_map(|problem| match problem.fault {
        Fault::Rule(_)
        | Fault::WrongSolution(_)
        | Fault::Duplicate(_)
        | Fault::DuplicateInRow { .. } => None,
        Fault::InvalidCell { row, token } => {
            let text = grid.rows[row].text_of(&grid.rows[row].tokens[token]);
            Some(invalid_cell(if grid.width() == 81 { token / 9 } else { row }, text))
        }
        Fault::RowLength { row } => Some(wrong_length(row, grid.rows[row].tokens.len())),
        Fault::RowCount => Some(wrong_count("9 rows", grid.rows.len())),
        Fault::BoardLength => Some(wrong_count("81 cells", grid.first_row().tokens.len())),
        Fault::UnsupportedSize { rows, columns } => {
            Some(ParseBoardError(format!("expected a 9x9 board, found {rows}x{columns}")))
        }
    });
    error.map_or(
        grid.puzzle.classic().ok_or_else(|| ParseBoardError("expected a classic board".to_owned())),
        Err,
    )
}

fn wrong_length(row: usize, length: usize) -> ParseBoardError {
    ParseBoardError(format!("expected 9 cells in row {}, found {length}", row + 1))
}

fn invalid_cell(row: usize, text: &str) -> ParseBoardError {
    ParseBoardError(format!("expected a digit or an empty cell in row {}, found {text:?}", row + 1))
}
