//! Cheap tests on the text of a value. They keep ids, dates and numbers away from the text reader, which is slow.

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

#[inline]
pub(super) fn is_blank(text: &str) -> bool {
    let text = text.trim_ascii();
    text.is_empty()
        || text.len() <= ".nan".len() && BLANKS.iter().any(|it| text.eq_ignore_ascii_case(it))
}

/// How many bytes could be cells: digits, capitals and the usual empty symbols.
#[inline]
pub(super) fn count_cells(text: &str) -> usize {
    let is_cell = |byte: &u8| {
        byte.is_ascii_digit()
            | byte.is_ascii_uppercase()
            | matches!(byte, b'.' | b'_' | b'-' | b'*' | b'?' | b'x')
    };
    // Counting in bytes lets the compiler use vectors.
    let in_chunk = |chunk: &[u8]| chunk.iter().map(|byte| u8::from(is_cell(byte))).sum::<u8>();
    text.as_bytes().chunks(u8::MAX.into()).map(|chunk| usize::from(in_chunk(chunk))).sum()
}

/// Whether the text could be a board, or what is left of one.
#[inline]
pub(super) fn resembles_board(text: &str) -> bool {
    if text.len() < MIN_CELLS {
        return false;
    }
    let cells = count_cells(text);
    let is_small_board = || cells >= MIN_CELLS && !text.bytes().any(|it| matches!(it, b'8' | b'9'));
    cells >= MIN_CELLS_OF_ANY_DIGITS || is_small_board() || has_other_empty_cells(text, cells)
}

/// A board whose empty cells are blank fields, or a symbol of its own, has few bytes that count as cells.
fn has_other_empty_cells(text: &str, cells: usize) -> bool {
    let letters = text.bytes().filter(u8::is_ascii_lowercase).count();
    cells >= MIN_SIDE && text.len() >= MIN_CELLS_OF_LARGE_BOARD && letters < cells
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

/// Whether it has words around its cells, as a prompt has.
pub(super) fn is_prose(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|it| it.len() > 2 && !is_blank(it));
    words.filter(|word| word.contains(|c: char| c.is_lowercase() && c != 'x')).nth(1).is_some()
}

/// Whether a string could be one row of a board, and is no word.
pub(super) fn is_like_row(text: &str) -> bool {
    count_cells(text) + 1 >= MIN_SIDE && !is_blank(text)
}
