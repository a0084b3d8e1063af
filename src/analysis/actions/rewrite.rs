//! Rewrites a board in another layout. Its declaration stays where it is.

use std::ops::Range;

use itertools::Itertools;

use super::action::{ActionKind, Draft, Scope};
use crate::analysis::edit::Edit;
use crate::analysis::focus::Focus;
use crate::document::{Document, Text};
use crate::syntax::{
    Declaration, Grid, Layout, Lines, Notation, Point, Style, clue_comment, is_embedded, is_frame,
};

/// The board must be well formed.
pub(super) fn rewrites(document: &Document, focus: &Focus) -> Vec<Draft> {
    let (text, grid) = (document.text(), focus.grid());
    // SadMan reads only the layout that its saved games have.
    let is_saved_game = matches!(grid.notation, Some(Notation::Puzzle | Notation::State));
    if is_saved_game
        || grid.text.has_marks()
        || !document.is_free_standing(grid)
        || is_embedded(text, grid)
    {
        return Vec::new();
    }
    let style = Style::of(text, grid);
    let indent = style.indent(grid);
    let shares = [focus.index > 0, focus.index + 1 < focus.located.block.grids().len()];
    // A shape of boxes that only the old borders showed has to be declared.
    let rules = Declaration::of(grid.puzzle.rules());
    let comment = (grid.rule_text.declared.is_none() && !rules.is_empty()).then(|| rules.comment());
    // So do clues that only the prefixes of the entries showed.
    let clues = (grid.notation == Some(Notation::Prefix))
        .then(|| clue_comment(grid.given(), grid.text.dialect.alphabet));

    let mut drafts = Vec::new();
    for layout in Layout::ALL {
        for declaration in [None, comment.clone()].into_iter().dedup() {
            let comments = declaration.into_iter().chain(clues.clone());
            let comments = comments.filter(|_| layout.has_comments()).collect_vec();
            let Some(mut lines) = style.rewrite(grid, layout, &comments, shares) else { break };
            // A board that touched its neighbour could run into it.
            if layout != Layout::Line {
                let blank = || indent.trim_end().to_owned();
                let above = style.lines.start.checked_sub(1);
                lines.splice(..0, above.filter(|&line| is_row(document, line)).map(|_| blank()));
                lines.extend(is_row(document, style.lines.end).then(blank));
            }
            let edit = replacing(text, style.lines.clone(), &lines);
            let title = title(layout);
            // A map with words of its own, or one for a layout without comments, stays as it is.
            let map = map_edit(text, grid, layout, &indent);
            for edits in map.map(|map| vec![edit.clone(), map]).into_iter().chain([vec![edit]]) {
                let draft = Draft::new(grid, ActionKind::Rewrite, title.clone(), edits);
                drafts.push(Draft { scope: Scope::Layout, ..draft });
            }
        }
    }
    drafts
}

pub(super) fn title(layout: Layout) -> String {
    format!("Rewrite as {}", layout.description())
}

/// Writes a jigsaw's region map in `layout`, over the old one and its frame.
fn map_edit(text: &Text, grid: &Grid, layout: Layout, indent: &str) -> Option<Edit> {
    let (first, last) =
        grid.rule_text.map_lines.clone().filter(|_| layout.has_comments())?.into_inner();
    let is_frame = |number: &usize| text.line(*number).is_some_and(|line| is_frame(&line));
    let first = first - (0..first).rev().take_while(is_frame).count();
    let end = last + 1 + (last + 1..).take_while(is_frame).count();
    let map = layout.write_map(grid.puzzle.rules())?;
    Some(replacing(
        text,
        first..end,
        &map.iter().map(|line| format!("{indent}{line}")).collect_vec(),
    ))
}

fn replacing(text: &Text, old: Range<usize>, new: &[String]) -> Edit {
    let end = Point { line: old.end - 1, byte: text.line(old.end - 1).map_or(0, |it| it.len()) };
    Edit {
        range: Point { line: old.start, byte: 0 }..end,
        text: new.join(text.line_end(old.start)),
    }
}

fn is_row(document: &Document, line: usize) -> bool {
    let is_among_rows = |grid: &Grid| grid.text.rows.len() > 1 && grid.text.lines().contains(&line);
    document.blocks_in(line..line + 1).any(|found| found.block.grids().iter().any(is_among_rows))
}
