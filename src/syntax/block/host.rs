//! Which boards count in prose and in code.

use itertools::Itertools;

use crate::syntax::alphabet::Alphabet;
use crate::syntax::dialect::is_usual_empty;
use crate::syntax::grid::{Form, Grid, Row};
use crate::syntax::line::token::Value;

const MOST_SLIPS: usize = 2;
/// One typo can clash in a row, a column and a box.
const REPEATS_OF_A_TYPO: usize = 4;

/// Whether a board is whole but for a slip or two, and not plainly a table of other numbers.
pub(crate) fn is_plainly_a_board(grid: &Grid) -> bool {
    let side = grid.side();
    let digits = grid
        .rows
        .iter()
        .flat_map(|row| &row.tokens)
        .filter_map(|token| token.value.digit())
        .counts();
    let (filled, repeated, slips) =
        (digits.values().sum::<usize>(), grid.puzzle.repeated().len(), count_slips(grid));
    if digits.values().any(|&count| count > side + MOST_SLIPS) || !has_alike_margins(grid) {
        return false;
    }
    if side >= 9 {
        let is_varied = digits.len() * 2 > side;
        return slips <= MOST_SLIPS
            && repeated <= (filled / 3).max(REPEATS_OF_A_TYPO)
            && (is_varied || slips == 0 && side == 9);
    }
    // Small squares of small numbers are common, so they have to be better boards.
    let is_usual = grid.dialect.alphabet == Alphabet::Numbers
        && (grid.dialect.empty.trim().is_empty() || is_usual_empty(&grid.dialect.empty, side));
    let is_puzzle = is_usual && grid.has_rules && digits.len() + 1 >= side && filled >= side;
    slips == 0 && repeated < REPEATS_OF_A_TYPO && (is_puzzle || grid.declared.is_some())
}

fn count_slips(grid: &Grid) -> usize {
    let side = grid.side();
    let uneven = match grid.form {
        Form::Rows => {
            grid.rows.len().abs_diff(side)
                + grid.rows.iter().filter(|row| row.tokens.len() != side).count()
        }
        _ => grid.length().abs_diff(grid.width()),
    };
    let cells = grid
        .rows
        .iter()
        .flat_map(|row| row.tokens.iter().map(|token| (token.value, row.text_of(token))));
    let is_odd = |&(value, text): &(Value, &str)| match value {
        Value::Digit(_) => false,
        // Hexadecimal constants have two empty symbols.
        Value::Empty => side != 9 && text.trim() != grid.dialect.empty.trim(),
        Value::Marks(_) => !text.as_bytes().is_sorted(),
        Value::Invalid => true,
    };
    uneven + cells.filter(is_odd).count()
}

/// Whether the same words stand before most rows. Those of a list of constants differ.
fn has_alike_margins(grid: &Grid) -> bool {
    let words = |row: &Row| row.text[..row.body.start].replace(|c: char| !c.is_alphabetic(), "");
    let leads = grid.rows.iter().map(words).filter(|lead| lead.len() > 1);
    leads.unique().count() <= MOST_SLIPS
}
