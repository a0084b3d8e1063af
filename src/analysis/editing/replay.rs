//! Plays keys on a copy of a document, and sums up what they did as one edit.

use std::ops::Range;

use super::key::{Direction, Effect, Key, KeyState, Pending, Target};
use super::lock::Lock;
use super::{arrow, edge, frame, map, typist};
use crate::analysis::cursor::cell_meant;
use crate::analysis::edit::Edit;
use crate::analysis::focus::Focus;
use crate::document::{Document, Encoding, Text};
use crate::syntax::{Point, Span};

#[derive(Clone)]
pub(crate) struct Replay<'a> {
    original: &'a Document,
    pub(super) document: Document,
    pub(crate) cursor: Point,
    pub(crate) state: KeyState,
    /// Whether any key acted on a board, and not as plain text.
    pub(crate) has_acted: bool,
    /// Whether digits toggle pencil marks.
    pub(crate) is_pencil: bool,
    /// The latest [`Effect::objection`] of any key.
    pub(crate) objection: Option<String>,
    /// The first point that was changed, and the last, counted from the end so that edits keep it.
    changed: Option<(Point, FromEnd)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct FromEnd {
    lines: usize,
    bytes: usize,
}

impl<'a> Replay<'a> {
    pub(crate) fn new(original: &'a Document) -> Replay<'a> {
        Replay {
            original,
            document: original.clone(),
            cursor: Point { line: 0, byte: 0 },
            state: KeyState::default(),
            has_acted: false,
            is_pencil: false,
            objection: None,
            changed: None,
        }
    }

    pub(crate) fn text(&self) -> &Text {
        self.document.text()
    }

    pub(crate) fn move_to(&mut self, cursor: Point) {
        (self.cursor, self.state) = (cursor, KeyState::default());
    }

    pub(crate) fn press(&mut self, key: &Key) {
        match self.effect_of(key) {
            Some(effect) if effect.writes_cells || effect.edits.is_empty() => self.take(effect),
            None if matches!(key, Key::Arrow(_)) => self.press_plainly(key),
            effect => self.play_unless_locked(key, effect),
        }
    }

    /// What the key does on a board, or `None` if it is plain text.
    fn effect_of(&self, key: &Key) -> Option<Effect> {
        let (document, cursor) = (&self.document, self.cursor);
        match key {
            Key::Arrow(direction) => arrow::step(document, cursor, *direction)
                .map(|point| Effect::moving(Target::At(point), Pending::Nothing)),
            Key::Backspace if self.state.pending == Pending::Opened => {
                frame::close_above(self.text(), cursor)
            }
            _ => edge::start_note(document, cursor, key)
                .or_else(|| self.effect_on_cells(key))
                .or_else(|| frame::press(document, cursor, key))
                .or_else(|| edge::stop_join(document, cursor, key)),
        }
    }

    /// Those of a board, or of its map.
    fn effect_on_cells(&self, key: &Key) -> Option<Effect> {
        let (document, cursor) = (&self.document, self.cursor);
        let focus = Focus::at(document, cursor)?;
        let grid = focus.grid();
        map::press(self.text(), grid, cursor, key)
            .or_else(|| typist::press(document, grid, cursor, self.state, key, self.is_pencil))
    }

    /// Plays the key, and takes it back if it has harmed a game.
    fn play_unless_locked(&mut self, key: &Key, effect: Option<Effect>) {
        let before = Lock::around(&self.document, self.cursor).map(|lock| (lock, self.clone()));
        if let Some(effect) = effect.or_else(|| self.fall_back(key)) {
            self.take(effect);
        }
        if let Some((lock, before)) = before
            && !lock.holds_in(&self.document)
        {
            *self = before;
            self.take(Effect::refusal(self.cursor, lock.objection));
        }
    }

    fn take(&mut self, effect: Effect) {
        // As one, so that the history has what it would if the key came by itself.
        if let Some(edit) = Edit::joined(self.text(), effect.edits) {
            self.apply(&edit);
        }
        self.cursor = self.find(effect.cursor);
        self.state = KeyState { pending: effect.pending, passed: effect.passed };
        self.has_acted = true;
        self.objection = effect.objection.or(self.objection.take());
    }

    fn apply(&mut self, Edit { range, text }: &Edit) {
        let Range { start, end } = with_line_ends_at_risk(self.text(), range, text);
        let end = FromEnd {
            lines: self.text().len_lines() - end.line,
            bytes: line_end(self.text(), end.line).byte - end.byte,
        };
        let (first, last) = self.changed.unwrap_or((start, end));
        self.changed = Some((first.min(start), last.min(end)));
        self.document.edit(range.start, range.end, text);
    }

    /// Plays the key as text. A character that thereby mends a board still has an effect on it.
    fn fall_back(&mut self, key: &Key) -> Option<Effect> {
        let start = self.cursor;
        self.press_plainly(key);
        let Key::Character(_) = key else { return None };
        let typed = Span::new(start.line, start.byte..self.cursor.byte);
        typist::after_mending(&self.document, typed, key)
    }

    fn press_plainly(&mut self, key: &Key) {
        let Point { line, byte } = self.cursor;
        let here = self.cursor..self.cursor;
        let (range, text, cursor) = match key {
            Key::Character(character) => {
                (here, character.to_string(), Point { line, byte: byte + character.len_utf8() })
            }
            Key::Enter(indent) => {
                let text = self.text().line_end(line).to_owned() + indent;
                (here, text, Point { line: line + 1, byte: indent.len() })
            }
            Key::Backspace => (self.left()..self.cursor, String::new(), self.left()),
            Key::Delete => (self.cursor..self.right(), String::new(), self.cursor),
            Key::Arrow(direction) => return self.move_to(self.towards(*direction)),
        };
        self.apply(&Edit { range, text });
        self.move_to(self.nearest(cursor));
    }

    /// The edit from the original text to the present one.
    pub(crate) fn edit(&self) -> Option<Edit> {
        let (start, end) = self.changed?;
        let [old_end, new_end] = [self.original.text(), self.text()].map(|text| {
            let line = text.len_lines().saturating_sub(end.lines);
            Point { line, byte: line_end(text, line).byte.saturating_sub(end.bytes) }
        });
        Some(Edit { range: start..old_end, text: self.text().slice(start..new_end)?.into() })
    }

    /// Where a cursor at `start` of the original text is in the present one, if it keeps to its cell.
    pub(crate) fn follow(&self, start: Point) -> Point {
        let [old, new] = [self.original, &self.document].map(|it| Focus::at(it, start));
        let moved = old.zip(new).and_then(|(old, new)| {
            let cell = cell_meant(old.grid(), start)?;
            let [old, new] = [old.grid().text.span_of(cell)?, new.grid().text.span_of(cell)?];
            (old != new).then_some(new.start_point())
        });
        moved.unwrap_or(self.nearest(start))
    }

    /// A cell of a malformed row has no span, so the cursor goes to where that row starts.
    fn find(&self, target: Target) -> Point {
        let (cell, edge): (_, fn(Span) -> Point) = match target {
            Target::At(point) => return point,
            Target::Before(cell) => (cell, Span::start_point),
            Target::After(cell) => (cell, Span::end_point),
        };
        let found = Focus::at(&self.document, self.cursor).and_then(|focus| {
            let row = || focus.grid().text.rows.iter().find(|row| row.index == cell.row());
            focus.grid().text.span_of(cell).or_else(|| row().map(|row| row.cells_span()))
        });
        found.map_or(self.nearest(self.cursor), edge)
    }

    fn nearest(&self, point: Point) -> Point {
        self.text().point(point.line, point.byte, Encoding::Utf8)
    }

    fn towards(&self, direction: Direction) -> Point {
        let column = self.text().column(self.cursor, Encoding::Utf32);
        let in_line = |line: usize| self.text().point(line, column, Encoding::Utf32);
        match direction {
            Direction::Left => self.left(),
            Direction::Right => self.right(),
            Direction::Up => in_line(self.cursor.line.saturating_sub(1)),
            Direction::Down => in_line(self.cursor.line + 1),
        }
    }

    fn left(&self) -> Point {
        match self.cursor {
            Point { line: 0, byte: 0 } => self.cursor,
            Point { line, byte: 0 } => line_end(self.text(), line - 1),
            Point { line, byte } => self.nearest(Point { line, byte: byte - 1 }),
        }
    }

    fn right(&self) -> Point {
        let Point { line, .. } = self.cursor;
        if self.cursor == line_end(self.text(), line) {
            return self.nearest(Point { line: line + 1, byte: 0 });
        }
        let column = self.text().column(self.cursor, Encoding::Utf32);
        self.text().point(line, column + 1, Encoding::Utf32)
    }
}

fn line_end(text: &Text, line: usize) -> Point {
    text.point(line, usize::MAX, Encoding::Utf8)
}

/// An edit can bring a CR next to an LF, and the two are then one line end, with no point between them. So its
/// `range` takes in a line end that it could join.
fn with_line_ends_at_risk(text: &Text, range: &Range<Point>, new: &str) -> Range<Point> {
    let Range { mut start, mut end } = *range;
    let follows_cr = start.byte == 0 && start.line > 0 && text.line_end(start.line - 1) == "\r";
    if follows_cr {
        start = line_end(text, start.line - 1);
    }
    let precedes_line_end = end == line_end(text, end.line) && end.line + 1 < text.len_lines();
    let leaves_cr = new.ends_with('\r') || follows_cr && new.is_empty();
    if leaves_cr && precedes_line_end && text.line_end(end.line) == "\n" {
        end = Point { line: end.line + 1, byte: 0 };
    }
    start..end
}
