//! Finds a board's problems.

use super::{Fault, Form, Grid, Problem, Row, Span, Value};

impl Grid {
    /// The problems in reading order, whether or not the board is silenced.
    pub(crate) fn problems(&self) -> Vec<Problem> {
        let mut problems = self.beside.clone();
        let mut report = |span: Span, fault: Fault| problems.push(Problem { span, fault });
        if self.lacks_solution {
            report(self.first_row().cells_span(), Fault::MissingSolution);
        }
        if self.is_full_puzzle() {
            report(self.first_row().cells_span(), Fault::FullPuzzle);
        }
        let invalid = || self.rows.iter().map(Row::count_invalid).sum::<usize>();
        if self.form != Form::Rows && !is_right_length(self.length(), invalid(), self.width()) {
            report(self.last_row().cells_span(), Fault::BoardLength);
        } else {
            for (index, row) in self.rows.iter().enumerate() {
                if self.form == Form::Rows
                    && index + 1 == self.rows.len()
                    && self.rows.len() != self.side()
                {
                    report(row.cells_span(), Fault::RowCount);
                }
                self.check_row(index, row, &mut report);
            }
        }
        let changed = self.changed_clues().iter().map(|place| (place, Fault::ChangedClue(place)));
        let wrong = self.disputed.iter().map(|place| (place, Fault::WrongSolution(place)));
        for (place, fault) in changed.chain(wrong) {
            problems.extend(self.span_of(place).map(|span| Problem { span, fault }));
        }
        problems.sort_by_key(|problem| problem.span.start_point());
        problems
    }

    /// How many diagnostics the board gets.
    pub(crate) fn count_reported(&self) -> usize {
        if self.silenced {
            0
        } else if self.is_well_formed() {
            let cells = [self.repeated, self.changed_clues(), self.disputed];
            cells.iter().map(|cells| cells.len()).sum::<usize>()
                + self.beside.len()
                + usize::from(self.lacks_solution)
                + usize::from(self.is_full_puzzle())
        } else {
            self.problems().len()
        }
    }

    fn is_full_puzzle(&self) -> bool {
        self.in_record.as_ref().is_some_and(|it| it.is_full_puzzle)
    }

    fn check_row(&self, index: usize, row: &Row, report: &mut impl FnMut(Span, Fault)) {
        let (is_placed, invalid) = (self.is_placed(row), row.count_invalid());
        if self.form == Form::Rows && !is_right_length(row.tokens.len(), invalid, self.side()) {
            report(row.cells_span(), Fault::RowLength { row: index });
        }
        if is_placed && invalid == 0 && self.repeated.is_empty() {
            return;
        }
        let is_loose_row = !is_placed && self.form == Form::Rows;
        for (offset, token) in row.tokens.iter().enumerate() {
            let place = || row.place(offset, self.side());
            let fault = match token.value {
                Value::Invalid => Fault::InvalidCell { row: index, token: offset },
                Value::Digit(_) if is_placed && self.repeated.contains(place()) => {
                    Fault::Duplicate(place())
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

/// A stray character makes its row too long as well, but it is one slip.
fn is_right_length(length: usize, invalid: usize, expected: usize) -> bool {
    length == expected || length - invalid == expected
}
