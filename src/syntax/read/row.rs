//! One line read as a row: a margin, cells, and a note.

use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;

use super::margins::Margins;
use super::row_labels::Labels;
use crate::board::CLASSIC_SIDE;
use crate::syntax::alphabet::WIDEST_DIGIT;
use crate::syntax::line::cut::characters;
use crate::syntax::line::lexed::MAX_ROW_CELLS;
use crate::syntax::line::symbol::EMPTY_WORDS;
use crate::syntax::line::token::{count_invalid, has_even_groups};
use crate::syntax::line::words::{has_letters_beyond, is_operator};
use crate::syntax::written::dialect::looks_like_lone_mark;
use crate::syntax::{Cut, ExtraSymbols, Line, Token, Value};

/// With more invalid cells, a line that has words is prose.
const MAX_INVALID_BESIDE_WORDS: usize = 2;

/// One way in which the rows of a board may be written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct RowFormat {
    pub(super) side: usize,
    pub(super) cut: Cut,
    pub(super) symbols: ExtraSymbols,
    pub(super) labels: Labels,
    pub(super) margins: Margins,
}

pub(super) struct RowLine {
    pub(super) line: Rc<Line>,
    /// The cells with their frame.
    pub(super) body: Range<usize>,
    pub(super) tokens: Vec<Token>,
    /// It lacks the separators of its format, so each of its characters was taken for a cell.
    pub(super) is_packed_instead: bool,
}

impl RowFormat {
    /// Whether it is that of a 9x9 in the usual symbols.
    pub(super) fn is_classic(&self) -> bool {
        self.side == CLASSIC_SIDE && self.symbols.is_none()
    }

    /// `None` for a line that is no row in this format, even with slips.
    pub(super) fn read(&self, line: &Rc<Line>) -> Option<RowLine> {
        let mut row = self.cut_within(line, self.before_note(line));
        if !line.has_words() {
            let length = row.tokens.len();
            let is_mostly_cells = line.tally.others == 0 || count_invalid(&row.tokens) * 2 < length;
            // Sixteen cells are a 4x4, and no row of one.
            let is_short = length <= MAX_ROW_CELLS && length < self.side * self.side;
            return (is_short && is_mostly_cells).then_some(row);
        }
        // A word beside a row is a note, unless the row needs it as a cell: "5,NaN,,,7,,,,".
        let with_words = line.words.iter().any(|word| may_be_cell(line, word)).then(|| line.code());
        for body in up_to_arrow(line).into_iter().chain(with_words) {
            let other = self.cut_within(line, body);
            if self.damage(&other) < self.damage(&row) {
                row = other;
            }
        }
        self.is_row_beside_words(&row).then_some(row)
    }

    /// The body without the last words that the lexer took for cells, since it did not know the side. The `s` and
    /// the `y` of `1C.9 .8E. .6.. F.D. easy` are no digits of a 16x16.
    fn before_note(&self, line: &Line) -> Range<usize> {
        let mut body = line.body.clone();
        while self.symbols.letters
            && let Some((cells, last)) = line.text[body.clone()].trim_end().rsplit_once(' ')
            && let word = last.trim_matches(['(', ')'])
            && word.bytes().all(|byte| byte.is_ascii_lowercase())
            && has_letters_beyond(word.as_bytes(), self.side)
        {
            body.end = body.start + cells.len();
        }
        body
    }

    fn cut_within(&self, line: &Rc<Line>, body: Range<usize>) -> RowLine {
        let body = self.labels.strip(line, body);
        let own = self.cut.apply(line, body.clone(), self.side);
        let own = own.filter(|tokens| !self.lacks_separators(line, tokens));
        let is_packed_instead = own.is_none();
        let mut tokens = own.unwrap_or_else(|| characters(line, body.clone()));
        let body = self.margins.strip(line, &mut tokens, body);
        RowLine { line: Rc::clone(line), body, tokens, is_packed_instead }
    }

    /// As `53..7....` does among rows with spaces or commas: it has few tokens, and those are long.
    fn lacks_separators(&self, line: &Line, tokens: &[Token]) -> bool {
        let is_empty_word = |token: &Token| EMPTY_WORDS.contains(&&line.text[token.bytes()]);
        tokens.len() * 2 <= self.side
            && tokens.len() * WIDEST_DIGIT < line.tally.cells
            && !tokens.iter().any(is_empty_word)
    }

    /// A cell too many or too few moves the others, so it is worse than an invalid one.
    fn damage(&self, row: &RowLine) -> usize {
        2 * row.tokens.len().abs_diff(self.side) + count_invalid(&row.tokens)
    }

    /// Prose has digits too, so a row beside words has to be nearly right.
    fn is_row_beside_words(&self, row: &RowLine) -> bool {
        let RowLine { line, tokens, .. } = row;
        if tokens.len().abs_diff(self.side) > 1 || row.is_packed_instead || self.is_sheet_title(row)
        {
            return false;
        }
        // "Posted on Jan 26, 2018 7:45"
        if self.cut == Cut::Characters && !has_even_groups(tokens, self.side) {
            return false;
        }
        let is_invalid = |token: &&Token| {
            token.value == Value::Invalid && !looks_like_lone_mark(&line.text[token.bytes()])
        };
        tokens.iter().filter(is_invalid).count() <= MAX_INVALID_BESIDE_WORDS
    }

    fn is_sheet_title(&self, RowLine { line, tokens, .. }: &RowLine) -> bool {
        // "Sunday,,,,,,,,"
        if line.tally.cells == 0 && count_invalid(tokens) > 0 {
            return true;
        }
        // "Puzzle 2,,,,,,,,"
        let follows_word = line.lead().ends_with(|c: char| c.is_alphabetic() || c == '.');
        let has_no_margin = self.margins.is_empty_before() && self.labels == Labels::default();
        let mut written = tokens.iter().positions(|token| !token.is_blank(&line.text));
        follows_word && has_no_margin && written.next() == Some(0) && written.next().is_none()
    }
}

impl RowLine {
    /// How its empty cells are written, with `""` for a blank one.
    pub(super) fn empty_symbols(&self) -> impl Iterator<Item = &str> {
        let empties = self.tokens.iter().filter(|token| token.value == Value::Empty);
        empties.map(|token| self.line.text[token.bytes()].trim())
    }
}

/// An operator is none, nor is a forum's tag such as `[code]` or `[/code]`.
fn may_be_cell(line: &Line, word: &Range<usize>) -> bool {
    let is_tag =
        line.text[..word.start].ends_with(['[', '/']) && line.text[word.end..].starts_with(']');
    !is_tag && !is_operator(&line.text[word.clone()])
}

/// The body with the blank field in which a note starts, as in `5,3,,,7,,,, <- stuck here`.
fn up_to_arrow(line: &Line) -> Option<Range<usize>> {
    let note = line.words.iter().find(|word| word.start >= line.body.end)?;
    is_operator(&line.text[note.clone()]).then_some(line.body.start..note.start)
}
