//! The rows ahead in one format, and which of them make the next board.
//!
//! A board ends at the widest gap among as many rows as it should have. Blank lines and borders can then stand
//! between bands, or between all rows, and a short board still takes no rows from the next.

use std::rc::Rc;

use itertools::Itertools;

use super::formats::first_rows;
use super::frame::{Gap, box_height};
use super::row::{RowFormat, RowLine};
use super::title_line::{is_short_number, may_be_title};
use super::window::Window;
use crate::board::{Boxes, CLASSIC_SIDE};
use crate::syntax::line::labels::counts_up;
use crate::syntax::line::lexed::MAX_ROW_CELLS;
use crate::syntax::line::token::groups;
use crate::syntax::written::dialect::is_usual_empty;
use crate::syntax::{Class, Fence, Line, LineKind};

/// More lines than this between two rows end a board.
pub(super) const MAX_GAP_LINES: usize = 8;

/// What `---------` is after a band, on a board whose empty cell is a dash or that has none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dashes {
    EmptyRow,
    Border,
}

/// The rows are read only as far as they are asked for.
pub(super) struct Run<'a> {
    window: &'a Window<'a>,
    start: usize,
    format: &'a RowFormat,
    dashes: Dashes,
    /// Whether a comment gives the board's clues, and with them its size.
    is_game: bool,
    pub(super) rows: Vec<RunRow>,
    has_ended: bool,
}

pub(super) struct RunRow {
    pub(super) number: usize,
    pub(super) cells: RowLine,
    pub(super) gap_before: Gap,
    /// The border above it.
    pub(super) border: Option<Rc<Line>>,
}

/// Whether a whole board that ends before line `end` ends there whatever its format: borders lead up to a title,
/// or to a blank line if the board has none.
pub(in crate::syntax) fn is_end_of_rows(
    window: &Window<'_>,
    end: usize,
    has_blank_lines: bool,
) -> bool {
    for number in end..end + MAX_GAP_LINES {
        let Some(line) = window.line(number) else { return true };
        match line.kind {
            LineKind::Blank | LineKind::Comment if !has_blank_lines => return true,
            LineKind::Blank | LineKind::Comment => {}
            // A comment on it could silence the board.
            LineKind::Border if !line.has_comment() => {}
            LineKind::Text => {
                return line.has_words() && !line.is_bare || Fence::parse(&line.text).is_some();
            }
            _ => return false,
        }
    }
    false
}

impl<'a> Run<'a> {
    pub(super) fn new(
        window: &'a Window<'a>,
        start: usize,
        format: &'a RowFormat,
        dashes: Dashes,
        is_game: bool,
    ) -> Self {
        let rows = Vec::with_capacity(format.side + 2);
        Run { window, start, format, dashes, is_game, rows, has_ended: false }
    }

    pub(super) fn length_of_first_row(&mut self) -> Option<usize> {
        Some(self.row(0)?.cells.tokens.len())
    }

    /// How many rows the board has that starts with the first line.
    pub(super) fn board_size(&mut self) -> Option<usize> {
        let side = self.format.side;
        if is_short_number(&self.row(0)?.cells.line, side) {
            return None;
        }
        let size = self.size_from(0);
        // A short board does not take the number above the next as its row.
        let numbers_next_board = |&index: &usize| {
            is_short_number(self.line(index), side) && self.size_from(index + 1) == side
        };
        Some((1..size).find(numbers_next_board).unwrap_or(size))
    }

    /// The line after a board of `size` rows, and after its column labels if they stand below it.
    pub(super) fn end(&mut self, size: usize) -> usize {
        let has_footer = self.gap_before(size) < Gap::Lines(1)
            && counts_up(self.line(size))
            && self.gap_before(size + 1) >= Gap::Lines(1);
        self.rows[if has_footer { size } else { size - 1 }].number + 1
    }

    /// Whether one more row touches a board of `size` rows.
    pub(super) fn goes_on_after(&mut self, size: usize) -> bool {
        self.gap_before(size) == Gap::Touching && !self.is_title(size)
    }

    /// Whether the line directly below a board of `size` rows has many cells, and is no row in this format.
    pub(super) fn touches_other_cells(&mut self, size: usize) -> bool {
        let below = self.window.line(self.rows[size - 1].number + 1);
        self.gap_before(size) == Gap::End
            && below.is_some_and(|line| {
                line.kind == LineKind::Cells && line.tally.cells > MAX_ROW_CELLS
            })
    }

    /// Whether rows follow a board of `size` rows, with at most a border between, and are too few for another.
    pub(super) fn has_leftovers(&mut self, size: usize) -> bool {
        self.gap_before(size) < Gap::Lines(1)
            && !self.is_title(size)
            && self.size_from(size) + 1 < self.format.side
    }

