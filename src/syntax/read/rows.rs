//! Reads the lines ahead as rows, in the best of the formats that they may have.

use itertools::Itertools;

use super::context::Context;
use super::formats;
use super::frame;
use super::judged::Judged;
use super::reading::Shape;
use super::row::{RowFormat, RowLine};
use super::run::{Dashes, Run, RunRow};
use super::window::Window;
use crate::board::CLASSIC_SIDE;
use crate::syntax::line::columns::is_bar;
use crate::syntax::{BoardText, Class, Cut, Dialect, Form, Line, Row, Token, Value};

/// Only a 9x9 in the usual symbols is known by fewer rows.
const MIN_ROWS: usize = 3;

pub(super) fn read(window: &Window<'_>, start: usize, context: Context) -> Option<Judged> {
    let readings = formats::possible(window, start)
        .filter_map(|format| in_format(window, start, &format, context));
    // The first line's own format is nearly always right. Any other has to fit without a repeat to end the search.
    let ends_search =
        |(index, it): &(usize, Judged)| it.is_sure() && (it.reading.repeats == 0 || *index == 0);
    let tried = readings.enumerate().take_while_inclusive(|it| !ends_search(it));
    tried.map(|(_, judged)| judged).min_by_key(Judged::rank)
}

fn in_format(
    window: &Window<'_>,
    start: usize,
    format: &RowFormat,
    context: Context,
) -> Option<Judged> {
    let run = |dashes: Dashes| Run::new(window, start, format, dashes, context.has_clues);
    let mut first = run(Dashes::EmptyRow);
    // Only a 9x9 can be told by its other rows from a first line that is far off.
    let is_far_off = first.length_of_first_row()?.abs_diff(format.side) * 4 > format.side;
    if is_far_off && !format.is_classic() {
        return None;
    }
    let size = first.board_size()?;
    let has_dashes =
        first.rows.iter().any(|row| row.cells.line.is_bare && row.cells.line.tally.cells > 0);
    let with_empty_rows = of_run(first, size, format, context);
    if !has_dashes {
        return with_empty_rows;
    }
    let mut second = run(Dashes::Border);
    let with_borders = second.board_size().and_then(|size| of_run(second, size, format, context));
    let both =
        with_empty_rows.into_iter().chain(with_borders.filter(|it| it.reading.shape.has_bands));
    both.min_by_key(Judged::rank)
}

/// The first `size` rows of the run as a board, unless they do not fit their `format`.
fn of_run(mut run: Run<'_>, size: usize, format: &RowFormat, context: Context) -> Option<Judged> {
    let side = format.side;
    if !fit(&run.rows[..size], format) {
        return None;
    }
    // One row of small numbers among others is no board that is being typed.
    if size < MIN_ROWS && run.touches_other_cells(size) {
        return None;
    }
    // Rows that are left over show that the side is wrong, or that a bare line is no row.
    let is_in_doubt =
        side != CLASSIC_SIDE || run.rows[..size].iter().any(|row| row.cells.line.is_bare);
    if is_in_doubt && run.has_leftovers(size) {
        return None;
    }
    let (goes_on, end) = (run.goes_on_after(size), run.end(size));
    let gaps = run.rows[1..size].iter().map(|row| row.gap_before).collect_vec();
    let has_wide_border = side < CLASSIC_SIDE && has_wide_border(&run.rows[..size], format.cut);
    let mut rows = Vec::with_capacity(size);
    rows.extend(
        run.rows.into_iter().take(size).enumerate().map(|(index, row)| to_row(row, index, side)),
    );

    let height = frame::box_height(&gaps, side);
    // A 9x9 has no choice of boxes.
    let width = if side == CLASSIC_SIDE { None } else { frame::box_width(&rows, side) };
    // Six short rows in the frame of a 9x9 are no 6x6.
    let has_large_boxes = width.zip(height).is_some_and(|(width, height)| width * height > side);
    if has_wide_border || side < CLASSIC_SIDE && has_large_boxes {
        return None;
    }
    let boxes = frame::boxes(side, width, height);
    let has_places =
        size == side || boxes.is_some_and(|boxes| frame::place_in_bands(&mut rows, &gaps, boxes));
    let has_bands = height.is_some() && height == boxes.map(|boxes| boxes.rows);
    let shape = Shape { boxes, has_bands, has_places, goes_on, end };

    let text = BoardText {
        form: Form::Rows,
        rows,
        dialect: Dialect::new(side, format.cut),
        is_plain: false,
        is_convincing: false,
    };
    Judged::of(text, shape, context)
        .filter(|it| has_empty_symbol_of(format, &it.reading.text.dialect.empty))
}

