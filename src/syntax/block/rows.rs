//! Reads the lines ahead as rows, in the cheapest of the dialects that they propose.

use std::ops::Range;

use itertools::Itertools;

use super::candidate::Candidate;
use super::reading::{Context, Draft, Reading, Shape, cheapest};
use super::run::Run;
use super::view::View;
use super::window::Window;
use super::{frame, heading, list, margins, proposals};
use crate::board::{CLASSIC_SIDE, MIN_SIDE};

use crate::syntax::dialect::Dialect;
use crate::syntax::grid::{Form, Grid, Row};
use crate::syntax::line::cut::{Cut, Delimiter};
use crate::syntax::line::lexed::Lens;
use crate::syntax::line::symbol::Class;
use crate::syntax::line::token::Value;

/// A rule that is longer than the rows by more than one part in so many is that of a larger board.
const PARTS_OF_A_RULE: usize = 3;

/// The cheapest reading of the rows that start at line `start`, or below a heading there.
pub(super) fn read(window: &mut Window<'_>, start: usize, context: Context) -> Option<Reading> {
    let mut best: Option<Reading> = None;
    let mut is_sure_through = |window: &mut Window<'_>, lens: Lens| {
        let mut view = View::new(window, start, lens);
        // The first line's own proposal is nearly always right, and needs no look at the others.
        let first = proposals::of_first_line(&mut view);
        let reading = first.as_ref().and_then(|dialect| in_dialect(&mut view, dialect, context));
        best = cheapest(best.take().into_iter().chain(reading));
        if first.is_some()
            && !best.as_ref().is_some_and(Reading::is_sure)
            && proposals::has_rows_ahead(view.window, start)
        {
            let others =
                proposals::of_sample(&mut view).into_iter().filter(|it| Some(it) != first.as_ref());
            let readings = others.filter_map(|dialect| in_dialect(&mut view, &dialect, context));
            best = cheapest(best.take().into_iter().chain(readings));
        }
        best.as_ref().is_some_and(Reading::is_sure)
    };
    let usual = proposals::usual_lenses(window, start)?;
    _ = usual.into_iter().any(|lens| is_sure_through(window, lens))
        || proposals::has_rows_ahead(window, start)
            && proposals::own_lenses(window, start)
                .into_iter()
                .any(|it| is_sure_through(window, it));
    best
}

/// A line of dashes after a band may be an empty row or a rule, so both are tried.
fn in_dialect(view: &mut View<'_, '_>, dialect: &Dialect, context: Context) -> Option<Reading> {
    let mut run = Run::new(view, dialect, false);
    let reading = of_run(&mut run, dialect, context);
    if reading.as_ref().is_some_and(Reading::is_sure)
        || !run.rows.iter().any(|row| row.line.is_bare)
    {
        return reading;
    }
    let with_rules = of_run(&mut Run::new(view, dialect, true), dialect, context);
    cheapest(reading.into_iter().chain(with_rules))
}

fn of_run(run: &mut Run<'_, '_, '_>, dialect: &Dialect, context: Context) -> Option<Reading> {
    let range = run.board()?;
    let mut reading = draft(run, range.clone(), dialect)?.weigh(context)?;
    if heading::is_empty_header(&reading.grid, &run.rows[range.clone()]) {
        reading = draft(run, range.start + 1..range.end, dialect)?.weigh(context)?;
    }
    if !suits_cut(&reading.grid)
        || !bears_out(&reading.grid, &run.view.lens, &run.rows[range.clone()])
    {
        return None;
    }
    if range.len() == dialect.side && run.is_footer(range.end) {
        reading.end = run.rows[range.end].number + 1;
    }
    Some(reading)
}

