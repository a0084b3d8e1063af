//! Rewrites a board in another layout, and keeps every word around it.

use itertools::Itertools;

use super::offer::{Action, ActionKind};
use crate::analysis::edit::Edit;
use crate::analysis::focus::Focus;
use crate::analysis::trial::Trial;
use crate::document::Document;
use crate::syntax::{self, EMPTY_SYMBOLS, Form, Grid, Layout, Lines, Point, comment_start};

/// The words on a board's lines that are not part of it.
#[derive(Default)]
struct Remarks {
    above: Vec<String>,
    /// For each row, the comments that follow it.
    beside: [String; 9],
    below: Vec<String>,
}

/// The board must be well formed.
pub(crate) fn rewrites(document: &Document, focus: &Focus) -> Vec<Action> {
    if focus.grid().has_marks() {
        return Vec::new();
    }
    let offer = |layout: Layout| {
        let title = format!("Rewrite as {}", layout.description());
        Some(Action::new(ActionKind::Rewrite, title, rewrite(document, focus, layout)?))
    };
    Layout::ALL.into_iter().filter_map(offer).collect()
}

fn rewrite(document: &Document, focus: &Focus, layout: Layout) -> Option<Vec<Edit>> {
    let (text, grid) = (document.text(), focus.grid());
    if layout == Layout::Line
        && grid.form == Form::OneLine
        && grid.first_row().cells_span().bytes().len() == 81
    {
        return None;
    }
    let (first, last) = syntax::extent(text, grid).into_inner();
    let old = (first..=last).filter_map(|line| text.line(line)).collect_vec();
    let remarks = match grid.form {
        Form::OneLine => fields_of(focus),
        _ => comments_of(grid, (first..).zip(old.iter().map(AsRef::as_ref))),
    };

    let empty =
        (&*grid.dialect.empty).chars().exactly_one().ok().filter(|c| EMPTY_SYMBOLS.contains(c));
    let mut board = layout.write(&grid.puzzle, grid.dialect.alphabet, empty.unwrap_or('.'));
    let mut beside = remarks.beside.into_iter();
    for line in board.iter_mut().filter(|line| !line.starts_with('+')) {
        line.extend(beside.by_ref().take(if layout == Layout::Line { 9 } else { 1 }));
    }
    let mut lines = [remarks.above, board, remarks.below].concat();
    if lines.iter().eq(old.iter().map(|line| line.trim_start_matches('\u{feff}'))) {
        return None;
    }

    // A board that touched its neighbour could run into it.
    let touches = |line: Option<usize>| {
        line.and_then(|line| text.line(line)).is_some_and(|line| syntax::is_row(&line))
    };
    if layout != Layout::Line && touches(first.checked_sub(1)) {
        lines.insert(0, String::new());
    }
    if layout != Layout::Line && touches(Some(last + 1)) {
        lines.push(String::new());
    }

    let mark = if old[0].starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
    let range = Point { line: first, byte: mark }..Point { line: last, byte: old.last()?.len() };
    let edits = vec![Edit { range, text: lines.join(text.line_end(first)) }];
    Trial::new(document, &edits).keeps_cells().then_some(edits)
}

/// The other fields of a one-line board become a comment above it. Other boards get lines of their own.
fn fields_of(focus: &Focus) -> Remarks {
    let row = focus.grid().first_row();
    let [before, after] = [&row.text[..row.body.start], &row.text[row.body.end..]]
        .map(|side| side.trim_matches([' ', '\t', '\u{feff}']));
    let mut remarks = Remarks::default();
    let mut fields = Vec::new();
    if focus.index > 0 {
        remarks.above.push(before.to_owned());
    } else {
        fields.push(before);
    }
    if focus.index + 1 < focus.located.block.grids().len() {
        remarks.below.push(after.to_owned());
    } else {
        fields.push(after);
    }
    remarks.above.extend(as_comment(fields.join(" ").trim()));
    remarks
}

fn comments_of<'a>(grid: &Grid, lines: impl Iterator<Item = (usize, &'a str)>) -> Remarks {
    // A row's label is a single letter or number, and is layout like its frame.
    let has_words = |text: &&str| {
        text.chars().filter(|c| c.is_alphabetic()).count() > 1 || comment_start(text) < text.len()
    };
    let mut remarks = Remarks::default();
    let mut index = 0;
    for (number, text) in lines {
        let mut note = &text[comment_start(text)..];
        if let Some(row) = grid.rows.iter().find(|row| row.line == number) {
            let before = text[..row.body.start].trim();
            let is_label = before.get(..3).is_some_and(|word| word.eq_ignore_ascii_case("row"));
            remarks.above.extend(
                Some(before).filter(|text| has_words(text) && !is_label).and_then(as_comment),
            );
            (index, note) = (row.index, text[row.body.end..].trim());
        }
        if let Some(comment) = Some(note).filter(has_words).and_then(as_comment) {
            remarks.beside[index] += &format!(" {comment}");
        }
    }
    remarks
}

fn as_comment(text: &str) -> Option<String> {
    match comment_start(text) {
        0 => (!text.is_empty()).then(|| text.to_owned()),
        _ => text.contains(char::is_alphanumeric).then(|| format!("# {text}")),
    }
}
