//! Whether a reading is enough of a board to be judged at all.

use super::context::Context;
use super::numbers::are_negative_numbers;
use super::reading::Reading;
use crate::board::CLASSIC_SIDE;
use crate::syntax::line::token::has_even_groups;
use crate::syntax::{Alphabet, BoardText, Form, Row};

/// So many cells with separators are too many for a few numbers.
pub(crate) const MIN_PARTED_RUN: usize = 60;

/// Whether it is mostly cells, and has three quarters of its rows or is clearly the start of a board.
pub(super) fn has_form_of_board(reading: &Reading, context: Context) -> bool {
    // A line of code has a few digits among its other symbols.
    if reading.cells.strange > max_strange_cells(reading) {
        return false;
    }
    if is_ornament(reading) {
        return false;
    }
    if reading.miscount * 4 <= reading.side() {
        return true;
    }
    if reading.text.form == Form::Rows {
        // "374 345 123" below other numbers.
        let is_end_of_table =
            context.is_in_table && !context.is_declared && reading.cells.empties == 0;
        has_declared_size(reading, context) || are_first_rows(reading) && !is_end_of_table
    } else {
        is_start_of_line(reading)
    }
}

/// A tenth of its cells, and one more if dots or the number of its rows speak for it.
fn max_strange_cells(reading: &Reading) -> usize {
    let is_likely = reading.cells.has_dots || reading.miscount == 0;
    reading.text.length() / 10 + usize::from(is_likely)
}

/// Nothing but dashes, stars or blank fields. Those are an empty board only if they are whole, and
/// `----------------` is none even so.
fn is_ornament(reading: &Reading) -> bool {
    let cells = &reading.cells;
    if cells.digits > 0 || cells.has_dots || cells.zeros > 0 {
        return false;
    }
    let is_short_line = reading.text.form != Form::Rows && reading.is_small();
    !reading.is_whole() || is_short_line
}

/// As `# sudoku: boxes 2x3` gives it.
fn has_declared_size(reading: &Reading, context: Context) -> bool {
    context.is_declared
        && context.rules.boxes.is_some_and(|it| it.rows * it.columns == reading.side())
}

/// Whether they are those of a board that is being typed.
fn are_first_rows(reading: &Reading) -> bool {
    let (dialect, cells) = (&reading.text.dialect, &reading.cells);
    if reading.side() != CLASSIC_SIDE {
        return !reading.is_small() && cells.highest() == reading.side();
    }
    // "**Fixed**"
    if dialect.alphabet != Alphabet::Numbers && !cells.has_dots {
        return false;
    }
    if cells.strange > 0 && !reading.text.rows.iter().any(|row| shows_board(row, dialect.alphabet))
    {
        return false;
    }
    // The last lines of a long list of numbers.
    if cells.empties == 0 && !reading.has_few_repeats() && closes_outer_list(&reading.text) {
        return false;
    }
    if are_negative_numbers(&reading.text) {
        return false;
    }
    // "5,,,,,,,,"
    let has_blanks = dialect.empty.trim().is_empty();
    !has_blanks || cells.has_several_digits()
}

/// Whether a row is enough to show that a stray character near it is a slip. `...etc...` and `- v12.16.2` are not.
fn shows_board(row: &Row, alphabet: Alphabet) -> bool {
    let may_be_word = alphabet != Alphabet::Numbers && row.count_invalid() > 0;
    !may_be_word && has_even_groups(&row.tokens, CLASSIC_SIDE)
}

/// Whether its rows close a bracket that was opened above them.
fn closes_outer_list(text: &BoardText) -> bool {
    let count = |bracket: char| -> usize {
        text.rows.iter().map(|row| row.text.matches(bracket).count()).sum()
    };
    count(']') > count('[')
}

/// Whether it is a 9x9 on one line that has been cut short.
fn is_start_of_line(reading: &Reading) -> bool {
    let (cells, length) = (&reading.cells, reading.text.length());
    // 38 cells with no digit above 6 are sooner a 6x6.
    if cells.highest().pow(2) <= length + 2 && reading.miscount > reading.side() {
        return false;
    }
    // A long number has far fewer zeros than a puzzle has empty cells.
    let is_sparse = cells.has_several_digits() && cells.empties * 3 >= length;
    is_sparse || length >= MIN_PARTED_RUN
}
