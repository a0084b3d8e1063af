//! What speaks for a reading and against it, measured alike for every form of board.

use std::cmp::Reverse;

use itertools::Itertools;

use super::oddity::{Oddity, has_uneven_groups};
use super::reading::{Context, Shape};
use super::{FEW, MISCOUNT_COST};
use crate::board::{CLASSIC_SIDE, DigitSet, Place};
use crate::syntax::line::symbol::suggests_cell;
use crate::syntax::written::dialect::Margin;
use crate::syntax::{Cut, Form, Grid, Token, Value};

/// In a sudoku, at most one digit in so many has to go for none to repeat. Of random digits, a third do.
const DIGITS_FOR_A_REPEAT: usize = 6;

#[derive(Debug)]
pub(super) struct Evidence {
    pub(super) shape: Shape,
    pub(super) cells: CellCounts,
    pub(super) oddity: Option<Oddity>,
    pub(super) is_host: bool,
    pub(super) is_small: bool,
    /// Rows too many or too few, or else cells.
    pub(super) miscount: usize,
    /// How many messages its form would get: those, rows of the wrong length and invalid cells.
    pub(super) slips: usize,
    /// How many digits would have to go for none to repeat.
    pub(super) repeats: usize,
    /// How many cells would be underlined.
    pub(super) clashes: usize,
    /// Above side 9, neither a digit nor the frame shows that it is not several boards side by side.
    pub(super) hides_side: bool,
}

/// What the cells hold.
#[derive(Debug, Default)]
pub(super) struct CellCounts {
    pub(super) digits: usize,
    pub(super) used: DigitSet,
    pub(super) highest: usize,
    pub(super) empties: usize,
    /// Those of them that are written `0`, and those that are blank.
    pub(super) zeros: usize,
    pub(super) blanks: usize,
    pub(super) is_dotted: bool,
    pub(super) invalid: usize,
    /// Those of them that do not even look like cells, and those that are digits of a 9x9.
    pub(super) strange: usize,
    pub(super) too_large: usize,
}

/// The fields count in their order, so a later one only breaks a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost {
    is_misshapen: bool,
    damage: usize,
    is_unusual: bool,
    repeats: usize,
    clashes: usize,
}

impl Evidence {
    pub(super) fn of(grid: &Grid, shape: Shape, context: Context) -> Evidence {
        let (side, is_rows, cells) =
            (grid.side(), grid.text.form == Form::Rows, CellCounts::of(grid));
        let miscount = if is_rows { grid.text.rows.len() } else { grid.text.length() }
            .abs_diff(grid.text.width());
        let uneven =
            grid.text.rows.iter().filter(|row| is_rows && row.tokens.len() != side).count();
        // Boxes may yet be declared, but in prose and code they have to fit as they are.
        let with_boxes = context.is_host && context.rules.boxes.is_none() && !context.rules.jigsaw;
        let is_low = side > CLASSIC_SIDE && (1..=CLASSIC_SIDE).contains(&cells.highest);
        let has_margin = is_rows && has_blank_margin(grid, &cells);
        // A few cells beyond a delimiter are sooner another field than the end of a run of cells.
        let is_ragged = !is_rows
            && grid.text.dialect.cut == Cut::Characters
            && has_uneven_groups(&grid.text.first_row().tokens, side);
        let doubts = if is_ragged { side * MISCOUNT_COST } else { usize::from(has_margin) };
        Evidence {
            shape: Shape { doubts: shape.doubts + doubts, ..shape },
            oddity: Oddity::of(grid, &cells, shape, context),
            is_host: context.is_host,
            is_small: side < CLASSIC_SIDE,
            miscount,
            slips: miscount + uneven + cells.invalid,
            repeats: count_repeats(grid, with_boxes),
            clashes: grid.repeated.len(),
            hides_side: is_low && !shape.is_drawn,
            cells,
        }
    }

    pub(super) fn repeats_a_lot(&self) -> bool {
        let typos = if self.is_small && !self.cells.is_dotted { 1 } else { FEW };
        self.repeats > typos.max(self.cells.digits / DIGITS_FOR_A_REPEAT)
    }

