//! Which digits of a board are the puzzle, where its text says so.

use std::borrow::Cow;

use itertools::Itertools;

use super::clue_comment::ClueComment;
use super::{Alphabet, Fault, Form, Grid, Layout, Problem, Row, Span, Value};
use crate::board::{Digit, Place, PlaceSet, Puzzle};

/// With fewer cells of several digits than this, each is a slip and not a pencil mark, unless the clues
/// are known.
pub(crate) const MANY_MARKS: usize = 4;
/// What SudoCue and HoDoKu write before a digit that is no clue.
pub(crate) const ENTRY_PREFIXES: [char; 2] = ['u', '+'];

/// How a board says which digits are its clues.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    /// `# sudoku: clues CELLS`, with the span of the whole comment.
    Comment(Span),
    /// Its entries have a prefix: SudoCue's `u5` or HoDoKu's `+5`.
    Prefix,
    /// It is the `[Puzzle]` of a SadMan saved game, so that any digit in it is a clue.
    Puzzle,
    /// It is the `[State]` of one.
    State,
}

impl Grid {
    /// The puzzle that it is: its clues, or else all its digits.
    pub(crate) fn given(&self) -> &Puzzle {
        self.clues.as_ref().unwrap_or(&self.puzzle)
    }

    /// The board as it was set: a game without its entries and marks. A solution has none, nor has the
    /// state of a saved game, whose puzzle is another board.
    pub(crate) fn as_set(&self) -> Option<Cow<'_, Grid>> {
        if !self.is_puzzle() || self.notation == Some(Notation::State) {
            return None;
        }
        let Some(clues) = &self.clues else { return Some(Cow::Borrowed(self)) };
        let mut set = Grid { puzzle: clues.clone(), repeated: clues.repeated(), ..self.clone() };
        let tokens = set.rows.iter_mut().flat_map(|row| &mut row.tokens);
        tokens
            .filter(|it| matches!(it.value, Value::Marks(_)))
            .for_each(|it| it.value = Value::Empty);
        Some(Cow::Owned(set))
    }

    pub(crate) fn is_clue(&self, place: Place) -> bool {
        self.clues.as_ref().is_some_and(|clues| clues.get(place).is_some())
    }

    /// Whether the cell can hold nothing but what it does in [`Grid::given`]. That goes for all cells
    /// while the comment and the board do not fit each other, since any may be a clue.
    pub(crate) fn is_locked(&self, place: Place) -> bool {
        match (self.notation, &self.clues) {
            (Some(Notation::Puzzle), _) | (Some(_), None) => true,
            _ => self.is_clue(place),
        }
    }

    pub(crate) fn allows(&self, place: Place, digit: Option<Digit>) -> bool {
        !self.is_locked(place) || self.given().get(place) == digit
    }

    /// The cells that differ from their clues. An invalid one has its own message.
    pub(crate) fn changed_clues(&self) -> PlaceSet {
        let Some(clues) = &self.clues else { return PlaceSet::default() };
        let changed = self.cells().filter(|&(place, _, token)| {
            token.value != Value::Invalid
                && clues.get(place).is_some_and(|clue| token.value != Value::Digit(clue))
        });
        changed.map(|(place, ..)| place).collect()
    }

    /// Where the comment with its clues stands, if it has one.
    pub(crate) fn clue_comment_span(&self) -> Option<Span> {
        match self.notation {
            Some(Notation::Comment(span)) => Some(span),
            _ => None,
        }
    }

    /// The comment that makes clues of what is [`Grid::given`].
    pub(crate) fn clue_comment(&self) -> String {
        clue_comment(self.given(), self.dialect.alphabet)
    }

    /// Takes the clues from its `comment`, or else from its prefixes. It must have its rules.
    pub(super) fn read_clues(&mut self, comment: Option<&ClueComment>) {
        if let Some(comment) = comment {
            self.notation = Some(Notation::Comment(comment.whole));
            match self.clues_in(comment) {
                // With a row too many or too few, the others may not be where their clues are.
                Ok(_) if self.form == Form::Rows && self.rows.len() != self.side() => {}
                Ok(clues) => self.clues = Some(clues),
                // The side of a board that lacks cells is no more certain than the comment.
                Err(_) if self.length() != self.side().pow(2) => {}
                Err(problem) => self.beside.push(problem),
            }
        } else if self.dialect.entry_prefix.is_some() {
            let clues = self.cells().filter(|(.., token)| !token.has_prefix);
            let clues = self.puzzle.only(clues.map(|(place, ..)| place).collect());
            // Nothing could unlock clues that clash, to mend them.
            if clues.is_valid() {
                (self.clues, self.notation) = (Some(clues), Some(Notation::Prefix));
            }
        }
    }

    /// Makes a SadMan saved game of this board and its `state`.
    pub(super) fn give_clues_to(&mut self, state: &mut Grid) {
        state.take_rules_of(self);
        state.clues = Some(self.puzzle.under(state.puzzle.rules().clone()));
        self.clues = Some(self.puzzle.clone());
        (self.notation, state.notation) = (Some(Notation::Puzzle), Some(Notation::State));
    }

    /// The text of each cell that a comment has.
    pub(crate) fn split_clues<'c>(&self, cells: &'c str) -> Vec<&'c str> {
        match self.dialect.alphabet.width(self.side()) {
            1 => cells.split_inclusive(|_| true).filter(|it| !it.trim().is_empty()).collect(),
            _ => cells.split_whitespace().collect(),
        }
    }

    fn clues_in(&self, ClueComment { span, cells, .. }: &ClueComment) -> Result<Puzzle, Problem> {
        let cells = self.split_clues(cells);
        if cells.len() != self.side().pow(2) {
            return Err(Problem { span: *span, fault: Fault::ClueCount(cells.len()) });
        }
        let mut clues = Puzzle::empty(self.puzzle.rules().clone());
        for (place, cell) in self.puzzle.places().zip(cells) {
            match self.dialect.value_of(cell) {
                Value::Invalid => {
                    return Err(Problem { span: *span, fault: Fault::InvalidClue(place) });
                }
                value => clues.set(place, value.digit()),
            }
        }
        Ok(clues)
    }
}

