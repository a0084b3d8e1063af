//! Why a reading is no board.

use super::evidence::{CellCounts, Evidence};
use super::oddity::Oddity;
use super::{FEW, LONGER_THAN_A_ROW, NEARLY_A_BOARD, ROWS_FOR_A_MISSING_ONE};
use crate::board::{Boxes, CLASSIC_SIDE};
use crate::syntax::{Class, Cut, Dialect, Form, Grid, Row, Token};

/// At most one cell in so many is something else.
const CELLS_FOR_A_STRANGE_ONE: usize = 10;
/// The start of a one-line puzzle has an empty cell in so many, and a long number has far fewer.
const CELLS_FOR_AN_EMPTY_ONE: usize = 3;

/// The first that applies counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Refusal {
    /// No dialect gives half of its lines one length that a row can have.
    NoRows,
    /// Its lens or its cut makes empty cells of what is not its empty symbol.
    Forced,
    /// Too many of its cells, or of its first row's, are neither digits nor empty. Or it has no digit, and
    /// is no empty board.
    NotCells,
    /// It lacks many rows or cells, and the others are no clear start of a board.
    Fragment,
    /// A small board whose digits, frame or neighbours are those of a larger one.
    Part,
    /// It has more slips than an unusual board may or one in a host file, or lists that are no rows.
    Damaged,
    /// It is not plain, and repeats a lot.
    Repeats,
    /// Its digits may run from 0, since it has another empty symbol and lacks the highest digit.
    FromZero,
    /// It is numbers cut into digits or a small table, and no valid board by chance.
    Numbers,
    /// Too few different digits for a host file, for numbers, a prime side or a symbol of its own.
    FewDigits,
    /// In a host file, a small or sparse board that would get a diagnostic and has no sign of a sudoku.
    Unmarked,
    /// Its first line may be a heading, and the rows below make a cheaper board.
    Heading,
}

impl Refusal {
    pub(super) fn of(grid: &Grid, it: &Evidence) -> Option<Refusal> {
        let (side, cells) = (grid.side(), &it.cells);
        let is_clean = it.slips + it.clashes == 0 && Boxes::usual(side).is_some();
        let is_varied = cells.is_varied(side);
        let has_sign = cells.is_dotted || it.shape.is_drawn;
        let is_numbers = match it.oddity {
            Some(Oddity::Numbers) => !is_clean || it.is_small || it.is_host && side != CLASSIC_SIDE,
            Some(Oddity::Table) => it.is_small && (!is_clean || it.is_host),
            _ => false,
        };
        let needs_digits = match it.oddity {
            Some(Oddity::Numbers | Oddity::Prime) => true,
            Some(Oddity::OwnSymbol) => it.is_host || !is_clean || cells.digits == 0,
            // Rows of letters look like words with dots between them.
            Some(Oddity::Picked) if it.is_small && cells.is_dotted && cells.digits == 0 => true,
            _ => it.is_host && (side != CLASSIC_SIDE || it.slips > 0),
        };
        let needs_sign = it.is_host && (it.is_small || !is_varied) && !is_clean;
        let checks = [
            (Refusal::Forced, is_forced(grid, cells)),
            (Refusal::NotCells, lacks_cells(grid, it)),
            (Refusal::Fragment, is_fragment(grid, it)),
            (Refusal::Part, it.is_small && (cells.too_large > FEW || it.shape.is_part)),
            (Refusal::Damaged, it.slips > most_slips(it) || it.shape.has_uneven_lists),
            (Refusal::Repeats, it.repeats_a_lot() && !grid.text.is_plain),
            (Refusal::FromZero, may_count_from_zero(side, cells)),
            (Refusal::Numbers, is_numbers),
            (Refusal::FewDigits, needs_digits && !is_varied),
            (Refusal::Unmarked, needs_sign && !has_sign),
        ];
        checks.into_iter().find_map(|(refusal, applies)| applies.then_some(refusal))
    }

    /// Whether the text still has the form of a board.
    pub(super) fn keeps_form(self) -> bool {
        matches!(self, Refusal::Damaged | Refusal::Repeats | Refusal::FromZero | Refusal::Numbers)
    }
}

/// Written in a usual way in a puzzle file, and whole but for a few slips. A 9x9 may still be being typed,
/// but three years in a column are no 4x4.
pub(super) fn is_plain(grid: &Grid, it: &Evidence) -> bool {
    let is_typed = grid.side() == CLASSIC_SIDE && grid.text.form == Form::Rows;
    let is_whole = match is_typed {
        true => it.slips - it.miscount <= FEW,
        false => it.slips <= usize::from(!it.is_small || it.miscount == 0),
    };
    is_whole && it.oddity.is_none() && !it.is_host
}

