//! A board in a few words: its name, and how far from solved it is.

use std::ops::Range;

use crate::analysis::words::count_of;
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::logic::{Reasoner, State};
use crate::solve::{Solutions, solve};
use crate::syntax::{Form, Grid, Point};

/// Some clients ask for the whole document. Only so many of its boards are solved for one request.
const MAX_STATUSES: usize = 1000;

/// For example `30 digits, one solution, easy`. A malformed board has none.
pub(crate) fn status(grid: &Grid, is_cancelled: IsCancelled<'_>) -> Option<String> {
    let board = &grid.is_well_formed().then_some(grid.board9())?;
    let digits = board.filled().len();
    let verdict = match solve(board) {
        _ if !board.is_valid() => "duplicates, no solution".to_owned(),
        _ if digits == 81 => "solved".to_owned(),
        Solutions::One(_) => {
            let difficulty =
                Reasoner::for_unique_puzzle(State::new(board), is_cancelled).difficulty();
            format!("one solution, {difficulty}")
        }
        Solutions::Several(..) => "several solutions".to_owned(),
        Solutions::None => "no solution".to_owned(),
        Solutions::Unknown => "solutions unknown".to_owned(),
    };
    Some(format!("{}, {verdict}", count_of(digits, "digit")))
}

/// The status of each board whose first row is in `lines`, with the point at the end of that row.
pub(crate) fn statuses(
    document: &Document,
    lines: Range<usize>,
    is_cancelled: IsCancelled<'_>,
) -> Vec<(Point, String)> {
    let mut statuses = Vec::new();
    let blocks = document.blocks_in(lines.clone()).take(MAX_STATUSES);
    for located in blocks.filter(|located| lines.contains(&located.block.start.line)) {
        let grids = located.block.grids();
        for grid in grids {
            if statuses.len() == MAX_STATUSES || is_cancelled() {
                return statuses;
            }
            let row = grid.first_row();
            let byte = if grid.form == Form::OneLine && grids.len() > 1 {
                row.body.end
            } else {
                row.text.len()
            };
            statuses.extend(
                status(grid, is_cancelled).map(|status| (Point { line: row.line, byte }, status)),
            );
        }
    }
    statuses
}
