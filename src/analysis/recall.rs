//! What a board's text has ceased to show, and its history still does.

use std::borrow::Cow;

use crate::document::Document;
use crate::syntax::{ENTRY_PREFIXES, Grid, Notation, Value};

/// A game of SudoCue or HoDoKu reads as a plain puzzle once its last entry has gone. It goes on as the
/// game that it was, so that the next digit is an entry again.
pub(super) fn with_clues<'g>(document: &Document, grid: &'g Grid) -> Cow<'g, Grid> {
    if grid.notation.is_some() || !document.has_removed(&ENTRY_PREFIXES) {
        return Cow::Borrowed(grid);
    }
    let differs = |earlier: &Grid| earlier.notation.is_some() || earlier.puzzle != grid.puzzle;
    let is_same_game =
        |it: &Grid| it.notation == Some(Notation::Prefix) && *it.given() == grid.puzzle;
    let Some(earlier) = document.earlier_grids(grid).find(differs).filter(is_same_game) else {
        return Cow::Borrowed(grid);
    };
    let mut game = grid.clone();
    game.text.dialect.entry_prefix = earlier.text.dialect.entry_prefix;
    (game.clues, game.notation) = (earlier.clues, earlier.notation);
    Cow::Owned(game)
}

/// A board without an empty cell does not show how to write those among the new `values`.
pub(super) fn with_empty_symbol<'g>(
    document: &Document,
    grid: &'g Grid,
    values: &[Value],
) -> Cow<'g, Grid> {
    let has_empty = |grid: &Grid| grid.text.values().any(|value| value == Value::Empty);
    if has_empty(grid) || !values.contains(&Value::Empty) {
        return Cow::Borrowed(grid);
    }
    let is_same =
        |earlier: &Grid| earlier.text.form == grid.text.form && earlier.side() == grid.side();
    // A blank is a cell only in a layout that has a place for it.
    let fits = |earlier: &Grid| {
        !earlier.text.dialect.empty.trim().is_empty()
            || earlier.text.first_row().body == grid.text.first_row().body
    };
    let mut recalled = Cow::Borrowed(grid);
    if let Some(earlier) =
        document.earlier_grids(grid).take_while(is_same).find(has_empty).filter(fits)
    {
        recalled.to_mut().text.dialect.empty = earlier.text.dialect.empty;
    }
    recalled
}
