//! Whether a line is enough like those below it to be their first row, whatever their symbols are.

use std::rc::Rc;

use itertools::Itertools;

use super::title_line::{MAX_NUMBER_DIGITS, is_short_number, may_be_title};
use super::window::Window;
use crate::board::{CLASSIC_SIDE, MAX_SIDE, MIN_SIDE};
use crate::syntax::alphabet::WIDEST_DIGIT;
use crate::syntax::line::kind::is_remark;
use crate::syntax::line::symbol::is_separator;
use crate::syntax::line::tally::Tally;
use crate::syntax::{Class, Fence, Line, LineKind, commonest};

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
    next.any(|row| holds_row_like(line, &row) || !line.is_prose && could_share_board(line, &row))
}

/// The two lines that would be the next rows after the one on line `start`. One with a long note looks like prose.
pub(super) fn next_rows(window: &Window<'_>, start: usize) -> impl Iterator<Item = Rc<Line>> {
    let lines = window.lines_from(start + 1).take(LINES_TO_NEXT_ROWS);
    let lines = lines.take_while(|line| !is_backtick_fence(line));
    lines.filter(|line| may_be_row(line) && !line.is_prose).take(2)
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

/// Whether some part of the line is parted like `row`, whatever its symbols are: `Puzzle: AB.3 ..1G easy`.
/// Comments count too, since their marker may be the empty symbol.
pub(super) fn holds_row_like(line: &Line, row: &Line) -> bool {
    let (text, row) = (line.text.trim(), row.text.trim());
    if row.len() < MIN_SIDE || text.len() * 2 < row.len() {
        return false;
    }
    // Cells between delimiters may be blank, so only those are counted.
    let is_delimiter = |&it: &char| matches!(Class::of(it), Class::Bar | Class::Punctuation);
    if let Some((delimiter, uses)) = commonest(row.chars().filter(is_delimiter))
        && uses > 1
    {
        return text.matches(delimiter).count() >= uses;
    }
    let (own, wanted) = (atom_lengths(text).collect_vec(), atom_lengths(row).collect_vec());
    !wanted.is_empty() && own.windows(wanted.len()).any(|part| part == wanted)
}

/// `7` and `12` count as equally long.
fn atom_lengths(text: &str) -> impl Iterator<Item = usize> {
    let atoms = text.split(is_separator).filter(|atom| !atom.is_empty());
    atoms.map(|atom| atom.chars().count().max(WIDEST_DIGIT))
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
