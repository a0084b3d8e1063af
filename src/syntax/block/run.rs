//! The rows ahead in one dialect, and which of them make the next board.
//!
//! The main rule is that a board ends at the widest gap among as many rows as it should have. Blank
//! lines and borders can then stand between bands, or between all rows, and a short board still does not
//! take rows from the next.

use std::rc::Rc;

use itertools::Itertools;

use super::oddity::groups;
use super::row_line::{Gap, RowLine};
use super::window::Window;
use super::{FEW, MAX_GAP, frame, heading, margins, proposals};
use crate::board::Boxes;
use crate::syntax::written::dialect::is_usual_empty;
use crate::syntax::{Class, Dialect, Line, Sort};

/// The rows are read only as far as they are asked for.
pub(super) struct Run<'a> {
    window: &'a Window<'a>,
    start: usize,
    pub(super) dialect: &'a Dialect,
    /// Whether a bare line after a band is a border, even if it looks just like an empty row.
    pub(super) has_bare_borders: bool,
    /// Whether a comment gives the board's clues, and with them its size.
    is_game: bool,
    pub(super) rows: Vec<RowLine>,
    has_ended: bool,
}

impl<'a> Run<'a> {
    pub(super) fn new(
        window: &'a Window<'a>,
        start: usize,
        dialect: &'a Dialect,
        has_bare_borders: bool,
        is_game: bool,
    ) -> Self {
        let rows = Vec::with_capacity(dialect.side + 1);
        Run { window, start, dialect, has_bare_borders, is_game, rows, has_ended: false }
    }

    /// How many rows the board has that starts with the first line. A number above a whole board ends it.
    pub(super) fn board(&mut self) -> Option<usize> {
        let side = self.dialect.side;
        self.row(0).filter(|row| !heading::is_short_number(&row.line, side))?;
        let size = self.size_from(0);
        let is_title = |&at: &usize| {
            heading::is_short_number(&self.rows[at].line, side) && self.size_from(at + 1) == side
        };
        Some((1..size).find(is_title).unwrap_or(size))
    }

    /// The line after a board of `size` rows, and after its column labels if they stand below it.
    pub(super) fn end(&mut self, size: usize) -> usize {
        let has_footer = self.gap_before(size) < Gap::Lines(1)
            && heading::counts_up(&self.rows[size].line)
            && self.gap_before(size + 1) >= Gap::Lines(1);
        self.rows[size - usize::from(!has_footer)].number + 1
    }

    /// Whether the rows from `index` on touch the board above, and are too few for another.
    pub(super) fn has_leftovers(&mut self, index: usize) -> bool {
        self.gap_before(index) == Gap::Touching
            && !self.is_heading(index)
            && self.size_from(index) + 1 < self.dialect.side
    }

    /// Whether its first rows are bare, and as many rows below it lead up to a gap or another bare row.
    /// A spreadsheet has bare rows where other text has blank lines.
    pub(super) fn starts_in_gap(&mut self, size: usize) -> bool {
        let bare = self.rows[..size].iter().take_while(|row| row.line.is_bare).count();
        let mut below = size + 1..=size + bare;
        below.any(|at| self.gap_before(at) != Gap::Touching || self.rows[at].line.is_bare)
            && self.gap_before(size) == Gap::Touching
    }

    /// How many rows the board has whose first row is at `first`.
    fn size_from(&mut self, first: usize) -> usize {
        let side = self.dialect.side;
        let gaps = (1..=side).map(|index| self.gap_before(first + index));
        let gaps = gaps.take_while_inclusive(|&gap| gap != Gap::End).collect_vec();
        let size = gaps.iter().position_max().map_or(side, |last| last + 1);
        let widest = gaps[size - 1].max(Gap::Borders(1));
        if widest == Gap::End || gaps[side - 1] == widest {
            return size;
        }
        let (within, after) = (&gaps[..side - 1], gaps[side - 1]);
        if self.gap_before(first + side + 1) >= widest && within[0].max(within[side - 2]) < widest {
            return side + usize::from(!self.is_heading(first + side));
        }
        // Gaps that are all alike may be its own, though they are wider than the one after it.
        let is_even = within.iter().filter(|&&gap| gap != Gap::Touching).all_equal();
        let has_bands = frame::box_height(within, side)
            .is_some_and(|rows| after == Gap::Touching || side / rows > FEW);
        let has_borders = widest < Gap::Lines(1) && self.is_heading(first + side);
        if is_even && (has_bands || has_borders) { side } else { size }
    }

