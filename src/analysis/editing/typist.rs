//! What a key does among the cells of a row.

use super::key::{Effect, Key, KeyState, Pending, Target};
use super::pen::Pen;
use super::{frame, lock, passed};
use crate::analysis::cursor::{cell_meant, has_all_rows, sound_row_at};
use crate::analysis::edit::Edit;
use crate::analysis::focus::Focus;
use crate::analysis::recall;
use crate::board::{Digit, Place};
use crate::document::Document;
use crate::syntax::{Alphabet, Form, Grid, Point, Row, Span, Value, is_separator};

/// `None` where the key is plain text.
pub(super) fn press(
    document: &Document,
    grid: &Grid,
    cursor: Point,
    state: KeyState,
    key: &Key,
    is_pencil: bool,
) -> Option<Effect> {
    let grid = &*recall::with_clues(document, grid);
    let typed = match state.pending {
        Pending::Typed(index) | Pending::Begun(index, _) => passed::place_of(grid, index),
        Pending::Nothing | Pending::Opened => None,
    };
    let pen = Pen { document, grid, cursor };
    let cell = cell_meant(grid, cursor);
    let typist = Typist { pen, cell, typed, pending: state.pending, is_pencil };
    let on_clue = match key {
        Key::Backspace => passed::take_back_clue(pen, state.passed),
        _ => typist.digit_completed_by(key).and_then(|it| passed::type_clue(pen, state, it)),
    };
    let effect = on_clue.or_else(|| {
        let effect = typist.press(key)?;
        Some(Effect { passed: passed::after(grid, state.passed, key, &effect), ..effect })
    })?;
    let writes_cells = !matches!(key, Key::Enter(_));
    if writes_cells && lock::loses_clues(document, grid, &effect.edits) {
        let why = "A line beside the board would be read as a row: start it with #";
        return Some(Effect::refusal(cursor, why));
    }
    Some(Effect { writes_cells, ..effect })
}

/// A character that was plain text has made a board whole again, as after Vim's `cw`. It is at `typed`,
/// and the cursor moves on as from any cell.
pub(super) fn after_mending(document: &Document, typed: Span, key: &Key) -> Option<Effect> {
    let focus = Focus::at(document, typed.start_point())?;
    let grid = focus.grid();
    let cell = grid.text.cell_at(typed.start_point())?;
    let (row, token) = grid.text.token(cell)?;
    // Whoever is typing a row out has its closing bar still to come, and after the last a line end.
    let is_last = cell.index(grid.side()) + 1 == grid.side().pow(2);
    let is_closed = |row: &Row| row.framed_cells().end > row.cells_span().end;
    let goes_on = typed.end == row.text.len() && (is_last || grid.text.rows.iter().any(is_closed));
    if row.span(token) != typed || grid.text.length() != grid.side().pow(2) || goes_on {
        return None;
    }
    press(document, grid, typed.start_point(), KeyState::default(), key, false)
}

/// A board with the cursor on it.
struct Typist<'a> {
    pen: Pen<'a>,
    /// The one that the cursor means. In a sound row, the editor outlines it.
    cell: Option<Place>,
    /// The one that the key before this wrote to.
    typed: Option<Place>,
    pending: Pending,
    is_pencil: bool,
}

