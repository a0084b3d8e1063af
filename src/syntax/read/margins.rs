//! What stands alike before and after each row: a bullet, a word, an empty column of a spreadsheet.

use std::ops::Range;

use itertools::Itertools;

use crate::board::{CLASSIC_SIDE, MAX_SIDE, MIN_SIDE};
use crate::syntax::line::symbol::is_separator;
use crate::syntax::{Line, Token, commonest};

/// Fewer rows than this are alike by chance.
const MIN_ROWS: usize = 3;

/// The texts that every row has before its cells and after them, from the outside in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Margins {
    before: Vec<Box<str>>,
    after: Vec<Box<str>>,
}

impl Margins {
    /// Each side that is left once some alike columns at the ends of `rows` are margins. The rows are
    /// equally long.
    pub(super) fn possible(rows: &[Vec<&str>]) -> Vec<(usize, Margins)> {
        if rows.len() < MIN_ROWS {
            return Vec::new();
        }
        let width = rows[0].len();
        let left = (0..width).map_while(|column| margin_in(rows, column)).collect_vec();
        let right = (0..width).rev().map_while(|column| margin_in(rows, column)).collect_vec();
        // A column with a symbol is a margin sooner than a blank one, and of those the last ones.
        let symbols_on_left =
            left.iter().rposition(|text| !text.is_empty()).map_or(0, |last| last + 1);
        let leaving = |side: usize| {
            let after = right.len().min((width - side).saturating_sub(symbols_on_left));
            let before = left.get(..width - side - after)?.to_vec();
            Some((side, Margins { before, after: right[..after].to_vec() }))
        };
        let sides = (MIN_SIDE..width.min(MAX_SIDE + 1)).rev();
        sides.sorted_by_key(|&side| side != CLASSIC_SIDE).filter_map(leaving).collect()
    }

    pub(super) fn is_empty_before(&self) -> bool {
        self.before.is_empty()
    }

    /// Whether a line has nothing but the left margin, so that it is a blank line within it.
    pub(super) fn are_all_of(&self, line: &Line) -> bool {
        let is_margin =
            |atom: Range<usize>| self.before.iter().any(|it| **it == line.text[atom.clone()]);
        !self.before.is_empty() && line.atoms(line.code()).all(is_margin)
    }

    /// Takes the margins off a row that has them, and gives what is left of its `body`.
    pub(super) fn strip(
        &self,
        line: &Line,
        tokens: &mut Vec<Token>,
        mut body: Range<usize>,
    ) -> Range<usize> {
        const DELIMITERS: [char; 3] = [',', ';', '\t'];
        let is = |margin: &str, token: &Token| line.text[token.bytes()].trim() == margin;
        for margin in &self.before {
            if !tokens.first().is_some_and(|first| is(margin, first)) {
                break;
            }
            body.start = tokens.remove(0).bytes().end;
            let gap =
                &line.text[body.start..tokens.first().map_or(body.start, |it| it.bytes().start)];
            body.start += gap.find(DELIMITERS).map_or(0, |at| at + 1);
        }
        // A column that is blank in other rows is there for notes.
        let has_note =
            body.end < line.code().end && self.after.last().is_some_and(|it| it.is_empty());
        for margin in self.after.iter().skip(usize::from(has_note)) {
            let Some(token) = tokens.pop_if(|last| is(margin, last)) else { break };
            let end = token.bytes().start;
            let start = tokens.last().map_or(end, |last| last.bytes().end);
            body.end = line.text[start..end].rfind(DELIMITERS).map_or(end, |at| start + at);
        }
        body.start.min(body.end)..body.end
    }
}

/// The text that this column has in every row, unless it could be cells.
fn margin_in(rows: &[Vec<&str>], column: usize) -> Option<Box<str>> {
    let width = rows[0].len();
    let (text, count) = commonest(rows.iter().map(|row| row[column].trim()))?;
    if text.is_empty() {
        // Nine fields are a row of a 9x9 that is being typed.
        return (count == rows.len() && width != CLASSIC_SIDE).then(Box::default);
    }
    // One row may have lost its margin.
    let is_alike = count + usize::from(rows.len() > MIN_SIDE) >= rows.len();
    let middle_third = width / 3..width - width / 3;
    // A first field may hold both a bullet and a cell: `* "$"`.
    let is_in_middle =
        |part: &str| rows.iter().any(|row| row[middle_third.clone()].contains(&part));
    let mut parts = text.split(is_separator).filter(|part| !part.is_empty());
    let has_empty_symbol = is_in_middle(text) || parts.any(is_in_middle);
    let is_digit = matches!(text.as_bytes(), [b'0'..=b'9']);
    (is_alike && !has_empty_symbol && !is_digit).then(|| text.into())
}
