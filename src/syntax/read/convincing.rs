//! Whether a board is reason enough to check a file that a search has come across.

use itertools::Itertools;

use super::context::Context;
use super::lookalikes::numbers_its_boxes;
use super::reading::Reading;
use crate::board::CLASSIC_SIDE;
use crate::syntax::{Alphabet, Form};

pub(super) fn is_convincing(reading: &Reading, context: Context) -> bool {
    if context.is_declared {
        return true;
    }
    // A test runner prints 81 dots, and a rota has seven days.
    if reading.cells.digits < 2 || reading.shape.boxes.is_none() {
        return false;
    }
    let (cells, side) = (&reading.cells, reading.side());
    let is_drawn = || {
        let has_dots = cells.has_dots && cells.zeros == 0 && !reading.is_written_as_numbers;
        has_dots || reading.has_drawn_boxes()
    };
    if reading.is_small() && !is_drawn() && is_other_matrix(reading) {
        return false;
    }
    // A map of Minesweeper has only low digits. Among zeros or blank fields, a few could be any matrix.
    let is_varied = cells.is_varied(side);
    let has_empty_symbol = || cells.zeros == 0 && !reading.text.dialect.empty.trim().is_empty();
    let has_enough_digits =
        is_varied || reading.is_whole() && has_empty_symbol() && !is_dot_leader(reading);
    if has_enough_digits
        && reading.slips <= max_slips(reading)
        && reading.has_few_repeats_in_some_boxes()
    {
        return true;
    }
    side == CLASSIC_SIDE
        && reading.is_whole()
        && is_varied
        && is_drawn()
        && !numbers_its_boxes(reading)
}

/// Small tables of other things have few repeats by their nature.
fn is_other_matrix(reading: &Reading) -> bool {
    let (text, side) = (&reading.text, reading.side());
    // "00AB"
    let are_code_points = text.dialect.alphabet != Alphabet::Numbers && reading.cells.zeros > 0;
    // "0001", "0002", "0003"
    let digits = text.cells().filter(|(.., token)| token.value.digit().is_some());
    let is_one_column = reading.is_whole() && digits.map(|(place, ..)| place.column()).all_equal();
    // A table of distances is its own mirror image.
    let is_mirrored = || {
        let values = text.values().collect_vec();
        (0..side * side).all(|cell| values[cell] == values[cell % side * side + cell / side])
    };
    // Of hundreds of rankings in a list, four are nearly a sudoku by chance.
    let is_in_list = reading.shape.goes_on && reading.has_repeats();
    are_code_points
        || is_one_column
        || is_in_list
        || reading.is_whole() && reading.has_repeats() && is_mirrored()
}

fn max_slips(reading: &Reading) -> usize {
    match reading.side() {
        ..CLASSIC_SIDE => 1,
        // On one line, a lost row is a slip for each of its cells.
        side if reading.text.form == Form::OneLine && reading.cells.has_dots => side,
        side => side / 2,
    }
}

/// "Rules ........ 12" can have 81 cells too.
fn is_dot_leader(reading: &Reading) -> bool {
    const MAX_DIGITS_OF_PAGE: usize = 3;
    let dots = reading.text.values().take_while(|value| value.digit().is_none()).count();
    reading.text.form == Form::OneLine && reading.text.length() - dots <= MAX_DIGITS_OF_PAGE
}
