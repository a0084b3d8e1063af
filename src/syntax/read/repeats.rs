//! How many digits would have to go for none to repeat. A typo is one, however many cells it underlines.

use crate::board::{Boxes, DigitSet, MAX_SIDE, Place};
use crate::syntax::{BoardText, Form};

/// Rows, columns and boxes.
const HOUSE_KINDS: usize = 3;

/// A digit, with the index of its row, its column and its box.
struct Placed {
    digit: usize,
    houses: [usize; HOUSE_KINDS],
}

/// In rows and columns, and in `boxes` if there are any. A board that lacks rows gets the benefit of the doubt:
/// they may be missing from any band.
pub(super) fn count(text: &BoardText, boxes: Option<Boxes>) -> usize {
    let side = text.side();
    let suspects = repeated_digits(text, boxes).unwrap_or(DigitSet::up_to(side));
    if suspects.is_empty() {
        return 0;
    }
    let is_short = text.form == Form::Rows && text.last_row().index + 1 < side;
    let bands = match boxes {
        Some(boxes) if is_short => boxes.columns,
        _ => 1,
    };
    let in_band = |band: usize| {
        let missing = if is_short { side - 1 - text.last_row().index } else { 0 };
        let moved = |row: usize| if row >= band * (side / bands) { row + missing } else { row };
        count_placed(placed_digits(text, suspects, boxes, moved))
    };
    count_in_loose_rows(text) + (0..bands).map(in_band).min().unwrap_or(0)
}

/// The digits that repeat anywhere, which on most boards are none. `None` for a board that lacks cells.
fn repeated_digits(text: &BoardText, boxes: Option<Boxes>) -> Option<DigitSet> {
    let side = text.side();
    if !text.has_all_cells()
        || !text.rows.iter().all(|row| text.is_placed(row) && row.tokens.len().is_multiple_of(side))
    {
        return None;
    }
    let Boxes { rows: height, columns: width } = boxes.unwrap_or(Boxes { rows: 1, columns: side });
    let (mut columns, mut band) = ([DigitSet::EMPTY; MAX_SIDE], [DigitSet::EMPTY; MAX_SIDE]);
    let mut twice = DigitSet::EMPTY;
    for (number, cells) in text.rows.iter().flat_map(|row| row.tokens.chunks(side)).enumerate() {
        if number % height == 0 {
            band.fill(DigitSet::EMPTY);
        }
        let mut row = DigitSet::EMPTY;
        for ((cells, columns), own_box) in
            cells.chunks(width).zip(columns.chunks_mut(width)).zip(&mut band)
        {
            for (token, column) in cells.iter().zip(columns) {
                let digit = DigitSet::of(token.value.digit());
                twice |= digit & (row | *column | *own_box);
                (row, *column, *own_box) = (row | digit, *column | digit, *own_box | digit);
            }
        }
    }
    Some(twice)
}

/// Cells whose places are not known are held against their rows alone.
fn count_in_loose_rows(text: &BoardText) -> usize {
    let loose = text.rows.iter().filter(|row| !text.is_placed(row));
    let rows = loose.flat_map(|row| row.tokens.chunks(text.side()));
    rows.map(|tokens| {
        let digits = || tokens.iter().filter_map(|token| token.value.digit());
        digits().count() - digits().collect::<DigitSet>().len()
    })
    .sum()
}

/// The copies of the `wanted` digits, with each row where it is `moved` to.
fn placed_digits(
    text: &BoardText,
    wanted: DigitSet,
    boxes: Option<Boxes>,
    moved: impl Fn(usize) -> usize,
) -> Vec<Placed> {
    let side = text.side();
    let mut placed = Vec::with_capacity(side * wanted.len() + 1);
    for row in text.rows.iter().filter(|row| text.is_placed(row)) {
        for (token, index) in row.tokens.iter().zip(row.cells_before..) {
            let Some(digit) = (DigitSet::of(token.value.digit()) & wanted).first() else {
                continue;
            };
            let place = Place::at(moved(index / side), index % side);
            // Without boxes, the row stands in for its box.
            let own_box = boxes.map_or(place.row(), |boxes| boxes.index_of(place));
            placed.push(Placed {
                digit: digit.index(),
                houses: [place.row(), place.column(), own_box],
            });
        }
    }
    placed
}

/// The digits that clash in most houses go first.
fn count_placed(mut digits: Vec<Placed>) -> usize {
    let mut copies = [[[0u8; MAX_SIDE]; MAX_SIDE]; HOUSE_KINDS];
    for Placed { digit, houses } in &digits {
        (0..HOUSE_KINDS).for_each(|kind| copies[kind][houses[kind]][*digit] += 1);
    }
    let before = digits.len();
    for least_clashes in (1..=HOUSE_KINDS).rev() {
        digits.retain(|Placed { digit, houses }| {
            let clashes =
                (0..HOUSE_KINDS).filter(|&kind| copies[kind][houses[kind]][*digit] > 1).count();
            if clashes >= least_clashes {
                (0..HOUSE_KINDS).for_each(|kind| copies[kind][houses[kind]][*digit] -= 1);
            }
            clashes < least_clashes
        });
    }
    before - digits.len()
}
