//! Text that a person would take for a board, and that no dialect reads.

use std::ops::{Range, RangeInclusive};

use itertools::Itertools;

use super::form::MIN_PARTED_RUN;
use super::window::Window;
use crate::board::{CLASSIC_SIDE, MAX_SIDE, MIN_SIDE};
use crate::syntax::line::labels::starts_with_labels;
use crate::syntax::line::symbol::is_stroke;
use crate::syntax::line::tally::Tally;
use crate::syntax::line::token::count_invalid;
use crate::syntax::{Class, Cut, Line, LineKind, Span, Unread, Why};

/// A title has at most so many numbers, and a date so many parts.
const MAX_TITLE_NUMBERS: usize = 4;
const MAX_DATE_PARTS: usize = 3;
/// The exponents of a 9x9 that was taken for a number. It loses its leading zeros too.
const EXPONENTS: RangeInclusive<usize> = 50..=81;

/// Why these lines were not read, if they look like a board. `line` is the first, and `cause` is known if they
/// have the form of one.
pub(super) fn find(
    window: &Window<'_>,
    numbers: Range<usize>,
    line: &Line,
    cause: Option<Why>,
) -> Option<Unread> {
    if let Some(number) = rounded_number(line) {
        return Some(Unread::new(Span::new(numbers.start, number), Why::Rounded));
    }
    let size = side_of_square(window, numbers.start, line).map(Why::Size);
    let looks_like_board =
        || has_rows_of_cells(window, numbers.clone(), line) || has_dotted_run(line);
    let why = size.or(cause).or_else(|| looks_like_board().then_some(Why::Layout))?;
    let span = Span::new(numbers.start, line.trim(line.code(), |class| class == Class::Space));
    let has_lost_bytes = line.text.contains(char::REPLACEMENT_CHARACTER);
    Some(Unread { has_lost_bytes, ..Unread::new(span, why) })
}

/// Whether the text could as well be numbers, since neither dots nor its cause show a board.
pub(crate) fn could_be_numbers(unread: &Unread, line: &Line) -> bool {
    let dots = line.atoms(line.body.clone()).filter(|atom| &line.text[atom.clone()] == ".");
    let has_dots = has_dotted_run(line) || dots.count() > 2;
    matches!(unread.why, Why::Layout | Why::Unlike) && !has_dots && !unread.has_lost_bytes
}

/// Whether the lines have the cells of the smallest board, or more than a row that are no title's numbers.
fn has_rows_of_cells(window: &Window<'_>, numbers: Range<usize>, first: &Line) -> bool {
    let rows = numbers.map_while(|number| window.line(number)).take_while(|line| is_like_row(line));
    let cells: usize = rows.map(|row| row.tally.cells.max(row.tally.delimiters)).sum();
    cells >= MIN_SIDE * MIN_SIDE || cells > MIN_SIDE && !is_few_numbers(first)
}

fn is_like_row(line: &Line) -> bool {
    let Tally { cells, digits, others, delimiters } = line.tally;
    if line.kind != LineKind::Cells || digits == 0 || line.has_lead() || starts_with_labels(line) {
        return false;
    }
    // "0.12 0.25 0.31" and "2026-01-31 09:15"
    if is_few_numbers(line) && line.text.contains(['.', '-', ':']) {
        return false;
    }
    let min_cells = if line.has_words() || others > 0 { CLASSIC_SIDE - 2 } else { MIN_SIDE };
    cells.max(delimiters + 1) >= min_cells.max(4 * others)
}

/// Whether the line's cells are a few numbers, sizes or dates, or any number of decimals or times.
fn is_few_numbers(line: &Line) -> bool {
    let is_number = |atom: &str| {
        let mut parts = atom.strip_suffix('.').unwrap_or(atom).split(['.', '-', 'x', '×']);
        parts.clone().count() <= MAX_DATE_PARTS && parts.all(|part| part.parse::<u64>().is_ok())
    };
    let is_ornament = |atom: &&str| atom.len() > 1 && atom.chars().all(is_stroke);
    let atoms = line.atoms(line.body.clone()).map(|atom| &line.text[atom]);
    let mut atoms = atoms.filter(|atom| !is_ornament(atom));
    let is_few = atoms.clone().count().max(line.tally.delimiters) <= MAX_TITLE_NUMBERS;
    (is_few || line.text.contains(['.', ':'])) && atoms.all(is_number)
}

/// The side of a square that is too small or too large to be checked, and has no digit twice in a row or a
/// column.
fn side_of_square(window: &Window<'_>, start: usize, first: &Line) -> Option<usize> {
    // Words beside both of the first rows are code: "start = array([1, 2])" above "stop = array([2, 1])".
    if first.kind != LineKind::Cells || first.has_words() && window.line(start + 1)?.has_words() {
        return None;
    }
    let numbers = |line: &Line| {
        let cut = if line.is_all_cells() { Cut::Characters } else { Cut::Atoms };
        let tokens = cut
            .apply(line, line.code(), 0)
            .filter(|it| count_invalid(it) == 0 && line.kind == LineKind::Cells)?;
        Some(tokens.iter().map(|it| line.text[it.bytes()].parse().unwrap_or(0)).collect_vec())
    };
    let side = numbers(first)?.len();
    if side <= 1 || (MIN_SIDE..=MAX_SIDE).contains(&side) {
        return None;
    }
    let is_row = |row: &Vec<usize>| {
        row.len() == side && row.iter().all(|&it| it <= side) && has_no_repeat(row.iter())
    };
    let rows = window.lines_from(start).map_while(|line| numbers(&line).filter(is_row));
    let rows = rows.take(side + 1).collect_vec();
    let is_square = rows.len() == side && rows.concat().contains(&side);
    let is_sound = |column: usize| has_no_repeat(rows.iter().map(|row| &row[column]));
    (is_square && (0..side).all(is_sound)).then_some(side)
}

/// Zero is an empty cell.
fn has_no_repeat<'a>(numbers: impl Iterator<Item = &'a usize>) -> bool {
    numbers.filter(|&&number| number > 0).all_unique()
}

/// Whether it has a run of digits and dots that no dotted line has, and no everyday number.
fn has_dotted_run(line: &Line) -> bool {
    line.atoms(line.code()).filter(|atom| atom.len() >= CLASSIC_SIDE).any(|atom| {
        let tally = line.count(atom.clone());
        let gaps = line.text[atom].split(char::is_alphanumeric).filter(|gap| gap.len() > 1);
        tally.others == 0
            && tally.digits > 2
            && (gaps.count() >= 2 || tally.cells >= MIN_PARTED_RUN)
    })
}

/// A number such as `4.30081E+78`, which is what a spreadsheet leaves of a board.
pub(crate) fn rounded_number(line: &Line) -> Option<Range<usize>> {
    let code = &line.text[line.code()];
    code.match_indices('+').find_map(|(plus, _)| {
        let end = plus + "+81".len();
        let mantissa = code[..plus].strip_suffix(['e', 'E'])?;
        let before = mantissa.trim_end_matches(|c: char| c.is_ascii_digit());
        let has_fraction = mantissa.len() > before.len() + 1 && before.ends_with(['.', ',']);
        let start = before.len().saturating_sub(if has_fraction { "4.".len() } else { 0 });
        let is_number = code.get(start..)?.starts_with(|c: char| c.is_ascii_digit());
        (is_number && EXPONENTS.contains(&code.get(plus..end)?.parse().ok()?)).then_some(start..end)
    })
}
