//! What speaks for a reading and against it, measured alike for every form of board.

use std::cmp::Reverse;

use itertools::Itertools;

use super::oddity::{self, Oddity};
use super::reading::{Context, Shape};
use crate::board::{Boxes, CLASSIC_SIDE, DigitSet, Place, PlaceSet};
use crate::syntax::grid::{Form, Grid};

use crate::syntax::line::symbol::{Class, suggests_cell};
use crate::syntax::line::token::{Token, Value};

/// So many slips or typos happen to any board.
pub(super) const FEW: usize = 2;
/// In a sudoku, at most one digit in so many has to go for none to repeat. Of random digits, a third do.
const DIGITS_FOR_A_REPEAT: usize = 6;
/// A row or a cell too many or too few moves other cells, so it is worse than an invalid cell.
pub(super) const MISCOUNT_COST: usize = 2;

#[derive(Debug)]
pub(super) struct Evidence {
    pub(super) form: Form,
    pub(super) side: usize,
    pub(super) shape: Shape,
    pub(super) is_host: bool,
    /// Its cells are fields, under a header of words or the rows of a table.
    pub(super) is_in_table: bool,
    pub(super) oddity: Option<Oddity>,

    // How much of it is whole.
    pub(super) cells: usize,
    /// Rows too many or too few, or else cells.
    pub(super) missing: usize,
    /// Rows of the wrong length.
    pub(super) uneven: usize,
    pub(super) invalid: usize,
    /// Those of the invalid cells that do not even look like cells.
    pub(super) strange: usize,
    /// Those that are digits of a 9x9.
    pub(super) too_large: usize,

    // What its cells hold.
    pub(super) digits: usize,
    pub(super) used: DigitSet,
    pub(super) empties: usize,
    /// Those of them that are written `0`, and those that are blank.
    pub(super) zeros: usize,
    pub(super) blanks: usize,
    pub(super) is_dotted: bool,
    /// How many digits would have to go for none to repeat.
    pub(super) repeats: usize,
    /// None repeats in its boxes either.
    pub(super) is_valid: bool,
}

/// The fields count in their order, so a later one only breaks a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost {
    pub(super) is_misshapen: bool,
    pub(super) damage: usize,
    is_unusual: bool,
    repeats: usize,
}

impl Cost {
    pub(super) fn is_free(self) -> bool {
        !self.is_misshapen && self.damage == 0
    }
}

impl Evidence {
    pub(super) fn of(grid: &Grid, shape: Shape, context: Context) -> Evidence {
        let (side, is_rows) = (grid.side(), grid.form == Form::Rows);
        // Boxes may yet be declared, but in prose and code they have to fit as they are.
        let with_boxes = context.is_host && context.rules.boxes.is_none() && !context.rules.jigsaw;
        let repeated = grid.puzzle.repeated();
        let mut evidence = Evidence {
            form: grid.form,
            side,
            shape,
            is_host: context.is_host,
            is_in_table: context.is_in_table
                && !context.is_declared
                && is_rows
                && grid.first_row().gaps().any(|gap| !gap.trim_matches(' ').is_empty()),
            oddity: None,
            cells: grid.length(),
            missing: if is_rows { grid.rows.len() } else { grid.length() }.abs_diff(grid.width()),
            uneven: grid.rows.iter().filter(|row| is_rows && row.tokens.len() != side).count(),
            invalid: 0,
            strange: 0,
            too_large: 0,
            digits: 0,
            used: DigitSet::EMPTY,
            zeros: 0,
            blanks: 0,
            empties: 0,
            is_dotted: matches!(&*grid.dialect.empty, "." | "·" | ".."),
            repeats: count_repeats(grid, repeated, with_boxes),
            is_valid: repeated.is_empty(),
        };
        for row in &grid.rows {
            row.tokens.iter().for_each(|token| evidence.count(token, &row.text));
        }
        evidence.oddity = oddity::find(grid, &evidence, context);
        evidence
    }

