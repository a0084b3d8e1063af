//! What is wrong with a board. Problems have no words yet, so that counting a million is cheap.

use super::Span;
use super::grid::{Form, Grid, Row};
use super::token::Value;
use crate::board::{Digit, Place, PlaceSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub(crate) span: Span,
    pub(crate) fault: Fault,
}

/// `row` is an index into [`Grid::rows`], and `token` one into that row's tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Duplicate(Place),
    /// This cell of a pair's solution is empty, or differs from the puzzle's clue.
    WrongSolution(Place),
    Rule(RuleFault),
    /// A digit repeats within a row whose cells have no sure places.
    DuplicateInRow {
        row: usize,
        token: usize,
        digit: Digit,
    },
    InvalidCell {
        row: usize,
        token: usize,
    },
    RowLength {
        row: usize,
    },
    RowCount,
    BoardLength,
    UnsupportedSize {
        rows: usize,
        columns: usize,
    },
}

/// Why a board's rules are not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuleFault {
    /// The problem's span is the word, and this is the rule that it is nearly spelt like.
    Misspelt(Option<&'static str>),
    /// A region map follows, and no comment says `jigsaw`.
    UndeclaredMap,
}

impl Fault {
    pub(crate) fn is_duplicate(self) -> bool {
        matches!(self, Fault::Duplicate(_) | Fault::DuplicateInRow { .. })
    }
}

impl Grid {
    /// The problems in reading order, whether or not the board is silenced.
    pub(crate) fn problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        let mut report = |span: Span, fault: Fault| problems.push(Problem { span, fault });
        if let Form::OtherSize { rows, columns } = self.form {
            report(self.first_row().cells_span(), Fault::UnsupportedSize { rows, columns });
            return problems;
        }
        let repeated = self.puzzle.repeated();
        for (index, row) in self.rows.iter().enumerate() {
            if index + 1 == self.rows.len() && self.rows.len() * self.width() != 81 {
                report(row.cells_span(), Fault::RowCount);
            }
            self.check_row(index, row, repeated, &mut report);
        }
        problems
    }

    /// How many diagnostics the board gets.
    pub(crate) fn count_reported(&self) -> usize {
        if self.silenced {
            0
        } else if self.is_well_formed() {
            self.puzzle.repeated().len()
        } else {
            self.problems().len()
        }
    }

    fn check_row(
        &self,
        index: usize,
        row: &Row,
        repeated: PlaceSet,
        report: &mut impl FnMut(Span, Fault),
    ) {
        let (length, invalid) = (row.tokens.len(), row.count_invalid());
        // A stray character makes its row too long as well, but it is one slip.
        if length != self.width() && length - invalid != self.width() {
            if self.form == Form::OneLine {
                return report(row.cells_span(), Fault::BoardLength);
            }
            report(row.cells_span(), Fault::RowLength { row: index });
        }
        let is_placed = self.is_placed(row);
        if is_placed && invalid == 0 && repeated.is_empty() {
            return;
        }
        let is_loose_row = !is_placed && self.form == Form::Rows;
        for (offset, token) in row.tokens.iter().enumerate() {
            let fault = match token.value {
                Value::Invalid => Fault::InvalidCell { row: index, token: offset },
                Value::Digit(_)
                    if is_placed && repeated.contains(row.place(offset, self.side())) =>
                {
                    Fault::Duplicate(row.place(offset, self.side()))
                }
                Value::Digit(digit) if is_loose_row && row.copies(offset).next().is_some() => {
                    Fault::DuplicateInRow { row: index, token: offset, digit }
                }
                _ => continue,
            };
            report(row.span(token), fault);
        }
    }
}

impl Row {
    /// The other tokens of the row that hold the same as the one at `offset`.
    pub(crate) fn copies(&self, offset: usize) -> impl Iterator<Item = usize> {
        let value = self.tokens[offset].value;
        (0..self.tokens.len())
            .filter(move |&other| other != offset && self.tokens[other].value == value)
    }
}
