//! A block of rows read in one dialect, and what that costs.

use itertools::Itertools;

use super::candidate::{Candidate, Gap, counts_up};
use super::cost::{self, Cost, DOUBT, OUT_OF_SHAPE, WRONG_ROW_COUNT};
use super::run::Run;
use super::view::View;
use super::{frame, margins, values};
use crate::board::{Boxes, Place, Plan, Puzzle};
use crate::syntax::alphabet::Alphabet;
use crate::syntax::dialect::Dialect;
use crate::syntax::grid::{Form, Grid, Row};
use crate::syntax::line::cut::{Cut, Delimiter};
use crate::syntax::line::lexed::Lens;
use crate::syntax::line::symbol::Class;
use crate::syntax::line::token::{Token, Value};

pub(super) struct Reading {
    pub(super) cost: Cost,
    pub(super) grid: Grid,
    pub(super) last_line: usize,
    /// Whether some row could be a rule instead.
    pub(super) has_bare_rows: bool,
}

/// `None` if nobody would take the lines for a board in this dialect.
pub(super) fn read(
    view: &mut View<'_, '_>,
    dialect: &Dialect,
    has_bare_rules: bool,
) -> Option<Reading> {
    let (side, lens) = (dialect.side, view.lens.clone());
    let is_usual =
        lens == Lens::default() && (dialect.cut != Cut::Fields || dialect.delimiter.is_usual());
    let mut run = Run::new(view, dialect, has_bare_rules);
    let mut range = run.board()?;
    let read = |range: std::ops::Range<usize>, run: &Run<'_, '_, '_>| {
        let candidates = &run.rows[range];
        // Any other board is mostly whole rows, which is quicker to tell than what its cells hold.
        let whole = candidates.iter().filter(|row| row.tokens.len() == side).count();
        if (side != 9 || !is_usual) && (whole < 3 || whole * 2 <= candidates.len()) {
            return None;
        }
        let mut rows =
            candidates.iter().enumerate().map(|(index, row)| row.to_row(index, side)).collect_vec();
        let mut dialect = dialect.clone();
        values::settle(&mut dialect, &mut rows);
        let gaps = candidates[1..].iter().map(|row| row.gap_before).collect_vec();
        (suits(&rows, candidates, &dialect, &lens)
            && is_board(&rows, candidates, &dialect, is_usual))
        .then(|| (assemble(rows, &gaps, dialect), gaps))
    };
    let (mut grid, mut gaps) = read(range.clone(), &run)?;
    if is_table_header(&grid, &run.rows[range.start], &gaps) {
        range.start += 1;
        (grid, gaps) = read(range.clone(), &run)?;
    }

    if has_bare_rules && frame::box_height(&gaps, side).is_none() {
        return None;
    }
    let has_bare_rows = run.rows.iter().any(|row| row.line.is_bare);
    let has_labels = margins::starts_with_labels(&grid.rows);
    let is_out_of_shape = (side != 9 || has_bare_rows) && run.has_leftovers(range.end)
        || side < 9 && is_drawn_for_more(&grid, &gaps, &run.rule_widths)
        || side > 9 && has_digits(&grid.rows) && !shows_large_side(&grid, &gaps);
    let drifted = run.rows[range.clone()].iter().filter(|row| !row.has_separators).count();
    let cost = grid.rows.iter().map(|row| cost::of_row(row, side, side)).sum::<Cost>()
        + grid.rows.len().abs_diff(side) * WRONG_ROW_COUNT
        + (drifted + usize::from(has_labels)) * DOUBT
        + usize::from(is_out_of_shape) * OUT_OF_SHAPE;
    if side < 9 && cost >= OUT_OF_SHAPE {
        return None;
    }
    let has_footer = range.len() == side && run.is_footer(range.end);
    let last_line = run.rows[range.end - usize::from(!has_footer)].number;
    Some(Reading { cost, grid, last_line, has_bare_rows })
}

