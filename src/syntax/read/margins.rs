//! What stands alike before and after each row: labels, a bullet, an empty column of a spreadsheet.

use std::ops::Range;

use itertools::Itertools;

use crate::board::{CLASSIC_SIDE, MAX_SIDE, MIN_SIDE};
use crate::syntax::line::labels::{count_rows, rank};
use crate::syntax::{Class, Cut, Line, Token, commonest};

/// Fewer rows than this are alike by chance.
const MIN_ROWS: usize = 3;

/// At which ends of the rows there are labels that count them: `1 | 5 3 . | 1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Labels {
    before: bool,
    after: bool,
}

/// The texts that every row has before its cells and after them, from the outside in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Margins {
    before: Vec<Box<str>>,
    after: Vec<Box<str>>,
}

impl Labels {
    /// Those that `lines` may have, the likeliest first. A board's own column can count too, so "none" is always
    /// among them.
    pub(super) fn possible(lines: &[&Line], cut: Cut) -> Vec<Labels> {
        let befores = End::Left.choices(lines, cut);
        let afters = End::Right.choices(lines, cut);
        afters
            .into_iter()
            .cartesian_product(befores)
            .map(|(after, before)| Labels { before, after })
            .collect()
    }

    /// `body` without its labels, and without the delimiters beside them. A bar stays, as the frame.
    pub(super) fn strip(self, line: &Line, mut body: Range<usize>) -> Range<usize> {
        const DELIMITERS: [char; 5] = [',', ';', '\t', ':', ')'];
        let is_label = |atom: &Range<usize>| rank(&line.text[atom.clone()]).is_some();
        if self.before
            && let Some(label) = names(line, body.clone()).next().filter(is_label)
        {
            let rest = line.text[label.end..body.end].trim_start_matches(['"', '\'']);
            body.start = body.end - rest.strip_prefix(DELIMITERS).unwrap_or(rest).len();
        }
        if self.after
            && let Some(label) = names(line, body.clone()).last().filter(is_label)
        {
            let rest = line.text[body.start..label.start].trim_end_matches(['"', '\'']);
            let before_delimiter = rest.trim_end_matches(' ').strip_suffix(DELIMITERS);
            body.end = body.start + before_delimiter.unwrap_or(rest).len();
        }
        body
    }
}

#[derive(Clone, Copy)]
enum End {
    Left,
    Right,
}

impl End {
    /// Whether the rows have labels at this end, the likelier answer first.
    fn choices(self, lines: &[&Line], cut: Cut) -> Vec<bool> {
        let ranks = lines.iter().map(|line| rank(&line.text[self.name(line)?])).collect_vec();
        if !count_rows(&ranks) {
            return vec![false];
        }
        if !matches!(cut, Cut::Columns(_)) {
            return vec![true, false];
        }
        // Where spaces are cells, a column that counts by chance reads as well without its digits. The frame
        // tells the two apart.
        let sides = lines.iter().filter_map(|line| self.sides_of_name(line)).collect_vec();
        let is_bar = |character: char| Class::of(character) == Class::Bar;
        let is_beside_bar = |inner: &str| match self {
            End::Left => inner.trim_start().starts_with(is_bar),
            End::Right => inner.trim_end().ends_with(is_bar),
        };
        if sides.iter().all(|(outer, _)| outer.contains(is_bar)) {
            // "| 4 1 |   2 |"
            vec![false]
        } else if sides.iter().all(|(_, inner)| is_beside_bar(inner)) {
            // "4 | 1   |   2 |"
            vec![true, false]
        } else {
            // "4 1 |   2"
            vec![false, true]
        }
    }

    /// The row's outermost name.
    fn name(self, line: &Line) -> Option<Range<usize>> {
        let mut names = names(line, line.body.clone());
        match self {
            End::Left => names.next(),
            End::Right => names.last(),
        }
    }

    /// What the row has on the outer side of that name, and on the inner.
    fn sides_of_name(self, line: &Line) -> Option<(&str, &str)> {
        let name = self.name(line)?;
        let before = &line.text[line.body.start..name.start];
        let after = &line.text[name.end..line.body.end];
        Some(match self {
            End::Left => (before, after),
            End::Right => (after, before),
        })
    }
}

/// The atoms with a letter or a digit.
fn names(line: &Line, body: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    line.atoms(body).filter(|atom| line.text[atom.clone()].contains(char::is_alphanumeric))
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
    let is_empty_symbol = rows.iter().any(|row| row[middle_third.clone()].contains(&text));
    let is_digit = matches!(text.as_bytes(), [b'0'..=b'9']);
    (is_alike && !is_empty_symbol && !is_digit).then(|| text.into())
}
