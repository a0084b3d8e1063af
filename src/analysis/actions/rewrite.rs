//! Rewrites a board in another layout. Its declaration stays where it is.

use itertools::Itertools;

use super::action::{ActionKind, Draft, Scope};
use super::margins::is_free_standing;
use super::remarks::Remarks;
use crate::analysis::edit::Edit;
use crate::analysis::focus::Focus;
use crate::document::Document;
use crate::syntax::{Declaration, EMPTY_SYMBOLS, Form, Grid, Layout, Lines, Point, is_frame};

/// The board must be well formed.
pub(super) fn rewrites(document: &Document, focus: &Focus) -> Vec<Draft> {
    let (text, grid) = (document.text(), focus.grid());
    if grid.has_marks() || !is_free_standing(document, grid) {
        return Vec::new();
    }
    let Some(remarks) = Remarks::of(text, focus) else { return Vec::new() };
    // A shape of boxes that only the old borders showed has to be declared.
    let rules = Declaration::of(grid.puzzle.rules());
    let comment = (grid.declared.is_none() && !rules.is_empty()).then(|| rules.comment());

    let mut drafts = Vec::new();
    for layout in Layout::ALL {
        let Some(board) = board_lines(grid, layout, &remarks) else { continue };
        let declared = comment.clone().filter(|_| layout.has_comments());
        for above in [Vec::new()].into_iter().chain(declared.map(|comment| vec![comment])) {
            let lines = [&remarks.above[..], &above, &board, &remarks.below].concat();
            let Some(edit) = replacing(document, &remarks, lines, layout) else { break };
            let title = format!("Rewrite as {}", layout.description());
            // A map with words of its own, or one for a layout without comments, stays as it is.
            let map = map_edit(document, grid, layout, &remarks.prefix);
            for edits in map.map(|map| vec![edit.clone(), map]).into_iter().chain([vec![edit]]) {
                let draft = Draft::new(grid, ActionKind::Rewrite, title.clone(), edits);
                drafts.push(Draft { scope: Scope::Layout, ..draft });
            }
        }
    }
    drafts
}

/// The rows with their notes. `None` for a one-line board that is written so already.
fn board_lines(grid: &Grid, layout: Layout, remarks: &Remarks) -> Option<Vec<String>> {
    let empty = grid.dialect.empty.chars().exactly_one().ok().filter(|c| EMPTY_SYMBOLS.contains(c));
    let mut lines = layout.write(&grid.puzzle, grid.dialect.alphabet, empty.unwrap_or('.'));
    let first = grid.first_row();
    if grid.form == Form::OneLine && lines == [&first.text[first.cells_span().bytes()]] {
        return None;
    }
    // From the bottom, since a table starts with a header.
    let rows = lines.iter_mut().rev().filter(|line| !line.starts_with('+'));
    let notes = remarks.beside.chunks(if layout == Layout::Line { grid.side() } else { 1 }).rev();
    rows.zip(notes).for_each(|(row, notes)| *row += &notes.concat());
    Some(lines)
}

/// Writes a jigsaw's region map in `layout`, over the old one and its frame.
fn map_edit(document: &Document, grid: &Grid, layout: Layout, prefix: &str) -> Option<Edit> {
    let (text, (first, last)) = (document.text(), grid.map_lines.clone()?.into_inner());
    let is_frame = |number: &usize| {
        text.line(*number).is_some_and(|line| !line.trim().is_empty() && is_frame(&line))
    };
    let first = first - (0..first).rev().take_while(is_frame).count();
    let last = last + (last + 1..).take_while(is_frame).count();
    let whole = layout.write_with_rules(&grid.puzzle, grid.dialect.alphabet, '.');
    let map = &whole[whole.iter().rposition(String::is_empty)? + 1..];
    let range = Point { line: first, byte: 0 }..Point { line: last, byte: text.line(last)?.len() };
    let lines = map.iter().map(|line| format!("{prefix}{line}")).join(text.line_end(first));
    Some(Edit { range, text: lines })
}

/// `None` if the text would stay the same.
fn replacing(
    document: &Document,
    remarks: &Remarks,
    mut lines: Vec<String>,
    layout: Layout,
) -> Option<Edit> {
    let text = document.text();
    let (first, last) = remarks.lines.clone().into_inner();
    let old = (first..=last).filter_map(|line| text.line(line)).collect_vec();
    lines.iter_mut().for_each(|line| line.insert_str(0, &remarks.prefix));
    if lines == old {
        return None;
    }
    // A board that touched its neighbour could run into it.
    let touches = |line: Option<usize>| {
        let is_row = |line: usize| {
            let mut blocks = document.blocks_in(line..line + 1);
            blocks.any(|found| {
                found
                    .block
                    .grids()
                    .iter()
                    .any(|grid| grid.rows.len() > 1 && grid.lines().contains(&line))
            })
        };
        layout != Layout::Line && line.is_some_and(is_row)
    };
    let blank = remarks.prefix.trim_end().to_owned();
    if touches(first.checked_sub(1)) {
        lines.insert(0, blank.clone());
    }
    if touches(Some(last + 1)) {
        lines.push(blank);
    }
    let range = Point { line: first, byte: 0 }..Point { line: last, byte: old.last()?.len() };
    Some(Edit { range, text: lines.join(text.line_end(first)) })
}
