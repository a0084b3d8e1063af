//! A board in a few words: how far from solved it is.

use std::ops::Range;

use super::memo::Memo;
use crate::analysis::outlook::outlook;
use crate::analysis::words::{a_few_of, count_of};
use crate::cancel::IsCancelled;
use crate::document::{Document, Located};
use crate::syntax::{Grid, Notation, Point};

/// Some clients ask for the whole document. Only so many of its boards are solved for one request.
const MAX_STATUSES: usize = 10_000;
/// Without it, a last cell `2` and `81 digits` would read as 281.
const LEAD: &str = "← ";

/// A board's status, and the point beside the board at which it is shown.
pub(crate) type Status = (Point, String);

/// For example `30 digits, one solution, easy`, or for a game `12 of 51 filled (30 clues, one solution,
/// easy)`. A malformed board has none.
pub(crate) fn status(grid: &Grid, is_cancelled: IsCancelled<'_>) -> Option<String> {
    if !grid.is_well_formed() {
        return None;
    }
    let puzzle = &grid.puzzle;
    let Some(clues) = grid.clues.as_ref().filter(|_| grid.notation != Some(Notation::Puzzle))
    else {
        let digits = count_of(puzzle.filled().len(), "digit");
        return Some(format!("{digits}, {}", outlook(puzzle, is_cancelled)));
    };
    // It does not give away a wrong entry that repeats nothing: that is for a hint to do.
    let open = puzzle.places().filter(|&place| clues.get(place).is_none());
    let filled = open.clone().filter(|&place| puzzle.get(place).is_some()).count();
    let repeated = puzzle.repeated();
    let is_sound = repeated.is_empty() && grid.changed_clues().is_empty();
    let is_solved = puzzle.is_full() && is_sound && puzzle.rules().is_fully_checked();
    let mut progress = if is_solved {
        "solved".to_owned()
    } else {
        format!("{filled} of {} filled", open.count())
    };
    if !repeated.is_empty() {
        progress += &format!(", duplicates at {}", a_few_of(repeated.iter()));
    }
    let clue_count = count_of(clues.filled().len(), "clue");
    Some(format!("{progress} ({clue_count}, {})", outlook(clues, is_cancelled)))
}

/// The lines that get statuses: all that are `asked` for, or if those hold too many boards, the ones
/// around the line that the user is `at`.
pub(crate) fn status_lines(document: &Document, asked: Range<usize>, at: usize) -> Range<usize> {
    if document.boards_before(asked.end) - document.boards_before(asked.start) <= MAX_STATUSES {
        return asked;
    }
    let around = document.lines_around(at.clamp(asked.start, asked.end), MAX_STATUSES);
    around.start.max(asked.start)..around.end.min(asked.end)
}

/// The status of each board whose first row is in `lines`.
pub(crate) fn statuses(
    document: &Document,
    lines: Range<usize>,
    memo: &Memo<Status>,
    is_cancelled: IsCancelled<'_>,
) -> Vec<Status> {
    let mut statuses = Vec::new();
    for stretch in document.stretches_in(lines.clone()).take(MAX_STATUSES + 1) {
        let work = |located: &Located| of_block(located.block.grids(), is_cancelled);
        let Some((found, moved)) = memo.recall(&stretch, is_cancelled, work) else { break };
        let found = found.iter().map(|(point, text)| {
            (Point { line: point.line.saturating_add_signed(moved), ..*point }, text.clone())
        });
        statuses.extend(found.filter(|(point, _)| lines.contains(&point.line)));
    }
    statuses
}

fn of_block(grids: &[Grid], is_cancelled: IsCancelled<'_>) -> Vec<Status> {
    let share_a_line =
        grids.len() > 1 && grids[0].text.first_row().line == grids[1].text.first_row().line;
    let of_grid = |grid: &Grid| {
        let row = grid.text.first_row();
        let byte = match &grid.in_record {
            Some(record) if record.value.end.line == row.line => record.value.end.byte,
            None if share_a_line => row.body.end,
            _ => row.text.len(),
        };
        Some((Point { line: row.line, byte }, format!("{LEAD}{}", status(grid, is_cancelled)?)))
    };
    grids.iter().take(MAX_STATUSES).take_while(|_| !is_cancelled()).filter_map(of_grid).collect()
}
