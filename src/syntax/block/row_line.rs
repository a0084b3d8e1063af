//! One line read as a row of one dialect.

use std::iter::once;
use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;

use super::oddity::has_uneven_groups;
use super::{FEW, MISCOUNT_COST, margins};
use crate::syntax::alphabet::WIDEST_DIGIT;
use crate::syntax::line::cut::characters;
use crate::syntax::line::lexed::LONGEST_ROW;
use crate::syntax::line::symbol::EMPTY_WORDS;
use crate::syntax::line::token::count_invalid;
use crate::syntax::written::dialect::looks_like_lone_mark;
use crate::syntax::{Cut, Dialect, Line, Row, Token, Value};

/// How far apart two rows are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Touching,
    Borders(u8),
    /// Blank lines or comments, with or without borders.
    Lines(u8),
    /// A title, a one-line board, or the end of the text or of the window.
    End,
}

pub(super) struct RowLine {
    pub(super) number: usize,
    pub(super) line: Rc<Line>,
    pub(super) body: Range<usize>,
    pub(super) tokens: Vec<Token>,
    /// Whether it could be cut as its dialect says.
    pub(super) has_separators: bool,
    pub(super) gap_before: Gap,
    /// How many characters the border above it has.
    pub(super) border_before: usize,
}

impl RowLine {
    /// `None` for a line that is prose in this dialect.
    pub(super) fn read(number: usize, line: &Rc<Line>, dialect: &Dialect) -> Option<RowLine> {
        let side = dialect.side;
        let within = |body: Range<usize>| {
            // A row that has lost its separators is still a row of characters.
            let own = dialect.cut.apply(line, body.clone(), side);
            let own = own.filter(|it| {
                it.len() * 2 > side
                    || it.len() * WIDEST_DIGIT >= line.tally.cells
                    || it.iter().any(|token| EMPTY_WORDS.contains(&&line.text[token.bytes()]))
            });
            let has_separators = own.is_some();
            let mut tokens = own.unwrap_or_else(|| characters(line, body.clone()));
            let body = margins::strip(line, &dialect.margins, &mut tokens, body);
            let (line, gap_before) = (Rc::clone(line), Gap::End);
            RowLine { number, line, body, tokens, has_separators, gap_before, border_before: 0 }
        };
        let misfit = |row: &RowLine| {
            row.tokens.len().abs_diff(side) * MISCOUNT_COST + count_invalid(&row.tokens)
        };
        // A word beside a row is a note, unless the row needs it as a cell.
        let may_be_cell = line.words().any(|word| !is_forum_tag(line, word));
        let bodies = once(line.core.clone()).chain(may_be_cell.then(|| line.code()));
        let row = bodies.map(within).min_by_key(misfit)?;
        let (length, invalid) = (row.tokens.len(), count_invalid(&row.tokens));
        let texts = row.tokens.iter().map(|token| &line.text[token.bytes()]);
        let is_row = match line.has_words() {
            true => {
                length.abs_diff(side) <= 1
                    && invalid <= FEW + texts.filter(|it| looks_like_lone_mark(it)).count()
                    && row.has_separators
                    && !row.is_title(dialect)
                    && !(dialect.cut == Cut::Characters && has_uneven_groups(&row.tokens, side))
            }
            false => length <= LONGEST_ROW && (invalid * 2 < length || line.tally.strange == 0),
        };
        is_row.then_some(row)
    }

    /// Whether it is a title in a spreadsheet: `Sunday,,,,,,,,` or `Puzzle 2,,,,,,,,`.
    fn is_title(&self, dialect: &Dialect) -> bool {
        let RowLine { line, tokens, .. } = self;
        let is_numbered = line.lead().ends_with(|c: char| c.is_alphabetic() || c == '.')
            && dialect.margins[0].is_empty()
            && tokens.iter().positions(|token| !token.is_blank(&line.text)).eq([0]);
        is_numbered || line.tally.cells == 0 && count_invalid(tokens) > 0
    }

    pub(super) fn to_row(&self, index: usize, side: usize) -> Row {
        let (text, body) = (self.line.text.clone(), self.body.clone());
        let (line, tokens) = (self.number, self.tokens.clone());
        Row { line, text, body, index, cells_before: index * side, tokens }
    }

    /// How its first empty cell is written, with `""` for a blank one.
    pub(super) fn empty_symbol(&self) -> Option<&str> {
        let token = self.tokens.iter().find(|token| token.value == Value::Empty)?;
        Some(self.line.text[token.bytes()].trim())
    }
}

/// As in `[code]` and `[/code]`.
fn is_forum_tag(line: &Line, word: Range<usize>) -> bool {
    line.text[..word.start].ends_with(['[', '/']) && line.text[word.end..].starts_with(']')
}
