//! What one key does on a board. `docs/keys.md` has the rules as a user sees them.

use crate::analysis::cursor::{cell_meant, has_all_rows, row_at};
use crate::analysis::edit::Edit;
use crate::analysis::focus::Focus;
use crate::board::{Digit, Place};
use crate::document::Document;
use crate::syntax::{self, Alphabet, Grid, Lines, Point, Row, Span, Value, is_separator};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Character(char),
    /// With the indentation that the editor gives a new line.
    Enter(String),
    Backspace,
    Delete,
}

/// What a key leaves for the next one to know, as long as the cursor and the text stay as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Pending {
    #[default]
    Nothing,
    /// This character is in the cell at the cursor, and may be the first of a number of two.
    Number(char),
    /// The cursor has run on to the next cell of its row.
    NextCell,
    /// The cursor has run on into a new row, so Enter has nothing left to do.
    NewRow,
    /// The board's last cell has been typed.
    Finished,
}

pub(super) struct Effect {
    /// In reading order.
    pub(super) edits: Vec<Edit>,
    pub(super) cursor: Target,
    pub(super) pending: Pending,
}

/// Where the cursor goes. Cells are looked up after the edits, which can move them.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Before(Place),
    After(Place),
    At(Point),
}

/// `None` where the key is plain text.
pub(super) fn press(
    document: &Document,
    cursor: Point,
    pending: Pending,
    key: &Key,
) -> Option<Effect> {
    let focus = Focus::at(document, cursor)?;
    let board = Typist { document, grid: focus.grid(), cursor, pending };
    let Some(row) = row_at(board.grid, cursor) else {
        return if matches!(key, Key::Enter(_)) { board.enter_beside_rows() } else { None };
    };
    if row.count_invalid() > 0 {
        return None;
    }
    match key {
        Key::Character(character) => board.character(row, *character),
        Key::Enter(_) => board.enter(row),
        Key::Backspace => board.backspace(),
        Key::Delete => board.delete(row),
    }
}

/// A board with the cursor on it.
struct Typist<'a> {
    document: &'a Document,
    grid: &'a Grid,
    cursor: Point,
    pending: Pending,
}

