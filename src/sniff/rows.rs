//! Finds a board with a row on each line: enough lines in which no digit repeats, whatever stands beside them.

use std::mem::{replace, take};
use std::ops::RangeInclusive;

use super::digits::{Digits, LARGE_SIDE, count_shared, digit, is_letter};
use super::tally::Tally;
use super::words::{Word, cells};
use crate::board::{CLASSIC_SIDE, MAX_SIDE, MIN_SIDE};

/// The smaller sides that have boxes, and one for all the others.
const SIDES: [usize; 3] = [4, 6, LARGE_SIDE];
/// A line with more is no row.
const MAX_REPEATS: usize = 2;
/// A row is no longer than its cells, and so many bytes of margins and notes.
const MAX_BYTES_BESIDE_CELLS: usize = 80;
const MAX_BYTES_PER_SYMBOL: usize = 4;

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
            Word::Bar => self.part.add_bar(end),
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

/// Only the reader knows how many cells it has. Here `12` may be one or two, and `-` one or none.
#[derive(Default)]
struct Row<'a> {
    least_cells: usize,
    symbols: usize,
    delimiters: usize,
    first_bar: Option<usize>,
    bytes_between_bars: usize,
    words_beside: usize,
    line_bytes: usize,
    tally: Tally,
    /// Its digits that are neither a label nor pencil marks.
    placed: Digits,
    repeats: usize,
    /// Those of its last packed word, and whether another has had more or fewer.
    cells_per_word: usize,
    has_uneven_words: bool,
    /// Its last packed word, unless that may be pencil marks.
    packed: &'a [u8],
}

impl<'a> Row<'a> {
    #[inline]
    fn add_cell(&mut self, digit: u8) {
        let may_be_label = self.symbols == 0;
        self.symbols += 1;
        if !may_be_label {
            self.least_cells += 1;
            self.repeats += usize::from(self.placed.add(digit));
        }
    }

    fn add_pair(&mut self, digit: u8) {
        let may_be_marks = (1..digit % 10).contains(&(digit / 10));
        self.add_cell(if may_be_marks { 0 } else { digit });
        self.symbols += 1;
    }

    fn add_packed(&mut self, word: &'a [u8]) {
        let is_rising =
            |one: &u8, next: &u8| (b'1'..*next).contains(one) && next.is_ascii_alphanumeric();
        let may_be_marks = word.is_sorted_by(is_rising);
        self.least_cells += usize::from(may_be_marks);
        let count = cells(word).count();
        self.has_uneven_words |= self.cells_per_word != 0 && self.cells_per_word != count;
        self.cells_per_word = count;
        self.packed = if may_be_marks { &[] } else { word };
        for byte in cells(word) {
            self.symbols += 1;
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
        let most_bytes =
            MAX_BYTES_PER_SYMBOL * (self.symbols + self.delimiters) + MAX_BYTES_BESIDE_CELLS;
        // "Puzzle 1990 ........."
        let has_leader = self.has_uneven_words && self.tally.count_empty_symbols() > side / 2;
        !has_leader
            && self.line_bytes <= most_bytes
            && self.least_cells <= largest_side
            && side <= self.most_cells()
            && self.tally.used.fit(side)
    }

    /// Nine cells with dots or with the bars of boxes are a row however many digits repeat.
    fn is_drawn(&self) -> bool {
        let has_boxes = self.bytes_between_bars > 0 && matches!(self.delimiters, 2 | 4);
        self.symbols == CLASSIC_SIDE && (self.tally.count_empty_symbols() > 0 || has_boxes)
    }

    /// `\hline` is one too.
    fn is_border(&self) -> bool {
        self.tally.used.len() == 0 && self.words_beside <= 1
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
