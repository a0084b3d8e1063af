//! Finds a board with a row on each line: enough lines in which no digit repeats, whatever stands beside them.

use std::mem::{replace, take};

use super::digits::{Digits, LARGE_SIDE, count_shared, digit};
use super::words::{Word, cells};
use crate::board::{MAX_SIDE, MIN_SIDE};

/// The smaller sides that have boxes, and one for all the others.
const SIDES: [usize; 3] = [4, 6, LARGE_SIDE];
/// A board may have so many repeats and damaged rows.
const MAX_FLAWS: usize = 2;

pub(super) struct Rows<'a> {
    streaks: [Streak; SIDES.len()],
    line_start: usize,
    /// Those that are no cells.
    words_on_line: usize,
    /// Prose cuts a line into parts, and the one with most cells is its row.
    part: Row<'a>,
    best_part: Row<'a>,
    packed_above: &'a [u8],
}

impl<'a> Rows<'a> {
    pub(super) fn new(start: usize) -> Rows<'a> {
        Rows {
            streaks: SIDES.map(Streak::new),
            line_start: start,
            words_on_line: 0,
            part: Row::default(),
            best_part: Row::default(),
            packed_above: &[],
        }
    }

    /// `end` is where the word ends. Says whether it has ended a line that could be a row.
    #[inline]
    pub(super) fn add(&mut self, word: Word<'a>, end: usize) -> bool {
        match word {
            Word::Cell(digit) => self.part.add_cell(digit, false),
            Word::Pair(digit) => {
                self.part.add_cell(digit, digit / 10 < digit % 10 && digit > 9);
                self.part.symbols += 1;
            }
            Word::Packed(bytes) => self.part.add_packed(bytes),
            Word::Delimiter => self.part.delimiters += 1,
            Word::Bar => self.part.add_bar(end),
            Word::Number | Word::Prose => {
                self.words_on_line += 1;
                self.end_part();
            }
            Word::LineEnd | Word::Gap => return self.end_line(end),
        }
        false
    }

    /// Where the lines start that are like a board by now.
    pub(super) fn board_start(&self) -> Option<usize> {
        self.streaks.iter().filter(|it| it.is_like_board()).map(|it| it.start).min()
    }

    /// Whether there has been a row, so that prose may be a note on it.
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
        row.words_beside = take(&mut self.words_on_line);
        if row.symbols + row.delimiters + row.words_beside == 0 {
            return false;
        }
        row.repeats += count_shared(replace(&mut self.packed_above, row.packed), row.packed);
        self.streaks.iter_mut().fold(false, |is_row, streak| streak.add(&row, start) | is_row)
    }
}

/// The reader will say how many cells it has. Here `12` may be one or two, and `-` one or none.
#[derive(Default)]
struct Row<'a> {
    least_cells: usize,
    symbols: usize,
    delimiters: usize,
    words_beside: usize,
    first_bar: Option<usize>,
    bytes_between_bars: usize,
    used: Digits,
    /// Those that are neither a label nor pencil marks.
    placed: Digits,
    repeats: usize,
    /// Its last packed word, unless that may be pencil marks.
    packed: &'a [u8],
}

impl<'a> Row<'a> {
    #[inline]
    fn add_cell(&mut self, digit: u8, may_be_marks: bool) {
        let may_be_label = self.symbols == 0;
        self.symbols += 1;
        self.least_cells += usize::from(!may_be_label);
        self.used.add(digit);
        if !may_be_label && !may_be_marks {
            self.repeats += usize::from(self.placed.add(digit));
        }
    }

    fn add_packed(&mut self, word: &'a [u8]) {
        let may_be_marks = word
            .is_sorted_by(|one, next| (b'1'..*next).contains(one) && next.is_ascii_alphanumeric());
        self.least_cells += usize::from(may_be_marks);
        self.packed = if may_be_marks { &[] } else { word };
        // A row with dashes between its cells is the longest.
        for byte in cells(word).take(3 * MAX_SIDE) {
            self.symbols += 1;
            self.used.add(digit(byte));
            if !may_be_marks {
                self.least_cells += usize::from(byte != b'-');
                self.repeats += usize::from(self.placed.add(digit(byte)));
            }
        }
    }

    fn add_bar(&mut self, end: usize) {
        self.delimiters += 1;
        self.bytes_between_bars = (end - *self.first_bar.get_or_insert(end)).saturating_sub(1);
    }

    fn most_cells(&self) -> usize {
        let with_spaces = if self.words_beside == 0 { self.bytes_between_bars } else { 0 };
        self.symbols.max(self.delimiters + 1).max(with_spaces)
    }

    fn fits(&self, side: usize) -> bool {
        let largest_side = if side == LARGE_SIDE { MAX_SIDE } else { side };
        self.least_cells <= largest_side && side <= self.most_cells() && self.used.fit(side)
    }
}

/// The lines so far that could be the rows of a board of one side.
struct Streak {
    side: usize,
    start: usize,
    rows: usize,
    flaws: usize,
    digits: usize,
    used: Digits,
}

impl Streak {
    fn new(side: usize) -> Streak {
        Streak { side, start: 0, rows: 0, flaws: 0, digits: 0, used: Digits::default() }
    }

    /// Says whether the line could be one of its rows.
    fn add(&mut self, row: &Row<'_>, start: usize) -> bool {
        let is_row = row.fits(self.side) && row.repeats <= MAX_FLAWS;
        // `\hline` is one too.
        let is_border = row.used.len() == 0 && row.words_beside <= 1;
        let flaws = if row.fits(self.side) { row.repeats } else { usize::from(!is_border) };
        // A title must not use up the flaws of the board below it.
        if self.flaws + flaws > MAX_FLAWS.min(self.rows + 1) {
            *self = Streak::new(self.side);
        }
        if is_row && self.rows == 0 {
            self.start = start;
        }
        if is_row {
            self.rows += 1;
            self.digits += row.used.len();
            self.used |= row.used;
        }
        if self.rows > 0 {
            self.flaws += flaws;
        }
        is_row
    }

    /// It may have lost a row.
    fn is_like_board(&self) -> bool {
        self.rows + 1 >= self.side
            && self.digits >= self.side
            && self.used.fit(self.side)
            && self.used.are_varied(self.side)
    }
}
