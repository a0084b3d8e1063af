//! The rows ahead in one dialect, and which of them make the next board.
//!
//! The main rule is that a board ends at the widest gap among as many rows as it should have. Blank
//! lines and rules can then stand between bands, or between all rows, and a short board still does not
//! take rows from the next.

use std::ops::Range;

use itertools::Itertools;

use super::candidate::{Candidate, Gap};
use super::heading::counts_up;
use super::view::{MAX_GAP, View};
use super::{frame, margins};
use crate::board::Boxes;
use crate::syntax::dialect::{Dialect, is_usual_empty};
use crate::syntax::line::lexed::Sort;

/// The rows are read only as far as they are asked for.
pub(super) struct Run<'v, 'w, 'l> {
    pub(super) view: &'v mut View<'w, 'l>,
    dialect: &'v Dialect,
    /// Whether a bare line after a band is a rule, even if it looks just like an empty row.
    pub(super) has_bare_rules: bool,
    pub(super) rows: Vec<Candidate>,
    /// The first line that has not been looked at, until the run has ended.
    next: Option<usize>,
    /// The line of each rule that was passed, and its width in characters.
    pub(super) rule_widths: Vec<(usize, usize)>,
}

impl<'v, 'w, 'l> Run<'v, 'w, 'l> {
    pub(super) fn new(
        view: &'v mut View<'w, 'l>,
        dialect: &'v Dialect,
        has_bare_rules: bool,
    ) -> Self {
        let (rows, next) = (Vec::with_capacity(dialect.side + 1), Some(view.start));
        Run { view, dialect, has_bare_rules, rows, next, rule_widths: Vec::new() }
    }

    /// The rows of the board that starts with the first line, or below its heading.
    pub(super) fn board(&mut self) -> Option<Range<usize>> {
        let (start, side) = (self.view.start, self.dialect.side);
        if self.row(0)?.is_fragment(side) || self.rows[0].number != start && !self.has_bare_rules {
            return None;
        }
        let first = self.count_headings();
        let size = self.size_from(first);
        let title = (first + 1..first + size).find(|&index| self.is_next_title(index));
        Some(first..title.unwrap_or(first + size))
    }

    pub(super) fn side(&self) -> usize {
        self.dialect.side
    }

    /// Whether the rows from `index` on touch the board above, and are too few or too unlike for another.
    pub(super) fn has_leftovers(&mut self, index: usize) -> bool {
        let side = self.dialect.side;
        if self.gap_before(index) != Gap::Touching || self.is_heading(index, index - 1) {
            return false;
        }
        let is_more = |at: &usize| {
            self.gap_before(*at) < Gap::Lines(1) && self.rows[*at].tokens.len().abs_diff(side) <= 1
        };
        (index..index + side).take_while(is_more).count() + 1 < side
    }

    pub(super) fn gap_before(&mut self, index: usize) -> Gap {
        self.row(index).map_or(Gap::End, |row| row.gap_before)
    }

    /// How many rows the board has whose first row is at `first`.
    pub(super) fn size_from(&mut self, first: usize) -> usize {
        let side = self.dialect.side;
        let gaps: Vec<Gap> = (1..=side).map(|index| self.gap_before(first + index)).collect();
        if let Some(last) = gaps.iter().position(|&gap| gap == Gap::End) {
            // Too few rows are left for another board, so they all belong to this one.
            return last + 1;
        }
        let widest = gaps.iter().copied().fold(Gap::Touching, Gap::max);
        let stands_out = |gap: Gap| gap == widest && widest != Gap::Touching;
        if stands_out(gaps[side - 1]) {
            return side;
        }
        let has_one_more = match self.gap_before(first + side + 1) {
            Gap::Touching => false,
            gap => gap >= widest && !stands_out(gaps[0]) && !stands_out(gaps[side - 2]),
        };
        if has_one_more {
            return side + usize::from(!self.is_heading(first + side, first + side - 1));
        }
        let within = &gaps[..side - 1];
        let is_even = || within.iter().filter(|&&gap| gap != Gap::Touching).all_equal();
        if gaps[side - 1] == Gap::Touching && is_even() && frame::box_height(within, side).is_some()
        {
            return side;
        }
        gaps.iter().rposition(|&gap| gap == widest).map_or(side, |last| last + 1)
    }

    pub(super) fn row(&mut self, index: usize) -> Option<&Candidate> {
        while self.rows.len() <= index
            && let Some(next) = self.next
        {
            self.next = self.read_row(next);
        }
        self.rows.get(index)
    }

    /// Reads the next row from line `first` on, and gives the line after it.
    fn read_row(&mut self, first: usize) -> Option<usize> {
        let (mut rules, mut lines) = (0, 0);
        for number in first..=first + usize::from(MAX_GAP) {
            let line = self.view.line(number)?;
            let row = match line.sort {
                Sort::Text if line.is_bare && line.has_lead() => None,
                Sort::Text if margins::are_all_of(&line, &self.dialect.margins) => None,
                Sort::Text | Sort::Opaque => return None,
                Sort::Cells if line.is_bare => {
                    let is_after_band = number == first
                        && line.tally.cells > 0
                        && self.has_bare_rules
                        && self.is_between_bands();
                    Candidate::read(number, &line, self.dialect)
                        .filter(|row| !is_after_band && self.is_empty_row(row))
                }
                Sort::Cells => Some(Candidate::read(number, &line, self.dialect)?),
                Sort::Blank | Sort::Comment | Sort::Rule => None,
            };
            if let Some(row) = row {
                let gap_before = match (rules, lines) {
                    (0, 0) => Gap::Touching,
                    (_, 0) => Gap::Rules(rules),
                    _ => Gap::Lines(lines),
                };
                self.rows.push(Candidate { gap_before, ..row });
                return Some(number + 1);
            }
            let drawn = line.text[line.core.clone()].trim().chars().count();
            // Words before a rule make it a title, unless they stand before the rows too.
            let is_title = line.has_lead()
                && self.rows.last().is_none_or(|row| row.line.lead() != line.lead());
            if is_title || self.rows.is_empty() && !self.has_bare_rules {
                return None;
            } else if drawn == 0 {
                lines += 1;
            } else {
                rules += 1;
                self.rule_widths.push((number, drawn));
            }
        }
        None
    }

    fn is_between_bands(&self) -> bool {
        Boxes::usual(self.dialect.side)
            .is_some_and(|boxes| self.rows.len().is_multiple_of(boxes.rows))
    }

    /// A bare line is a row where it has the length, the separators and the empty symbol of the others.
    fn is_empty_row(&mut self, row: &Candidate) -> bool {
        let side = self.dialect.side;
        let Some(symbol) = row.empty_symbol().filter(|_| row.tokens.len().abs_diff(side) <= 1)
        else {
            return false;
        };
        let sample = self.view.sample();
        let written = sample.iter().filter(|line| !line.is_bare && !counts_up(line, side));
        let others = written
            .filter_map(|line| Candidate::read(0, line, self.dialect))
            .filter(|it| it.tokens.len() == side);
        let model = others.find_or_first(|other| other.empty_symbol().is_some());
        // Spaces beside a blank cell come and go with the cell.
        let is_alike = |model: Candidate| {
            model.empty_symbol().is_none_or(|own| own == symbol)
                && (symbol.is_empty() || model.separators() == row.separators())
        };
        (symbol.is_empty() || is_usual_empty(symbol, side) || symbol == &*self.view.lens.symbol)
            && model.is_none_or(is_alike)
    }
}
