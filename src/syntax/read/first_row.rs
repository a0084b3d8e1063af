//! Whether a line is enough like those below it to be their first row, whatever their symbols are.

use std::rc::Rc;

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::title_line::{MAX_NUMBER_DIGITS, is_short_number, may_be_title};
use super::window::Window;
use crate::board::{CLASSIC_SIDE, MAX_SIDE, MIN_SIDE};
use crate::syntax::alphabet::WIDEST_DIGIT;
use crate::syntax::line::columns::is_bar;
use crate::syntax::line::kind::is_remark;
use crate::syntax::line::symbol::is_separator;
use crate::syntax::line::tally::Tally;
use crate::syntax::{Class, Fence, Line, LineKind, commonest};

/// One of them may have a note or a slip, and two have to be alike.
const NEXT_ROWS: usize = 3;
/// A lead or a note may have a comma or two of its own.
const MAX_DELIMITERS_BESIDE: usize = 2;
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
    let next = next_rows(window, start);
    if next.first().is_some_and(|row| is_number_above(line, row)) {
        return false;
    }
    if line.kind == LineKind::Cells && !line.has_words() {
        return true;
    }
    // A row whose letters make words looks like a title, but has another like it.
    let has_twin =
        |row: &Rc<Line>| next.iter().any(|it| !Rc::ptr_eq(it, row) && are_alike(row, it));
    let is_row = |row: &&Rc<Line>| row.kind == LineKind::Cells || !row.has_words() || has_twin(row);
    let mut rows = next.iter().filter(is_row);
    rows.any(|row| holds_row_like(line, row) || is_row_like(line, row))
}

/// The lines that would be the next rows after the one on line `start`. One that has a long note looks like prose,
/// and is left out.
pub(super) fn next_rows(window: &Window<'_>, start: usize) -> ArrayVec<Rc<Line>, NEXT_ROWS> {
    let lines = window.lines_from(start + 1).take(LINES_TO_NEXT_ROWS);
    let lines = lines.take_while(|line| !is_backtick_fence(line));
    let rows = lines.filter(|line| may_be_row(line) && !line.is_prose);
    // One that is nothing but cells is model enough.
    let is_plain =
        |row: &Line| row.kind == LineKind::Cells && !row.has_words() && !row.has_comment();
    rows.take(NEXT_ROWS).take_while_inclusive(|row| !is_plain(row)).collect()
}

/// Tildes could be empty cells.
pub(super) fn is_backtick_fence(line: &Line) -> bool {
    line.text.starts_with('`') && line.tally.cells == 0 && Fence::parse(&line.text).is_some()
}

/// Whether it is neither a gap nor a remark.
pub(super) fn may_be_row(line: &Line) -> bool {
    !line.is_gap() && !is_remark(line)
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

/// Whether the line is like `row` but for a slip: a word among its cells, as in `5 3 oops . 7 . . . .`, or a cell too
/// many or too few beside a note.
fn is_row_like(line: &Line, row: &Line) -> bool {
    if !line.has_words() {
        return are_alike(line, row);
    }
    if line.is_prose || line.width() < MIN_SIDE {
        return false;
    }
    let parts = |line: &Line| (line.count_atoms(line.code()), line.code_tally.delimiters);
    let symbols = |line: &Line| line.tally.cells + line.tally.others;
    parts(line) == parts(row) || symbols(line).abs_diff(symbols(row)) == 1
}

/// Whether some part of the line is like `row`, whatever its symbols are: `Puzzle: AB.3 ..1G easy`.
/// Comments count too, since their marker may be the empty symbol.
pub(super) fn holds_row_like(line: &Line, row: &Line) -> bool {
    if tabs_between_cells(&row.text).is_some_and(|uses| holds_delimiters(&line.text, '\t', uses)) {
        return true;
    }
    let (text, row) = (line.text.trim(), row.text.trim());
    if row.len() < MIN_SIDE || text.len() * 2 < row.len() {
        return false;
    }
    match regular_delimiter(row) {
        Some((delimiter, uses)) => holds_delimiters(text, delimiter, uses),
        None => holds_groups_of(text, row),
    }
}

/// Whether it has about as many as a row `uses`. The cells between them may be blank, so they are not counted.
fn holds_delimiters(text: &str, delimiter: char, uses: usize) -> bool {
    // So long a row is still known if it has lost a cell.
    let fewest = uses - usize::from(uses + 1 >= CLASSIC_SIDE);
    let own_uses = with_plain_bars(text).filter(|&it| it == delimiter).count();
    (fewest..=uses + MAX_DELIMITERS_BESIDE).contains(&own_uses)
}

/// How many a row has, with those beside the blank cells at its ends. `None` if they only indent it.
fn tabs_between_cells(row: &str) -> Option<usize> {
    let uses = row.matches('\t').count();
    (uses + 1 >= MIN_SIDE && row.trim_start().contains('\t')).then_some(uses)
}

/// The one that parts the cells of a row or its boxes, and how often it comes.
fn regular_delimiter(row: &str) -> Option<(char, usize)> {
    let is_delimiter = |&it: &char| matches!(Class::of(it), Class::Bar | Class::Punctuation);
    let (delimiter, uses) = commonest(with_plain_bars(row).filter(is_delimiter))?;
    let parts_cells = uses + 1 >= MIN_SIDE;
    let parts_boxes = uses > 1 && Class::of(delimiter) == Class::Bar;
    (parts_cells || parts_boxes).then_some((delimiter, uses))
}

/// `║ 2 │ 8 │ 7 ║` has one delimiter, drawn in two ways.
fn with_plain_bars(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().map(|it| if is_bar(it) { '|' } else { it })
}

/// Whether some groups of characters in `text` are, one after the other, as long as those of `row`.
fn holds_groups_of(text: &str, row: &str) -> bool {
    // `7` and `12` count as equally long.
    let width = |group: &str| group.chars().count().max(WIDEST_DIGIT);
    // "Wednesday" is as long as "53..7....".
    let is_in_numbers = row.contains(char::is_numeric) && !row.contains(char::is_alphabetic);
    let is_word = |it: &str| it.len() > WIDEST_DIGIT && it.chars().all(char::is_alphabetic);
    let fits = |(own, wanted): (&&str, &&str)| {
        width(own) == width(wanted) && !(is_in_numbers && is_word(own))
    };
    let [own, wanted] =
        [text, row].map(|text| text.split(is_separator).filter(|it| !it.is_empty()).collect_vec());
    !wanted.is_empty() && own.windows(wanted.len()).any(|part| part.iter().zip(&wanted).all(fits))
}

/// The rows of a board are equally long or equally wide, whatever their symbols.
pub(super) fn are_alike(one: &Line, other: &Line) -> bool {
    let length = |line: &Line| line.text.trim_end().chars().count();
    let is_as_long = length(one) >= MIN_SIDE && length(one) == length(other);
    is_as_long || one.width() >= MIN_SIDE && one.width() == other.width()
}
