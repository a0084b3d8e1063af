//! Finds a board's problems.

use crate::syntax::{Fault, Form, Grid, Problem, Row, Span, Value};

/// The problems in reading order, whether or not the board is silenced.
pub(crate) fn problems_of(grid: &Grid) -> Vec<Problem> {
    let mut problems = grid.beside.clone();
    let mut report = |span: Span, fault: Fault| problems.push(Problem { span, fault });
    if grid.pair.lacks_solution {
        report(grid.text.first_row().cells_span(), Fault::MissingSolution);
    }
    if is_full_puzzle(grid) {
        report(grid.text.first_row().cells_span(), Fault::FullPuzzle);
    }
    let invalid = || grid.text.rows.iter().map(Row::count_invalid).sum::<usize>();
    if grid.text.form != Form::Rows
        && !is_right_length(grid.text.length(), invalid(), grid.text.width())
    {
        report(grid.text.last_row().cells_span(), Fault::BoardLength);
    } else {
        for (index, row) in grid.text.rows.iter().enumerate() {
            if grid.text.form == Form::Rows
                && index + 1 == grid.text.rows.len()
                && grid.text.rows.len() != grid.side()
            {
                report(row.cells_span(), Fault::RowCount);
            }
            check_row(grid, index, row, &mut report);
        }
    }
    let changed = grid.changed_clues().iter().map(|place| (place, Fault::ChangedClue(place)));
    let wrong = grid.pair.disputed.iter().map(|place| (place, Fault::WrongSolution(place)));
    for (place, fault) in changed.chain(wrong) {
        problems.extend(grid.text.span_of(place).map(|span| Problem { span, fault }));
    }
    problems.sort_by_key(|problem| problem.span.start_point());
    problems
}

/// How many diagnostics the board gets.
pub(crate) fn count_problems(grid: &Grid) -> usize {
    if grid.silenced {
        0
    } else if grid.is_well_formed() {
        let cells = [grid.repeated, grid.changed_clues(), grid.pair.disputed];
        cells.iter().map(|cells| cells.len()).sum::<usize>()
            + grid.beside.len()
            + usize::from(grid.pair.lacks_solution)
            + usize::from(is_full_puzzle(grid))
    } else {
        problems_of(grid).len()
    }
}

fn is_full_puzzle(grid: &Grid) -> bool {
    grid.in_record.as_ref().is_some_and(|it| it.is_full_puzzle)
}

fn check_row(grid: &Grid, index: usize, row: &Row, report: &mut impl FnMut(Span, Fault)) {
    let (is_placed, invalid) = (grid.text.is_placed(row), row.count_invalid());
    if grid.text.form == Form::Rows && !is_right_length(row.tokens.len(), invalid, grid.side()) {
        report(row.cells_span(), Fault::RowLength { row: index });
    }
    if is_placed && invalid == 0 && grid.repeated.is_empty() {
        return;
    }
    let is_loose_row = !is_placed && grid.text.form == Form::Rows;
    for (offset, token) in row.tokens.iter().enumerate() {
        let place = || row.place(offset, grid.side());
        let fault = match token.value {
            Value::Invalid => Fault::InvalidCell { row: index, token: offset },
            Value::Digit(_) if is_placed && grid.repeated.contains(place()) => {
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

/// A stray character makes its row too long as well, but it is one slip.
fn is_right_length(length: usize, invalid: usize, expected: usize) -> bool {
    length == expected || length - invalid == expected
}
