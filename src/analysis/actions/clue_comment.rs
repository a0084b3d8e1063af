//! The ways back from a damaged `clues` comment, and the way to take one out.

use std::ops::Range;

use itertools::Itertools;

use super::action::{ActionKind, Draft, Scope};
use crate::analysis::edit::Edit;
use crate::analysis::solved;
use crate::board::Puzzle;
use crate::cancel::IsCancelled;
use crate::document::{Document, Text};
use crate::solve::slips::unpaired;
use crate::syntax::{
    Grid, Lines, Point, Span, Value, clue_cells, own_lines, prefix, swallowed_line,
};

const MEND: &str = "Mend the clues comment to fit the board";
/// How many states of the board are searched for a sound comment. No cell can be typed while it is damaged.
const MAX_EARLIER_STATES: usize = 200;

/// Puts back the comment that the board had when it last fitted, if the comment is what has changed.
pub(super) fn restored(document: &Document, grid: &Grid) -> Option<Draft> {
    let (text, comment) = (document.text(), grid.clue_comment_span()?);
    let is_sound = |earlier: &Grid| earlier.clues.is_some() && earlier.changed_clues().is_empty();
    let mut states = document.earlier_texts(grid).take(MAX_EARLIER_STATES);
    let (earlier, earlier_text) = states.find(|(earlier, _)| is_sound(earlier))?;
    let earlier_comment = earlier.clue_comment_span()?;
    let keeps_clues = earlier.side() == grid.side()
        && earlier.given().filled().iter().all(|it| grid.puzzle.get(it) == earlier.given().get(it));
    if !keeps_clues {
        return None;
    }
    let new =
        String::from(earlier_text.slice(stretch(&earlier_text, &earlier, earlier_comment))?);
    let edit = Edit { range: stretch(text, grid, comment), text: new };
    Some(fix(grid, "Restore the clues comment", edit))
}

/// The comment's line and all from there to the board, where a paste of several lines ends up. On a
/// board's own line, it is what follows the cells.
fn stretch(text: &Text, grid: &Grid, comment: Span) -> Range<Point> {
    let line = comment.line;
    match grid.text.row_on(line) {
        Some(row) => {
            Point { line, byte: row.framed_cells().end }..Point { line, byte: row.text.len() }
        }
        None => {
            Point { line, byte: 0 }..Point {
                line: own_lines(text, grid).start.max(line + 1),
                byte: 0,
            }
        }
    }
}

/// Takes the board's word for the cells that differ from their clues, if only that leaves one solution.
pub(super) fn matched(
    document: &Document,
    grid: &Grid,
    is_cancelled: IsCancelled<'_>,
) -> Option<Draft> {
    let (comment, mut clues) = (grid.clue_comment_span()?, grid.given().clone());
    grid.changed_clues().iter().for_each(|place| clues.set(place, grid.puzzle.get(place)));
    if solved::is_unique(grid.given(), is_cancelled) || !solved::is_unique(&clues, is_cancelled) {
        return None;
    }
    let [old, new] = [grid.given(), &clues].map(|it| clue_cells(it, grid.text.dialect.alphabet));
    let start = comment.start + document.text().line(comment.line)?[comment.bytes()].find(&old)?;
    Some(fix(grid, MEND, Edit::new(Span::new(comment.line, start..start + old.len()), new)))
}

/// Gives the board back a line that has been joined to its comment.
pub(super) fn parted(document: &Document, grid: &Grid) -> Option<Draft> {
    let (text, comment) = (document.text(), grid.clue_comment_span()?);
    let start = swallowed_line(text, grid, comment)?;
    let edit = Edit::new(Span::new(comment.line, start..start), text.line_end(comment.line));
    Some(fix(grid, "Part the clues comment from the board", edit))
}

/// Mends the comment's `cells` without the history. A lost cell may have been a clue or have an entry
/// now, so of the repairs that leave one solution it takes the most symmetric, and then the sparsest.
pub(super) fn mended(
    document: &Document,
    grid: &Grid,
    cells: Span,
    is_cancelled: IsCancelled<'_>,
) -> Option<Draft> {
    let mut repairs = repairs(grid, &document.text().line(cells.line)?[cells.bytes()]);
    repairs.sort_by_key(|clues| (unpaired(clues), clues.filled().len()));
    let clues = repairs.iter().find(|it| solved::is_unique(it, is_cancelled))?;
    let edit = Edit::new(cells, clue_cells(clues, grid.text.dialect.alphabet));
    Some(fix(grid, MEND, edit))
}

/// The clues that agree with the board once a run of extra cells is taken out of the `written` ones, or a
/// run of lost ones is left empty or taken from the board.
fn repairs(grid: &Grid, written: &str) -> Vec<Puzzle> {
    if !grid.is_well_formed() {
        return Vec::new();
    }
    let cells = grid
        .text
        .dialect
        .split_clues(written)
        .iter()
        .map(|it| grid.text.dialect.value_of(it))
        .collect_vec();
    let board = grid.puzzle.cells().iter().map(|&digit| Value::of(digit)).collect_vec();
    let kept = cells.len().min(board.len());
    let empty = vec![Value::Empty; board.len()];
    let spliced = (0..=kept).cartesian_product([&empty, &board]).map(|(head, source)| {
        let tail = kept - head;
        let middle = &source[head..board.len() - tail];
        [&cells[..head], middle, &cells[cells.len() - tail..]].concat()
    });
    let as_clues = |spliced: Vec<Value>| {
        let mut clues = grid.puzzle.clone();
        for (place, cell) in grid.puzzle.places().zip(spliced) {
            match cell {
                Value::Empty => clues.set(place, None),
                Value::Digit(digit) if grid.puzzle.get(place) == Some(digit) => {}
                // A cell that was typed over is taken from the board.
                Value::Invalid if cells.len() == board.len() => {}
                _ => return None,
            }
        }
        Some(clues)
    };
    spliced.filter_map(as_clues).unique().collect()
}

fn fix(grid: &Grid, title: &str, edit: Edit) -> Draft {
    let draft = Draft::new(grid, ActionKind::QuickFix, title.to_owned(), vec![edit]);
    Draft { scope: Scope::Comment, ..draft }.preferred_if(true)
}

/// The comment with the spaces before it, or its whole line if that has nothing else. A line of the board
/// that has been joined to it stays.
pub(super) fn removal(text: &Text, grid: &Grid, comment: Span) -> Edit {
    let line = text.line(comment.line).unwrap_or_default();
    let at = |line: usize, byte: usize| Point { line, byte };
    let range = if let Some(start) = swallowed_line(text, grid, comment) {
        at(comment.line, prefix(&line).len())..at(comment.line, start)
    } else if comment.end < line.len() {
        comment.start_point()..comment.end_point()
    } else if prefix(&line).len() < comment.start {
        at(comment.line, line[..comment.start].trim_end().len())..comment.end_point()
    } else {
        at(comment.line, 0)..at(comment.line + 1, 0)
    };
    Edit { range, text: String::new() }
}
