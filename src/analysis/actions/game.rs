//! The actions that begin a game, end it, and keep its clues.

use std::iter::once;

use itertools::Itertools;

use super::action::{ActionKind, Draft, Scope};
use super::clue_comment;
use crate::analysis::edit::Edit;
use crate::analysis::explain::Wording;
use crate::analysis::marks;
use crate::cancel::IsCancelled;
use crate::document::{Document, Text};
use crate::syntax::{
    self, Form, Grid, Lines, Notation, PUZZLE_SECTION, Point, Span, THICKEST_FRAME, Value,
    own_lines, swallowed_line,
};

const HINT: &str = "Hint";
const START: &str = "Start solving";
const START_OVER: &str = "Start over";
pub(super) const UNLOCK: &str = "Unlock the clues";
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
        let is_listed = grid.text.form == Form::OneLine && document.totals().boards > 1;
        let offered: &[_] = match grid.notation {
            Some(Notation::Comment(_)) => &[
                (HINT, ActionKind::Hint),
                (START_OVER, ActionKind::StartOver),
                (UNLOCK, ActionKind::Unlock),
            ],
            _ if is_listed || grid.pair.solves.is_some() => &[],
            Some(Notation::Prefix | Notation::State) => {
                &[(HINT, ActionKind::Hint), (START_OVER, ActionKind::StartOver)]
            }
            None if document.takes_comments(grid) && !grid.puzzle.is_full() => {
                &[(START, ActionKind::Start)]
            }
            Some(Notation::Puzzle) | None => &[],
        };
        let cursor = grid.text.first_row().cells_span().start_point();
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
    let first_empty = grid.puzzle.places().find(|&place| grid.puzzle.get(place).is_none());
    let first_empty = first_empty.and_then(|place| grid.text.span_of(place));
    if let Some(draft) = start_saved_game(document.text(), grid, first_empty) {
        return vec![draft];
    }
    let comment = syntax::clue_comment(grid.given(), grid.text.dialect.alphabet);
    let draft = |line: usize| {
        let edit = Edit::of_comment(document, line, &comment);
        let mut draft = Draft::new(grid, ActionKind::Start, START.to_owned(), vec![edit]);
        draft.action.shows = first_empty.map(|cell| Span { line: cell.line + 1, ..cell });
        draft
    };
    (0..=own_lines(document.text(), grid).start).rev().take(THICKEST_FRAME).map(draft).collect()
}

/// SadMan's format has no place for our comment. Its games are played on a copy of the puzzle.
fn start_saved_game(text: &Text, grid: &Grid, first_empty: Option<Span>) -> Option<Draft> {
    let (first, last) = grid.text.lines().into_inner();
    if !text.line(first.checked_sub(1)?)?.trim().eq_ignore_ascii_case(PUZZLE_SECTION) {
        return None;
    }
    let rows = grid.text.lines().filter_map(|line| text.line(line));
    let state =
        once("[State]".into()).chain(rows).map(|line| format!("{}{line}", text.line_end(first)));
    let end = text.line(last)?.len();
    let edit = Edit::new(Span::new(last, end..end), state.collect::<String>());
    let mut draft = Draft::new(grid, ActionKind::Start, START.to_owned(), vec![edit]);
    draft.action.shows =
        first_empty.map(|cell| Span { line: cell.line + last - first + 2, ..cell });
    Some(Draft { scope: Scope::Terms, ..draft })
}

/// The board must be well formed.
pub(super) fn start_over(grid: &Grid) -> Option<Draft> {
    let values = grid.clues.as_ref()?.cells().iter().map(|&clue| Value::of(clue)).collect();
    Some(Draft::of_values(grid, ActionKind::StartOver, START_OVER.to_owned(), values))
}

/// A few marks are read as such only below the comment, so they go with it.
pub(super) fn unlock(document: &Document, grid: &Grid) -> Option<Draft> {
    let comment = grid.clue_comment_span()?;
    let removal = clue_comment::removal(document.text(), grid, comment);
    let (mut title, mut values) = (UNLOCK.to_owned(), grid.text.values().collect_vec());
    if grid.text.has_marks() && !marks::are_many(&values) {
        // A clue with a digit typed beside it reads as marks, and must not go with them.
        for place in grid.changed_clues().iter() {
            if let Some(value @ Value::Marks(_)) =
                grid.text.index_of(place).map(|at| &mut values[at])
            {
                *value = Value::of(grid.given().get(place));
            }
        }
        (title, values) = (title + ", and remove the pencil marks", marks::removed(values));
    }
    let mut edits = Edit::of_values(document, grid, &values);
    edits.insert(edits.partition_point(|edit| edit.range.start < removal.range.start), removal);
    // A row that comes out of the comment's line brings cells that are not among the values.
    let frees_row = grid.text.rows.len() < grid.side()
        && swallowed_line(document.text(), grid, comment).is_some();
    let scope = if frees_row { Scope::Comment } else { Scope::Terms };
    Some(Draft { values, scope, ..Draft::new(grid, ActionKind::Unlock, title, edits) })
}

/// The fixes for a comment whose `cells` do not fit the board. The last gives the clues up.
pub(super) fn comment_fixes(
    document: &Document,
    grid: &Grid,
    cells: Span,
    is_cancelled: IsCancelled<'_>,
) -> Vec<Draft> {
    let way_back = clue_comment::parted(document, grid)
        .or_else(|| clue_comment::restored(document, grid))
        .or_else(|| clue_comment::mended(document, grid, cells, is_cancelled));
    let mut unlocking = unlock(document, grid);
    if let Some(draft) = &mut unlocking {
        draft.action.kind = ActionKind::QuickFix;
    }
    way_back.into_iter().chain(unlocking).collect()
}

/// Where cells and clues differ, puts back whichever has changed: the comment, or else all those cells,
/// also where an entry then repeats one.
pub(super) fn restore(
    document: &Document,
    grid: &Grid,
    is_cancelled: IsCancelled<'_>,
) -> Option<Draft> {
    let changed = grid.changed_clues();
    if changed.is_empty() {
        return None;
    }
    let in_comment = clue_comment::restored(document, grid)
        .or_else(|| clue_comment::matched(document, grid, is_cancelled));
    if in_comment.is_some() {
        return in_comment;
    }
    let cells = changed.iter().map(|place| (place, grid.given().get(place))).collect_vec();
    let draft = Draft::fix(grid, Wording::of(grid).restoration(changed)?, &cells);
    // With more, another puzzle has been pasted over it.
    Some(Draft { scope: Scope::Terms, ..draft }.preferred_if(changed.len() <= grid.side()))
}
