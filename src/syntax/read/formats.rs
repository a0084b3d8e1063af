//! The formats in which the lines ahead may be rows, the likeliest first.

use std::rc::Rc;

use itertools::Itertools;

use super::extra_symbols;
use super::first_row::may_be_first_row;
use super::margins::Margins;
use super::row::RowFormat;
use super::row_labels::Labels;
use super::window::Window;
use crate::board::{CLASSIC_SIDE, MAX_SIDE, MIN_SIDE};
use crate::syntax::line::columns::Ruler;
use crate::syntax::line::lexed::MAX_ROW_CELLS;
use crate::syntax::line::words::is_word;
use crate::syntax::{Cut, Delimiter, ExtraSymbols, Line, LineKind, Token, commonest};

/// How many rows have a say in the formats.
const SAMPLE_ROWS: usize = 9;
/// One row alone does not show that its bars are regular.
const MIN_SAMPLE_ROWS: usize = 2;
/// The lines of the largest board, with a border after each row.
const MAX_BOARD_LINES: usize = 2 * MAX_SIDE;
/// A line with more cells is no row, even with a note beside it.
const MAX_LINE_CELLS: usize = 2 * MAX_ROW_CELLS;

/// The format of the first line comes first. It is nearly always right, and needs no look at the others.
pub(super) fn possible(window: &Window<'_>, start: usize) -> impl Iterator<Item = RowFormat> {
    let is_too_wide = |line: &Line| {
        line.tally.cells > MAX_LINE_CELLS
            && (line.kind == LineKind::Text || line.width() > MAX_LINE_CELLS)
    };
    let line = window.line(start).filter(|line| !is_too_wide(line));
    let first = line.as_ref().and_then(|line| of_first_line(window, start, line));
    let symbols = line
        .into_iter()
        .filter(move |line| may_be_first_row(window, start, line))
        .flat_map(move |line| extra_symbols::for_rows(window, start, &line));
    let others = symbols.flat_map(move |symbols| of_first_rows(window, start, &symbols));
    first.clone().into_iter().chain(others.filter(move |other| Some(other) != first.as_ref()))
}

/// The first lines that may be rows and are not bare, up to a title.
pub(super) fn first_rows(
    window: &Window<'_>,
    start: usize,
    symbols: &ExtraSymbols,
) -> impl Iterator<Item = Rc<Line>> {
    let first = window.line(start);
    let is_title = move |line: &Line| {
        line.kind == LineKind::Text && !first.as_ref().is_some_and(|row| is_only_margins(line, row))
    };
    let lines =
        (start..start + MAX_BOARD_LINES).map_while(|number| window.line_with(symbols, number));
    let lines = lines.filter(|line| !line.is_bare).take_while(move |line| !is_title(line));
    lines.filter(|line| line.kind == LineKind::Cells).take(SAMPLE_ROWS)
}

/// As `§  §` is between the bands of rows such as `§ 5 3 . . 7 . . . . §`.
fn is_only_margins(line: &Line, row: &Line) -> bool {
    let is_margin =
        |part: &str| row.text.trim().starts_with(part) || row.text.trim().ends_with(part);
    line.code_tally.cells == 0 && line.text.split_whitespace().all(is_margin)
}

fn of_first_line(window: &Window<'_>, start: usize, plain: &Line) -> Option<RowFormat> {
    let symbols = ExtraSymbols {
        letters: !plain.has_words() && plain.has_letter(),
        ..ExtraSymbols::default()
    };
    let line = window.line_with(&symbols, start).filter(|line| line.kind == LineKind::Cells)?;
    let cut = likeliest_cut(&[&line]);
    let length = cut.apply(&line, line.body.clone(), CLASSIC_SIDE)?.len();
    let side = if is_side(length) { length } else { CLASSIC_SIDE };
    Some(RowFormat { side, cut, symbols, labels: Labels::default(), margins: Margins::default() })
}

fn of_first_rows(window: &Window<'_>, start: usize, symbols: &ExtraSymbols) -> Vec<RowFormat> {
    if window.line_with(symbols, start).is_none_or(|line| line.kind != LineKind::Cells) {
        return Vec::new();
    }
    let sample = sample(window, start, symbols);
    let lines = sample.iter().map(Rc::as_ref).collect_vec();
    let mut formats = Vec::new();
    for cut in cuts(&lines) {
        for labels in Labels::possible(&lines, cut) {
            for (side, margins) in sides(&lines, cut, labels) {
                formats.push(RowFormat { side, cut, symbols: symbols.clone(), labels, margins });
            }
        }
    }
    formats
}

