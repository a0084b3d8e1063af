//! What a key does among the cells of a row.

use super::frame;
use super::key::{Effect, Key, Pending, Target};
use crate::analysis::cursor::{cell_meant, has_all_rows, sound_row_at};
use crate::analysis::edit::Edit;
use crate::analysis::focus::Focus;
use crate::board::{Digit, Place};
use crate::document::Document;
use crate::syntax::{Alphabet, Grid, Point, Row, Span, Value, is_separator};

/// `None` where the key is plain text.
pub(super) fn press(
    document: &Document,
    cursor: Point,
    pending: Pending,
    key: &Key,
) -> Option<Effect> {
    let focus = Focus::at(document, cursor)?;
    let grid = focus.grid();
    let typed = match pending {
        Pending::Typed(index) | Pending::Begun(index, _) => Place::all(grid.side()).nth(index),
        Pending::Nothing | Pending::Opened => None,
    };
    let board = Typist { document, grid, cursor, cell: cell_meant(grid, cursor), typed, pending };
    match (key, typed) {
        (Key::Backspace, Some(typed)) => return Some(board.empty(typed)),
        (Key::Enter(_), _) if board.has_run_into_row() => {
            return Some(board.stay(Pending::Nothing));
        }
        _ => {}
    }
    let row = sound_row_at(grid, cursor)?;
    match (key, board.cell) {
        (Key::Character(character), _) => board.character(row, *character),
        (Key::Enter(_), _) => board.enter(row),
        (Key::Backspace, Some(cell)) if board.is_empty(cell) => Some(board.back_from(cell)),
        (Key::Backspace | Key::Delete, Some(cell)) => Some(board.empty(cell)),
        _ => None,
    }
}

/// A character that was plain text has made a board whole again, as after Vim's `cw`. It is at `typed`,
/// and the cursor moves on as from any cell.
pub(super) fn after_mending(document: &Document, typed: Span, key: &Key) -> Option<Effect> {
    let focus = Focus::at(document, typed.start_point())?;
    let grid = focus.grid();
    let cell = grid.cell_at(typed.start_point())?;
    let (row, token) = grid.token(cell)?;
    // Whoever is typing a row out has its closing bar still to come, and after the last a line end.
    let is_last = cell.index(grid.side()) + 1 == grid.side().pow(2);
    let is_closed = |row: &Row| row.framed_cells().end > row.cells_span().end;
    let goes_on = typed.end == row.text.len() && (is_last || grid.rows.iter().any(is_closed));
    if row.span(token) != typed || grid.length() != grid.side().pow(2) || goes_on {
        return None;
    }
    press(document, typed.start_point(), Pending::Nothing, key)
}

/// A board with the cursor on it.
struct Typist<'a> {
    document: &'a Document,
    grid: &'a Grid,
    cursor: Point,
    /// The one that the cursor means. In a sound row, the editor outlines it.
    cell: Option<Place>,
    /// The one that the key before this wrote to.
    typed: Option<Place>,
    pending: Pending,
}

