//! Labels that count the rows, before or after their cells.

use std::ops::Range;

use itertools::Itertools;

use crate::syntax::line::labels::{count_rows, rank};
use crate::syntax::{Class, Cut, Line};

const BULLETS: [&str; 2] = ["-", "*"];

/// At which ends of the rows there are labels that count them: `1 | 5 3 . | 1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Labels {
    before: bool,
    after: bool,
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
            && let Some(label) = End::Left.name(line, body.clone()).filter(is_label)
        {
            let rest = line.text[label.end..body.end].trim_start_matches(['"', '\'']);
            body.start = body.end - rest.strip_prefix(DELIMITERS).unwrap_or(rest).len();
        }
        if self.after
            && let Some(label) = End::Right.name(line, body.clone()).filter(is_label)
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
        let ranks = lines
            .iter()
            .map(|line| rank(&line.text[self.name(line, line.body.clone())?]))
            .collect_vec();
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

    /// The outermost atom of `body` with a letter or a digit. A bullet may stand outside it, but no empty cell.
    fn name(self, line: &Line, body: Range<usize>) -> Option<Range<usize>> {
        let text = |atom: &Range<usize>| &line.text[atom.clone()];
        let is_name = |atom: &Range<usize>| text(atom).contains(char::is_alphanumeric);
        let is_empty_cell = |atom: &Range<usize>| {
            line.classes[atom.start] == Class::Empty && !BULLETS.contains(&text(atom))
        };
        let mut atoms = line.atoms(body).filter(|atom| is_name(atom) || is_empty_cell(atom));
        let outermost = match self {
            End::Left => atoms.next(),
            End::Right => atoms.last(),
        };
        outermost.filter(is_name)
    }

    /// What the row has on the outer side of that name, and on the inner.
    fn sides_of_name(self, line: &Line) -> Option<(&str, &str)> {
        let name = self.name(line, line.body.clone())?;
        let before = &line.text[line.body.start..name.start];
        let after = &line.text[name.end..line.body.end];
        Some(match self {
            End::Left => (before, after),
            End::Right => (after, before),
        })
    }
}