impl Typist<'_> {
    fn press(&self, key: &Key) -> Option<Effect> {
        let pen @ Pen { grid, cursor, .. } = self.pen;
        match (key, self.typed) {
            (Key::Backspace, Some(typed)) => return Some(pen.empty(typed)),
            (Key::Enter(_), _) if self.has_run_into_row() => {
                return Some(pen.stay(Pending::Nothing));
            }
            // In a game it goes on from a row's note too.
            (Key::Enter(_), _) if grid.clues.is_some() && grid.text.form == Form::Rows => {
                return self
                    .enter(grid.text.row_on(cursor.line).filter(|row| grid.text.is_placed(row))?);
            }
            _ => {}
        }
        let row = sound_row_at(grid, cursor)?;
        match (key, self.cell) {
            (Key::Character(character), _) => self.character(row, *character),
            (Key::Enter(_), _) => self.enter(row),
            (Key::Backspace, Some(cell)) if self.is_empty(cell) || grid.is_locked(cell) => {
                Some(pen.back_from(cell))
            }
            (Key::Backspace | Key::Delete, Some(cell)) => Some(pen.empty(cell)),
            _ => None,
        }
    }

    /// The digit that has been typed out once this key is in, also as a number of two characters.
    fn digit_completed_by(&self, key: &Key) -> Option<Digit> {
        let &Key::Character(character) = key else { return None };
        let name = match self.pending {
            _ if self.is_pencil => return None,
            Pending::Begun(_, first) if is_separator(character) => first.to_string(),
            Pending::Begun(_, first) => format!("{first}{character}"),
            _ if self.may_begin_number(character) => return None,
            _ => character.to_string(),
        };
        self.pen.grid.text.dialect.value_of(&name).digit()
    }

    fn character(&self, row: &Row, character: char) -> Option<Effect> {
        let grid = self.pen.grid;
        let mut cell = self.cell;
        let value = self.value_of(row, character);
        if let (Pending::Begun(_, first), Some(begun)) = (self.pending, self.typed) {
            let number = format!("{first}{character}");
            if let Some(digit) = grid.text.dialect.alphabet.digit(&number, grid.side()) {
                return Some(self.pen.fill(begun, Some(digit)));
            }
            if number == "00" || value == Value::Invalid && is_separator(character) {
                return Some(self.pen.past(begun));
            }
            cell = self.pen.next(begun).or(Some(begun));
        }
        let is_extending = self.extends_row(row, character);
        match (value, cell) {
            (Value::Invalid, _) if is_extending || !is_separator(character) => {
                // In a game it would only break the row, and with it the lock.
                let is_kept_out =
                    grid.notation.is_some() && cell.is_some() && !is_separator(character);
                self.letter(character).or(is_kept_out.then(|| self.pen.stay(self.pending)))
            }
            (_, None) if is_extending => None,
            (Value::Invalid, _) | (_, None) => Some(self.pen.stay(self.pending)),
            (_, Some(_)) if self.has_ended_game() => Some(self.pen.stay(self.pending)),
            (_, Some(cell)) if self.is_pencil => Some(self.pen.mark(cell, value.digit())),
            (_, Some(cell)) if self.may_begin_number(character) => Some(Effect {
                cursor: Target::After(cell),
                pending: Pending::Begun(cell.index(grid.side()), character),
                ..self.pen.fill(cell, value.digit())
            }),
            (_, Some(cell)) => Some(self.pen.fill(cell, value.digit())),
        }
    }

    /// At a row's end, a space starts a note, and a bar or a digit goes on with a row that is being typed
    /// out. After keys that acted on cells, only the space does so, and only past the last cell.
    fn extends_row(&self, row: &Row, character: char) -> bool {
        let Pen { grid, cursor, .. } = self.pen;
        let is_past = grid.text.cell_at(cursor).is_none() || !has_all_rows(grid);
        let is_fresh = self.pending == Pending::Nothing;
        let starts_afresh =
            if character == ' ' { is_fresh || is_past } else { is_fresh && is_past };
        let closes_list = matches!(character, ']' | '}' | ')') && cursor.byte == row.text.len();
        cursor.byte == row.framed_cells().end && (starts_afresh || closes_list)
    }

    /// A large board that holds nothing above 9 does not show yet whether it has numbers or letters.
    fn letter(&self, character: char) -> Option<Effect> {
        let Pen { document, grid, .. } = self.pen;
        let is_short = |(_, row, token): (Place, &Row, _)| row.text_of(token).chars().count() <= 1;
        if grid.text.dialect.alphabet != Alphabet::Numbers || !grid.text.cells().all(is_short) {
            return None;
        }
        Alphabet::COMPACT.digit(&character.to_string(), grid.side())?;
        let cell = match self.pending {
            Pending::Begun(..) => self.pen.next(self.typed?)?,
            _ => self.cell?,
        };
        if !character.is_alphabetic() || self.is_pencil {
            return None;
        }
        if grid.is_locked(cell) {
            return Some(self.pen.pass_over(cell));
        }
        let edits = Edit::of_symbol(document.text(), grid, cell, character.to_string());
        Some(Effect { edits, ..self.pen.past(cell) })
    }

    fn enter(&self, row: &Row) -> Option<Effect> {
        let Pen { document, grid, cursor } = self.pen;
        let (text, side) = (document.text(), grid.side());
        let follows_digit = self.typed.is_some();
        // No line opens among the rows of a game.
        let is_game = grid.clues.is_some();
        let is_top = row.line == frame::first_line(text, grid, grid.text.first_row().line);
        if frame::is_at_line_start(&row.text, cursor) && !follows_digit && (is_top || !is_game) {
            return Some(frame::open_above(text, cursor));
        }
        let is_at_end = cursor.byte >= row.text.trim_end().len().max(row.cells_span().end);
        if is_at_end && !follows_digit && !is_game {
            return None;
        }
        let next =
            if is_game && grid.text.form == Form::Rows { row.index } else { self.cell?.row() } + 1;
        let is_complete = has_all_rows(grid);
        // Where a row is missing, Enter at a row's end makes room for it.
        let makes_room =
            cursor.byte >= row.cells_span().end || row.line == grid.text.last_row().line;
        if next < side && (is_complete || !makes_room) {
            let cell = self.pen.next(Place::at(next - 1, side - 1)).unwrap_or(Place::at(next, 0));
            return Some(Effect::moving(Target::Before(cell), Pending::Nothing));
        }
        let line = if is_complete {
            frame::last_line(text, grid, grid.text.last_row().line)
        } else {
            row.line
        };
        frame::open_below(text, cursor, line)
    }

    /// A space is an empty cell only where spaces do not also part the cells.
    fn value_of(&self, row: &Row, character: char) -> Value {
        if character == ' ' && row.is_spaced() {
            return Value::Invalid;
        }
        self.pen.grid.text.dialect.value_of(&character.to_string())
    }

    fn may_begin_number(&self, character: char) -> bool {
        let alphabet = self.pen.grid.text.dialect.alphabet;
        let mut names =
            (0..self.pen.grid.side()).map(|index| alphabet.name(Digit::from_index(index)));
        names.any(|name| name.len() > 1 && name.starts_with(character))
    }

    /// Whether the last digit has done what Enter would.
    fn has_run_into_row(&self) -> bool {
        let ends_row =
            |typed: Place| self.pen.next(typed).is_some_and(|next| next.row() > typed.row());
        matches!(self.pending, Pending::Typed(_)) && self.typed.is_some_and(ends_row)
    }

    /// Whether the last key went into the last open cell of a game, where one more would replace it.
    fn has_ended_game(&self) -> bool {
        let is_last = |typed: Place| self.pen.next(typed).is_none();
        let is_playing = self.pen.grid.clues.is_some() && !self.is_pencil;
        is_playing && matches!(self.pending, Pending::Typed(_)) && self.typed.is_some_and(is_last)
    }

    fn is_empty(&self, cell: Place) -> bool {
        self.pen.grid.text.token(cell).is_some_and(|(_, token)| token.value == Value::Empty)
    }
}