impl Typist<'_> {
    fn character(&self, row: &Row, character: char) -> Option<Effect> {
        let mut cell = cell_meant(self.grid, self.cursor);
        let value = self.value_of(row, character);
        if let (Pending::Number(first), Some(begun)) = (self.pending, self.cell_begun()) {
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
                pending: Pending::Number(character),
                ..self.fill(cell, value.digit())
            }),
            (_, Some(cell)) => Some(self.fill(cell, value.digit())),
        }
    }

    /// At a row's end, a space starts a note, and a bar or a digit goes on with a row that is being typed
    /// out. They do not if they follow keys that acted on cells.
    fn extends_row(&self, row: &Row, character: char) -> bool {
        let is_on_cell = self.grid.cell_at(self.cursor).is_some() && has_all_rows(self.grid);
        let starts_afresh = self.pending == Pending::Nothing && (character == ' ' || !is_on_cell);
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
            Pending::Number(_) => self.next(self.cell_begun()?)?,
            _ => cell_meant(self.grid, self.cursor)?,
        };
        let edits = Edit::of_symbol(self.document.text(), self.grid, cell, character.to_string());
        character.is_alphabetic().then(|| Effect { edits, ..self.past(cell) })
    }

    fn enter(&self, row: &Row) -> Option<Effect> {
        if self.pending == Pending::NewRow {
            return Some(self.stay(Pending::Nothing));
        }
        let own = cell_meant(self.grid, self.cursor)
            .filter(|&cell| self.is_on_cursor_line(cell))
            .unwrap_or(row.place(row.tokens.len() - 1, self.grid.side()));
        let is_complete = has_all_rows(self.grid);
        let is_in_last_row =
            if is_complete { own.row() + 1 == self.grid.side() } else { self.is_last(row) };
        // Where a row is missing, Enter at a row's end makes room for it.
        let makes_room = !is_complete && self.cursor.byte >= row.cells_span().end;
        if !is_in_last_row && !makes_room {
            let next = Place::at((own.row() + 1).min(self.grid.side() - 1), 0);
            return Some(moved(Target::Before(next), Pending::Nothing));
        }
        let text = self.document.text();
        let line = if is_complete { *syntax::extent(text, self.grid).end() } else { row.line };
        let end = text.line(line)?.len();
        if self.cursor == (Point { line, byte: end }) {
            return None;
        }
        Some(Effect {
            edits: vec![Edit::new(Span::new(line, end..end), text.line_end(line))],
            ..moved(Target::At(Point { line: line + 1, byte: 0 }), Pending::Nothing)
        })
    }

    /// On a border between two rows, or in the spaces that end a row's line.
    fn enter_beside_rows(&self) -> Option<Effect> {
        let line = self.document.text().line(self.cursor.line)?;
        let end = Point { byte: line.trim_end().len(), ..self.cursor };
        if let Some(row) = row_at(self.grid, end).filter(|_| end < self.cursor) {
            return Typist { cursor: end, ..*self }.enter(row);
        }
        let is_row = self.grid.rows.iter().any(|row| row.line == self.cursor.line);
        let is_inside = self.grid.lines().contains(&self.cursor.line) && has_all_rows(self.grid);
        let next = self.grid.rows.iter().find(|row| row.line > self.cursor.line)?;
        (is_inside && !is_row && syntax::is_frame(&line))
            .then(|| moved(Target::At(next.cells_span().start_point()), Pending::Nothing))
    }

    fn backspace(&self) -> Option<Effect> {
        let before = match self.pending {
            Pending::Number(_) | Pending::Finished => self.cell_begun(),
            _ => self.last_cell_where(|span| span.start_point() < self.cursor),
        };
        let meant = cell_meant(self.grid, self.cursor);
        let is_adjacent = |&cell: &Place| self.is_on_cursor_line(cell) || self.next(cell) == meant;
        match before.filter(is_adjacent) {
            Some(cell) => Some(self.empty(cell)),
            None if self.cursor.byte == 0 && self.is_below_blank_line() => None,
            None => Some(self.stay(Pending::Nothing)),
        }
    }

    fn delete(&self, row: &Row) -> Option<Effect> {
        match cell_meant(self.grid, self.cursor).filter(|&cell| self.is_on_cursor_line(cell)) {
            Some(cell) => Some(self.empty(cell)),
            // What follows is a note, or the line end after the board.
            None if self.cursor.byte == row.framed_cells().end
                && (self.cursor.byte < row.text.len() || self.is_last(row)) =>
            {
                None
            }
            None => Some(self.stay(Pending::Nothing)),
        }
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

    /// The cell that the key before this one wrote to and left the cursor after.
    fn cell_begun(&self) -> Option<Place> {
        self.last_cell_where(|span| span.start_point() <= self.cursor)
    }

    fn last_cell_where(&self, holds: impl Fn(Span) -> bool) -> Option<Place> {
        let cells = self.grid.cells().take_while(|(_, row, token)| holds(row.span(token)));
        cells.last().map(|(cell, ..)| cell)
    }

    fn next(&self, cell: Place) -> Option<Place> {
        Place::all(self.grid.side()).nth(cell.index(self.grid.side()) + 1)
    }

    fn is_on_cursor_line(&self, cell: Place) -> bool {
        self.grid.span_of(cell).is_some_and(|span| span.line == self.cursor.line)
    }

    fn is_last(&self, row: &Row) -> bool {
        row.line == self.grid.last_row().line
    }

    fn is_below_blank_line(&self) -> bool {
        let above =
            self.cursor.line.checked_sub(1).and_then(|line| self.document.text().line(line));
        above.is_some_and(|text| text.trim().is_empty())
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
        match self.next(cell).filter(|next| self.grid.token(*next).is_some() || is_written(next)) {
            Some(next) if next.column() == 0 => moved(Target::Before(next), Pending::NewRow),
            Some(next) => moved(Target::Before(next), Pending::NextCell),
            None if has_all_rows(self.grid) => moved(Target::After(cell), Pending::Finished),
            None => moved(Target::After(cell), Pending::Nothing),
        }
    }

    fn stay(&self, pending: Pending) -> Effect {
        moved(Target::At(self.cursor), pending)
    }
}

fn moved(cursor: Target, pending: Pending) -> Effect {
    Effect { edits: Vec::new(), cursor, pending }
}
