//! Gathers the actions for a cursor, in the order of their use.

use std::ops::Range;

use super::action::{Action, ActionKind, Draft};
use super::fill::Filler;
use super::fix::Fixer;
use super::{game, guard, mend, rewrite};
use crate::analysis::diagnostics::Require;
use crate::analysis::edit::Edit;
use crate::analysis::explain::{next_digit, why_all_locked};
use crate::analysis::focus::Focus;
use crate::analysis::recall;
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::syntax::{Grid, Point};

/// How many boards of a selection get fixes.
const MAX_SELECTED_BOARDS: usize = 8;

/// The actions of the `wanted` kinds for a cursor or a selection, the most useful first.
pub(crate) fn actions(
    document: &Document,
    selection: Range<Point>,
    require: Require,
    wanted: impl Fn(ActionKind) -> bool,
    is_cancelled: IsCancelled<'_>,
) -> Vec<Action> {
    let cursor = selection.start;
    let focus = Focus::around(document, cursor);
    let passed = |grid: &Grid, drafts: Vec<Draft>| {
        let mut passed: Vec<Action> = Vec::new();
        for mut draft in drafts.into_iter().take_while(|_| !is_cancelled()) {
            let is_new = passed.iter().all(|action| action.title != draft.action.title);
            if !is_new || !wanted(draft.action.kind) {
                continue;
            }
            if draft.action.edits.is_empty() {
                draft.action.edits = Edit::of_values(document, grid, &draft.values);
            }
            if draft.action.shows.is_some() || guard::holds(document, grid, &draft) {
                passed.push(draft.action);
            }
        }
        passed
    };

    let mut actions = Vec::new();
    if wanted(ActionKind::QuickFix) {
        for (board, grid) in selected_grids(document, &selection) {
            let fixer = Fixer { document, grid: &grid, board, is_cancelled };
            actions.extend(passed(&grid, fixer.quick_fixes(&selection, require)));
        }
    }
    let Some(focus) = focus else { return actions };
    let (grid, has_fixes) = (&*recall::with_clues(document, focus.grid()), !actions.is_empty());
    let mut offer = |kind: ActionKind, drafts: &dyn Fn() -> Vec<Draft>| {
        // A malformed board may be easier to mend without its lock.
        if wanted(kind) && (grid.is_well_formed() || kind == ActionKind::Unlock) {
            actions.extend(passed(grid, drafts()));
        }
    };
    let filler = Filler { document, grid };
    if !has_fixes {
        offer(ActionKind::QuickFix, &|| mend::wrong_entries(document, grid, is_cancelled));
    }
    offer(ActionKind::Hint, &|| Vec::from_iter(filler.hint(is_cancelled)));
    offer(ActionKind::Start, &|| game::start(document, focus.grid()));
    offer(ActionKind::Refactor, &|| filler.pencil_marks());
    offer(ActionKind::Refactor, &|| filler.solution(cursor, is_cancelled));
    offer(ActionKind::StartOver, &|| Vec::from_iter(game::start_over(grid)));
    offer(ActionKind::Unlock, &|| Vec::from_iter(game::unlock(document, grid)));
    offer(ActionKind::Rewrite, &|| rewrite::rewrites(document, &focus));
    actions
}

/// The first action of this kind, or else a sentence that says why there is none.
pub(crate) fn first_of(
    kind: ActionKind,
    document: &Document,
    cursor: Point,
    is_cancelled: IsCancelled<'_>,
) -> Result<Action, String> {
    let found = actions(document, cursor..cursor, Require::Valid, |it| it == kind, is_cancelled);
    found.into_iter().next().ok_or_else(|| {
        let focus = Focus::around(document, cursor);
        let Some(focus) = focus else { return "Put the cursor on a board first".to_owned() };
        let grid = &*recall::with_clues(document, focus.grid());
        match kind {
            _ if !grid.is_well_formed() => "Mend the board's problems first".to_owned(),
            ActionKind::Hint => match next_digit(grid, is_cancelled) {
                Some(Err(why)) => format!("No hint: {why}"),
                _ => why_all_locked(grid).unwrap_or("No hint: there is no cell to fill").to_owned(),
            },
            _ => game::objection(kind, grid).to_owned(),
        }
    })
}

/// Each with its number in the document.
fn selected_grids(document: &Document, selection: &Range<Point>) -> Vec<(usize, Grid)> {
    let mut selected = Vec::new();
    let blocks = document.blocks_in(selection.start.line..selection.end.line + 1);
    for located in blocks.take(MAX_SELECTED_BOARDS) {
        let grids = located.block.grids();
        // A problem can lie outside the rows, in a declaration or a map. Only a long line needs sifting.
        let is_selected = |&(_, grid): &(usize, &Grid)| {
            grids.len() <= 2
                || grid.last_row().cells_span().end_point() >= selection.start
                    && grid.first_row().cells_span().start_point() <= selection.end
        };
        let own = located.boards().zip(grids).filter(is_selected).take(MAX_SELECTED_BOARDS);
        selected.extend(own.map(|(board, grid)| (board, grid.clone())));
    }
    selected
}
