//! Text that a person would take for a board, and that no dialect reads.

use std::ops::{Range, RangeInclusive};

use itertools::Itertools;

use super::heading::{counts_up, is_numbers};
use super::refusal::Refusal;
use super::window::Window;
use super::{FEW, NEARLY_A_BOARD};
use crate::board::{CLASSIC_SIDE, MAX_SIDE, MIN_SIDE};
use crate::syntax::line::lexed::Tally;
use crate::syntax::line::token::count_invalid;
use crate::syntax::{Class, Cut, Line, Sort, Span, Unread, Why};

/// A line of cells has at least so many for each character that is none.
const CELLS_FOR_ANOTHER_CHARACTER: usize = 4;
/// The exponents of a 9x9 that was taken for a number. It loses its leading zeros too.
const EXPONENTS: RangeInclusive<usize> = 50..=81;

/// Why these lines were not read, if they look like a board. `line` is the first, and `refusal` that of
/// a reading that has the form of a board.
pub(super) fn find(
    window: &Window<'_>,
    numbers: Range<usize>,
    line: &Line,
    refusal: Option<Refusal>,
) -> Option<Unread> {
    if let Some(number) = rounded_number(line) {
        return Some(Unread::new(Span::new(numbers.start, number), Why::Rounded));
    }
    let rows = numbers.clone().map_while(|it| window.line(it)).take_while(|it| is_like_row(it));
    let cells: usize = rows.map(|row| row.tally.cells.max(row.tally.delimiters)).sum();
    let is_rows = cells >= MIN_SIDE * MIN_SIDE || cells > MIN_SIDE && !is_numbers(line);
    let why = match (refusal, side_of_square(window, numbers.start, line)) {
        (_, Some(side)) => Why::Size(side),
        (Some(Refusal::FromZero), _) => Why::FromZero,
        (Some(Refusal::Repeats | Refusal::Numbers), _) => Why::Unlike,
        _ if refusal.is_some() || is_rows || has_dotted_run(line) => Why::Layout,
        _ => return None,
    };
    let span = Span::new(numbers.start, line.trim(line.code(), |class| class == Class::Space));
    let has_lost_bytes = line.text.contains(char::REPLACEMENT_CHARACTER);
    Some(Unread { has_lost_bytes, ..Unread::new(span, why) })
}

/// Whether the text could as well be numbers, since neither dots nor its cause show a board.
pub(crate) fn is_weak(unread: &Unread, line: &Line) -> bool {
    let dots = line.atoms(line.core.clone()).filter(|atom| &line.text[atom.clone()] == ".");
    let is_dotted = has_dotted_run(line) || dots.count() > FEW;
    matches!(unread.why, Why::Layout | Why::Unlike) && !is_dotted && !unread.has_lost_bytes
}

fn is_like_row(line: &Line) -> bool {
    let Tally { cells, digits, strange, delimiters } = line.tally;
    let least = if line.has_words() || strange > 0 { CLASSIC_SIDE - FEW } else { MIN_SIDE };
    line.sort == Sort::Cells
        && digits > 0
        && !line.has_lead()
        && cells.max(delimiters + 1) >= least.max(strange * CELLS_FOR_ANOTHER_CHARACTER)
        && !(is_numbers(line) && line.text.contains(['.', '-', ':']))
        && !counts_up(line)
}

/// The side of a square that is too small or too large to be checked, and has no digit twice in a row.
fn side_of_square(window: &Window<'_>, start: usize, first: &Line) -> Option<usize> {
    let numbers = |line: &Line| {
        let cut = if line.is_all_cells() { Cut::Characters } else { Cut::Atoms };
        let tokens = cut
            .apply(line, line.code(), 0)
            .filter(|it| count_invalid(it) == 0 && line.sort == Sort::Cells)?;
        Some(tokens.iter().map(|it| line.text[it.bytes()].parse().unwrap_or(0)).collect_vec())
    };
    let side = numbers(first)?.len();
    if side <= 1 || (MIN_SIDE..=MAX_SIDE).contains(&side) {
        return None;
    }
    let is_row = |row: &Vec<usize>| {
        row.len() == side
            && row.iter().all(|&it| it <= side)
            && row.iter().filter(|&&it| it > 0).all_unique()
    };
    let rows = window.lines_from(start).map_while(|line| numbers(&line).filter(is_row));
    let rows = rows.take(side + 1).collect_vec();
    (rows.len() == side && rows.concat().contains(&side)).then_some(side)
}

/// Whether it has a run of digits and dots that no dotted line has, and no everyday number.
fn has_dotted_run(line: &Line) -> bool {
    line.atoms(line.code()).filter(|atom| atom.len() >= CLASSIC_SIDE).any(|atom| {
        let tally = line.count(atom.clone());
        let gaps = line.text[atom].split(char::is_alphanumeric).filter(|gap| gap.len() > 1);
        tally.strange == 0
            && tally.digits > FEW
            && (gaps.count() >= FEW || tally.cells >= NEARLY_A_BOARD)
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
