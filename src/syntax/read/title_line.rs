//! Lines that look like rows, and may be a board's title, header or footer instead.

use itertools::Itertools;

use crate::syntax::line::labels::starts_with_labels;
use crate::syntax::{Class, Line};

/// A size or a puzzle's number has at most so many digits.
pub(super) const MAX_NUMBER_DIGITS: usize = 4;
const UPRIGHT_BARS: [char; 3] = ['|', '│', '║'];

/// Whether the line is too short to start a board of this side: `3`, `9 9`, `100%`.
pub(super) fn is_short_number(line: &Line, side: usize) -> bool {
    let max_delimiters = if line.has(line.code(), Class::Bar) { 0 } else { 1 };
    line.tally.cells <= MAX_NUMBER_DIGITS.min(side - 2) && line.tally.delimiters <= max_delimiters
}

/// Whether the line counts up or is empty, as the top of a table may.
pub(super) fn is_labels(line: &Line) -> bool {
    line.is_bare && !line.has_letter() || starts_with_labels(line)
}

/// Whether the line could stand above or below a board that has this `row`, and be no row itself. One that is
/// merely spaced otherwise could not.
pub(super) fn may_be_title(line: &Line, row: &Line) -> bool {
    // "Seed: 123456789"
    if is_labels(line) || line.lead() != row.lead() || line.has_words() && !row.has_words() {
        return true;
    }
    // "..."
    let is_short = line.width() <= MAX_NUMBER_DIGITS && !line.text.contains(UPRIGHT_BARS);
    if !is_short && has_signs_of_row(line) {
        return false;
    }
    // "20240301", "No.12345"
    if line.width() != row.width() || line.tally.others > 0 && row.tally.others == 0 {
        return true;
    }
    // "2024" above "1 . . 4": it has as many cells as a row, but not its spacing.
    let groups = |line: &Line| line.count_atoms(line.code()).max(line.tally.delimiters + 1);
    let digits = || line.text[line.code()].matches(|c| Class::of(c) == Class::Digit);
    groups(line) != groups(row) && (is_short || !digits().all_unique())
}

/// A number or a date has no bar, and a dot only beside a digit.
fn has_signs_of_row(line: &Line) -> bool {
    let body = &line.text[line.body.clone()];
    body.contains(UPRIGHT_BARS)
        || body.contains("..")
        || body.split([' ', ',']).any(|cell| cell == ".")
}
