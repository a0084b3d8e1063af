//! Finds a board whose rows have no lines of their own: one long word, or a list of words of one length.
//!
//! Such a list is cut wherever a digit comes again. A sudoku needs no more cuts than it has rows, and other
//! numbers need twice as many.

use std::mem::replace;

use super::digits::{Digits, LARGE_SIDE, count_shared, digit};
use super::tally::Tally;
use super::words::{Word, cells};
use crate::board::{CLASSIC_SIDE, MIN_SIDE};

const MAX_TYPOS: usize = 2;
/// A number in a title or in the next sentence may have joined a list.
const MAX_EXTRA_CELLS: usize = 2;
/// Words of up to so many cells may be the rows of boxes. Any longer one is a whole row.
const MAX_BOX_WIDTH: usize = 3;
/// It takes about so many numbers of several digits for a list to have too many repeats.
const NUMBERS_OF_A_FAILED_LIST: usize = 4;
/// No checksum has so many cells, though it has as many different digits as a 16x16.
const CELLS_OF_ANY_DIGITS: usize = 140;

pub(super) struct Lists<'a> {
    list: List<'a>,
    last_end: usize,
    is_after_delimiter: bool,
    /// Dashes there are the bullets of YAML.
    is_at_line_start: bool,
    /// Where the first list starts that was like a board.
    pub(super) board_start: Option<usize>,
    /// About how many numbers that are no cells there have been since the last prose or blank line.
    pub(super) other_numbers: usize,
}

impl<'a> Lists<'a> {
    pub(super) fn new(start: usize) -> Lists<'a> {
        Lists {
            list: List::default(),
            last_end: start,
            is_after_delimiter: false,
            is_at_line_start: false,
            board_start: None,
            other_numbers: 0,
        }
    }

    /// `end` is where the word ends.
    #[inline]
    pub(super) fn add(&mut self, word: Word<'a>, end: usize) {
        let is_after_delimiter =
            replace(&mut self.is_after_delimiter, matches!(word, Word::Delimiter));
        match word {
            Word::Cell(digit) | Word::Pair(digit) => self.add_cell(word, digit),
            Word::Dash if self.is_at_line_start => {}
            Word::Empty | Word::Dash => self.add_cell(word, 0),
            Word::Delimiter if is_after_delimiter => self.add_cell(word, 0),
            Word::Packed(bytes) => self.add_packed(bytes),
            Word::Number => {
                self.other_numbers += 1;
                self.end_list();
            }
            Word::Prose | Word::BlankLine => {
                self.other_numbers = 0;
                self.end_list();
            }
            Word::Delimiter | Word::Bar | Word::LineEnd => {}
        }
        if self.list.has_many_repeats() {
            self.other_numbers += NUMBERS_OF_A_FAILED_LIST;
            self.list = List::default();
        }
        self.is_at_line_start = match word {
            Word::LineEnd | Word::BlankLine => true,
            Word::Dash => self.is_at_line_start,
            _ => false,
        };
        self.last_end = end;
    }

    /// Whether the list that is open is like a board already.
    pub(super) fn is_in_board(&self) -> bool {
        self.list.is_like_board()
    }

    fn end_list(&mut self) {
        self.note_board();
        self.list = List::default();
    }

    #[inline]
    fn add_cell(&mut self, word: Word<'_>, digit: u8) {
        self.begin_word(1);
        self.list.tally.add(word);
        self.list.add(digit);
        // A shorter list is judged at its end. Its first 16 cells are too easily like a 4x4.
        if self.list.cells >= CLASSIC_SIDE * CLASSIC_SIDE {
            self.note_board();
        }
    }

    fn add_packed(&mut self, word: &'a [u8]) {
        self.begin_word(cells(word).count());
        self.list.cuts += count_shared(replace(&mut self.list.last_word, word), word);
        self.list.tally.add(Word::Packed(word));
        for byte in cells(word) {
            self.list.add(digit(byte));
        }
        self.note_board();
    }

    #[inline]
    fn begin_word(&mut self, cells: usize) {
        if cells != self.list.cells_per_word {
            self.end_list();
            (self.list.start, self.list.cells_per_word) = (self.last_end, cells);
        }
    }

    fn note_board(&mut self) {
        if self.board_start.is_none() && self.list.is_like_board() {
            self.board_start = Some(self.list.start);
        }
    }
}

#[derive(Default)]
struct List<'a> {
    start: usize,
    cells_per_word: usize,
    last_word: &'a [u8],
    cells: usize,
    cuts: usize,
    since_cut: Digits,
    tally: Tally,
}

impl List<'_> {
    #[inline]
    fn add(&mut self, digit: u8) {
        self.cells += 1;
        if self.since_cut.add(digit) {
            self.cuts += 1;
            self.since_cut = Digits::default();
            self.since_cut.add(digit);
        }
    }

    /// One of its digits may be a typo.
    fn least_side(&self) -> usize {
        self.tally.used.len().saturating_sub(1).max(MIN_SIDE)
    }

    /// With a dot in each row's worth of cells, it is no list of numbers however many digits repeat.
    fn has_dots(&self) -> bool {
        self.tally.count_empty_symbols() * CLASSIC_SIDE >= self.cells
    }

    fn has_many_repeats(&self) -> bool {
        self.cuts.saturating_sub(MAX_TYPOS + 1) * self.least_side() > self.cells && !self.has_dots()
    }

    fn is_like_board(&self) -> bool {
        // It may have lost a cell.
        let side = (self.cells + 1).isqrt();
        let is_small_board = matches!(side, 4 | 6) && self.cells <= side * side + MAX_EXTRA_CELLS;
        if !is_small_board && side < LARGE_SIDE {
            return false;
        }
        let has_words_of_board =
            self.cells_per_word <= MAX_BOX_WIDTH || self.cells_per_word >= side.min(LARGE_SIDE);
        let has_room_for_digits = side >= self.least_side() || self.cells >= CELLS_OF_ANY_DIGITS;
        let has_few_cuts = self.cuts <= self.cells / side.min(CLASSIC_SIDE) + MAX_TYPOS;
        has_words_of_board
            && has_room_for_digits
            && self.tally.used.fit(side)
            && self.tally.is_of_board(side)
            && (has_few_cuts || side == CLASSIC_SIDE && self.has_dots())
    }
}