fn is_forced(grid: &Grid, cells: &CellCounts) -> bool {
    let Dialect { cut, lens, empty, .. } = &grid.text.dialect;
    let is_bar = |c| Class::of(c) == Class::Bar;
    let has_all_at_open_end = |row: &Row| {
        let is_blank = |token: &&Token| token.is_blank(&row.text);
        let body = row.text[row.body.clone()].trim();
        row.tokens.iter().take_while(is_blank).count() == cells.blanks && !body.starts_with(is_bar)
            || row.tokens.iter().rev().take_while(is_blank).count() == cells.blanks
                && !body.ends_with(is_bar)
                && row.tokens.last().is_some_and(|token| token.bytes().is_empty())
    };
    !lens.symbol.is_empty() && lens.symbol != *empty
        || match *cut {
            // At the open end of one row, they could as well be cells that are still to be typed.
            Cut::Columns(_) => {
                cells.blanks * 2 <= cells.empties || grid.text.rows.iter().any(has_all_at_open_end)
            }
            // Any character can part cells, but only a usual delimiter can stand around a blank one.
            Cut::Fields(delimiter) => {
                !delimiter.is_usual() && !delimiter.ends_field() && cells.blanks > 0
            }
            _ => false,
        }
}

/// Dots and zeros are cells wherever they stand, and other empty symbols only in a whole board.
fn lacks_cells(grid: &Grid, it: &Evidence) -> bool {
    let CellCounts { digits, strange, is_dotted, zeros, .. } = it.cells;
    let is_whole = it.slips == 0 && (grid.text.form == Form::Rows || !it.is_small);
    let (side, first) = (grid.side(), grid.text.first_row());
    // Only a 9x9 can be told by its other rows from a first line that is far off.
    let is_far_off = grid.text.form == Form::Rows
        && !grid.text.dialect.is_classic()
        && first.tokens.len().abs_diff(side) + first.count_invalid()
            > side / ROWS_FOR_A_MISSING_ONE;
    // After a space, so many dots lead to a page number or show progress. A line may have thousands of
    // readings, so each looks only at its own part.
    let is_leader = || {
        let own = &first.text.as_bytes()[first.body.start.saturating_sub(1)..first.body.end];
        let mut after_spaces = own.split(|&byte| byte == b' ').skip(1);
        after_spaces.any(|text| text.starts_with(&[b'.'; LONGER_THAN_A_ROW]))
    };
    is_far_off
        || !is_whole && is_leader()
        || strange > FEW.max(grid.text.length() / CELLS_FOR_A_STRANGE_ONE)
        || digits == 0 && !is_whole && !is_dotted && zeros == 0
}

/// A 9x9 that is being typed is known by a row of digits with nothing strange in it and more than
/// indentation, and a larger board by its highest digit.
fn is_fragment(grid: &Grid, it: &Evidence) -> bool {
    let (side, length, cells) = (grid.side(), grid.text.length(), &it.cells);
    let is_start = match (grid.text.form, side) {
        (Form::Rows, CLASSIC_SIDE) => {
            cells.strange <= cells.digits / side + usize::from(cells.is_dotted)
                && (cells.blanks == 0 || cells.digits > FEW)
                && length <= grid.text.rows.len() * side + FEW
        }
        (Form::Rows, _) => !it.is_small && cells.highest == side,
        _ => {
            let is_sparse =
                cells.empties * CELLS_FOR_AN_EMPTY_ONE >= length && cells.used.len() > FEW;
            let fits_smaller_board = cells.highest.pow(2) <= length + FEW && it.miscount > side;
            (length >= NEARLY_A_BOARD || is_sparse) && !fits_smaller_board
        }
    };
    it.miscount * ROWS_FOR_A_MISSING_ONE > side && !is_start
}

fn most_slips(it: &Evidence) -> usize {
    match (it.oddity, it.is_host) {
        (None, false) => usize::MAX,
        _ if it.is_small || it.hides_side && it.repeats > 0 => 0,
        (Some(_), _) => 1,
        (None, true) => FEW,
    }
}

/// Its zeros are as many as the copies of a digit. Typing over dots leaves a few, which on a small board
/// are as many.
fn may_count_from_zero(side: usize, cells: &CellCounts) -> bool {
    let lacks_only_highest = cells.used.len() + 1 == side && cells.highest < side;
    lacks_only_highest
        && (FEW + usize::from(cells.is_dotted)..cells.empties.min(side + FEW + 1))
            .contains(&cells.zeros)
        && !(side < CLASSIC_SIDE && cells.is_dotted)
}
