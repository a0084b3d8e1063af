//! Text that a person would take for a board, and that no dialect reads.

use std::ops::Range;
use std::rc::Rc;

use super::candidate::{counts_up, is_numbers};
use super::one_line::NEARLY_A_BOARD;
use super::window::Window;
use crate::board::{MAX_SIDE, MIN_SIDE};
use crate::syntax::line::lexed::{Line, Sort, Tally, runs};
use crate::syntax::line::symbol::Class;
use crate::syntax::problem::Why;

/// Why the lines from `start` on are not read, and how many they are, if they look like a board.
pub(super) fn find(window: &mut Window<'_>, start: usize) -> Option<(Range<usize>, Why, usize)> {
    let line = window.line(start)?;
    if let Some(number) = rounded_number(&line) {
        return Some((number, Why::Rounded, 1));
    }
    let visible = line.trim(line.code(), |class| class == Class::Space);

    let is_cells = |line: &Line| line.sort == Sort::Cells && !line.is_bare && !line.has_lead();
    if is_cells(&line) {
        if let Some(side) = side_of_square(window, start, &line) {
            return Some((visible, Why::Size(side), side));
        }
        let is_heading = is_numbers(&line) || counts_up(&line, MIN_SIDE);
        let Tally { cells, digits, strange, delimiters } = line.tally;
        let is_row =
            (cells > MIN_SIDE.max(4 * strange) || delimiters >= 8) && digits > 0 && !is_heading;
        // Short lines look like a board only if there are a board's worth of them.
        let size = |line: &Line| line.tally.cells + line.tally.strange + line.tally.delimiters;
        let is_alike = |other: &Line| {
            is_cells(other)
                && is_numbers(other) == is_numbers(&line)
                && size(other).abs_diff(size(&line)) <= 2
        };
        let wanted = (MIN_SIDE * MIN_SIDE).div_ceil(cells.max(1)).max(3);
        return (is_row || count_alike(window, start, wanted, is_alike) == wanted).then_some((
            visible,
            Why::Layout,
            1,
        ));
    }
    if !matches!(line.sort, Sort::Text | Sort::Cells) || line.is_bare {
        return None;
    }
    // Rows in symbols that are not known still have their length, and some digits.
    let is_row_sized = |other: &Line| other.tally.cells + other.tally.strange == 9;
    let is_rows = line.tally.digits > 0 && count_alike(window, start, 3, is_row_sized) == 3;
    let is_part = line.atoms(line.code()).any(|atom| is_part_of_a_board(&line, atom));
    (is_rows || is_part).then_some((visible, Why::Layout, 1))
}

/// How many lines from `start` on are alike, up to `most`. Rules between them do not count.
fn count_alike(
    window: &mut Window<'_>,
    start: usize,
    most: usize,
    is_alike: impl Fn(&Line) -> bool,
) -> usize {
    let lines =
        (start..).map_while(|number| window.line(number)).filter(|line| line.sort != Sort::Rule);
    lines.take_while(|line| is_alike(line)).take(most).count()
}

/// The side of a square of cells that is too small or too large to be checked.
fn side_of_square(window: &mut Window<'_>, start: usize, first: &Line) -> Option<usize> {
    let width = |line: &Line| match line.atoms(line.core.clone()).count() {
        1 => line.tally.cells,
        atoms => atoms,
    };
    let side =
        Some(width(first)).filter(|side| (2..MIN_SIDE).contains(side) || *side > MAX_SIDE)?;
    let fits = |digit: char| {
        side > MAX_SIDE || digit.to_digit(10).is_none_or(|digit| digit as usize <= side)
    };
    let mut is_row = |number: usize| {
        let row: Option<Rc<Line>> = window.line(number).filter(|line| line.sort == Sort::Cells);
        row.map(|line| width(&line) == side && line.text.chars().all(fits))
    };
    ((start..start + side).all(|number| is_row(number) == Some(true))
        && is_row(start + side).is_none())
    .then_some(side)
}

/// A run of digits and dots that no number and no dotted line has.
fn is_part_of_a_board(line: &Line, atom: Range<usize>) -> bool {
    let gaps = runs(atom.clone(), |at| {
        line.classes[at] == Class::Empty && line.text.as_bytes()[at] != b'0'
    });
    let tally = line.count(atom);
    tally.strange == 0
        && tally.cells > 9
        && tally.digits >= 3
        && gaps.filter(|gap| gap.len() > 1).count() >= 2
}

/// A number such as `4.30081E+78`, which is what a spreadsheet leaves of a board.
pub(crate) fn rounded_number(line: &Line) -> Option<Range<usize>> {
    let code = &line.text.as_bytes()[line.code()];
    memchr::memchr_iter(b'+', code).find_map(|plus| {
        let is_mantissa = |byte: &&u8| byte.is_ascii_digit() || matches!(byte, b'.' | b',');
        let letter = plus.checked_sub(1).filter(|&at| code[at].eq_ignore_ascii_case(&b'e'))?;
        let digits = code[..letter].iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        let has_point = code[..letter - digits].iter().rev().take(2).filter(is_mantissa).count()
            == 2
            && digits > 1;
        let exponent: usize = str::from_utf8(code.get(plus + 1..plus + 3)?).ok()?.parse().ok()?;
        // A board loses its leading zeros too.
        let is_board = digits > 0 && (NEARLY_A_BOARD - 10..=81).contains(&exponent);
        is_board.then(|| letter - digits - 2 * usize::from(has_point)..plus + 3)
    })
}
