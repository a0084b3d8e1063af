//! Whether a line is enough like those below it to be their first row, whatever their symbols are.

use std::rc::Rc;

use super::title_line::{MAX_NUMBER_DIGITS, is_short_number, may_be_title};
use super::window::Window;
use crate::board::{CLASSIC_SIDE, MAX_SIDE, MIN_SIDE};
use crate::syntax::line::kind::is_remark;
use crate::syntax::line::tally::Tally;
use crate::syntax::{Class, Line, LineKind};

/// Within so many lines, a first row has one that is like it.
const LINES_TO_NEXT_ROWS: usize = 5;

/// Words with a number at most, which are unlike the lines below: `Monday puzzle 12`.
pub(super) fn is_plain_title(window: &Window<'_>, start: usize, line: &Line) -> bool {
    let Tally { cells, delimiters, .. } = line.tally;
    let has_number_at_most = line.has_lead() && cells <= MAX_NUMBER_DIGITS && delimiters == 0;
    // "board = [" opens a list.
    if !has_number_at_most || line.has(line.code(), Class::Open) {
        return false;
    }
    !may_be_first_row(window, start, line)
}

/// Other formats than the line's own are tried only if this holds, so it must for the first row of any whole board.
pub(super) fn may_be_first_row(window: &Window<'_>, start: usize, line: &Line) -> bool {
    let mut next = next_rows(window, start).peekable();
    if next.peek().is_some_and(|row| is_number_above(line, row)) {
        return false;
    }
    if line.kind == LineKind::Cells && !line.has_words() {
        return true;
    }
    next.any(|row| {
        is_row_beside_words(line, &row) || !line.is_prose && could_share_board(line, &row)
    })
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
    // A note makes a row look wider than it is, and an empty `#` narrower.
    if line.kind != LineKind::Cells || line.has_words() || line.has_comment() || row.has_words() {
        return false;
    }
    let is_number =
        is_short_number(line, MAX_SIDE) || line.tally.others > 0 && may_be_title(line, row);
    is_number && line.width() + 2 < row.width()
}

fn could_share_board(line: &Line, next: &Line) -> bool {
    if !line.has_words() {
        return are_alike(line, next);
    }
    // A title can be as long as a row by chance, but seldom has its delimiters too.
    let [own, other] = [line, next].map(|line| line.code_tally.delimiters);
    if own.abs_diff(other) > 2 {
        return false;
    }
    // "5,NaN,,,7,,,,"
    if own + 1 >= CLASSIC_SIDE {
        return true;
    }
    // `add("1..4");` or `add("1^^4");`
    let symbols = |line: &Line| line.tally.cells + line.tally.others;
    let differences =
        [line.tally.cells.abs_diff(next.tally.cells), symbols(line).abs_diff(symbols(next))];
    if line.tally.cells >= MIN_SIDE && differences.iter().any(|&difference| difference <= 1) {
        return true;
    }
    // "Monday 12" is as wide as "5 3 . . 7 . . . .", but is not parted like it.
    let is_parted_alike = own > 0 || count_parts(&line.text).abs_diff(count_parts(&next.text)) <= 1;
    is_parted_alike && are_alike(line, next)
}

/// Whether the line starts or ends with something as long as `row` and parted like it, whatever its symbols are:
/// `AB.3 ..1G easy` or `Puzzle: AB.3 ..1G`.
fn is_row_beside_words(line: &Line, row: &Line) -> bool {
    let (text, row) = (line.text.trim_end(), row.text.trim_end());
    let Some(spare) = text.len().checked_sub(row.len()).filter(|_| row.len() >= MIN_SIDE) else {
        return false;
    };
    let before_note = text.split_at_checked(row.len()).filter(|(_, note)| note.starts_with(' '));
    let after_lead = text.split_at_checked(spare).filter(|(lead, _)| lead.ends_with(' '));
    let parts = [before_note.map(|(own, _)| own), after_lead.map(|(_, own)| own)];
    parts.into_iter().flatten().any(|own| have_same_separators(own, row))
}

/// Between bars, a space may be a cell.
fn have_same_separators(one: &str, other: &str) -> bool {
    let has_bars = Class::Bar.count(other) > 1;
    let separator = |character: char| match Class::of(character) {
        Class::Space if has_bars => None,
        class => class.separates().then_some(character),
    };
    one.chars().map(separator).eq(other.chars().map(separator))
}

/// Comments count too, since their marker may be the empty symbol.
fn count_parts(text: &str) -> usize {
    text.split_ascii_whitespace().count()
}

/// The rows of a board are equally long or equally wide, whatever their symbols.
pub(super) fn are_alike(one: &Line, other: &Line) -> bool {
    let length = |line: &Line| line.text.trim_end().chars().count();
    let is_as_long = length(one) >= MIN_SIDE && length(one) == length(other);
    is_as_long || one.width() >= MIN_SIDE && one.width() == other.width()
}