/// The rows that have a say in the formats. While fewer than two have a digit, empty ones show the frame.
fn sample(window: &Window<'_>, start: usize, symbols: &ExtraSymbols) -> Vec<Rc<Line>> {
    let mut rows = first_rows(window, start, symbols).collect_vec();
    let lines = (start..start + SAMPLE_ROWS).map_while(|number| window.line_with(symbols, number));
    let empty_rows = lines.filter(|line| line.kind == LineKind::Cells && line.is_bare);
    rows.extend(empty_rows.take(MIN_SAMPLE_ROWS.saturating_sub(rows.len())));
    rows
}

fn is_side(length: usize) -> bool {
    (MIN_SIDE..=MAX_SIDE).contains(&length)
}

fn likeliest_cut(lines: &[&Line]) -> Cut {
    if lines[0].is_all_cells() {
        return Cut::Characters;
    }
    let atoms = count_atoms(lines);
    let delimiter = commonest_delimiter(lines, Delimiter::is_usual);
    // Bars that are fewer than the cells only frame the boxes.
    if let Some((delimiter, _)) =
        delimiter.filter(|&(it, uses)| it != Delimiter::Bar || uses >= atoms)
    {
        return Cut::Fields(delimiter);
    }
    // "5 3 124 . 7 . 16 . 9", but not ".2.. ..E. .1D. GB7F"
    if atoms >= CLASSIC_SIDE * lines.len() { Cut::Atoms } else { Cut::Characters }
}

/// Every way to cut these rows, the likeliest first.
fn cuts(lines: &[&Line]) -> Vec<Cut> {
    let mut cuts = vec![likeliest_cut(lines), Cut::Characters];
    if count_atoms(lines) >= MIN_SIDE * lines.len() {
        cuts.push(Cut::Atoms);
    }
    let usual = commonest_delimiter(lines, Delimiter::is_usual);
    // "5-3-0-0-7", "[5][3][ ]"
    let other = commonest_delimiter(lines, |delimiter| !delimiter.is_usual());
    cuts.extend(usual.into_iter().chain(other).map(|(delimiter, _)| Cut::Fields(delimiter)));
    // A small board may be followed by its map, or by the rows of another.
    cuts.push(likeliest_cut(&lines[..1]));
    cuts.extend(Ruler::all(lines).into_iter().map(Cut::Columns));
    cuts.into_iter().unique().collect()
}

fn count_atoms(lines: &[&Line]) -> usize {
    lines.iter().map(|line| line.count_atoms(line.body.clone())).sum()
}

/// With its number of uses, if those are enough to part a row into fields.
fn commonest_delimiter(
    lines: &[&Line],
    is_wanted: fn(Delimiter) -> bool,
) -> Option<(Delimiter, usize)> {
    let all = lines.iter().flat_map(|line| Delimiter::all(line, line.body.clone()));
    let wanted = all.map(|(delimiter, _)| delimiter).filter(|&delimiter| is_wanted(delimiter));
    commonest(wanted).filter(|&(_, uses)| uses >= 2 * lines.len())
}

/// The sides that the rows suggest under this cut, each with the margins that leave it.
fn sides(lines: &[&Line], cut: Cut, labels: Labels) -> Vec<(usize, Margins)> {
    let usual_side = if let Cut::Columns(ruler) = cut { ruler.side() } else { CLASSIC_SIDE };
    let mut rows =
        lines.iter().filter_map(|line| cell_texts(line, cut, labels, usual_side)).collect_vec();
    let width = commonest(rows.iter().map(Vec::len)).map(|(width, _)| width);
    // A small board may be followed by the rows of a larger one.
    let widths = width.into_iter().chain(rows.first().map(Vec::len)).chain([usual_side]).unique();
    rows.retain(|row| Some(row.len()) == width);
    let all = widths.map(|side| (side, Margins::default())).chain(Margins::possible(&rows));
    let is_fixed = matches!(cut, Cut::Columns(_));
    all.filter(|&(side, _)| if is_fixed { side == usual_side } else { is_side(side) }).collect()
}

/// A note in a field of its own counts as a blank one.
fn cell_texts(line: &Line, cut: Cut, labels: Labels, side: usize) -> Option<Vec<&str>> {
    let end = if cut.delimiter().is_some() { line.code().end } else { line.body.end };
    let tokens = cut.apply(line, labels.strip(line, line.body.start..end), side)?;
    let is_note = |token: &Token| line.has_words() && is_word(line, token.bytes());
    Some(
        tokens
            .iter()
            .map(|token| if is_note(token) { "" } else { &line.text[token.bytes()] })
            .collect(),
    )
}