impl Typist<'_> {
    fn character(&self, row: &Row, character: char) -> Option<Effect> {
        let mut cell = self.cell;
        let value = self.value_of(row, character);
        if let (Pending::Begun(_, first), Some(begun)) = (self.pending, self.typed) {
            let number = format!("{first}{character}");
            if let Some(digit) = self.grid.dialect.alphabet.digit(&number, self.grid.side()) {
                return Some(self.fill(begun, Some(digit)));
            }
            if number == "00" || value == Value::Invalid && is_separator(character) {
                return Some(self.past(begun));
            }
            cell = self.next(begun).or(Some(begun));
        }
        let is_extending = self.extends_row(row, character);
        match (value, cell) {
            (Value::Invalid, _) if is_extending || !is_separator(character) => {
                self.letter(character)
            }
            (_, None) if is_extending => None,
            (Value::Invalid, _) | (_, None) => Some(self.stay(self.pending)),
            (_, Some(cell)) if self.may_begin_number(character) => Some(Effect {
                cursor: Target::After(cell),
                pending: Pending::Begun(cell.index(self.grid.side()), character),
                ..self.fill(cell, value.digit())
            }),
            (_, Some(cell)) => Some(self.fill(cell, value.digit())),
        }
    }

    /// At a row's end, a space starts a note, and a bar or a digit goes on with a row that is being typed
    /// out. After keys that acted on cells, only the space does so, and only past the last cell.
    fn extends_row(&self, row: &Row, character: char) -> bool {
        let is_past = self.grid.cell_at(self.cursor).is_none() || !has_all_rows(self.grid);
        let is_fresh = self.pending == Pending::Nothing;
        let starts_afresh =
            if character == ' ' { is_fresh || is_past } else { is_fresh && is_past };
        let closes_list =
            matches!(character, ']' | '}' | ')') && self.cursor.byte == row.text.len();
        self.cursor.byte == row.framed_cells().end && (starts_afresh || closes_list)
    }

    /// A large board that holds nothing above 9 does not show yet whether it has numbers or letters.
    fn letter(&self, character: char) -> Option<Effect> {
        let is_short = |(_, row, token): (Place, &Row, _)| row.text_of(token).chars().count() <= 1;
        if self.grid.dialect.alphabet != Alphabet::Numbers || !self.grid.cells().all(is_short) {
            return None;
        }
        Alphabet::COMPACT.digit(&character.to_string(), self.grid.side())?;
        let cell = match self.pending {
            Pending::Begun(..) => self.next(self.typed?)?,
            _ => self.cell?,
        };
        let edits = Edit::of_symbol(self.document.text(), self.grid, cell, character.to_string());
        character.is_alphabetic().then(|| Effect { edits, ..self.past(cell) })
    }

    fn enter(&self, row: &Row) -> Option<Effect> {
        let (text, side) = (self.document.text(), self.grid.side());
        let follows_digit = self.typed.is_some();
        if frame::is_at_line_start(&row.text, self.cursor) && !follows_digit {
            return Some(frame::open_above(text, self.cursor));
        }
        let is_at_end = self.cursor.byte >= row.text.trim_end().len().max(row.cells_span().end);
        if is_at_end && !follows_digit {
            return None;
        }
        let next = self.cell?.row() + 1;
        let is_complete = has_all_rows(self.grid);
        // Where a row is missing, Enter at a row's end makes room for it.
        let makes_room =
            self.cursor.byte >= row.cells_span().end || row.line == self.grid.last_row().line;
        if next < side && (is_complete || !makes_room) {
            return Some(Effect::moving(Target::Before(Place::at(next, 0)), Pending::Nothing));
        }
        let line = if is_complete { frame::last_line(text, self.grid) } else { row.line };
        frame::open_below(text, self.cursor, line)
    }

    fn back_from(&self, cell: Place) -> Effect {
        let earlier = self.grid.cells().take_while(|&(place, ..)| place != cell);
        let before = earlier.last().map(|(place, ..)| place);
        Effect::moving(Target::Before(before.unwrap_or(cell)), Pending::Nothing)
    }

    /// A space is an empty cell only where spaces do not also part the cells.
    fn value_of(&self, row: &Row, character: char) -> Value {
        if character == ' ' && row.is_spaced() {
            return Value::Invalid;
        }
        self.grid.dialect.value_of(&character.to_string())
    }

    fn may_begin_number(&self, character: char) -> bool {
        let alphabet = self.grid.dialect.alphabet;
        let mut names = (0..self.grid.side()).map(|index| alphabet.name(Digit::from_index(index)));
        names.any(|name| name.len() > 1 && name.starts_with(character))
    }

    /// Whether the last digit has done what Enter would.
    fn has_run_into_row(&self) -> bool {
        let next = self.typed.and_then(|typed| self.next(typed));
        matches!(self.pending, Pending::Typed(_)) && next.is_some_and(|next| next.column() == 0)
    }

    fn next(&self, cell: Place) -> Option<Place> {
        Place::all(self.grid.side()).nth(cell.index(self.grid.side()) + 1)
    }

    fn is_empty(&self, cell: Place) -> bool {
        self.grid.token(cell).is_some_and(|(_, token)| token.value == Value::Empty)
    }

    fn fill(&self, cell: Place, digit: Option<Digit>) -> Effect {
        Effect {
            edits: Edit::of_cell(self.document.text(), self.grid, cell, digit),
            ..self.past(cell)
        }
    }

    fn empty(&self, cell: Place) -> Effect {
        Effect { cursor: Target::Before(cell), pending: Pending::Nothing, ..self.fill(cell, None) }
    }

    /// Moves on from `cell`.
    fn past(&self, cell: Place) -> Effect {
        let is_written = |next: &Place| self.grid.rows.iter().any(|row| row.index == next.row());
        let typed = Pending::Typed(cell.index(self.grid.side()));
        match self.next(cell).filter(|next| self.grid.token(*next).is_some() || is_written(next)) {
            Some(next) => Effect::moving(Target::Before(next), typed),
            None if has_all_rows(self.grid) => Effect::moving(Target::After(cell), typed),
            None => Effect::moving(Target::After(cell), Pending::Nothing),
        }
    }

    fn stay(&self, pending: Pending) -> Effect {
        Effect::moving(Target::At(self.cursor), pending)
    }
}
