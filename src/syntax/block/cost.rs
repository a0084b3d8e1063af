//! What speaks against a way to read a block. The cheapest reading wins, and one at no cost ends the
//! search.

use crate::syntax::grid::Row;
use crate::syntax::line::token::Value;

pub(super) type Cost = usize;

/// A token that is no cell. It is the cheapest fault, because it moves no other cell.
pub(super) const INVALID_CELL: Cost = 1;
/// A row without the separators of the others, or a first column that counts the rows. Either may be
/// what it seems, but another dialect is worth a try.
pub(super) const DOUBT: Cost = 1;
/// A row with too many or too few cells.
pub(super) const WRONG_LENGTH: Cost = 2;
/// Each row too many or too few.
pub(super) const WRONG_ROW_COUNT: Cost = 2;
/// A digit that only a 9x9 has, on a smaller board. One or two are typos, but three show a 9x9
/// that is being typed.
pub(super) const DIGIT_TOO_LARGE: Cost = 7;
/// A frame that was drawn for another size, rows that touch the board and make no other, or a size above
/// nine that nothing speaks for. At this cost, a board is not taken for one smaller than 9x9.
pub(super) const OUT_OF_SHAPE: Cost = 3 * DIGIT_TOO_LARGE;

/// The cost of a row that should have `length` cells, on a board of this side.
pub(super) fn of_row(row: &Row, length: usize, side: usize) -> Cost {
    let invalid = row.tokens.iter().filter(|token| token.value == Value::Invalid);
    let cost = |text: &str| match text.as_bytes() {
        [b'1'..=b'9'] if side < 9 => DIGIT_TOO_LARGE,
        _ => INVALID_CELL,
    };
    let wrong_length = if row.tokens.len() == length { 0 } else { WRONG_LENGTH };
    wrong_length + invalid.map(|token| cost(row.text_of(token))).sum::<Cost>()
}