    fn count(&mut self, token: &Token, line: &str) {
        let is_empty = token.value == Value::Empty;
        self.digits += usize::from(token.value.digit().is_some());
        self.used |= DigitSet::of(token.value.digit());
        self.empties += usize::from(is_empty);
        let text = &line.as_bytes()[token.bytes()];
        self.zeros += usize::from(is_empty & (text == b"0"));
        self.blanks += usize::from(matches!(text, [] | [b' ' | b'\t']));
        if token.value == Value::Invalid {
            let text = &line[token.bytes()];
            self.invalid += 1;
            self.strange += usize::from(!text.chars().all(suggests_cell));
            self.too_large += usize::from(text.chars().map(Class::of).eq([Class::Digit]));
        }
    }

    /// How many messages its form would get.
    pub(super) fn slips(&self) -> usize {
        self.missing + self.uneven + self.invalid
    }

    pub(super) fn highest(&self) -> usize {
        self.used.iter().last().map_or(0, |digit| digit.index() + 1)
    }

    pub(super) fn is_small(&self) -> bool {
        self.side < CLASSIC_SIDE
    }

    /// Above side 9, a digit or the frame has to show that it is no smaller board with labels, and not
    /// several side by side.
    pub(super) fn hides_side(&self) -> bool {
        self.side > CLASSIC_SIDE
            && (1..=CLASSIC_SIDE).contains(&self.highest())
            && !self.shape.is_drawn
    }

    /// Whole rows or 81 cells on a line, written in a usual way, in a puzzle file. A slip leaves it so,
    /// and so do the rows that a 9x9 still lacks. Three years in a column are no 4x4.
    pub(super) fn is_plain(&self) -> bool {
        let is_typed = self.side == CLASSIC_SIDE && self.form == Form::Rows;
        let is_whole = if is_typed {
            self.uneven + self.invalid <= FEW
        } else {
            self.slips() <= 1 && !(self.is_small() && self.form == Form::Rows && self.missing > 0)
        };
        is_whole && self.oddity.is_none() && !self.is_host && (is_typed || !self.shape.is_part)
    }

    pub(super) fn repeats_a_lot(&self) -> bool {
        let typos = if self.is_small() && !self.is_dotted { 1 } else { FEW };
        self.repeats > typos.max(self.digits / DIGITS_FOR_A_REPEAT)
    }

    pub(super) fn has_boxes(&self) -> bool {
        Boxes::usual(self.side).is_some()
    }

    pub(super) fn cost(&self) -> Cost {
        let miscounts = self.missing + self.uneven;
        Cost {
            is_misshapen: self.shape.is_part || self.hides_side(),
            damage: MISCOUNT_COST * miscounts + self.invalid + self.shape.doubts,
            is_unusual: self.oddity.is_some(),
            repeats: self.repeats,
        }
    }
}

/// The digit that clashes most goes first, so a typo counts once. Cells whose places are not known are
/// held against their rows alone.
fn count_repeats(grid: &Grid, repeated: PlaceSet, with_boxes: bool) -> usize {
    let loose = grid.rows.iter().filter(|row| !grid.is_placed(row));
    let in_row = |tokens: &[Token]| {
        let digits = || tokens.iter().filter_map(|token| token.value.digit());
        digits().count() - digits().collect::<DigitSet>().len()
    };
    let mut repeats = loose.flat_map(|row| row.tokens.chunks(grid.side())).map(in_row).sum();
    let mut left = repeated;
    let count_copies = |place: Place, left: &PlaceSet| {
        let is_near = |other: &Place| {
            with_boxes || other.row() == place.row() || other.column() == place.column()
        };
        grid.puzzle.clashes(place).filter(is_near).filter(|&other| left.contains(other)).count()
    };
    let copies = repeated.iter().map(|place| (Reverse(count_copies(place, &repeated)), place));
    for (_, place) in copies.sorted() {
        if count_copies(place, &left) > 0 {
            left = left.without(place);
            repeats += 1;
        }
    }
    repeats
}
