//! Everyday text that has the form of a board.

use itertools::Itertools;

use super::context::Context;
use super::reading::Reading;
use super::usual::{has_own_empty_symbol, is_beside_words, is_table};
use crate::board::CLASSIC_SIDE;
use crate::syntax::line::token::has_even_groups;
use crate::syntax::written::dialect::is_usual_empty;
use crate::syntax::{Alphabet, Form, Value};

/// Whether its cells are the characters of ordinary numbers. Those make no valid board of 9x9 or more by chance.
pub(super) fn is_numbers(reading: &Reading, context: Context) -> bool {
    if context.is_declared || reading.is_valid() && !reading.is_small() {
        return false;
    }
    // Dates and versions have zeros beside their dots and dashes. So has a board that is being typed over.
    let may_be_typed_over = match (reading.text.form, reading.side()) {
        (Form::Rows, CLASSIC_SIDE) => reading.cells.has_dots || reading.miscount <= 2,
        (Form::Rows, _) if context.is_host => false,
        (Form::Rows, _) if reading.is_usual => reading.slips <= 1,
        (_, CLASSIC_SIDE) if reading.cells.has_dots && reading.cells.zeros == 1 => {
            reading.slips <= 1
        }
        _ => reading.is_whole() && !reading.is_small(),
    };
    reading.is_written_as_numbers || reading.cells.mixes_zeros() && !may_be_typed_over
}

/// Much text is nearly a small board, so one with a problem has to stand by itself.
pub(super) fn is_small_by_chance(reading: &Reading, context: Context) -> bool {
    let (text, cells) = (&reading.text, &reading.cells);
    if !reading.is_small() || context.is_declared {
        return false;
    }
    if reading.is_whole() {
        let is_prime_among_words = reading.shape.boxes.is_none() && is_beside_words(text);
        return is_prime_among_words || reading.repeats > 0 && is_table(text, context);
    }
    if is_beside_words(text) || reading.slips * 2 > reading.side() {
        return true;
    }
    // "/* ............... */"
    if text.form != Form::Rows && cells.digits == 0 {
        return true;
    }
    // "1. + 3.5, 1 - 2.4, 12."
    if text.form != Form::Rows && !text.first_row().is_packed() {
        return !cells.has_dots || !has_even_groups(&text.first_row().tokens, reading.side());
    }
    !cells.has_dots && !cells.has_several_digits()
}

/// A 9x9 with a column of remarks is no 10x10 that lacks a row.
pub(super) fn is_large_by_chance(reading: &Reading) -> bool {
    !reading.is_whole() && reading.repeats > 0 && reading.hides_side()
}

/// Whether only its few repeats could show that it is a sudoku, though it is usual.
pub(super) fn could_be_other_data(reading: &Reading) -> bool {
    could_be_checksums(reading)
        || could_be_mask(reading)
        || could_be_long_number(reading)
        || could_be_boards_side_by_side(reading)
}

/// Letters and digits, without an empty cell.
fn could_be_checksums(Reading { cells, text, .. }: &Reading) -> bool {
    cells.empties == 0
        && matches!(text.dialect.alphabet, Alphabet::Characters { first: '0' | 'A', .. })
}

/// Nothing but zeros and ones.
fn could_be_mask(reading: &Reading) -> bool {
    reading.side() != CLASSIC_SIDE && reading.cells.zeros > 0 && reading.cells.highest() == 1
}

/// `1234341221434321`, or a list of a few numbers.
fn could_be_long_number(reading: &Reading) -> bool {
    let Reading { cells, text, .. } = reading;
    if text.form != Form::OneLine || reading.side() == CLASSIC_SIDE {
        return false;
    }
    let has_symbols_among_digits = cells.empties > cells.zeros && text.first_row().is_packed();
    !cells.has_dots && !has_symbols_among_digits
}

/// Two 9x9 boards make rows of 18 cells, but have no digit above 9.
fn could_be_boards_side_by_side(reading: &Reading) -> bool {
    let lacks_highest_digit = (1..reading.side()).contains(&reading.cells.highest());
    reading.side() > CLASSIC_SIDE && lacks_highest_digit && !reading.has_drawn_boxes()
}

/// `0000000000B100C700DE0000` has few repeats only because most of it is zeros.
pub(super) fn is_sparse_number(reading: &Reading) -> bool {
    let is_nearly_a_puzzle = reading.slips <= 1 && reading.cells.is_varied(reading.side());
    !is_nearly_a_puzzle && could_be_long_number(reading)
}

/// Whether it is unusual, and has too few different digits to be told from other text.
pub(super) fn lacks_digits(reading: &Reading) -> bool {
    if reading.is_usual || reading.cells.is_varied(reading.side()) {
        return false;
    }
    // "0.0 0.1 0.0", or five rows of "00100".
    if reading.is_written_as_numbers || reading.shape.boxes.is_none() {
        return true;
    }
    // "aaaa" is no empty row, and ".... JKBL ADIC" has no 4x4 beside its words.
    (reading.is_small() || has_own_empty_symbol(&reading.text)) && !has_sign_of_sudoku(reading)
}

/// It has a digit, and is valid, has drawn boxes, or has a symbol such as `.` or `_` in its empty cells.
fn has_sign_of_sudoku(reading: &Reading) -> bool {
    let cells = &reading.cells;
    let has_empty_symbol =
        cells.empties > cells.zeros && is_usual_empty(&reading.text.dialect.empty, reading.side());
    cells.digits > 0 && (reading.is_valid() || has_empty_symbol || reading.has_drawn_boxes())
}

/// A drawing that shows which box is which: `1 1 1 | 2 2 2 | 3 3 3`.
pub(super) fn numbers_its_boxes(reading: &Reading) -> bool {
    let Some(boxes) = reading.shape.boxes else { return false };
    let values = reading.text.cells().map(|(place, _, token)| (boxes.index_of(place), token.value));
    let distinct: Vec<(usize, Value)> = values.unique().collect();
    distinct.len() == reading.side() && distinct.iter().map(|(_, value)| value).all_unique()
}

/// Whether it lacks only the highest digit, and has about as many zeros as a digit has copies, beside another
/// empty symbol. Typing over dots leaves a zero or two, which on a small board are as many.
pub(super) fn counts_from_zero(reading: &Reading) -> bool {
    let (side, cells) = (reading.side(), &reading.cells);
    let lacks_only_highest = cells.used.len() + 1 == side && cells.highest() < side;
    let min_zeros = if cells.has_dots { 3 } else { 2 };
    let has_zeros_as_digit =
        (min_zeros..=side + 2).contains(&cells.zeros) && cells.zeros < cells.empties;
    lacks_only_highest && has_zeros_as_digit && !(reading.is_small() && cells.has_dots)
}