    fn is_heading(&self, index: usize) -> bool {
        let RowLine { line, tokens, .. } = &self.rows[index];
        // Below a game, a note must not turn into a row as the cells above it change.
        let has_signs_of_row =
            [Class::Bar, Class::Empty].into_iter().any(|it| line.has(line.code(), it));
        let is_note = self.is_game && tokens.len() != self.dialect.side && !has_signs_of_row;
        is_note || heading::may_be_heading(line, &self.rows[index - 1].line)
    }

    fn gap_before(&mut self, index: usize) -> Gap {
        self.row(index).map_or(Gap::End, |row| row.gap_before)
    }

    fn row(&mut self, index: usize) -> Option<&RowLine> {
        while self.rows.len() <= index && !self.has_ended {
            let row = self.read_row();
            self.has_ended = row.is_none();
            self.rows.extend(row);
        }
        self.rows.get(index)
    }

    fn read_row(&self) -> Option<RowLine> {
        let (mut borders, mut lines, mut border_before) = (0, 0, 0);
        let first = self.rows.last().map_or(self.start, |row| row.number + 1);
        for number in first..=first + MAX_GAP {
            let line = self.window.through(&self.dialect.lens, number)?;
            let row = match line.sort {
                Sort::Cells if line.is_bare => self.read_empty_row(number, &line, number == first),
                Sort::Cells => Some(RowLine::read(number, &line, self.dialect)?),
                Sort::Text if line.is_bare && line.has_lead() => None,
                Sort::Text if margins::are_all_of(&line, &self.dialect.margins[0]) => None,
                Sort::Text | Sort::Opaque => return None,
                _ => None,
            };
            if let Some(row) = row {
                let gap_before = match (borders, lines) {
                    (0, 0) => Gap::Touching,
                    (_, 0) => Gap::Borders(borders),
                    _ => Gap::Lines(lines),
                };
                return Some(RowLine { gap_before, border_before, ..row });
            }
            // Words before a border make it a title, unless they stand before the rows too.
            if self.rows.last()?.line.lead() != line.lead() && line.has_lead() {
                return None;
            }
            match line.text[line.core.clone()].trim().chars().count() {
                0 => lines += 1,
                length => (borders, border_before) = (borders + 1, length),
            }
        }
        None
    }

    /// A bare line is a row where it has the length, the separators and the empty symbol of the others.
    fn read_empty_row(&self, number: usize, line: &Rc<Line>, touches: bool) -> Option<RowLine> {
        let Dialect { side, lens, .. } = self.dialect;
        let row = RowLine::read(number, line, self.dialect)?;
        let symbol = row.empty_symbol().filter(|_| row.tokens.len().abs_diff(*side) <= 1)?;
        let ends_band = |boxes: Boxes| self.rows.len().is_multiple_of(boxes.rows);
        let is_border =
            self.has_bare_borders && touches && Boxes::usual(*side).is_some_and(ends_band);
        let others = proposals::sample(self.window, self.start, lens);
        let mut others = others.filter_map(|line| RowLine::read(0, &line, self.dialect));
        let is_parted = |it: &RowLine| groups(&it.tokens).count() > 1;
        let is_like = |other: RowLine| {
            Some(other.empty_symbol()? == symbol && (is_parted(&row) || !is_parted(&other)))
        };
        let is_alike = match others.find_map(is_like) {
            Some(is_alike) => is_alike,
            None => symbol.is_empty() || is_usual_empty(symbol, *side) || *symbol == *lens.symbol,
        };
        (is_alike && !is_border).then_some(row)
    }
}