/// A format that makes empty cells of spaces or of another symbol fits only where most are written so.
fn has_empty_symbol_of(format: &RowFormat, empty: &str) -> bool {
    let fits_cut = !matches!(format.cut, Cut::Columns(_)) || empty == " ";
    fits_cut && (format.symbols.empty.is_empty() || *format.symbols.empty == *empty)
}

fn to_row(RunRow { number, cells, .. }: RunRow, index: usize, side: usize) -> Row {
    let (text, body, tokens) = (cells.line.text.clone(), cells.body, cells.tokens);
    Row { line: number, text, body, index, cells_before: index * side, tokens }
}

/// Whether half of the rows have the format's side and its separators, and its blank cells are meant.
fn fit(rows: &[RunRow], format: &RowFormat) -> bool {
    let is_even =
        |row: &&RunRow| row.cells.tokens.len() == format.side && !row.cells.is_packed_instead;
    if rows.iter().filter(is_even).count() * 2 < rows.len() {
        return false;
    }
    if rows.len() < MIN_ROWS && !format.is_classic() {
        return false;
    }
    match format.cut {
        Cut::Columns(_) => has_spaces_as_cells(rows),
        // Any character can part cells, but only a usual delimiter can stand around a blank one.
        Cut::Fields(it) if it.is_own() => !empty_cells(rows).any(is_blank),
        _ => true,
    }
}

/// The cells that just one row lacks, where no bar closes it, may be still to be typed.
fn has_spaces_as_cells(rows: &[RunRow]) -> bool {
    if rows.iter().all(|row| goes_on_in_comment(&row.cells.line)) {
        return false;
    }
    let is_at_open_end = |(row, token): (&RunRow, &Token)| {
        let RowLine { line, body, .. } = &row.cells;
        let before = &line.text[body.start..token.bytes().start];
        let after = &line.text[token.bytes().end..];
        // The space in "892|561|74 # note" belongs to the note.
        let starts_note = |it: char| Class::of(it) == Class::Other && !it.is_alphanumeric();
        let precedes_note = after.starts_with(starts_note) && !after.contains(is_bar);
        token.bytes().is_empty() || before.trim().is_empty() || precedes_note
    };
    let blanks = || empty_cells(rows).filter(|&cell| is_blank(cell));
    !(blanks().all(is_at_open_end) && blanks().map(|(row, _)| row.number).all_equal())
}

/// Whether its comment may be the rest of the row, with `#` for an empty cell: `1 | # 4` or `| 1 2 | # 4 |`.
fn goes_on_in_comment(line: &Line) -> bool {
    let comment = &line.text[line.code().end..];
    if line.text.trim_start().starts_with(is_bar) {
        comment.contains(is_bar)
    } else {
        !comment.is_empty() && !comment.contains(char::is_lowercase)
    }
}

fn empty_cells(rows: &[RunRow]) -> impl Iterator<Item = (&RunRow, &Token)> {
    let cells = rows.iter().flat_map(|row| row.cells.tokens.iter().map(move |token| (row, token)));
    cells.filter(|(_, token)| token.value == Value::Empty)
}

fn is_blank((row, token): (&RunRow, &Token)) -> bool {
    token.is_blank(&row.cells.line.text)
}

/// Whether a border is longer than the rows by a third, as that of a larger board is. Those of tables can be
/// any length.
fn has_wide_border(rows: &[RunRow], cut: Cut) -> bool {
    let longest = rows.iter().map(|row| row.cells.line.text.len() + 1).max().unwrap_or(0);
    let mut borders = rows.iter().filter_map(|row| row.border.as_deref());
    cut.delimiter().is_none()
        && borders
            .any(|line| line.text[line.body.clone()].trim().chars().count() > longest + longest / 3)
}
