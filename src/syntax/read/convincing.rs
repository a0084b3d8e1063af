//! Whether a board is reason enough to check a file that a search has come across.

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
    let is_drawn =
        reading.cells.has_dots && !reading.is_written_as_numbers || reading.has_drawn_boxes();
    // A map of Minesweeper has only low digits.
    let is_varied = reading.cells.is_varied(reading.side());
    if reading.side() == CLASSIC_SIDE && reading.is_whole() && is_drawn && is_varied {
        return !numbers_its_boxes(reading);
    }
    if reading.is_small() && !is_drawn && is_other_matrix(reading) {
        return false;
    }
    // Among zeros or blank fields, a few digits could be any matrix.
    let has_empty_symbol =
        reading.cells.zeros == 0 && !reading.text.dialect.empty.trim().is_empty();
    let has_enough_digits = is_varied || has_empty_symbol && reading.is_whole();
    has_enough_digits
        && reading.slips <= max_slips(reading)
        && reading.has_few_repeats_in_some_boxes()
}

/// Code points such as `00AB`, or a table of distances, which is its own mirror image.
fn is_other_matrix(reading: &Reading) -> bool {
    let text = &reading.text;
    if text.dialect.alphabet != Alphabet::Numbers && reading.cells.zeros > 0 {
        return true;
    }
    let (side, values) = (reading.side(), Vec::from_iter(text.values()));
    let is_mirrored = |cell: usize| values[cell] == values[cell % side * side + cell / side];
    reading.is_whole() && reading.has_repeats() && (0..side * side).all(is_mirrored)
}

fn max_slips(reading: &Reading) -> usize {
    match reading.side() {
        ..CLASSIC_SIDE => 1,
        // On one line, a lost row is a slip for each of its cells.
        side if reading.text.form == Form::OneLine && reading.cells.has_dots => side,
        side => side / 2,
    }
}
