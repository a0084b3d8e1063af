//! One line read as a row of one dialect.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::evidence::{FEW, MISCOUNT_COST};
use super::heading::is_numbers;
use super::margins::{self, rank};
use crate::board::MAX_SIDE;
use crate::syntax::dialect::Dialect;
use crate::syntax::grid::Row;
use crate::syntax::line::cut::{Cut, characters};
use crate::syntax::line::lexed::Line;
use crate::syntax::line::symbol::Class;
use crate::syntax::line::token::{Token, Value, count_invalid};

const MOST_UNORDERED_MARKS: usize = 4;

/// How far apart two rows are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Touching,
    Rules(u8),
    /// Blank lines or comments, with or without rules.
    Lines(u8),
    /// A title, a one-line board, or the end of the text or of the window.
    End,
}

pub(super) struct Candidate {
    pub(super) number: usize,
    pub(super) line: Rc<Line>,
    pub(super) body: Range<usize>,
    pub(super) tokens: Vec<Token>,
    /// Whether it could be cut as its dialect says.
    pub(super) has_separators: bool,
    pub(super) gap_before: Gap,
}

/// The tokens of `body` in a dialect, if it has the separators for that. A row that has lost them is still
/// a row of characters.
pub(super) fn cut(
    line: &Line,
    body: Range<usize>,
    dialect: &Dialect,
) -> Result<Vec<Token>, Vec<Token>> {
    let is_sound = |tokens: &Vec<Token>| {
        let is_long = |token: &&Token| token.value != Value::Empty && token.bytes().len() > 2;
        tokens.len() * 2 > dialect.side || tokens.iter().filter(is_long).count() * 2 <= tokens.len()
    };
    let own = dialect.cut.apply(line, body.clone(), dialect.delimiter, dialect.side);
    own.filter(|tokens| dialect.cut == Cut::Characters || is_sound(tokens))
        .ok_or_else(|| characters(line, body))
}

impl Candidate {
    /// `None` for a line that is prose in this dialect.
    pub(super) fn read(number: usize, line: &Rc<Line>, dialect: &Dialect) -> Option<Candidate> {
        let side = dialect.side;
        let within = |body: Range<usize>| {
            let cut = cut(line, body.clone(), dialect);
            let has_separators = cut.is_ok();
            let (Ok(mut tokens) | Err(mut tokens)) = cut;
            let body = margins::strip(line, &dialect.margins, &mut tokens, body);
            Candidate {
                number,
                line: Rc::clone(line),
                body,
                tokens,
                has_separators,
                gap_before: Gap::End,
            }
        };
        let misfit = |row: &Candidate| {
            row.tokens.len().abs_diff(side) * MISCOUNT_COST + count_invalid(&row.tokens)
        };
        // A word beside a row is a note, unless the row needs it as a cell.
        let bodies = [line.core.clone()].into_iter().chain(line.has_words().then(|| line.code()));
        let row = bodies.map(within).min_by_key(misfit)?;
        let tokens = &row.tokens;

        // A letter past the alphabet is no cell, and many digits out of order are no pencil marks.
        let is_beyond = |token: &&Token| {
            let text = &line.text[token.bytes()];
            token.value == Value::UNSETTLED
                && match text.len() {
                    1 => rank(text).is_some_and(|rank| rank as usize >= 10 + side),
                    length => {
                        length > MOST_UNORDERED_MARKS && !text.as_bytes().is_sorted_by(|a, b| a < b)
                    }
                }
        };
        let invalid = count_invalid(tokens) + tokens.iter().filter(is_beyond).count();
        let is_row = if line.has_lead() || line.has_words() && is_numbers(line) {
            let is_written =
                |token: &Token| token.value != Value::Invalid && !token.is_blank(&line.text);
            let is_titled = !tokens.iter().any(is_written) && invalid > 0;
            tokens.len().abs_diff(side) <= 1 && invalid <= FEW && !is_titled
        } else {
            let is_noted = line.has_words() && tokens.len() * 2 < side;
            let looks_alike = line.tally.strange == 0 && count_invalid(tokens) == invalid;
            tokens.len() <= MAX_SIDE.max(side + side / 5)
                && !is_noted
                && (invalid * 2 < tokens.len() || looks_alike)
        };
        is_row.then_some(row)
    }

    pub(super) fn to_row(&self, index: usize, side: usize) -> Row {
        let (text, tokens) = (Arc::clone(&self.line.text), self.tokens.clone());
        Row {
            line: self.number,
            text,
            body: self.body.clone(),
            index,
            cells_before: index * side,
            tokens,
        }
    }

    /// How its first empty cell is written, with `""` for a blank one.
    pub(super) fn empty_symbol(&self) -> Option<&str> {
        let token = self.tokens.iter().find(|token| token.value == Value::Empty)?;
        Some(self.line.text[token.bytes()].trim())
    }

    /// Whether spaces, bars and punctuation stand between its cells.
    pub(super) fn separators(&self) -> [bool; 3] {
        let between = |class: Class| {
            self.tokens
                .windows(2)
                .any(|pair| self.line.has(pair[0].bytes().end..pair[1].bytes().start, class))
        };
        [Class::Space, Class::Bar, Class::Punctuation].map(between)
    }

    /// Whether words stand before its cells.
    pub(super) fn has_lead(&self) -> bool {
        self.line.has_lead() && self.body.start > 0
    }
}
