//! One way to read some text as a board, with all that its verdict needs.

use super::cell_counts::CellCounts;
use super::context::Context;
use super::frame::box_width;
use super::numbers::are_numbers;
use super::repeats;
use super::usual::is_usual;
use crate::board::{Boxes, CLASSIC_SIDE};
use crate::syntax::{BoardText, Form, Row};

/// In a sudoku, at most one digit in six has to go for none to repeat. Of random digits, a third do.
const DIGITS_PER_REPEAT: usize = 6;

pub(crate) struct Reading {
    pub(crate) text: BoardText,
    pub(super) shape: Shape,
    pub(super) cells: CellCounts,
    pub(super) is_usual: bool,
    /// Its rows are decimals, or numbers of several digits.
    pub(super) is_written_as_numbers: bool,
    /// Rows too many or too few. On one line or in a list, cells.
    pub(super) miscount: usize,
    /// How many messages its form would get: for those, for rows of the wrong length and for invalid cells.
    pub(super) slips: usize,
    /// How many digits would have to go for none to repeat in a row, a column or a box.
    pub(super) repeats: usize,
}

/// What the lines around some cells show.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    /// Those that are drawn, or else the usual ones.
    pub(super) boxes: Option<Boxes>,
    /// Whether borders or gaps part its rows into the bands of those.
    pub(super) has_bands: bool,
    /// Whether its rows are in their places, as those of a short board are only where bands show them.
    pub(super) has_places: bool,
    /// Whether another row touches its last.
    pub(super) goes_on: bool,
    /// The line after it.
    pub(super) end: usize,
}

impl Reading {
    pub(super) fn new(text: BoardText, shape: Shape, context: Context) -> Reading {
        let (side, cells) = (text.side(), CellCounts::of(&text));
        let (miscount, uneven_rows) = match text.form {
            Form::Rows => (
                text.rows.len().abs_diff(side),
                text.rows.iter().filter(|row| row.tokens.len() != side).count(),
            ),
            Form::OneLine | Form::Wrapped => (text.length().abs_diff(side * side), 0),
        };
        let declared_boxes = context.rules.boxes.filter(|it| it.rows * it.columns == side);
        let boxes = declared_boxes.or(shape.boxes).filter(|_| !context.rules.jigsaw);
        let slips = miscount + uneven_rows + cells.invalid;
        let repeats = repeats::count(&text, boxes);
        let is_nearly_valid = slips == 0 && repeats <= max_few_repeats(side, &cells);
        let is_written_as_numbers =
            !context.is_declared && are_numbers(&text, &cells, is_nearly_valid);
        Reading {
            is_usual: !is_written_as_numbers && is_usual(&text, context),
            is_written_as_numbers,
            miscount,
            slips,
            repeats,
            text,
            shape,
            cells,
        }
    }

    pub(super) fn side(&self) -> usize {
        self.text.side()
    }

    /// The boxes that are certain.
    pub(crate) fn boxes(&self) -> Option<Boxes> {
        self.shape.boxes.filter(|_| self.shape.has_places)
    }

    pub(super) fn is_small(&self) -> bool {
        self.side() < CLASSIC_SIDE
    }

    pub(super) fn is_whole(&self) -> bool {
        self.slips == 0
    }

    pub(super) fn is_valid(&self) -> bool {
        self.is_whole() && self.repeats == 0
    }

    pub(crate) fn has_repeats(&self) -> bool {
        self.repeats > 0
    }

    pub(super) fn has_few_repeats(&self) -> bool {
        self.are_few(self.repeats)
    }

    /// The same in its rows and columns alone, for a board whose boxes may yet be declared.
    pub(super) fn has_few_repeats_in_lines(&self) -> bool {
        self.has_few_repeats() || self.are_few(repeats::count(&self.text, None))
    }

    /// The same under any shape of boxes, which no Latin square has to fit.
    pub(super) fn has_few_repeats_in_some_boxes(&self) -> bool {
        let fits = |boxes: Boxes| self.are_few(repeats::count(&self.text, Some(boxes)));
        self.has_few_repeats() || Boxes::all(self.side()).any(fits)
    }

    fn are_few(&self, repeats: usize) -> bool {
        repeats <= max_few_repeats(self.side(), &self.cells)
    }

    /// Whether it is larger than 9x9, though neither a digit nor its frame shows that.
    pub(super) fn hides_side(&self) -> bool {
        // An empty board has its side, unless a comma after each row of zeros has added to it.
        let is_empty = self.cells.digits == 0 && !self.cells.mixes_zeros();
        let has_only_small_digits = self.cells.highest() <= CLASSIC_SIDE && !is_empty;
        // Where spaces are cells, the columns are measured from the frame, so it cannot confirm them.
        let is_drawn = || !self.text.dialect.counts_columns() && self.has_drawn_boxes();
        self.side() > CLASSIC_SIDE && has_only_small_digits && !is_drawn()
    }

    /// The zeros that it takes for empty cells, though it is large enough to count from 0. It then has another
    /// empty symbol, as in `0a8_4__5____`, or lacks its highest digit.
    pub(super) fn count_doubtful_zeros(&self) -> usize {
        let CellCounts { zeros, empties, .. } = self.cells;
        let could_be_digit = self.side() > CLASSIC_SIDE && zeros <= self.side() + 2;
        let is_doubtful = could_be_digit && (zeros < empties || self.cells.highest() < self.side());
        if is_doubtful { zeros } else { 0 }
    }

    /// Whether its first column counts the rows, and digits repeat.
    pub(super) fn may_have_labels_as_cells(&self) -> bool {
        let starts_with_its_number = |(index, row): (usize, &Row)| {
            let first = row.tokens.first().and_then(|token| token.value.digit());
            first.is_some_and(|digit| digit.index() == index)
        };
        self.has_repeats()
            && self.text.form == Form::Rows
            && self.text.rows.iter().enumerate().all(starts_with_its_number)
    }

    /// Whether borders or gaps part both its rows and its columns into boxes.
    pub(super) fn has_drawn_boxes(&self) -> bool {
        let width = || box_width(&self.text.rows, self.side());
        self.shape.has_bands && self.shape.boxes.is_some_and(|boxes| width() == Some(boxes.columns))
    }

    /// A row or a cell too many or too few moves other cells, so it is worse than an invalid cell.
    pub(super) fn damage(&self) -> usize {
        2 * self.slips - self.cells.invalid
    }
}

/// Any board may have two typos, but for a small one without dots.
fn max_few_repeats(side: usize, cells: &CellCounts) -> usize {
    let typos = if side < CLASSIC_SIDE && !cells.has_dots { 1 } else { 2 };
    typos.max(cells.digits / DIGITS_PER_REPEAT)
}
