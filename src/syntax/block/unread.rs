//! Text that a person would take for a board, and that no dialect reads.

use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;

use super::evidence::FEW;
use super::heading::{counts_up, is_numbers};
use super::one_line::NEARLY_A_BOARD;
use super::reading::Reading;
use super::refusal::Refusal;
use super::window::Window;
use crate::board::{CLASSIC_SIDE, MAX_SIDE, MIN_SIDE};
use crate::syntax::grid::Form;
use crate::syntax::line::lexed::{Line, Sort, Tally, runs};
use crate::syntax::line::symbol::Class;
use crate::syntax::problem::{Unread, Why};
use crate::syntax::span::Span;

/// A line of cells has at least so many for each character that is none.
const CELLS_FOR_A_STRANGE_ONE: usize = 4;
/// The exponents of a 9x9 that was taken for a number. It loses its leading zeros too.
const EXPONENTS: std::ops::RangeInclusive<usize> = 50..=81;

/// Why these lines were not read, if they look like a board.
pub(super) fn find(
    window: &mut Window<'_>,
    numbers: Range<usize>,
    refused: Option<&Reading>,
) -> Option<Unread> {
    let line = window.line(numbers.start).filter(|line| line.sort != Sort::Rule)?;
    if let Some(number) = rounded_number(&line) {
        return Some(Unread::new(Span::new(numbers.start, number), Why::Rounded));
    }
    let rows = numbers.clone().map_while(|it| window.line(it)).filter(|it| is_like_row(it));
    let cells: usize = rows.map(|row| row.tally.cells.max(row.tally.delimiters)).sum();
    let is_rows = is_like_row(&line)
        && (cells >= MIN_SIDE * MIN_SIDE || cells > MIN_SIDE && !is_numbers(&line));
    // A few digits before words are a year or a count.
    let refused = refused.filter(|it| {
        !(it.evidence.is_small()
            && it.grid.form == Form::Rows
            && line.core.end < line.classes.len())
    });
    let has_lost_bytes = line.text.contains(char::REPLACEMENT_CHARACTER);
    let why =
        match (refused.and_then(|it| it.refusal), side_of_square(window, numbers.start, &line)) {
            (_, Some(side)) => Why::Size(side),
            (Some(Refusal::FromZero), _) => Why::FromZero,
            (
                Some(Refusal::Repeats | Refusal::SideNotShown | Refusal::Numbers | Refusal::Table),
                _,
            ) => Why::Unlike,
            (Some(_), _) => Why::Layout,
            _ if is_rows || has_dotted_run(&line) => Why::Layout,
            _ => return None,
        };
    let span = Span::new(numbers.start, line.trim(line.code(), |class| class == Class::Space));
    Some(Unread { has_lost_bytes, ..Unread::new(span, why) })
}

/// Whether the text could as well be numbers, since neither dots nor its cause show a board.
pub(crate) fn is_weak(unread: Unread, line: &Line) -> bool {
    let is_dot = |atom: Range<usize>| &line.text[atom] == ".";
    let is_dotted = has_dotted_run(line)
        || line.atoms(line.core.clone()).filter(|it| is_dot(it.clone())).count() > FEW;
    matches!(unread.why, Why::Layout | Why::Unlike) && !is_dotted && !unread.has_lost_bytes
}

fn is_like_row(line: &Line) -> bool {
    let Tally { cells, digits, strange, delimiters } = line.tally;
    let least = if line.has_words() || strange > 0 { CLASSIC_SIDE - FEW } else { MIN_SIDE };
    line.sort == Sort::Cells
        && digits > 0
        && !line.has_lead()
        && cells.max(delimiters + 1) >= least.max(strange * CELLS_FOR_A_STRANGE_ONE)
        && !(is_numbers(line) && line.text.contains(['.', '-', ':']))
        && !counts_up(line, MIN_SIDE)
}

/// The side of a square that is too small or too large to be checked, and has no digit twice in a row.
fn side_of_square(window: &mut Window<'_>, start: usize, first: &Line) -> Option<usize> {
    fn cells(line: &Line) -> Vec<&str> {
        let atoms = line.atoms(line.code()).collect_vec();
        match &atoms[..] {
            [only] => only.clone().filter_map(|at| line.text.get(at..=at)).collect(),
            _ => atoms.into_iter().map(|atom| &line.text[atom]).collect(),
        }
    }
    let is_cells = |line: &Rc<Line>| line.sort == Sort::Cells && !line.has_words();
    let side = if first.sort == Sort::Cells { cells(first).len() } else { 0 };
    if side < 2 || (MIN_SIDE..=MAX_SIDE).contains(&side) {
        return None;
    }
    let rows =
        (start..=start + side).map_while(|it| window.line(it).filter(is_cells)).collect_vec();
    let digits = |row| {
        cells(row).into_iter().filter_map(|cell| cell.parse::<usize>().ok()).filter(|&it| it > 0)
    };
    let is_row = |row| {
        cells(row).len() == side && digits(row).all_unique() && digits(row).all(|it| it <= side)
    };
    let kinds = rows.iter().flat_map(|row| digits(row)).unique().count();
    (rows.len() == side && rows.iter().all(|row| is_row(row)) && kinds * 2 > side).then_some(side)
}

/// Whether it has a run of digits and dots that no dotted line has, and no everyday number.
fn has_dotted_run(line: &Line) -> bool {
    let is_dot = |at: usize| {
        line.classes[at] == Class::Empty && !line.text.as_bytes()[at].is_ascii_alphanumeric()
    };
    line.atoms(line.code()).filter(|atom| atom.len() >= CLASSIC_SIDE).any(|atom| {
        let tally = line.count(atom.clone());
        let gaps = runs(atom, is_dot).filter(|gap| gap.len() > 1);
        tally.strange == 0
            && tally.digits > FEW
            && (gaps.count() >= FEW || tally.cells >= NEARLY_A_BOARD)
    })
}

/// A number such as `4.30081E+78`, which is what a spreadsheet leaves of a board.
pub(crate) fn rounded_number(line: &Line) -> Option<Range<usize>> {
    let code = &line.text[line.code()];
    code.match_indices('+').find_map(|(plus, _)| {
        let exponent = code.get(plus + 1..plus + "+81".len())?;
        let mantissa = code[..plus].strip_suffix(['e', 'E'])?;
        let before = mantissa.trim_end_matches(|c: char| c.is_ascii_digit());
        let whole = before.strip_suffix(['.', ',']).filter(|_| mantissa.len() > before.len() + 1);
        let start = whole
            .and_then(|it| it.strip_suffix(|c: char| c.is_ascii_digit()))
            .unwrap_or(before)
            .len();
        (start < mantissa.len() && EXPONENTS.contains(&exponent.parse().ok()?))
            .then(|| start..plus + "+81".len())
    })
}
