//! Gathers the actions for a cursor, in the order of their use.

use std::ops::Range;

use super::action::{Action, ActionKind, Draft};
use super::fill::Filler;
use super::fix::Fixer;
use super::{clue_comment, game, guard, hint, mend, rewrite};
use crate::analysis::diagnostics::Require;
use crate::analysis::explain::{next_digit, why_all_locked};
use crate::analysis::focus::Focus;
use crate::analysis::{marks, recall};
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::syntax::{Grid, Layout, Point};

/// How many boards of a selection get fixes.
const MAX_SELECTED_BOARDS: usize = 8;

/// Why a client asks for actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occasion {
    /// Nobody has asked: the client shows their titles by itself.
    Automatic,
    /// The user has opened the menu on a diagnostic.
    OnProblem,
    Invoked,
}

/// What a menu shows of the [`actions`]. `only` has the kinds that were asked for by name, if any were.
pub(crate) fn menu(
    document: &Document,
    selection: Range<Point>,
    require: Require,
    occasion: Occasion,
    only: Option<&[ActionKind]>,
    is_cancelled: IsCancelled<'_>,
) -> Vec<Action> {
    let is_named = |kind| only.is_none_or(|kinds| kinds.contains(&kind));
    if occasion == Occasion::Automatic {
        let mut fixes = Vec::new();
        if is_named(ActionKind::QuickFix) {
            fixes = quick_fixes(document, &selection, require, is_cancelled);
        }
        fixes.retain(|fix| !fix.is_spoiler);
        return fixes;
    }
    let rewrites = match only {
        Some(_) => Rewrites::All,
        None => Rewrites::useful_at(document, selection.start, occasion),
    };
    let wanted =
        |kind| is_named(kind) && (kind != ActionKind::Rewrite || rewrites != Rewrites::None);
    let mut actions = actions(document, selection, require, wanted, is_cancelled);
    if rewrites == Rewrites::AsGrid {
        let as_grid = rewrite::title(Layout::Grid);
        actions.retain(|action| action.kind != ActionKind::Rewrite || action.title == as_grid);
    }
    actions
}

/// Which other layouts a menu lists.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rewrites {
    All,
    AsGrid,
    None,
}

impl Rewrites {
    /// Someone who is looking at a problem has no use for seven layouts. Nor has a player, unless it
    /// takes a grid to hold pencil marks.
    fn useful_at(document: &Document, cursor: Point, occasion: Occasion) -> Rewrites {
        if occasion == Occasion::OnProblem {
            return Rewrites::None;
        }
        let focus = Focus::around(document, cursor);
        let Some(game) = focus.as_ref().map(Focus::grid).filter(|it| it.notation.is_some()) else {
            return Rewrites::All;
        };
        let needs_grid = marks::fit_alphabet(game) && marks::objection(document, game).is_some();
        if needs_grid { Rewrites::AsGrid } else { Rewrites::None }
    }
}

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

/// The fixes for the findings in the selection.
fn quick_fixes(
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
        objection(kind, &recall::with_clues(document, focus.grid()), is_cancelled)
    })
}

/// Why the board has no action of this kind.
pub(super) fn objection(kind: ActionKind, grid: &Grid, is_cancelled: IsCancelled<'_>) -> String {
    match kind {
        _ if !grid.is_well_formed() => "Mend the board's problems first".to_owned(),
        ActionKind::Hint => match next_digit(grid, is_cancelled) {
            Some(Err(why)) => format!("No hint: {why}"),
            _ => why_all_locked(grid).unwrap_or("No hint: there is no cell to fill").to_owned(),
        },
        _ => game::objection(kind, grid).to_owned(),
    }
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
