//! Whether a reading is a board. These are the two tables of `docs/reader.md`.

use super::context::Context;
use super::form::has_form_of_board;
use super::lookalikes::{
    could_be_other_data, counts_from_zero, is_large_by_chance, is_numbers, is_small_by_chance,
    is_sparse_number, lacks_digits, numbers_its_boxes,
};
use super::reading::Reading;
use super::usual::has_own_empty_symbol;
use crate::board::CLASSIC_SIDE;
use crate::syntax::{Form, Why};

/// With fewer rows, text that is no board gets no warning.
const MIN_UNREAD_ROWS: usize = 3;
/// A board with at most so many slips is nearly whole.
const MAX_SLIPS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Board,
    /// A person would take it for a board, and it is not checked.
    Unread(Why),
    NoBoard,
}

pub(super) fn verdict(reading: &Reading, context: Context) -> Verdict {
    if !has_form_of_board(reading, context) || is_numbers(reading, context) {
        Verdict::NoBoard
    } else if !is_checked(reading, context) {
        why_unread(reading).map_or(Verdict::NoBoard, Verdict::Unread)
    } else if counts_from_zero(reading) {
        Verdict::Unread(Why::FromZero)
    } else {
        Verdict::Board
    }
}

/// Whether it is usual and nearly whole in a puzzle file, so that it is a board however many digits repeat.
pub(super) fn is_plain(reading: &Reading, context: Context) -> bool {
    if context.is_host || !reading.is_usual {
        return false;
    }
    let is_nearly_whole = match (reading.text.form, reading.side()) {
        // A 9x9 may still be being typed.
        (Form::Rows, CLASSIC_SIDE) => reading.slips - reading.miscount <= MAX_SLIPS,
        // Three years in a column are no 4x4.
        _ if reading.is_small() => reading.slips <= 1 && reading.miscount == 0,
        _ => reading.slips <= 1,
    };
    is_nearly_whole && (context.is_declared || !could_be_other_data(reading))
}

fn is_checked(reading: &Reading, context: Context) -> bool {
    let is_valid_classic = reading.side() == CLASSIC_SIDE && reading.is_valid();
    if is_valid_classic && !has_own_empty_symbol(&reading.text) {
        return true;
    }
    if is_small_by_chance(reading, context) {
        return false;
    }
    if context.is_host {
        is_checked_in_host_file(reading)
    } else {
        is_checked_in_puzzle_file(reading)
    }
}

fn is_checked_in_puzzle_file(reading: &Reading) -> bool {
    if reading.text.is_plain {
        return true;
    }
    if is_large_by_chance(reading) || lacks_digits(reading) {
        return false;
    }
    let may_have_slips = reading.is_usual && !is_sparse_number(reading);
    (may_have_slips || reading.is_whole()) && reading.has_few_repeats_in_lines()
}

fn is_checked_in_host_file(reading: &Reading) -> bool {
    // A rota of seven days.
    if reading.shape.boxes.is_none() && !reading.is_usual {
        return false;
    }
    let has_dots = reading.cells.has_dots && !reading.is_written_as_numbers;
    let has_dots_or_boxes = has_dots || reading.has_drawn_boxes();
    if reading.side() == CLASSIC_SIDE && reading.is_whole() && has_dots_or_boxes {
        return !numbers_its_boxes(reading);
    }
    // A matrix of zeros and ones.
    let is_varied = reading.cells.is_varied(reading.side());
    if !reading.has_few_repeats() || !is_varied || is_large_by_chance(reading) {
        return false;
    }
    if reading.is_small() {
        // A small matrix has few repeats by chance.
        return reading.is_whole() && (reading.repeats == 0 || has_dots_or_boxes);
    }
    reading.is_whole() || reading.is_usual && reading.slips <= MAX_SLIPS
}

/// `None` if it is too little of a board for a warning.
fn why_unread(reading: &Reading) -> Option<Why> {
    let has_rows = reading.text.form != Form::Rows || reading.text.rows.len() >= MIN_UNREAD_ROWS;
    if !has_rows || !reading.cells.has_several_digits() {
        return None;
    }
    if reading.is_whole() {
        return Some(Why::Unlike);
    }
    let has_all_usual_rows =
        reading.is_usual && reading.text.form == Form::Rows && reading.miscount == 0;
    (has_all_usual_rows || reading.cells.has_dots || reading.has_few_repeats_in_lines())
        .then_some(Why::Layout)
}
