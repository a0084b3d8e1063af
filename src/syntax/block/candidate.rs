//! One line read as a row of one dialect.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::cost::{INVALID_CELL, WRONG_LENGTH};
use super::margins::{self, rank};
use crate::board::MAX_SIDE;
use crate::syntax::dialect::Dialect;
use crate::syntax::grid::Row;
use crate::syntax::line::cut::{Cut, characters};
use crate::syntax::line::lexed::Line;
use crate::syntax::line::symbol::{Class, is_stroke};
use crate::syntax::line::token::{Token, Value, count_invalid};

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
            row.tokens.len().abs_diff(side) * WRONG_LENGTH
                + count_invalid(&row.tokens) * INVALID_CELL
        };
        // A word beside a row is a note, unless the row needs it as a cell.
        let bodies = [line.core.clone()].into_iter().chain(line.has_words().then(|| line.code()));
        let row = bodies.map(within).min_by_key(misfit)?;
        let tokens = &row.tokens;

        let is_beyond = |token: &&Token| {
            token.value == Value::UNSETTLED
                && token.bytes().len() == 1
                && rank(&line.text[token.bytes()]).is_some_and(|rank| rank as usize >= 10 + side)
        };
        let invalid = count_invalid(tokens) + tokens.iter().filter(is_beyond).count();
        let is_row = if line.has_lead() || line.has_words() && is_numbers(line) {
            let is_written =
                |token: &Token| token.value != Value::Invalid && !token.is_blank(&line.text);
            let is_titled = !tokens.iter().any(is_written) && invalid > 0;
            tokens.len().abs_diff(side) <= 1 && invalid <= 2 && !is_titled
        } else {
            let is_noted = line.has_words() && tokens.len() * 2 < side;
            let looks_alike = line.tally.strange == 0 && count_invalid(tokens) == invalid;
            tokens.len() <= MAX_SIDE.max(side + side / 5)
                && !is_noted
                && (invalid * 2 < tokens.len() || looks_alike)
        };
        // Nine packed rows on a line are no row of pencil marks.
        let is_packed = |token: &&Token| {
            token.bytes().len() > 4
                && !line.text[token.bytes()].as_bytes().is_sorted_by(|a, b| a < b)
        };
        let is_board =
            line.tally.cells >= 80 && tokens.iter().filter(is_packed).count() * 2 > tokens.len();
        (is_row && !is_board).then_some(row)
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

    /// A few cells without a frame: a size or a puzzle's number as easily as the start of a row.
    pub(super) fn is_fragment(&self, side: usize) -> bool {
        self.tokens.len() <= 4.min(side - 2) && !self.line.has(self.body.clone(), Class::Bar)
    }

    /// Whether it could be a heading or a footer to a board of which `model` is a row. A row that is
    /// merely spaced otherwise is not.
    pub(super) fn could_be_heading(&self, model: &Candidate, side: usize) -> bool {
        let digits = || self.tokens.iter().filter_map(|token| token.value.digit());
        let is_like_row = || {
            self.line.tally.cells == side
                && (digits().all_unique() || self.separators() == model.separators())
        };
        self.line.is_bare
            || self.line.has_lead() && !model.line.has_lead()
            || self.is_fragment(side)
            || self.tokens.iter().take(2).all(|token| token.value == Value::Invalid)
            || counts_up(&self.line, side)
            || is_numbers(&self.line) && !is_like_row()
    }
}

/// Whether the line counts through at least `side` numbers or letters, as column labels do.
pub(crate) fn counts_up(line: &Line, side: usize) -> bool {
    let counts = |ranks: &mut dyn Iterator<Item = Option<u32>>| {
        let Some(Some(first @ (0 | 1 | 10))) = ranks.next() else { return false };
        let mut steps = ranks.zip(first + 1..).map(|(rank, expected)| rank == Some(expected));
        steps
            .try_fold(1, |count, is_next| is_next.then_some(count + 1))
            .is_some_and(|count| count >= side)
    };
    let visible = line.characters(line.code()).filter(|(.., class)| !class.separates());
    counts(&mut visible.map(|(_, character, _)| character.to_digit(36)))
        || counts(&mut line.atoms(line.code()).map(|atom| rank(&line.text[atom])))
}

/// Whether the line's cells are a few numbers or a date, as a title can have.
pub(super) fn is_numbers(line: &Line) -> bool {
    /// A time stamp has up to this many digits.
    const LONGEST_NUMBER: usize = 14;
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_number = |atom: &str| {
        let parts = atom.strip_suffix('.').unwrap_or(atom).split(['.', '-']);
        atom.len() <= LONGEST_NUMBER && parts.clone().count() <= 3 && parts.clone().all(is_digits)
    };
    let is_ornament = |atom: &&str| atom.len() > 1 && atom.chars().all(is_stroke);
    let atoms = || {
        line.atoms(line.core.clone()).map(|atom| &line.text[atom]).filter(|atom| !is_ornament(atom))
    };
    let is_few = atoms().nth(4).is_none() && line.tally.delimiters < 5
        || atoms().any(|atom| atom.contains('.'));
    let is_framed =
        line.characters(line.core.clone()).any(|(_, c, class)| class == Class::Bar && c != ':');
    is_few && !is_framed && atoms().all(is_number)
}
