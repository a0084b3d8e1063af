//! Gathers the actions for a cursor, in the order of their use.

use std::ops::Range;

use super::action::{Action, ActionKind, Draft, MEND_FIRST};
use super::fill::Filler;
use super::fix::Fixer;
use super::{clue_comment, game, guard, hint, mend, rewrite, solution};
use crate::analysis::diagnostics::Require;
use crate::analysis::focus::Focus;
use crate::analysis::{marks, recall};
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::syntax::{Grid, Point};

/// How many boards of a selection get fixes.
const MAX_SELECTED_BOARDS: usize = 8;

const IN_RECORD: &str = "This board is data: copy it to a .sudoku file to solve it there";

/// The actions of the `wanted` kinds for a cursor or a selection, the most useful first.
pub(crate) fn actions(
    document: &Document,
    selection: Range<Point>,
    require: Require,
    wanted: impl Fn(ActionKind) -> bool,
    is_cancelled: IsCancelled<'_>,
) -> Vec<Action> {
    let cursor = selection.start;
    let mut actions = Vec::new();
    if wanted(ActionKind::QuickFix) {
        actions = quick_fixes(document, &selection, require, is_cancelled);
    }
    let Some(focus) = Focus::around(document, cursor) else { return actions };
    let (grid, has_fixes) = (&*recall::with_clues(document, focus.grid()), !actions.is_empty());
    // A row that has been joined to the comment is missed at the board's end, and mended from anywhere.
    if wanted(ActionKind::QuickFix) && !has_fixes {
        let parted = Vec::from_iter(clue_comment::parted(document, grid));
        actions.extend(passed(document, grid, parted, is_cancelled));
    }
    // Unlocking is a quick fix too, where the comment is damaged.
    let unlocks_already = actions.iter().any(|fix| fix.title.starts_with(game::UNLOCK));
    let mut offer = |kind: ActionKind, drafts: &dyn Fn() -> Vec<Draft>| {
        // A malformed board may be easier to mend without its lock.
        if wanted(kind) && (grid.is_well_formed() || kind == ActionKind::Unlock) {
            actions.extend(passed(document, grid, drafts(), is_cancelled));
        }
    };
    let filler = Filler { document, grid };
    if !has_fixes {
        offer(ActionKind::QuickFix, &|| mend::wrong_entries(document, grid, is_cancelled));
    }
    // Solving a puzzle in its place would make another record of it.
    if grid.in_record.is_some() {
        offer(ActionKind::Refactor, &|| missing_solution(document, grid, is_cancelled));
        return actions;
    }
    offer(ActionKind::Hint, &|| Vec::from_iter(hint::draft(document, grid, is_cancelled)));
    offer(ActionKind::Start, &|| game::start(document, focus.grid()));
    offer(ActionKind::Refactor, &|| filler.pencil_marks(is_cancelled));
    offer(ActionKind::Refactor, &|| filler.solution(cursor, is_cancelled));
    offer(ActionKind::StartOver, &|| Vec::from_iter(game::start_over(grid)));
    if !unlocks_already {
        offer(ActionKind::Unlock, &|| Vec::from_iter(game::unlock(document, grid)));
    }
    offer(ActionKind::Rewrite, &|| rewrite::rewrites(document, &focus));
    actions
}

/// Where a missing solution is a finding, it has a quick fix instead.
fn missing_solution(document: &Document, grid: &Grid, is_cancelled: IsCancelled<'_>) -> Vec<Draft> {
    if grid.pair.lacks_solution || !grid.has_no_solution() {
        return Vec::new();
    }
    let mut drafts = solution::added(document, grid, is_cancelled);
    for Draft { action, .. } in &mut drafts {
        (action.kind, action.is_preferred) = (ActionKind::Refactor, false);
    }
    drafts
}

/// The fixes for the findings in the selection.
pub(super) fn quick_fixes(
    document: &Document,
    selection: &Range<Point>,
    require: Require,
    is_cancelled: IsCancelled<'_>,
) -> Vec<Action> {
    let of_board = |(board, grid): (usize, Grid)| {
        let fixer = Fixer { document, grid: &grid, board, is_cancelled };
        passed(document, &grid, fixer.quick_fixes(selection, require), is_cancelled)
    };
    selected_grids(document, selection).into_iter().flat_map(of_board).collect()
}

/// The drafts that the guard passes, and of those with one title the first.
fn passed(
    document: &Document,
    grid: &Grid,
    drafts: Vec<Draft>,
    is_cancelled: IsCancelled<'_>,
) -> Vec<Action> {
    let mut passed: Vec<Action> = Vec::new();
    for mut draft in drafts.into_iter().take_while(|_| !is_cancelled()) {
        if passed.iter().any(|action| action.title == draft.action.title) {
            continue;
        }
        // An entry that a fix takes out gives its marks back, as it does under a key.
        let fixes_cells =
            draft.action.kind == ActionKind::QuickFix && draft.action.edits.is_empty();
        if fixes_cells && grid.clues.is_some() {
            draft.values = marks::given_back(document, grid, draft.values);
        }
        passed.extend(guard::pass(document, grid, draft));
    }
    passed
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
            _ if grid.in_record.is_some() => IN_RECORD.to_owned(),
            ActionKind::Hint => hint::objection(grid, is_cancelled),
            _ if !grid.is_well_formed() => MEND_FIRST.to_owned(),
            _ => game::objection(kind, grid).to_owned(),
        }
    })
}

/// Each with its number in the document.
fn selected_grids(document: &Document, selection: &Range<Point>) -> Vec<(usize, Grid)> {
    let mut selected = Vec::new();
    let blocks = document.blocks_at(selection);
    for located in blocks.take(MAX_SELECTED_BOARDS) {
        let grids = located.block.grids();
        // A problem can lie outside the rows, in a declaration or a map. Only a long line needs sifting.
        let is_selected = |&(_, grid): &(usize, &Grid)| {
            grids.len() <= 2
                || grid.text.last_row().cells_span().end_point() >= selection.start
                    && grid.text.first_row().cells_span().start_point() <= selection.end
        };
        let own = located.boards().zip(grids).filter(is_selected).take(MAX_SELECTED_BOARDS);
        selected.extend(own.map(|(board, grid)| (board, grid.clone())));
    }
    selected
}
