//! Reads the lines ahead as rows, in the cheapest of the dialects that they propose.

use itertools::Itertools;

use super::reading::{Context, Reading, Shape, cheapest, weigh};
use super::run::Run;
use super::window::Window;
use super::{FEWEST_ROWS, frame, margins, proposals};
use crate::board::CLASSIC_SIDE;
use crate::syntax::{Cut, Form};

/// A border that is longer than the rows by more than one part in so many is that of a larger board.
const PARTS_OF_A_BORDER: usize = 3;

/// The cheapest reading of the rows that start at line `start`.
pub(super) fn read(window: &Window<'_>, start: usize, context: Context) -> Option<Reading> {
    cheapest(proposals::dialects(window, start).filter_map(|dialect| {
        let mut run = Run::new(window, start, &dialect, false, context.has_clues);
        let reading = of_run(&mut run, context);
        // A line of dashes after a band may be an empty row or a border, so both are tried.
        let has_dashes = run.rows.iter().any(|row| row.line.is_bare && row.line.tally.cells > 0);
        let with_borders =
            || of_run(&mut Run::new(window, start, &dialect, true, context.has_clues), context);
        cheapest(reading.into_iter().chain(has_dashes.then(with_borders).flatten()))
    }))
}

/// `None` unless half of the rows have the dialect's side. Only a 9x9 in the usual symbols is known by
/// fewer than [`FEWEST_ROWS`].
fn of_run(run: &mut Run<'_>, context: Context) -> Option<Reading> {
    let (dialect, side, size) = (run.dialect, run.dialect.side, run.board()?);
    let lines = &run.rows[..size];
    let gaps = lines[1..].iter().map(|row| row.gap_before).collect_vec();
    let even = lines.iter().filter(|row| row.tokens.len() == side).count();
    let is_too_few = size < FEWEST_ROWS && !dialect.is_classic();
    if even * 2 < size
        || is_too_few
        || run.has_bare_borders && frame::box_height(&gaps, side).is_none()
    {
        return None;
    }
    let mut rows = lines.iter().zip(0..).map(|(row, at)| row.to_row(at, side)).collect_vec();
    let (boxes, drawn) = frame::boxes(&rows, &gaps, side);
    let longest = rows.iter().map(|row| row.text.len() + 1).max()?;
    let has_long_border = !matches!(dialect.cut, Cut::Fields(_))
        && lines.iter().any(|row| row.border_before > longest + longest / PARTS_OF_A_BORDER);
    let drifted = lines.iter().filter(|row| !row.has_separators).count();
    let shape = Shape {
        boxes: boxes.filter(|&it| size == side || frame::place_in_bands(&mut rows, &gaps, it)),
        // Columns are measured from the frame, so it cannot show that they are so many.
        is_drawn: drawn == Some(side)
            && (side < CLASSIC_SIDE || !matches!(dialect.cut, Cut::Columns(_))),
        is_part: side < CLASSIC_SIDE && (drawn > Some(side) || has_long_border)
            || (side != CLASSIC_SIDE || run.rows.iter().any(|row| row.line.is_bare))
                && run.has_leftovers(size),
        doubts: drifted
            + usize::from(margins::starts_with_labels(&rows) || run.starts_in_gap(size)),
        has_uneven_lists: false,
    };
    let reading = weigh(Form::Rows, rows, dialect.clone(), shape, context)?;
    Some(Reading { end: run.end(size), ..reading })
}