fn assemble(mut rows: Vec<Row>, gaps: &[Gap], dialect: Dialect) -> Grid {
    let side = dialect.side;
    let boxes = frame::boxes(&rows, gaps, side)
        .filter(|&boxes| rows.len() == side || frame::place_in_bands(&mut rows, gaps, boxes));
    Grid::new(Form::Rows, rows, dialect, Plan { boxes, ..Plan::usual(side) })
}

/// Malformed rows count too, or a dialect could get out of a cost by breaking the only row with digits.
fn has_digits(rows: &[Row]) -> bool {
    rows.iter().flat_map(|row| &row.tokens).any(|token| token.value.digit().is_some())
}

/// Whether the rows bear out what is unusual in the way that they were read.
fn suits(rows: &[Row], candidates: &[Candidate], dialect: &Dialect, lens: &Lens) -> bool {
    let has_letter = |(row, read): (&Row, &Candidate)| {
        let is_letter = |token: &Token| {
            token.value.digit().is_some() && row.text_of(token).contains(char::is_alphabetic)
        };
        row.tokens.iter().any(is_letter) && !counts_up(&read.line, dialect.side)
    };
    let is_cut_right = match (dialect.cut, dialect.delimiter) {
        (Cut::Columns(_), _) => are_spaces_cells(rows),
        // In `83{16}2`, the brackets do not part three cells.
        (Cut::Atoms, _) => !rows
            .iter()
            .flat_map(Row::gaps)
            .any(|gap| matches!(gap, "{" | "[" | "(" | "}" | "]" | ")")),
        // Any character can part cells, but only a delimiter or a bracket can stand around a blank one.
        (Cut::Fields, odd @ Delimiter::Character(symbol))
            if !odd.is_usual() && Class::of(symbol) != Class::Close =>
        {
            rows.iter().all(|row| row.tokens.iter().all(|token| !token.is_blank(&row.text)))
        }
        _ => true,
    };
    is_cut_right
        && (lens.symbol.is_empty() || lens.symbol == dialect.empty && has_digits(rows))
        && (!lens.letters || rows.iter().zip(candidates).any(has_letter))
}

/// A classic board is known by one whole row. One of another size, or with unusual symbols, has to be
/// nearly all there.
fn is_board(rows: &[Row], candidates: &[Candidate], dialect: &Dialect, is_usual: bool) -> bool {
    let side = dialect.side;
    let tokens = || rows.iter().flat_map(|row| &row.tokens);
    let is_whole = |row: &&Row| row.tokens.len() == side && row.count_invalid() * 3 <= side;

    let is_letters = matches!(dialect.alphabet, Alphabet::Characters { first: 'A', .. });
    if side == 9 && is_usual && !is_letters {
        let convinces = |(row, read): (&Row, &Candidate)| {
            is_whole(&row)
                && !read.line.is_bare
                && !read.line.has_lead()
                && !counts_up(&read.line, side)
        };
        let count = |lengths: std::ops::RangeInclusive<usize>| {
            rows.iter().filter(|row| lengths.contains(&row.tokens.len())).count()
        };
        return rows.iter().zip(candidates).any(convinces)
            || rows.len() == side && count(0..=side + 2) * 2 > side
            || count(side - 2..=side + 2) >= 3 && has_digits(rows);
    }
    let digits = || tokens().filter_map(|token| token.value.digit());
    // Lines of sixteen cells with only 1 to 4 are 4x4 boards.
    if side == 16
        && digits().count() > 2 * rows.len()
        && digits().filter(|digit| digit.get() > 4).count() <= rows.len() / 4
    {
        return false;
    }
    let shows_side = !is_letters && digits().any(|digit| digit.index() + 1 == side) && side > 9;
    let missing = if Boxes::usual(side).is_some() { side / 4 } else { 0 };
    let whole = rows.iter().filter(is_whole).count();
    (rows.len() + missing >= side || shows_side && whole >= 3)
        && whole * 2 > rows.len()
        && rows[0].tokens.len().abs_diff(side) <= side / 4
        && rows[0].count_invalid() <= 2
        && tokens().filter(|token| token.value == Value::Invalid).count() <= side
}

