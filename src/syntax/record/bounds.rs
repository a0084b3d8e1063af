//! Which text goes when a record is taken out.

use std::borrow::Cow;
use std::iter::once;
use std::ops::Range;

use itertools::Itertools;

use super::nesting::{Item, enclosing, nests};
use super::title::TITLE_REACH;
use crate::syntax::{Class, Fence, Grid, Lines, Point, own_lines};

/// The stretches of text that could be the record from board `first` to board `last`, the widest first.
/// Each has the comma or the gap that parts it from its neighbours. `between` are the lines that are
/// free of other boards, but for those that it shares.
pub(crate) fn record_bounds(
    lines: &dyn Lines,
    [first, last]: [&Grid; 2],
    between: Range<usize>,
) -> Vec<Range<Point>> {
    let end = last.last_row().line + 1;
    let whole_lines = match Item::of(lines, first, end) {
        Some(Item { field, whole }) => vec![whole.lines, field.lines],
        None => {
            let lists = nests(lines, first, end).skip(1).take_while(|it| it.head.trim() == "[");
            let mut all = lists.take(2).map(|it| it.lines).collect_vec();
            let below =
                last.map_lines.as_ref().map_or(own_lines(lines, last).end, |map| map.end() + 1);
            let own = own_lines(lines, first).start..below;
            all.extend([with_title(lines, own.clone(), &between), own]);
            all
        }
    };
    let is_whole = |numbers: &Range<usize>| {
        let count = |class: Class| -> usize {
            numbers.clone().map(|it| class.count(&text_of(lines, it))).sum()
        };
        numbers.end >= end && count(Class::Open) == count(Class::Close)
    };
    let whole_lines = whole_lines.into_iter().filter(is_whole).filter_map(|it| of_lines(lines, it));
    whole_lines.chain(within_line(first, last)).collect()
}

fn text_of(lines: &dyn Lines, number: usize) -> Cow<'_, str> {
    lines.line(number).unwrap_or_default()
}

/// With the lines just above, unless those head a list that goes on.
fn with_title(lines: &dyn Lines, own: Range<usize>, between: &Range<usize>) -> Range<usize> {
    let is_title = |&number: &usize| {
        let text = text_of(lines, number);
        !text.trim().is_empty() && Fence::parse(&text).is_none() && !text.ends_with(['[', '{'])
    };
    let above = (between.start..own.start).rev().take(TITLE_REACH).take_while(is_title);
    let count = if own.end < between.end { above.count() } else { 0 };
    own.start - count..own.end
}

/// From the end of the line before to the end of the last, so that a file ends as it did.
fn of_lines(lines: &dyn Lines, numbers: Range<usize>) -> Option<Range<Point>> {
    let is_blank = |number: usize| text_of(lines, number).trim().is_empty();
    let has_gap_below = is_blank(numbers.end);
    let before = (0..numbers.start).rev().find(|&number| !has_gap_below || !is_blank(number))?;
    let [above, last] = [before, numbers.end - 1].map(|number| text_of(lines, number));
    let ends_list = !last.trim_end().ends_with(',')
        && text_of(lines, numbers.end).trim_start().starts_with([']', '}']);
    let kept = above.trim_end().strip_suffix(',').filter(|_| ends_list).unwrap_or(&above);
    Some(
        Point { line: before, byte: kept.len() }..Point { line: numbers.end - 1, byte: last.len() },
    )
}

/// As an object, a list or a string in a list on one line.
fn within_line(first: &Grid, last: &Grid) -> Vec<Range<Point>> {
    let (row, end) = (first.first_row(), last.last_row());
    if row.line != end.line {
        return Vec::new();
    }
    let (text, boards) = (&*row.text, row.body.start..end.body.end);
    let quotes =
        usize::from(text[..boards.start].ends_with('"') && text[boards.end..].starts_with('"'));
    let holders = [*b"{}", *b"[]"].into_iter().filter_map(|it| enclosing(text, boards.clone(), it));
    let with_comma = |bytes: Range<usize>| {
        let (before, after) = (text[..bytes.start].trim_end(), text[bytes.end..].trim_start());
        match (before.strip_suffix(','), after.strip_prefix(',')) {
            (Some(before), _) => before.len()..bytes.end,
            (None, Some(after)) => bytes.start..text.len() - after.trim_start().len(),
            (None, None) => before.len()..bytes.end,
        }
    };
    let is_listed = |bytes: &Range<usize>| {
        let before = text[..bytes.start].trim_end();
        before.ends_with(['[', ',']) && before.contains('[')
    };
    let all = holders.chain(once(boards.start - quotes..boards.end + quotes));
    let all = all.filter(is_listed).map(with_comma);
    let point = |byte: usize| Point { line: row.line, byte };
    all.map(|bytes| point(bytes.start)..point(bytes.end)).collect()
}