    pub(super) fn cost(&self) -> Cost {
        let invalid = self.cells.invalid;
        Cost {
            is_misshapen: self.shape.is_part || self.hides_side,
            damage: MISCOUNT_COST * (self.slips - invalid) + invalid + self.shape.doubts,
            is_unusual: self.oddity.is_some(),
            repeats: self.repeats,
            clashes: self.clashes,
        }
    }
}

impl Cost {
    /// The parts that its digits have no share in.
    pub(super) fn of_form(self) -> (bool, usize) {
        (self.is_misshapen, self.damage)
    }
}

impl CellCounts {
    /// Whether they use most of the digits, and are as many as a row has.
    pub(super) fn is_varied(&self, side: usize) -> bool {
        self.used.len() * 2 > side && self.digits >= side
    }

    fn of(grid: &Grid) -> CellCounts {
        let mut cells = CellCounts::default();
        for row in &grid.text.rows {
            // Separate passes have no branch that would be mispredicted on every other cell.
            for digits in row.tokens.iter().map(|token| DigitSet::of(token.value.digit())) {
                cells.digits += usize::from(!digits.is_empty());
                cells.used |= digits;
            }
            for token in &row.tokens {
                let (is_empty, bytes) =
                    (token.value == Value::Empty, &row.text.as_bytes()[token.bytes()]);
                cells.empties += usize::from(is_empty);
                cells.zeros += usize::from(is_empty & (bytes == b"0"));
                cells.blanks += usize::from(matches!(bytes, [] | [b' ' | b'\t']));
            }
            for token in row.tokens.iter().filter(|token| token.value == Value::Invalid) {
                let text = row.text_of(token);
                cells.invalid += 1;
                cells.strange += usize::from(!text.chars().all(suggests_cell));
                cells.too_large += usize::from(matches!(text.as_bytes(), [b'1'..=b'9']));
            }
        }
        let highest = cells.used.iter().last().map_or(0, |digit| digit.index() + 1);
        let is_dotted = cells.empties > 0 && matches!(&*grid.text.dialect.empty, "." | "·" | "..");
        CellCounts { highest, is_dotted, ..cells }
    }
}

/// Whether a blank column of fields may be no part of the board. A sheet whose board starts at B2 is a
/// larger square, and a comma after each row makes up for a column that was taken for labels.
fn has_blank_margin(grid: &Grid, cells: &CellCounts) -> bool {
    let side = grid.side();
    let is_blank = |column: usize| {
        grid.text
            .rows
            .iter()
            .all(|row| row.tokens.get(column).is_some_and(|it| it.is_blank(&row.text)))
    };
    matches!(grid.text.dialect.cut, Cut::Fields(_))
        && (cells.highest < side && cells.is_varied(side) && is_blank(0)
            || grid.text.dialect.margins[0].contains(&Margin::Label) && is_blank(side - 1))
}

/// The digit that clashes most goes first, so a typo counts once. Cells whose places are not known are
/// held against their rows alone.
fn count_repeats(grid: &Grid, with_boxes: bool) -> usize {
    let loose = grid.text.rows.iter().filter(|row| !grid.text.is_placed(row));
    let in_row = |tokens: &[Token]| {
        let digits = || tokens.iter().filter_map(|token| token.value.digit());
        digits().count() - digits().collect::<DigitSet>().len()
    };
    let in_rows: usize = loose.flat_map(|row| row.tokens.chunks(grid.side())).map(in_row).sum();
    let copies = |place: Place| {
        grid.puzzle.clashes(place).filter(move |other| {
            with_boxes || other.row() == place.row() || other.column() == place.column()
        })
    };
    let (repeated, mut left) = (grid.repeated, grid.repeated);
    for place in repeated.iter().sorted_by_cached_key(|&place| Reverse(copies(place).count())) {
        if copies(place).any(|other| left.contains(other)) {
            left = left.without(place);
        }
    }
    in_rows + repeated.len() - left.len()
}
