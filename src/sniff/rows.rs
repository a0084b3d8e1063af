//! Finds a board with a row on each line: enough lines in which no digit repeats, whatever stands beside them.

use std::mem::{replace, take};
use std::ops::RangeInclusive;

use super::digits::{LARGE_SIDE, count_shared, is_letter};
use super::row::Row;
use super::tally::Tally;
use super::words::Word;
use crate::board::{CLASSIC_SIDE, MIN_SIDE};

/// The smaller sides that have boxes, and one for all the others.
const SIDES: [usize; 3] = [4, 6, LARGE_SIDE];
/// A line with more is no row.
const MAX_REPEATS: usize = 2;

pub(super) struct Rows<'a> {
    streaks: [Streak; SIDES.len()],
    line_start: usize,
    /// Other words cut a line into parts, and the one with most cells is its row.
    other_words: usize,
    /// Whether the line starts with a symbol, such as `#`.
    may_be_comment: bool,
    part: Row<'a>,
    best_part: Row<'a>,
    packed_above: &'a [u8],
}

impl<'a> Rows<'a> {
    pub(super) fn new(start: usize) -> Rows<'a> {
        Rows {
            streaks: SIDES.map(Streak::new),
            line_start: start,
            other_words: 0,
            may_be_comment: false,
            part: Row::default(),
            best_part: Row::default(),
            packed_above: &[],
        }
    }

    /// `end` is where the word ends. Says whether it has ended a line that could be a row.
    #[inline]
    pub(super) fn add(&mut self, word: Word<'a>, end: usize) -> bool {
        if self.other_words == 0 && self.part.symbols == 0 {
            self.may_be_comment = matches!(word, Word::Empty);
        }
        // As a digit, the label `A` would not go with the numbers of its row.
        let is_label = self.part.symbols == 0 && matches!(word, Word::Cell(it) if is_letter(it));
        if !is_label {
            self.part.tally.add(word);
        }
        match word {
            Word::Cell(digit) => self.part.add_cell(digit),
            Word::Empty | Word::Dash => self.part.add_cell(0),
            Word::Pair(digit) => self.part.add_pair(digit),
            Word::Packed(bytes) => self.part.add_packed(bytes),
            Word::Delimiter => self.part.delimiters += 1,
            Word::Bar => self.part.add_bar(),
            Word::Number | Word::Prose => {
                self.other_words += 1;
                self.end_part();
            }
            Word::LineEnd | Word::BlankLine => return self.end_line(end),
        }
        false
    }

    /// Where the lines start that are like a board by now.
    pub(super) fn board_start(&self) -> Option<usize> {
        self.streaks.iter().filter(|it| it.is_like_board()).map(|it| it.start).min()
    }

    /// Whether there has been a row, so that more may follow.
    pub(super) fn has_begun(&self) -> bool {
        self.best_part.most_cells() >= MIN_SIDE || self.streaks.iter().any(|it| it.rows > 0)
    }

    fn end_part(&mut self) {
        let part = take(&mut self.part);
        if part.most_cells() > self.best_part.most_cells() {
            self.best_part = part;
        }
    }

    fn end_line(&mut self, end: usize) -> bool {
        self.end_part();
        let (mut row, start) = (take(&mut self.best_part), replace(&mut self.line_start, end));
        (row.words_beside, row.line_bytes) = (take(&mut self.other_words), end - start);
        let is_comment = self.may_be_comment && row.words_beside > 0 && row.most_cells() < MIN_SIDE;
        if is_comment || row.symbols + row.delimiters + row.words_beside == 0 {
            return false;
        }
        row.repeats += count_shared(replace(&mut self.packed_above, row.packed), row.packed);
        self.streaks.iter_mut().fold(false, |is_row, streak| streak.add(&row, start) | is_row)
    }
}

/// The lines so far that could be the rows of a board of one side.
struct Streak {
    side: usize,
    start: usize,
    rows: usize,
    /// Its repeats, and the lines among its rows that are none.
    flaws: usize,
    /// How many cells its last row could have.
    cells: RangeInclusive<usize>,
    tally: Tally,
}

impl Streak {
    fn new(side: usize) -> Streak {
        Streak { side, start: 0, rows: 0, flaws: 0, cells: 0..=usize::MAX, tally: Tally::default() }
    }

    /// Says whether the line could be one of its rows.
    fn add(&mut self, row: &Row<'_>, start: usize) -> bool {
        let repeats = if row.is_drawn() { 0 } else { row.repeats };
        let is_row = row.fits(self.side) && repeats <= MAX_REPEATS;
        // The lines of a table of contents have dots too, but not equally many.
        let is_uneven = row.least_cells.saturating_sub(1) > *self.cells.end()
            || row.most_cells() + 1 < *self.cells.start();
        let flaws = match (is_row, row.fits(self.side)) {
            (true, _) => repeats + usize::from(is_uneven),
            (false, true) => MAX_REPEATS,
            (false, false) => usize::from(!row.is_border()),
        };
        // A title must not use up the flaws of the board below it.
        if self.flaws + flaws > (self.side / 2).min(self.rows + 1) {
            *self = Streak::new(self.side);
        }
        if is_row && self.rows == 0 {
            self.start = start;
        }
        if is_row {
            self.rows += 1;
            self.cells = row.least_cells..=row.most_cells();
            self.tally.extend(row.tally);
        }
        if self.rows > 0 {
            self.flaws += flaws;
        }
        is_row
    }

    /// It may have lost a row. With dots, half of a 9x9 is enough.
    fn is_like_board(&self) -> bool {
        let is_half =
            2 * self.rows > CLASSIC_SIDE && self.tally.count_empty_symbols() >= CLASSIC_SIDE;
        (self.rows + 1 >= self.side || is_half) && self.tally.is_of_board(self.side)
    }
}
