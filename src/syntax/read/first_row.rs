//! Whether a line is enough like those below it to be their first row, whatever their symbols are.

use std::rc::Rc;

use super::title_line::{is_short_number, may_be_title};
use super::window::Window;
use crate::board::{CLASSIC_SIDE, MAX_SIDE, MIN_SIDE};
use crate::syntax::line::kind::is_remark;
use crate::syntax::{Line, LineKind};

/// Within so many lines, a first row has one that is like it.
const LINES_TO_NEXT_ROWS: usize = 5;

/// It spares titles and prose the search for a format.
pub(super) fn may_be_first_row(window: &Window<'_>, start: usize, line: &Line) -> bool {
    let mut next = next_rows(window, start).peekable();
    if next.peek().is_some_and(|row| is_number_above(line, row)) {
        return false;
    }
    let is_row_by_itself = line.kind == LineKind::Cells && !line.has_words();
    is_row_by_itself || next.any(|row| could_share_board(line, &row))
}

/// The two lines that would be the next rows after the one on line `start`.
pub(super) fn next_rows(window: &Window<'_>, start: usize) -> impl Iterator<Item = Rc<Line>> {
    possible_rows(window, start + 1, LINES_TO_NEXT_ROWS).take(2)
}

/// Of so many lines, those before any prose that are neither gaps nor remarks.
pub(super) fn possible_rows(
    window: &Window<'_>,
    start: usize,
    count: usize,
) -> impl Iterator<Item = Rc<Line>> {
    let lines = window.lines_from(start).take(count).take_while(|line| !line.is_prose);
    lines.filter(|line| !line.is_gap() && !is_remark(line))
}

/// "7" or "A 1234", above a row that is clearly wider.
fn is_number_above(line: &Line, row: &Line) -> bool {
    let is_number =
        is_short_number(line, MAX_SIDE) || line.tally.others > 0 && may_be_title(line, row);
    line.kind == LineKind::Cells && !line.has_words() && is_number && line.width() + 2 < row.width()
}

/// A title can be as long as a row by chance, but seldom has its delimiters too.
fn could_share_board(line: &Line, next: &Line) -> bool {
    if !line.has_words() {
        return are_alike(line, next);
    }
    let [own, other] = [line, next].map(|line| line.code_tally.delimiters);
    if own.abs_diff(other) > 2 {
        return false;
    }
    let has_its_fields = own + 1 >= CLASSIC_SIDE;
    let has_its_cells =
        line.tally.cells >= MIN_SIDE && line.tally.cells.abs_diff(next.tally.cells) <= 1;
    // Where spaces are cells, only the frame shows a row beside its note.
    let length = |line: &Line| line.text[line.body.clone()].trim_end().len();
    let has_its_frame = own > 1 && own == other && length(line) == length(next);
    // "Monday 12" is as wide as "5 3 . . 7 . . . .", but is not parted like it.
    let atoms = |line: &Line| line.count_atoms(line.code());
    let is_parted_alike = || own > 0 || atoms(line).abs_diff(atoms(next)) <= 1;
    has_its_fields || has_its_cells || has_its_frame || is_parted_alike() && are_alike(line, next)
}

/// The rows of a board are equally long or equally wide, whatever their symbols.
pub(super) fn are_alike(one: &Line, other: &Line) -> bool {
    let length = |line: &Line| line.text.trim_end().chars().count();
    let is_as_long = length(one) >= MIN_SIDE && length(one) == length(other);
    is_as_long || one.width() >= MIN_SIDE && one.width() == other.width()
}
