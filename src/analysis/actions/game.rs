//! The actions that begin a game, end it, and keep its clues.

use std::ops::Range;

use itertools::Itertools;

use super::action::{ActionKind, Draft, Scope};
use crate::analysis::edit::Edit;
use crate::analysis::explain::Wording;
use crate::analysis::marks;
use crate::document::{Document, Text};
use crate::syntax::{
    Form, Grid, Lines, Notation, Point, Span, THICKEST_FRAME, Value, own_lines, prefix,
};

const START: &str = "Start solving";
const START_OVER: &str = "Start over";
const UNLOCK: &str = "Unlock the clues";
/// An editor asks for all the lenses after each edit, so only the first boards of a collection get them.
const MAX_BOARDS_WITH_LENSES: usize = 200;

/// A link to an action, for an editor to show above a board.
pub(crate) struct Lens {
    pub(crate) title: &'static str,
    pub(crate) kind: ActionKind,
    /// The line that it stands above.
    pub(crate) line: usize,
    /// Where to ask for the action.
    pub(crate) cursor: Point,
}

/// They stay through clashes and wrong entries, since a board jumps by a line when its last lens goes.
pub(crate) fn lenses(document: &Document) -> Vec<Lens> {
    let of_board = |grid: &Grid| {
        let is_listed = grid.form == Form::OneLine && document.totals().boards > 1;
        let offered: &[_] = match grid.notation {
            Some(Notation::Comment(_)) => {
                &[(START_OVER, ActionKind::StartOver), (UNLOCK, ActionKind::Unlock)]
            }
            _ if is_listed || grid.solves.is_some() => &[],
            Some(Notation::Prefix | Notation::State) => &[(START_OVER, ActionKind::StartOver)],
            None if document.takes_comments(grid) && !grid.puzzle.is_full() => {
                &[(START, ActionKind::Start)]
            }
            Some(Notation::Puzzle) | None => &[],
        };
        let cursor = grid.first_row().cells_span().start_point();
        let line = || own_lines(document.text(), grid).start;
        offered
            .iter()
            .map(|&(title, kind)| Lens { title, kind, line: line(), cursor })
            .collect_vec()
    };
    let blocks = document.blocks_in(0..usize::MAX);
    let blocks = blocks.take_while(|it| it.boards_before < MAX_BOARDS_WITH_LENSES);
    let of_block = |grids: &[Grid]| grids.iter().take(2).flat_map(of_board).collect_vec();
    blocks.flat_map(|located| of_block(located.block.grids())).collect()
}

/// Why a well-formed board has no action of this kind.
pub(super) fn objection(kind: ActionKind, grid: &Grid) -> &'static str {
    match (kind, grid.notation) {
        (ActionKind::Start, Some(_)) => "This board names its clues already",
        (ActionKind::Start, None) if !grid.puzzle.is_valid() => "Mend the duplicates first",
        (ActionKind::Start, None) if !is_puzzle(grid) => {
            "A puzzle needs both clues and empty cells"
        }
        (ActionKind::Start, None) => {
            "A comment cannot stand here: rewrite the board as a grid first"
        }
        (ActionKind::StartOver | ActionKind::Unlock, None) => {
            "This board has no known clues: Start solving locks them"
        }
        (ActionKind::StartOver, Some(_)) if grid.clues.is_none() => "Mend the clues comment first",
        (ActionKind::StartOver, Some(_)) => "There are no entries or pencil marks to clear",
        (ActionKind::Unlock, Some(_)) => "The file's own notation names these clues, not a comment",
        _ => "There is nothing to do on this board",
    }
}

fn is_puzzle(Grid { puzzle, .. }: &Grid) -> bool {
    puzzle.is_valid() && !puzzle.is_full() && !puzzle.filled().is_empty()
}

/// The board must be well formed. Column labels that stand apart need the comment above them, so there
/// is a draft for each of a few lines.
pub(super) fn start(document: &Document, grid: &Grid) -> Vec<Draft> {
    if grid.notation.is_some() || !is_puzzle(grid) || !document.takes_comments(grid) {
        return Vec::new();
    }
    let comment = grid.clue_comment();
    let draft = |line: usize| {
        let edit = Edit::of_comment(document, line, &comment);
        Draft::new(grid, ActionKind::Start, START.to_owned(), vec![edit])
    };
    (0..=own_lines(document.text(), grid).start).rev().take(THICKEST_FRAME).map(draft).collect()
}

/// The board must be well formed.
pub(super) fn start_over(grid: &Grid) -> Option<Draft> {
    let values = grid.clues.as_ref()?.cells().iter().map(|&clue| Value::of(clue)).collect();
    Some(Draft::of_values(grid, ActionKind::StartOver, START_OVER.to_owned(), values))
}

/// A few marks are read as such only below the comment, so they go with it.
pub(super) fn unlock(document: &Document, grid: &Grid) -> Option<Draft> {
    let Some(Notation::Comment(span)) = grid.notation else { return None };
    let removal = Edit { range: with_its_line(document.text(), span), text: String::new() };
    let (mut title, mut values) = (UNLOCK.to_owned(), grid.values().collect_vec());
    if grid.has_marks() && !marks::are_many(&values) {
        // A clue with a digit typed beside it reads as marks, and must not go with them.
        for place in grid.changed_clues().iter() {
            if let Some(value @ Value::Marks(_)) = grid.index_of(place).map(|at| &mut values[at]) {
                *value = Value::of(grid.given().get(place));
            }
        }
        (title, values) = (title + ", and remove the pencil marks", marks::removed(values));
    }
    let mut edits = Edit::of_values(document, grid, &values);
    edits.insert(edits.partition_point(|edit| edit.range.start < removal.range.start), removal);
    Some(Draft {
        values,
        scope: Scope::Terms,
        ..Draft::new(grid, ActionKind::Unlock, title, edits)
    })
}

/// The comment with the spaces before it, or its whole line if that has nothing else.
fn with_its_line(text: &Text, comment: Span) -> Range<Point> {
    let line = text.line(comment.line).unwrap_or_default();
    let at = |line: usize, byte: usize| Point { line, byte };
    if comment.end < line.len() {
        comment.start_point()..comment.end_point()
    } else if prefix(&line).len() < comment.start {
        at(comment.line, line[..comment.start].trim_end().len())..comment.end_point()
    } else {
        at(comment.line, 0)..at(comment.line + 1, 0)
    }
}

/// Puts back all the clues that were changed, also where an entry then repeats one.
pub(super) fn restore(grid: &Grid) -> Option<Draft> {
    let changed = grid.changed_clues();
    let cells = changed.iter().map(|place| (place, grid.given().get(place))).collect_vec();
    let draft = Draft::fix(grid, Wording::of(grid).restoration(changed)?, &cells);
    // With more, another puzzle has been pasted over it.
    Some(Draft { scope: Scope::Terms, ..draft }.preferred_if(changed.len() <= grid.side()))
}