/// `None` unless most of the rows have the dialect's length .
fn draft(run: &mut Run<'_, '_, '_>, range: Range<usize>, dialect: &Dialect) -> Option<Draft> {
    let (side, candidates) = (dialect.side, &run.rows[range.clone()]);
    let even = candidates.iter().filter(|row| row.tokens.len() == side).count();
    if even * 2 < candidates.len() {
        return None;
    }
    let gaps = candidates[1..].iter().map(|row| row.gap_before).collect_vec();
    let mut rows = candidates.iter().zip(0..).map(|(row, at)| row.to_row(at, side)).collect_vec();
    if run.has_bare_rules && frame::box_height(&gaps, side).is_none() {
        return None;
    }
    let (boxes, drawn) = frame::boxes(&rows, &gaps, side);
    let drifted = candidates.iter().filter(|row| !row.has_separators).count();
    let is_unsure_heading = range.start > 0 && even < candidates.len();
    let may_be_part = side != CLASSIC_SIDE || run.rows.iter().any(|row| row.line.is_bare);
    let shape = Shape {
        boxes: boxes
            .filter(|&it| rows.len() == side || frame::place_in_bands(&mut rows, &gaps, it)),
        // Columns are measured from the frame, so it always fits them.
        is_drawn: drawn == Some(side)
            && (side < CLASSIC_SIDE || !matches!(dialect.cut, Cut::Columns(_))),
        is_part: may_be_part && run.has_leftovers(range.end)
            || side < CLASSIC_SIDE && (drawn > Some(side) || has_long_rule(run, &rows, dialect)),
        doubts: drifted
            + usize::from(margins::starts_with_labels(&rows))
            + usize::from(is_unsure_heading),
        uneven_lists: list::count_uneven(
            rows.iter().map(|row| &row.text[row.cells_span().bytes()]),
            side,
        ),
    };
    Some(Draft { form: Form::Rows, rows, dialect: dialect.clone(), shape })
}

/// Only a 9x9 without a lens is known by one row, or may start with one that is far off. A lens has to make
/// cells, or it has only made a row of a title. And without theirs, letters may be lost as words.
fn bears_out(grid: &Grid, lens: &Lens, candidates: &[Candidate]) -> bool {
    let (first, side) = (grid.first_row(), grid.side());
    let has_letters = grid.rows[1..].iter().any(|row| {
        row.tokens
            .iter()
            .any(|it| it.value.digit().is_some() && row.text_of(it).contains(char::is_alphabetic))
    });
    let is_near = first.tokens.len().abs_diff(side) + first.count_invalid() <= side / MIN_SIDE;
    (side == CLASSIC_SIDE && *lens == Lens::default() || grid.rows.len() + 1 >= MIN_SIDE && is_near)
        && (lens.symbol.is_empty() || lens.symbol == grid.dialect.empty)
        && (lens.letters == has_letters
            || has_letters && !candidates.iter().any(|row| row.line.has_words()))
}

fn has_long_rule(run: &Run<'_, '_, '_>, rows: &[Row], dialect: &Dialect) -> bool {
    let widest = rows.iter().map(|row| row.text.trim().chars().count() + 1).max().unwrap_or(0);
    let lines = rows[0].line..rows[rows.len() - 1].line;
    let mut rules = run.rule_widths.iter().filter(|(line, _)| lines.contains(line));
    dialect.cut != Cut::Fields && rules.any(|&(_, width)| width > widest + widest / PARTS_OF_A_RULE)
}

fn suits_cut(grid: &Grid) -> bool {
    let Grid { rows, dialect, .. } = grid;
    let with_empty = |is_blank: bool| {
        rows.iter().filter(move |row| {
            row.tokens
                .iter()
                .any(|it| it.value == Value::Empty && it.is_blank(&row.text) == is_blank)
        })
    };
    let is_framed = |row: &Row| {
        let (body, is_bar) = (row.text[row.body.clone()].trim(), |c| Class::of(c) == Class::Bar);
        body.starts_with(is_bar) && body.ends_with(is_bar)
    };
    match (dialect.cut, dialect.delimiter) {
        // A space is a cell only where most rows with an empty cell have no symbol for it. At an open
        // end, a lone one could as well be a cell that was deleted.
        (Cut::Columns(_), _) => {
            let blanks = with_empty(true).count();
            // A table of three columns has one digit amid each part.
            let columns =
                |row: &Row| row.tokens.iter().positions(|it| !it.is_blank(&row.text)).collect_vec();
            let is_table = rows.iter().map(columns).all_equal_value().is_ok_and(|it| it.len() > 1);
            !is_table
                && blanks > with_empty(false).count()
                && (blanks > 1 || with_empty(true).all(is_framed))
        }
        // Any character can part cells, but only a delimiter or a bracket can stand around a blank one.
        (Cut::Fields, odd @ Delimiter::Character(symbol)) if !odd.is_usual() => {
            Class::of(symbol) == Class::Close || with_empty(true).next().is_none()
        }
        _ => true,
    }
}