/// A space is a cell only where most rows with an empty cell have no symbol for it. At an open end, a
/// lone one could as well be a cell that was deleted.
fn are_spaces_cells(rows: &[Row]) -> bool {
    let with = |is_blank: bool| {
        rows.iter().filter(move |row| {
            row.tokens
                .iter()
                .any(|token| token.value == Value::Empty && token.is_blank(&row.text) == is_blank)
        })
    };
    let is_framed = |row: &Row| {
        let (body, is_bar) = (row.text[row.body.clone()].trim(), |c| Class::of(c) == Class::Bar);
        body.starts_with(is_bar) && body.ends_with(is_bar)
    };
    with(true).count() > with(false).count()
        && (with(true).count() > 1 || with(true).all(is_framed))
}

/// Whether the boxes are drawn for this side, or a digit is above nine. A first row or column that is
/// mostly filled has no say, since it could be labels.
fn shows_large_side(grid: &Grid, gaps: &[Gap]) -> bool {
    let (rows, side) = (&grid.rows, grid.side());
    let is_written = |token: &&Token| token.value != Value::Empty;
    let first_row = rows[0].tokens.iter().filter(is_written).count();
    let first_column = rows.iter().filter_map(|row| row.tokens.first()).filter(is_written).count();
    let [top, left] = [first_row, first_column].map(|written| usize::from(written * 2 > side));
    let mut tokens = rows[top..].iter().flat_map(|row| row.tokens.iter().skip(left));
    // Columns are measured from the frame, so it always fits them.
    let is_measured = matches!(grid.dialect.cut, Cut::Columns(_));
    tokens.any(|token| token.value.digit().is_some_and(|digit| digit.get() > 9))
        || !is_measured && drawn_side(rows, gaps, side) == Some(side)
}

/// How many cells the frame's boxes have.
fn drawn_side(rows: &[Row], gaps: &[Gap], side: usize) -> Option<usize> {
    Some(frame::box_width(rows, side)? * frame::box_height(gaps, side)?)
}

/// Whether the frame of a small board is that of a larger one: its boxes have too many cells, or its
/// rules are too long.
fn is_drawn_for_more(grid: &Grid, gaps: &[Gap], rule_widths: &[(usize, usize)]) -> bool {
    let side = grid.side();
    let widest = grid.rows.iter().map(|row| row.text.trim().chars().count()).max().unwrap_or(0);
    let mut rules = rule_widths.iter().filter(|(line, _)| grid.lines().contains(line));
    drawn_side(&grid.rows, gaps, side) > Some(side)
        || grid.dialect.cut != Cut::Fields && rules.any(|&(_, width)| width * 3 > (widest + 1) * 4)
}

/// An empty or counting line over a rule and too few rows is row 1, or else the header of a table that
/// lost a row. It is the header if the boxes clash less with the lost row somewhere else.
fn is_table_header(grid: &Grid, first: &Candidate, gaps: &[Gap]) -> bool {
    let side = grid.side();
    let Some(boxes) = grid.puzzle.rules().boxes else { return false };
    if grid.rows.len() != side
        || gaps[0] <= gaps[1]
        || !(first.line.is_bare || counts_up(&first.line, side))
    {
        return false;
    }
    let clashes_without_row = |lost: usize| {
        let mut puzzle = Puzzle::empty(grid.puzzle.rules().clone());
        for place in grid.puzzle.places().skip(side) {
            let row = place.row() - usize::from(place.row() <= lost);
            puzzle.set(Place::at(row, place.column()), grid.puzzle.get(place));
        }
        puzzle.repeated().len()
    };
    (boxes.rows..side)
        .step_by(boxes.rows)
        .any(|lost| clashes_without_row(lost) < clashes_without_row(0))
}