    /// How many rows the board has whose first row is at `first`.
    fn size_from(&mut self, first: usize) -> usize {
        let side = self.format.side;
        let gaps = (1..=side).map(|index| self.gap_before(first + index));
        let gaps = gaps.take_while_inclusive(|&gap| gap != Gap::End).collect_vec();
        let at_widest_gap = gaps.iter().position_max().map_or(side, |last| last + 1);
        let widest = gaps[at_widest_gap - 1].max(Gap::Borders(1));
        if widest == Gap::End || gaps[side - 1] == widest {
            return at_widest_gap;
        }

        // One row that is left over before as wide a gap is a row too many, or a footer.
        let (within, after) = (&gaps[..side - 1], gaps[side - 1]);
        let has_outer_gap = within[0].max(within[side - 2]) == widest;
        if !has_outer_gap && self.gap_before(first + side + 1) >= widest {
            return if self.is_title(first + side) { side } else { side + 1 };
        }

        // Gaps that part its bands evenly are its own, though they are wider than the one after it.
        if !within.iter().filter(|&&gap| gap != Gap::Touching).all_equal() {
            return at_widest_gap;
        }
        // Two bands and a gap could as well be two short boards.
        let has_bands =
            box_height(within, side).is_some_and(|rows| after == Gap::Touching || side / rows > 2);
        let is_framed_above_footer = widest < Gap::Lines(1) && self.is_title(first + side);
        if has_bands || is_framed_above_footer { side } else { at_widest_gap }
    }

    fn is_title(&self, index: usize) -> bool {
        let RowLine { line, tokens, .. } = &self.rows[index].cells;
        // Below a game, a note must not turn into a row as the cells above it change.
        let has_bar_or_empty_cell =
            || line.has(line.code(), Class::Bar) || line.has(line.code(), Class::Empty);
        let is_note = self.is_game && tokens.len() != self.format.side && !has_bar_or_empty_cell();
        is_note || may_be_title(line, self.line(index - 1))
    }

    fn line(&self, index: usize) -> &Line {
        &self.rows[index].cells.line
    }

    fn gap_before(&mut self, index: usize) -> Gap {
        self.row(index).map_or(Gap::End, |row| row.gap_before)
    }

    fn row(&mut self, index: usize) -> Option<&RunRow> {
        while self.rows.len() <= index && !self.has_ended {
            match self.read_row() {
                Some(row) => self.rows.push(row),
                None => self.has_ended = true,
            }
        }
        self.rows.get(index)
    }

    /// The next row, with the gap before it.
    fn read_row(&self) -> Option<RunRow> {
        let (mut gap_before, mut border) = (Gap::Touching, None);
        let first = self.rows.last().map_or(self.start, |row| row.number + 1);
        for number in first..=first + MAX_GAP_LINES {
            let line = self.window.line_with(&self.format.symbols, number)?;
            let row = match line.kind {
                LineKind::Cells if line.is_bare => self.read_empty_row(&line, number == first),
                LineKind::Cells => Some(self.format.read(&line)?),
                // "REM +-------+"
                LineKind::Text if line.is_bare && line.has_lead() => None,
                LineKind::Text if self.format.margins.are_all_of(&line) => None,
                LineKind::Text | LineKind::Opaque => return None,
                LineKind::Blank | LineKind::Comment | LineKind::Border => None,
            };
            if let Some(cells) = row {
                return Some(RunRow { number, cells, gap_before, border });
            }
            // Words before a border make it a title, unless they stand before the rows too.
            let row_above = &self.rows.last()?.cells.line;
            if line.has_lead() && line.lead() != row_above.lead() {
                return None;
            }
            let is_blank = matches!(line.kind, LineKind::Blank | LineKind::Comment);
            if is_blank || line.text[line.body.clone()].trim().is_empty() {
                gap_before = gap_before.with_blank_line();
            } else {
                (gap_before, border) = (gap_before.with_border(), Some(line));
            }
        }
        None
    }

    /// A bare line is a row where it has the length, the separators and the empty symbol of the others.
    fn read_empty_row(&self, line: &Rc<Line>, touches_row: bool) -> Option<RowLine> {
        let RowFormat { side, symbols, .. } = self.format;
        let ends_band = |boxes: Boxes| self.rows.len().is_multiple_of(boxes.rows);
        if self.dashes == Dashes::Border
            && touches_row
            && Boxes::usual(*side).is_some_and(ends_band)
        {
            return None;
        }
        let row = self.format.read(line).filter(|row| row.tokens.len().abs_diff(*side) <= 1)?;
        let symbol = row.empty_symbols().next()?;
        let others =
            first_rows(self.window, self.start, symbols).filter_map(|it| self.format.read(&it));
        // On a large board, zeros may be digits.
        let is_telling = |it: &&str| *it != "0" || *side <= CLASSIC_SIDE;
        let is_parted = |it: &RowLine| groups(&it.tokens).count() > 1;
        let mut verdicts = others.filter_map(|other| {
            let own = other.empty_symbols().find(is_telling)?;
            Some(own == symbol && (is_parted(&row) || !is_parted(&other)))
        });
        let is_empty_symbol =
            symbol.is_empty() || is_usual_empty(symbol, *side) || *symbol == *symbols.empty;
        let is_alike = verdicts.next().unwrap_or(is_empty_symbol);
        is_alike.then_some(row)
    }
}
