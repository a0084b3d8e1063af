//! One line of a board.

use std::ops::Range;

use bytestring::ByteString;

use crate::board::Place;
use crate::syntax::line::token::count_invalid;
use crate::syntax::{Class, Span, Token};

/// The cells that one line has of a board.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) line: usize,
    /// The whole line. It shares the text of a data file, which can be one line of any length.
    pub(crate) text: ByteString,
    /// The cells with their frame, but without margins, code, notes or other fields.
    pub(crate) body: Range<usize>,
    /// Which of the board's rows it is, from 0, if the board has a line for each.
    pub(crate) index: usize,
    pub(in crate::syntax) cells_before: usize,
    pub(crate) tokens: Vec<Token>,
}

impl Row {
    pub(crate) fn span(&self, token: &Token) -> Span {
        Span::new(self.line, token.bytes())
    }

    /// From the first cell to the last.
    pub(crate) fn cells_span(&self) -> Span {
        match (self.tokens.first(), self.tokens.last()) {
            (Some(first), Some(last)) => {
                Span::new(self.line, first.bytes().start..last.bytes().end)
            }
            _ => Span::new(self.line, self.body.clone()),
        }
    }

    /// Whether each byte of its body is a cell.
    pub(in crate::syntax) fn is_packed(&self) -> bool {
        self.body.len() == self.tokens.len()
    }

    pub(crate) fn text_of(&self, token: &Token) -> &str {
        &self.text[token.bytes()]
    }

    /// The text between each cell and the next.
    pub(crate) fn gaps(&self) -> impl Iterator<Item = &str> {
        self.tokens.windows(2).map(|pair| &self.text[pair[0].bytes().end..pair[1].bytes().start])
    }

    /// The text before its first cell, and after its last.
    pub(crate) fn ends(&self) -> [&str; 2] {
        [&self.text[..self.cells_span().start], &self.text[self.cells_span().end..]]
    }

    /// Its cells and their frame, up to where a note could begin.
    pub(crate) fn framed_cells(&self) -> Range<usize> {
        let (cells, end) = (self.cells_span(), self.text[..self.body.end].trim_end().len());
        self.body.start.min(cells.start)..end.max(cells.end)
    }

    pub(in crate::syntax) fn is_in_brackets(&self) -> bool {
        let [lead, _] = self.ends();
        Class::Open.count(lead) > Class::Close.count(lead)
    }

    pub(crate) fn is_spaced(&self) -> bool {
        self.gaps().any(|gap| gap.contains(' '))
    }

    /// Whether the two differ in nothing but their cells and the padding of those.
    pub(super) fn is_spaced_like(&self, other: &Row) -> bool {
        if self.tokens.len() != other.tokens.len() {
            return false;
        }
        let pairs =
            || self.tokens.iter().map(Token::written).zip(other.tokens.iter().map(Token::written));
        if pairs().all(|(one, two)| one.start == two.start)
            || pairs().all(|(one, two)| one.end == two.end)
        {
            return self.without_cells() == other.without_cells();
        }
        // Without spaces there are no columns to line up: "5,3,,,7".
        !self.text.contains(' ') && self.gaps().eq(other.gaps()) && self.ends() == other.ends()
    }

    /// Its line with spaces in the place of its cells, but for those that it then ends in.
    fn without_cells(&self) -> Vec<u8> {
        let mut bytes = self.text.as_bytes().to_vec();
        for token in &self.tokens {
            bytes[token.written()].fill(b' ');
        }
        let spaces_after = self.text.len() - self.text.trim_end_matches(' ').len();
        bytes.truncate(bytes.trim_ascii_end().len() + spaces_after);
        bytes
    }

    /// The cell of the token at `offset`, in a row that [`BoardText::is_placed`].
    pub(crate) fn place(&self, offset: usize, side: usize) -> Place {
        Place::from_index(self.cells_before + offset, side)
    }

    pub(crate) fn count_invalid(&self) -> usize {
        count_invalid(&self.tokens)
    }

    /// The other tokens of the row that hold the same as the one at `offset`.
    pub(crate) fn copies(&self, offset: usize) -> impl Iterator<Item = usize> {
        let value = self.tokens[offset].value;
        (0..self.tokens.len())
            .filter(move |&other| other != offset && self.tokens[other].value == value)
    }
}
