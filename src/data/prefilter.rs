//! Cheap tests on the text of a value. They keep ids, dates and numbers away from the text reader, which is slow.

use std::ops::Range;

use crate::board::{MAX_SIDE, MIN_SIDE};

/// What programs write for no value, in any case.
const BLANKS: [&str; 11] =
    ["nan", ".nan", "<na>", "null", "none", "nil", "na", "n/a", "#n/a", "~", "[]"];
/// A 4x4 that has lost a row has so many cells.
const MIN_CELLS: usize = MIN_SIDE * (MIN_SIDE - 1);
/// No date and no decimal has so many.
const MIN_CELLS_OF_ANY_DIGITS: usize = MAX_SIDE + 1;
/// An 8x8 that has lost a few has so many, and no id has.
const MIN_CELLS_OF_LARGE_BOARD: usize = 60;
/// The 81 digits of a board as a number, which has lost the zeros at its start.
const ROUNDED_BOARDS: Range<f64> = 1e49..1e82;

#[inline]
pub(super) fn is_blank(text: &str) -> bool {
    if text.starts_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let text = text.trim_ascii();
    text.is_empty()
        || text.len() <= ".nan".len() && BLANKS.iter().any(|it| text.eq_ignore_ascii_case(it))
}

/// For each byte, whether it could be a cell: a digit, a capital or a usual empty symbol.
static IS_CELL: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < 128 {
        table[byte] = matches!(byte as u8, b'0'..=b'9' | b'A'..=b'Z' | b'.' | b'_' | b'-' | b'*' | b'?' | b'x');
        byte += 1;
    }
    table
};

#[inline]
pub(super) fn count_cells(text: &str) -> usize {
    text.bytes().map(|byte| usize::from(IS_CELL[usize::from(byte)])).sum()
}

/// Whether the text could be a board, or what is left of one.
#[inline]
pub(super) fn resembles_board(text: &str) -> bool {
    let has_only_low_digits = || !text.bytes().any(|byte| matches!(byte, b'8' | b'9'));
    if text.len() < MIN_CELLS || text.len() < MIN_CELLS_OF_ANY_DIGITS && !has_only_low_digits() {
        return false;
    }
    // The start of a long text is enough to tell.
    let start = text.as_bytes().first_chunk::<MIN_CELLS_OF_ANY_DIGITS>();
    if start.is_some_and(|start| start.iter().all(|&byte| IS_CELL[usize::from(byte)])) {
        return true;
    }
    let cells = count_cells(text);
    cells >= MIN_CELLS_OF_ANY_DIGITS
        || cells >= MIN_CELLS && has_only_low_digits() && !is_decimal(text)
        || has_other_empty_cells(text, cells)
}

fn is_decimal(text: &str) -> bool {
    text.find('.').is_some_and(|point| point > 0) && text.parse::<f64>().is_ok()
}

/// A board whose empty cells are blank fields, `o` or `null` has few bytes that count as cells. Unlike prose or a
/// checksum, it has hardly any different letters.
fn has_other_empty_cells(text: &str, cells: usize) -> bool {
    let letters = || {
        text.bytes().filter(u8::is_ascii_lowercase).fold(0_u32, |all, it| all | 1 << (it - b'a'))
    };
    cells >= MIN_SIDE
        && text.len() >= MIN_CELLS_OF_LARGE_BOARD
        && letters().count_ones() as usize <= "null".len()
}

/// Whether a value that nothing vouches for is worth reading. A mask, a checksum or a time is not.
pub(super) fn may_hold_board(text: &str) -> bool {
    let highest =
        text.bytes().filter(u8::is_ascii_digit).max().map_or(0, |it| usize::from(it - b'0'));
    let cells = count_cells(text);
    let is_mask = highest == 1 && text.contains('0') && !text.contains(char::is_alphabetic);
    let is_small_board = cells >= MIN_CELLS && highest < 8 && highest.pow(2) <= cells + highest;
    let is_large = cells >= MIN_CELLS_OF_LARGE_BOARD || has_other_empty_cells(text, cells);
    !is_mask && (is_large || is_small_board || text.contains('\n'))
}

/// Whether it is a run of digits that is too long for anything but a board, or such a run as a spreadsheet rounds it.
pub(super) fn is_run_of_cells(text: &str) -> bool {
    let is_cell = |byte: u8| byte.is_ascii_digit() || byte == b'.';
    let is_no_mask = || text.bytes().any(|byte| matches!(byte, b'2'..=b'9'));
    let is_run = text.len() >= MIN_CELLS_OF_ANY_DIGITS && text.bytes().all(is_cell) && is_no_mask();
    let is_rounded =
        || text.contains(['e', 'E']) && text.parse().is_ok_and(|it| ROUNDED_BOARDS.contains(&it));
    is_run || is_rounded()
}

/// Whether it has words around its cells, as a prompt has.
pub(super) fn is_prose(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|it| it.len() > 2 && !is_blank(it));
    words.filter(|word| word.contains(|c: char| c.is_lowercase() && c != 'x')).nth(1).is_some()
}

/// Whether a string could be one row of a board, and is no word.
pub(super) fn is_like_row(text: &str) -> bool {
    count_cells(text) + 1 >= MIN_SIDE && !is_blank(text)
}
