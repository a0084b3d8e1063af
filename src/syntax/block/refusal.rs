//! Why a reading is no board.

use super::evidence::{Evidence, FEW};
use super::oddity::Oddity;
use super::one_line::NEARLY_A_BOARD;
use crate::board::CLASSIC_SIDE;
use crate::syntax::grid::Form;

/// At most one cell in so many is something else.
const CELLS_FOR_A_STRANGE_ONE: usize = 10;
/// A board of another size than 9x9 lacks at most one row in so many.
pub(super) const ROWS_FOR_A_MISSING_ONE: usize = 4;
/// The start of a one-line puzzle has an empty cell in so many, and a long number has far fewer.
const CELLS_FOR_AN_EMPTY_ONE: usize = 3;

/// The first that applies counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(super) enum Refusal {
    /// No dialect gives most of its lines one length that a row can have.
    NoRows,
    /// Too many of its cells are neither digits nor empty.
    NotCells,
    /// It has no digit, and is no empty board either.
    Blank,
    /// A short run of cells that could as well be a number or a smaller board.
    Fragment,
    /// It lacks many rows, and the others are no clear start of a board.
    Unfinished,
    /// A small board whose digits, frame or neighbours are those of a larger one.
    Part,
    /// Its inner lists are not rows, so its cells would get the wrong places.
    UnevenLists,
    /// It is unusual or in a host file, and has more slips than such a board may.
    Damaged,
    /// It is not plain, and repeats a lot.
    Repeats,
    /// Nothing shows its side, and it repeats: it may be several boards.
    SideNotShown,
    /// Its digits may run from 0, since it has another empty symbol and lacks the highest digit.
    FromZero,
    /// It is numbers cut into digits. A valid 9x9 may look so, and other rows in a puzzle file.
    Numbers,
    /// A small table under a header of words.
    Table,
    /// Too few different digits for a host file, a prime side or a symbol of its own.
    FewDigits,
    /// In a host file, a small or sparse board that would get a diagnostic and has no sign of a sudoku.
    Unmarked,
}

impl Refusal {
    pub(super) fn of(it: &Evidence) -> Option<Refusal> {
        let (side, is_rows) = (it.side, it.form == Form::Rows);
        let is_whole = it.slips() == 0;
        let is_clean = is_whole && it.is_valid && it.has_boxes();
        let is_varied = it.used.len() * 2 > side && it.digits >= side;
        let is_marked = it.is_dotted || it.shape.is_drawn;
        let is_far_fetched = matches!(it.oddity, Some(Oddity::OwnSymbol | Oddity::Prime));
        let checks = [
            (Refusal::NotCells, it.strange > FEW.max(it.cells / CELLS_FOR_A_STRANGE_ONE)),
            (Refusal::Blank, it.digits == 0 && !is_empty_board(it)),
            (Refusal::Fragment, !is_rows && side == CLASSIC_SIDE && is_fragment(it)),
            (Refusal::Unfinished, is_rows && is_unfinished(it)),
            (Refusal::Part, it.is_small() && (it.too_large > FEW || it.shape.is_part)),
            (Refusal::UnevenLists, it.shape.uneven_lists > it.slips()),
            (Refusal::Damaged, it.slips() > most_slips(it)),
            (Refusal::Repeats, !it.is_plain() && it.repeats_a_lot()),
            (Refusal::SideNotShown, it.hides_side() && it.repeats > FEW),
            (Refusal::FromZero, may_count_from_zero(it)),
            (
                Refusal::Numbers,
                it.oddity == Some(Oddity::Numbers)
                    && (!is_clean
                        || it.is_host && side != CLASSIC_SIDE
                        || !is_rows && it.is_small()),
            ),
            (Refusal::Table, it.is_small() && it.is_in_table && (it.is_host || !is_clean)),
            (
                Refusal::FewDigits,
                !is_varied && (is_far_fetched || it.is_host && !(side == CLASSIC_SIDE && is_whole)),
            ),
            (
                Refusal::Unmarked,
                it.is_host && (it.is_small() || !is_varied) && !is_clean && !is_marked,
            ),
        ];
        checks.into_iter().find_map(|(refusal, applies)| applies.then_some(refusal))
    }

    /// Whether the text still has the form of a board.
    pub(super) fn keeps_form(self) -> bool {
        (Refusal::UnevenLists..=Refusal::Table).contains(&self)
    }
}

/// Dots and zeros are cells wherever they stand, and other symbols only in a whole board.
fn is_empty_board(it: &Evidence) -> bool {
    let is_whole = it.slips() == 0 && (it.form == Form::Rows || it.side >= CLASSIC_SIDE);
    is_whole || it.strange <= 1 && (it.is_dotted || it.zeros > 0 || it.empties == 0)
}

fn is_fragment(it: &Evidence) -> bool {
    let is_sparse = it.empties * CELLS_FOR_AN_EMPTY_ONE >= it.cells && it.used.len() > FEW;
    let fits_smaller_board = it.highest().pow(2) <= it.cells + FEW && it.missing > CLASSIC_SIDE;
    it.cells < NEARLY_A_BOARD && !is_sparse || fits_smaller_board
}

/// A 9x9 that is being typed is known by a row with nothing strange in it and more than indentation, and
/// a larger board by its highest digit.
fn is_unfinished(it: &Evidence) -> bool {
    let is_start = match it.side {
        CLASSIC_SIDE => {
            it.missing * 2 < it.side
                || it.strange <= it.digits / CLASSIC_SIDE + usize::from(it.is_dotted)
                    && (it.blanks == 0 || it.digits > FEW)
        }
        side => side > CLASSIC_SIDE && it.highest() == side,
    };
    it.missing * ROWS_FOR_A_MISSING_ONE > it.side && !is_start
}

fn most_slips(it: &Evidence) -> usize {
    match (it.oddity, it.is_host) {
        (None, false) => usize::MAX,
        _ if it.is_small() => 0,
        (Some(_), _) => 1,
        (None, true) => FEW,
    }
}

/// Its zeros are as many as the copies of a digit. A small board gets such zeros from typing over dots.
fn may_count_from_zero(it: &Evidence) -> bool {
    let lacks_only_highest = it.used.len() + 1 == it.side && it.highest() < it.side;
    lacks_only_highest
        && it.empties > it.zeros
        && (FEW..=it.side + FEW).contains(&it.zeros)
        && !(it.is_small() && it.is_dotted)
}
