//! Which of the actions a menu shows, by why it was asked for.

use std::ops::Range;

use super::action::{Action, ActionKind};
use super::offer::{actions, quick_fixes};
use super::rewrite;
use crate::analysis::diagnostics::Require;
use crate::analysis::focus::Focus;
use crate::analysis::marks;
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::syntax::{Layout, Point};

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
