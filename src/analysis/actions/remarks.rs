//! Sorts the lines of a board into its layout, which a rewrite replaces, and all that it must keep.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::margins::{count_class, framed_lines, is_enclosed, is_label, is_stroke, prefix, words};
use super::pieces::is_ink;
use crate::analysis::focus::Focus;
use crate::document::Text;
use crate::syntax::{Class, Form, Grid, Lines, Row, comment_start};

pub(super) struct Remarks {
    /// The lines to replace.
    pub(super) lines: RangeInclusive<usize>,
    /// The quotation marks and the indentation that they share.
    pub(super) prefix: String,
    pub(super) above: Vec<String>,
    /// For each row, the comments that follow it.
    pub(super) beside: Vec<String>,
    pub(super) below: Vec<String>,
}

impl Remarks {
    /// `None` where the board is part of a program or of markup, which another layout would break.
    pub(super) fn of(text: &Text, focus: &Focus) -> Option<Remarks> {
        let grid = focus.grid();
        let lines = own_lines(text, grid);
        let old = lines.clone().filter_map(|number| text.line(number)).collect_vec();
        let prefixes = old.iter().filter(|line| prefix(line) != **line).map(|line| prefix(line));
        let first = &grid.first_row().text[..grid.first_row().cells_span().start];
        let shared = prefixes.fold(prefix(first), |shared, own| {
            &shared[..shared.bytes().zip(own.bytes()).take_while(|(a, b)| a == b).count()]
        });
        let mut remarks = Remarks {
            lines: lines.clone(),
            prefix: shared.to_owned(),
            above: Vec::new(),
            beside: vec![String::new(); grid.side()],
            below: Vec::new(),
        };
        if grid.rows.iter().any(is_in_code) || is_enclosed(grid) && is_in_list(text, lines.clone())
        {
            return None;
        }
        if grid.form == Form::OneLine {
            remarks.take_fields(focus);
        } else {
            remarks.take_notes(grid, lines.zip(old.iter().map(AsRef::as_ref)));
        }
        Some(remarks)
    }

    /// The other fields of a one-line board become a comment above it. Other boards get lines of their own.
    fn take_fields(&mut self, focus: &Focus) {
        let row = focus.grid().first_row();
        let [before, after] = margins(row);
        let (mut fields, mut comment) = (Vec::new(), "");
        if focus.index > 0 {
            self.above.push(before.to_owned());
        } else {
            fields.push(before);
        }
        if focus.index + 1 < focus.located.block.grids().len() {
            self.below.push(after.to_owned());
        } else {
            // It may be a declaration, which has to start its comment.
            let field;
            (field, comment) = after.split_at(comment_start(after));
            fields.push(field);
        }
        self.above.extend([fields.join(" ").trim(), comment].into_iter().filter_map(as_comment));
    }

    fn take_notes<'a>(&mut self, grid: &Grid, lines: impl Iterator<Item = (usize, &'a str)>) {
        let are_labels = |text: &str| words(text).all(|word| is_label(word, grid.side()));
        let is_labelled = |side: usize| {
            let texts = grid.rows.iter().map(|row| margins(row)[side]);
            texts.map(|text| words(text).next()).all(|word| word.is_some_and(are_labels))
        };
        let labelled = [0, 1].map(is_labelled);
        let mut index = None;
        for (number, line) in lines {
            let note = match grid.rows.iter().find(|row| row.line == number) {
                Some(row) => {
                    let [before, after] = margins(row);
                    if !(labelled[0] && are_labels(before)) {
                        self.above.extend(as_comment(before));
                    }
                    index = Some(row.index.min(grid.side() - 1));
                    let (label, comment) = after.split_at(comment_start(after));
                    if labelled[1] && are_labels(label) { comment } else { after }
                }
                None => note_on(line, grid.side()),
            };
            match (as_comment(note), index) {
                (Some(comment), Some(index)) => self.beside[index] += &format!(" {comment}"),
                (comment, _) => self.above.extend(comment),
            }
        }
    }
}

/// What stands before and after a row's cells and their frame.
fn margins(row: &Row) -> [&str; 2] {
    let before = &row.text[..row.body.start];
    [&before[prefix(before).len()..], &row.text[row.body.end..]].map(str::trim)
}

/// The board with its frame, but without a heading's underline, and with the lines that
/// only open and close its list.
fn own_lines(text: &Text, grid: &Grid) -> RangeInclusive<usize> {
    let (top, bottom) = framed_lines(text, grid).into_inner();
    let content =
        |number: usize| text.line(number).map(|it| it[prefix(&it).len()..].trim().to_owned());
    let is_own = |number: &usize| {
        let Some(line) = content(*number) else { return false };
        if !line.is_empty() && line.chars().all(|c| matches!(c, '[' | ']')) {
            return is_enclosed(grid);
        }
        let is_repeated =
            (top..=bottom).filter_map(content).filter(|other| *other == line).count() > 1;
        let is_underline = line.chars().all_equal() && !is_repeated;
        (top..=bottom).contains(number) && !is_underline
    };
    let (first, last) = grid.lines().into_inner();
    let above = (0..first).rev().take_while(is_own).count();
    first - above..=last + (last + 1..).take_while(is_own).count()
}

/// What a line between or around the rows says, beyond its border or its column labels.
fn note_on(line: &str, side: usize) -> &str {
    let line = line[prefix(line).len()..].trim();
    let (frame, comment) = line.split_at(comment_start(line));
    let has_labels = words(frame).flat_map(str::chars).count() >= side;
    if has_labels && words(frame).all(|word| is_label(word, side)) {
        return comment;
    }
    line.trim_start_matches(is_stroke)
}

/// Whether an assignment, a call or a tag holds the row.
fn is_in_code(row: &Row) -> bool {
    let lead = &row.text[..row.cells_span().start];
    let [before, after] = margins(row);
    let is_call = words(before).next().is_some()
        && count_class(lead, Class::Open) > count_class(lead, Class::Close);
    let tail = &row.text[row.cells_span().end..];
    let tail = &tail[..comment_start(tail)];
    let has_tag = tail
        .split('<')
        .skip(1)
        .any(|rest| rest.starts_with(|c: char| c == '/' || c.is_alphabetic()));
    // LaTeX ends a row with backslashes, and its sudoku package with a full stop.
    is_call || has_tag || lead.contains(['=', '<', '\\']) || tail.contains('\\') || after == "."
}

/// Whether the lines are an item of something larger.
fn is_in_list(text: &Text, lines: RangeInclusive<usize>) -> bool {
    let code =
        |number: usize| text.line(number).map(|it| it[..comment_start(&it)].trim().to_owned());
    let own = lines.clone().filter_map(code).join("");
    let above = lines.start().checked_sub(1).and_then(code).unwrap_or_default();
    let below = code(lines.end() + 1).unwrap_or_default();
    count_class(&own, Class::Open) != count_class(&own, Class::Close)
        || above.ends_with(|c| Class::of(c) == Class::Open)
        || above.ends_with('=') && words(&above).next().is_some()
        || below.starts_with(|c| Class::of(c) == Class::Close)
        || own.ends_with("],")
        || own.ends_with("\",") && above.ends_with("\",")
}

fn as_comment(text: &str) -> Option<String> {
    match comment_start(text) {
        0 => (!text.is_empty()).then(|| text.to_owned()),
        _ => text.contains(is_ink).then(|| format!("# {text}")),
    }
}
