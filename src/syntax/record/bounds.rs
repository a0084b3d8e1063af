//! Which text goes when a record is taken out.

use std::borrow::Cow;
use std::iter::once;
use std::ops::Range;

use itertools::Itertools;

use super::nesting::{Item, Key, Role, enclosing, nests};
use super::title::TITLE_REACH;
use crate::syntax::{Class, Directive, Fence, Form, Grid, Lines, Point, comment_start, own_lines};

/// The stretches of text that could be the record from board `first` to board `last`, the likeliest first.
/// Each has the comma or the gap that parts it from its neighbours. `between` are the lines that are
/// free of other boards, but for those that it shares.
pub(crate) fn record_bounds(
    lines: &dyn Lines,
    [first, last]: [&Grid; 2],
    between: Range<usize>,
) -> Vec<Range<Point>> {
    let end = last.last_row().line + 1;
    let framed = |grid: &Grid| match grid.form {
        Form::OneLine => grid.first_row().line..grid.first_row().line + 1,
        _ => own_lines(lines, grid),
    };
    let own =
        framed(first).start..last.map_lines.as_ref().map_or(framed(last).end, |map| map.end() + 1);
    let lists = nests(lines, first, end).skip(1).take_while(|it| it.head.trim() == "[");
    let mut all = lists.take(2).map(|it| it.lines).collect_vec();
    match Item::of(lines, first, end) {
        Some(_) if first.form == Form::OneLine && Key::parse(&first.first_row().text).is_none() => {
            all.push(own)
        }
        Some(Item { lines: whole, name, field }) => {
            // An object such as the settings of a program can have a puzzle without being its record.
            let is_record = name.is_none() || field.key().and_then(Role::of).is_some();
            all.extend(is_record.then_some(whole).into_iter().chain([field.lines]));
        }
        None => all.push(with_heading(lines, first, own, &between)),
    }

    let is_whole = |numbers: &Range<usize>| {
        let text = numbers.clone().map(|it| text_of(lines, it)).join("");
        numbers.end >= end
            && Class::Open.count(&text) == Class::Close.count(&text)
            && (text.matches('"').count() - text.matches("\\\"").count()).is_multiple_of(2)
    };
    let whole_lines = all.into_iter().filter(is_whole).filter_map(|it| of_lines(lines, it));
    whole_lines.chain(within_line(first, last)).collect()
}

fn text_of(lines: &dyn Lines, number: usize) -> Cow<'_, str> {
    lines.line(number).unwrap_or_default()
}

/// With the comments to us just above, and with a title that stands alone there. That stays if it heads
/// a list that goes on, or may be a row of the board's table.
fn with_heading(
    lines: &dyn Lines,
    grid: &Grid,
    own: Range<usize>,
    between: &Range<usize>,
) -> Range<usize> {
    let above = (between.start..own.start).rev().take(TITLE_REACH).map(|it| text_of(lines, it));
    let above =
        above.take_while(|it| !it.trim().is_empty() && Fence::parse(it).is_none()).collect_vec();
    let is_for_us = |text: &&Cow<'_, str>| Directive::parse(0, text).asks_anything();
    let is_title = |text: &Cow<'_, str>| {
        let is_bare = grid.form != Form::OneLine || grid.first_row().ends() == ["", ""];
        own.end < between.end
            && (comment_start(text) == 0 || is_bare)
            && !text.ends_with(['[', '{'])
    };
    let has_title = above.iter().filter(|it| !is_for_us(it)).exactly_one().is_ok_and(is_title);
    let count = if has_title { above.len() } else { above.iter().take_while(is_for_us).count() };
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
    let cells = row.cells_span().start..end.cells_span().end;
    let holders = [enclosing(text, cells, *b"{}"), enclosing(text, boards.clone(), *b"[]")]
        .into_iter()
        .flatten();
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
