//! The fix for a repeated puzzle: it goes, with its solution and its title or its record.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;

use super::action::Draft;
use crate::analysis::edit::Edit;
use crate::document::{Document, Text};
use crate::syntax::{
    Directive, Fence, Form, Grid, Lines, Point, TITLE_REACH, comment_start, own_lines,
};

/// The guard refuses it if it takes another board along.
pub(super) fn removal(document: &Document, grid: &Grid) -> Option<Draft> {
    let range = match &grid.in_record {
        Some(record) => {
            let range = document
                .with_record(record.value.start, |records, index| records.removal(index))?;
            within(document.text(), range)?
        }
        // In code or in a list, a line that goes can break the others.
        None if !document.takes_comments(grid) => return None,
        None => with_gap(document.text(), lines_of_pair(document, grid))?,
    };
    let edits = vec![Edit { range, text: String::new() }];
    Some(Draft::of_record(grid, "Remove the repeated puzzle", edits, Vec::new()).preferred_if(true))
}

/// The last line of a text has no line end to take along, so it takes the one before it.
fn within(text: &Text, range: Range<Point>) -> Option<Range<Point>> {
    if range.end.line < text.len_lines() {
        Some(range)
    } else {
        with_gap(text, range.start.line..range.end.line)
    }
}

/// Those of the puzzle and its solution, with their frames, their map and their heading.
fn lines_of_pair(document: &Document, grid: &Grid) -> Range<usize> {
    let text = document.text();
    let mut boards = [grid, grid.pair.solution.as_deref().unwrap_or(grid)];
    boards.sort_by_key(|board| board.text.first_row().cells_span());
    let [first, last] = boards;
    let end =
        last.rule_text.map_lines.as_ref().map_or(own_lines(text, last).end, |map| map.end() + 1);
    let own = own_lines(text, first).start..end;
    let starts_here = |board: &Grid| own_lines(text, board).start == end;
    let is_followed =
        document.blocks_in(end..end + 1).any(|it| it.block.grids().iter().any(starts_here));
    own.start - count_heading_lines(text, first, document.floor(grid)..own.start, is_followed)
        ..own.end
}

/// How many of the lines `above` a board are its own: the comments to us, and a title that stands alone there.
/// That stays if it heads a list that goes on, or may be a row of the board's table.
fn count_heading_lines(text: &Text, grid: &Grid, above: Range<usize>, is_followed: bool) -> usize {
    let above = above.rev().take(TITLE_REACH).filter_map(|it| text.line(it));
    let above =
        above.take_while(|it| !it.trim().is_empty() && Fence::parse(it).is_none()).collect_vec();
    let is_for_us = |line: &&Cow<'_, str>| Directive::parse(0, line).asks_anything();
    let is_alone = grid.text.form != Form::OneLine || grid.text.first_row().ends() == ["", ""];
    let is_title = |line: &Cow<'_, str>| !is_followed && (comment_start(line) == 0 || is_alone);
    let has_title = above.iter().filter(|it| !is_for_us(it)).exactly_one().is_ok_and(is_title);
    if has_title { above.len() } else { above.iter().take_while(is_for_us).count() }
}

/// From the end of the line before to the end of the last, so that a file ends as it did. Of two gaps, one goes.
fn with_gap(text: &Text, lines: Range<usize>) -> Option<Range<Point>> {
    let is_blank = |number: usize| text.line(number).is_none_or(|line| line.trim().is_empty());
    let has_gap_below = is_blank(lines.end);
    let before = (0..lines.start).rev().find(|&number| !has_gap_below || !is_blank(number))?;
    let end_of = |line: usize| Some(Point { line, byte: text.line(line)?.len() });
    Some(end_of(before)?..end_of(lines.end - 1)?)
}