pub(crate) fn clue_comment(clues: &Puzzle, alphabet: Alphabet) -> String {
    format!("# sudoku: {} {}", ClueComment::WORD, clue_cells(clues, alphabet))
}

pub(crate) fn clue_cells(clues: &Puzzle, alphabet: Alphabet) -> String {
    Layout::Line.write(clues, alphabet, Layout::EMPTY).concat()
}

/// What the rows write before a digit that is no clue. The tokens that have it are told.
pub(super) fn take_entry_prefix(form: Form, rows: &mut [Row], side: usize) -> Option<char> {
    let count = |prefix: char| -> usize {
        rows.iter().map(|row| row.text[row.body.clone()].matches(prefix).count()).sum()
    };
    let is_used = |&prefix: &char| {
        let entries = rows.iter().flat_map(|row| prefixed(row, prefix)).collect_vec();
        let is_separator =
            is_regular(&entries, side) || count(prefix) > entries.iter().filter(|&&it| it).count();
        entries.contains(&true) && !(prefix == '+' && is_separator)
    };
    let found = ENTRY_PREFIXES.into_iter().filter(|&prefix| count(prefix) > 0).find(is_used);
    let prefix = found.or((form == Form::OneLine && is_hodoku_case(&rows[0])).then_some('+'))?;
    for row in rows {
        let entries = prefixed(row, prefix).collect_vec();
        row.tokens
            .iter_mut()
            .zip(entries)
            .for_each(|(token, is_entry)| token.has_prefix = is_entry);
    }
    Some(prefix)
}

/// Whether the pluses stand as they would between the cells, the boxes, the rows or the bands.
fn is_regular(has_plus: &[bool], side: usize) -> bool {
    let later_rows = has_plus.chunks(side).skip(1).all_equal_value();
    let bands = (0..has_plus.len()).step_by(side * side.isqrt()).skip(1);
    later_rows.is_ok_and(|row| row.contains(&true)) || has_plus.iter().positions(|&it| it).eq(bands)
}

/// For each cell, whether it is a digit with `prefix` between it and the cell before.
fn prefixed(row: &Row, prefix: char) -> impl Iterator<Item = bool> {
    let lead = row.text.get(row.body.start..row.cells_span().start).unwrap_or_default();
    let gaps = [lead].into_iter().chain(row.gaps()).zip(&row.tokens);
    gaps.map(move |(gap, token)| {
        gap.ends_with(prefix) && !matches!(token.value, Value::Empty | Value::Invalid)
    })
}

/// A line of HoDoKu's libraries starts with a technique and its digits, as in `:0100:3:`. It says which
/// digits are clues even while all are.
pub(super) fn is_hodoku_case(row: &Row) -> bool {
    let lead = row.text[..row.body.start].strip_prefix(':');
    let fields = lead.and_then(|it| it.split(':').collect_tuple());
    matches!(fields, Some((technique, _, "")) if technique.len() >= "0100".len())
}
