//! The rows ahead in one dialect, and which of them make the next board.
//!
//! The main rule is that a board ends at the widest gap among as many rows as it should have. Blank
//! lines and rules can then stand between bands, or between all rows, and a short board still does not
//! take rows from the next.

use std::ops::Range;

use itertools::Itertools;

use super::candidate::{Candidate, Gap, counts_up, is_numbers};
use super::view::{MAX_GAP, View};
use super::{frame, margins};
use crate::board::Boxes;
use crate::syntax::dialect::Dialect;
use crate::syntax::line::lexed::Sort;

/// How many lines that look like rows can stand above a board as its heading.
const MAX_HEADINGS: usize = 3;

/// How surely some rows are one whole board, by what follows them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    None,
    /// More rows touch it, and they make whole boards.
    WholeBoards,
    /// More rows touch it, and a heading stands between each board and the next.
    Headings,
    Before(Gap),
}

/// The rows are read only as far as they are asked for.
pub(super) struct Run<'v, 'w, 'l> {
    view: &'v mut View<'w, 'l>,
    dialect: &'v Dialect,
    /// Whether a bare line after a band is a rule, even if it looks just like an empty row.
    has_bare_rules: bool,
    pub(super) rows: Vec<Candidate>,
    /// The first line that has not been looked at, until the run has ended.
    next: Option<usize>,
    is_cut_short: bool,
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
        Run {
            view,
            dialect,
            has_bare_rules,
            rows,
            next,
            is_cut_short: false,
            rule_widths: Vec::new(),
        }
    }

    /// The rows of the board that starts with the first line, or below its heading.
    pub(super) fn board(&mut self) -> Option<Range<usize>> {
        let (start, side) = (self.view.start, self.dialect.side);
        if self.row(0)?.is_fragment(side) || self.rows[0].number != start && !self.has_bare_rules {
            return None;
        }
        let mut first =
            (0..MAX_HEADINGS).take_while(|&index| self.is_surely_heading(index)).count();
        let most = if self.is_heading_at(0, 1) { MAX_HEADINGS } else { 0 };
        for skipped in first + 1..=most {
            if self.is_heading(0..skipped) && self.fit(skipped) > self.fit(first) {
                first = skipped;
            }
        }
        let size = self.size_from(first);
        // A number between two boards is the title of the second.
        let title = (first + 1..first + size).find(|&index| {
            self.rows[index].is_fragment(side)
                && self.gap_before(index + 1) == Gap::Touching
                && self.fit(index + 1) >= Fit::Headings
        });
        Some(first..title.unwrap_or(first + size))
    }

    /// Whether the row at `index` is column labels under a board, which would otherwise start another.
    pub(super) fn is_footer(&mut self, index: usize) -> bool {
        self.gap_before(index) < Gap::Lines(1)
            && counts_up(&self.rows[index].line, self.dialect.side)
            && self.gap_before(index + 1) >= Gap::Lines(1)
    }

    /// Whether the rows from `index` on touch the board above, and are too few or too unlike for another.
    pub(super) fn has_leftovers(&mut self, index: usize) -> bool {
        let side = self.dialect.side;
        if self.gap_before(index) != Gap::Touching || self.is_heading_at(index, index - 1) {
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

    fn is_heading(&mut self, rows: Range<usize>) -> bool {
        let model = rows.end;
        rows.into_iter().all(|index| self.is_heading_at(index, model))
    }

    fn is_heading_at(&mut self, index: usize, model: usize) -> bool {
        self.row(index.max(model)).is_some()
            && self.rows[index].could_be_heading(&self.rows[model], self.dialect.side)
    }

    /// `1 2 3 4 5 6 7 8 9` or a date is no row where it is unlike the rows, and the first also where it is
    /// set apart from them.
    fn is_surely_heading(&mut self, index: usize) -> bool {
        if !self.is_heading_at(index, index + 1) || self.row(index + 2).is_none() {
            return false;
        }
        let [heading, second, third] = [0, 1, 2].map(|offset| &self.rows[index + offset]);
        let is_spaced_otherwise = |row: &Candidate| row.separators() != heading.separators();
        if !counts_up(&heading.line, self.dialect.side) {
            return is_numbers(&heading.line)
                && is_spaced_otherwise(second)
                && is_spaced_otherwise(third);
        }
        let differs =
            |row: &Candidate| is_spaced_otherwise(row) || row.tokens.len() != heading.tokens.len();
        differs(second) && differs(third)
            || second.gap_before > third.gap_before && second.gap_before >= Gap::Lines(1)
    }

    /// How many rows the board has whose first row is at `first`.
    fn size_from(&mut self, first: usize) -> usize {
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
            return side + usize::from(!self.is_heading_at(first + side, first + side - 1));
        }
        let within = &gaps[..side - 1];
        let is_even = || within.iter().filter(|&&gap| gap != Gap::Touching).all_equal();
        if gaps[side - 1] == Gap::Touching && is_even() && frame::box_height(within, side).is_some()
        {
            return side;
        }
        gaps.iter().rposition(|&gap| gap == widest).map_or(side, |last| last + 1)
    }

    fn fit(&mut self, first: usize) -> Fit {
        let side = self.dialect.side;
        if self.row(first).is_none() || self.size_from(first) != side {
            return Fit::None;
        }
        let gap = self.gap_before(first + side);
        if gap != Gap::Touching {
            return Fit::Before(gap);
        }
        // Two headings in their places settle it, so that a long collection is not read to the window's end.
        let mut count = side + 1;
        let mut headings = Vec::new();
        loop {
            if count.is_multiple_of(side + 1) {
                headings.push(self.is_heading_at(first + count - 1, first + count - 2));
            }
            if headings == [true; 2] {
                return Fit::Headings;
            }
            if self.gap_before(first + count) != Gap::Touching {
                break;
            }
            count += 1;
        }
        if !headings.contains(&false) && (count + 1) % (side + 1) <= 1 {
            Fit::Headings
        } else if !self.is_cut_short && count.is_multiple_of(side) {
            Fit::WholeBoards
        } else {
            Fit::None
        }
    }

    fn row(&mut self, index: usize) -> Option<&Candidate> {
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
            self.is_cut_short = self.view.window.ends_before(number);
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
        if row.tokens.len().abs_diff(side) > 1 || row.empty_symbol().is_none() {
            return false;
        }
        let is_short = |symbol: &str| symbol.chars().count() <= 1 + usize::from(side > 9);
        if !row.empty_symbol().is_some_and(is_short) {
            return false;
        }
        let sample = self.view.sample().into_iter().filter(|line| !line.is_bare);
        let others: Vec<Candidate> =
            sample.filter_map(|line| Candidate::read(0, &line, self.dialect)).collect();
        let others = || {
            others.iter().filter(|other| !other.is_fragment(side) && !counts_up(&other.line, side))
        };
        let is_blank = row.empty_symbol() == Some("");
        // Spaces beside a blank cell come and go with the cell.
        let alike = |other: &&Candidate| {
            other.separators()[usize::from(is_blank)..] == row.separators()[usize::from(is_blank)..]
        };
        match others().find_map(Candidate::empty_symbol) {
            Some(_) => {
                others().filter(alike).any(|other| other.empty_symbol() == row.empty_symbol())
            }
            None => others().all(|other| alike(&other)),
        }
    }
}
