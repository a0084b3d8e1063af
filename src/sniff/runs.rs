//! Finds the runs of cells that could be a board.
//!
//! In a sudoku a digit can come again only once in a row's worth of cells, and in other numbers it comes far
//! sooner. So each cell earns a point, a repeat costs a row's worth, and a run ends when it has none left.

use std::ops::Range;

use bstr::ByteSlice;
use fearless_simd::Level;

use super::skip;
use super::words::{Word, Words, rank};
use crate::board::{CLASSIC_SIDE, MAX_SIDE, MIN_SIDE};

/// Runs are followed for each of these sides. The last stands for all that are larger too.
const SIDES: [u8; 3] = [4, 6, 8];
const LARGE: u8 = SIDES[2];
const COST_OF_A_WORD: i32 = 3;
/// What a run has to have left once it has a board's worth of cells.
const POINTS_OF_A_BOARD: i32 = 6;
/// It stands for any word that is a single cell.
const ONE_CELL: &[u8] = b".";
/// After so many words without a cell, vectors take over again.
const MAX_WORDS_OF_PROSE: usize = 3;
/// A longer run is handed on in parts.
const MAX_RUN_BYTES: usize = 8 << 10;

/// After so many runs in a row that came to nothing, the text is a list of other numbers.
const MAX_FALSE_STARTS: usize = 10;
/// Such a list is looked at again every so many bytes, in case boards follow it directly.
const MAX_SKIPPED_BYTES: usize = 32 << 10;

/// The bytes of each, in order.
pub(super) fn all_in(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let (level, mut words) = (Level::new(), Words::new(text));
    std::iter::from_fn(move || {
        loop {
            words.skip_to(skip::to_cells(level, text, words.at)?);
            match follow(level, &mut words) {
                Met::Board { start } => return Some(start..words.at),
                Met::Prose => {}
                Met::Numbers => {
                    let ahead = &text[words.at..text.len().min(words.at + MAX_SKIPPED_BYTES)];
                    words.skip_to(words.at + skip::past_numbers(level, ahead));
                }
            }
        }
    })
}

/// Why words are no longer taken one by one.
enum Met {
    /// A run that is like one has ended.
    Board {
        start: usize,
    },
    Prose,
    Numbers,
}

fn follow(level: Level, words: &mut Words<'_>) -> Met {
    let mut runs = SIDES.map(|side| Run::new(side, words.at));
    let (mut start, mut prose, mut false_starts) = (None, 0, 0);
    while prose < MAX_WORDS_OF_PROSE
        && let Some(word) = words.next()
    {
        match word {
            Word::Prose if !runs.iter().any(Run::has_begun) => break,
            Word::Prose if runs.iter().any(Run::has_row) && skip_note(level, words) => continue,
            Word::Prose => prose += 1,
            Word::Cell(_) | Word::Packed(_) | Word::Spaced(_) => prose = 0,
            Word::Blank | Word::Sign | Word::Number | Word::LineEnd => {}
        }
        for run in &mut runs {
            run.add(word);
            if run.is_like_board {
                start = Some(run.start.min(start.unwrap_or(usize::MAX)));
            }
            if run.has_ended() {
                // A banner of `#` is no list of numbers.
                false_starts += usize::from(run.side == LARGE && !matches!(word, Word::Sign));
                *run = Run::new(run.side, words.at);
            }
        }
        // What looked like a small board may be a part of a large one.
        let [.., large] = &runs;
        let has_ended =
            |start: usize| large.start > start && !runs.iter().any(|it| it.is_like_board);
        match start {
            Some(start) if has_ended(start) || words.at - start > MAX_RUN_BYTES => break,
            None if false_starts > MAX_FALSE_STARTS => return Met::Numbers,
            _ => {}
        }
    }
    start.map_or(Met::Prose, |start| Met::Board { start })
}

/// Passes over the words after a row, as in `53..7....  # solved by singles`. Says whether there are just words.
fn skip_note(level: Level, words: &mut Words<'_>) -> bool {
    let note = words.rest_of_line().filter(|rest| skip::to_cells(level, rest, 0).is_none());
    words.at += note.map_or(0, <[u8]>::len);
    note.is_some()
}

struct Run<'a> {
    side: u8,
    start: usize,
    points: i32,
    /// How many cells it has, and how many since its last digit and since the last line end.
    cells: usize,
    gap: usize,
    cells_on_line: usize,
    blanks_on_line: usize,
    /// A bit for each digit that it has, and for each since its last repeat.
    used: u32,
    recent: u32,
    /// The latest first. They are all the rows above the last of a 4x4.
    last_words: [&'a [u8]; MIN_SIDE - 1],
    is_like_board: bool,
}

impl<'a> Run<'a> {
    fn new(side: u8, start: usize) -> Run<'a> {
        let points = side.into();
        Run {
            side,
            start,
            points,
            cells: 0,
            gap: 0,
            cells_on_line: 0,
            blanks_on_line: 0,
            used: 0,
            recent: 0,
            last_words: Default::default(),
            is_like_board: false,
        }
    }

    fn has_begun(&self) -> bool {
        self.cells >= self.side.into()
    }

    /// Whether the line so far is one row, perhaps with its label.
    fn has_row(&self) -> bool {
        let side = usize::from(self.side);
        (side..=side + 2).contains(&self.cells_on_line)
    }

    /// A number in a title must not use up the points of the board below it.
    fn has_ended(&self) -> bool {
        self.points < if self.has_begun() { 0 } else { self.side.into() }
    }

    #[inline]
    fn add(&mut self, word: Word<'a>) {
        match word {
            Word::Spaced(bytes) => bytes.iter().for_each(|&byte| self.add_cell(rank(byte))),
            Word::Packed(bytes) if self.is_pencil_marks(bytes) => self.add(Word::Cell(0)),
            // Too high for a small board, `12` is two marks there.
            Word::Cell(rank @ 12..) if self.side < LARGE && rank / 10 < rank % 10 => {
                self.add(Word::Cell(0))
            }
            Word::Cell(rank) => {
                self.compare_with_last(ONE_CELL);
                self.add_cell(rank);
            }
            Word::Packed(bytes) if self.can_be_packed(bytes) => {
                self.compare_with_last(bytes);
                for &byte in bytes {
                    self.add_cell(rank(byte));
                    if self.points < 0 {
                        break;
                    }
                }
            }
            Word::Packed(_) | Word::Number | Word::Prose => self.points -= COST_OF_A_WORD,
            Word::Sign => self.points -= 1,
            Word::Blank => {
                self.blanks_on_line += 1;
                self.count_cell();
            }
            Word::LineEnd => self.end_line(),
        }
    }

    /// A board is written evenly, and unlike `2011, 2012` its packed rows differ in every column.
    fn compare_with_last(&mut self, word: &'a [u8]) {
        let [last, second, _] = self.last_words;
        if last.len() != word.len() && self.has_begun() {
            self.points -= COST_OF_A_WORD;
        }
        if (MIN_SIDE..=MAX_SIDE).contains(&word.len()) {
            let rows = self.last_words.iter().filter(|above| above.len() == word.len());
            let pairs = rows.flat_map(|above| above.iter().zip(word));
            let repeats = pairs.filter(|&(above, own)| above == own && rank(*own) > 0).count();
            self.points -= repeats as i32 * i32::from(self.side);
        }
        self.last_words = [word, last, second];
    }

    /// A line has one cell, or a row with its label or less its last blank field, or many rows.
    fn end_line(&mut self) {
        let (side, cells) = (usize::from(self.side), self.cells_on_line);
        if cells + 1 >= side {
            self.recent = 0;
            (cells..side).for_each(|_| self.count_cell());
        } else if cells - self.blanks_on_line > 1 {
            self.points -= COST_OF_A_WORD;
        }
        (self.cells_on_line, self.blanks_on_line) = (0, 0);
    }

    fn count_cell(&mut self) {
        self.cells += 1;
        self.cells_on_line += 1;
        let side = usize::from(self.side);
        let is_varied = 2 * self.used.count_ones() as usize > side;
        // A typo can cost it its first row. Three rows of a 4x4 are too easily met by chance.
        let spare_cells = if side > MIN_SIDE { side } else { 2 };
        self.is_like_board |= is_varied
            && self.cells + spare_cells >= side * side
            && self.points >= POINTS_OF_A_BOARD;
    }

    /// Rising digits, unless they go on from other packed cells.
    fn is_pencil_marks(&self, word: &[u8]) -> bool {
        let is_rising = word.is_sorted_by(|one, next| (b'1'..*next).contains(one) && *next <= b'9');
        is_rising && (self.last_words[0] == ONE_CELL || !self.can_be_packed(word))
    }

    /// Whether it could be a box's row, a row or a whole board, of this run's side.
    fn can_be_packed(&self, word: &[u8]) -> bool {
        const BOX_WIDTH: usize = 3;
        let (side, cells) = (usize::from(self.side), word.len());
        let has_own_digits = || word.iter().all(|&byte| rank(byte) <= self.side);
        if cells == BOX_WIDTH {
            return side > MIN_SIDE;
        }
        // A board may have lost or gained a cell.
        if cells == side || cells.abs_diff(side * side) <= 1 {
            return has_own_digits();
        }
        let is_larger_row = matches!(cells, CLASSIC_SIDE | 10 | 12 | 16);
        let root = (cells + 1).isqrt();
        let is_larger_board = root >= CLASSIC_SIDE && cells <= root * root + 1;
        // With dots it is no number, though it may have lost a whole row.
        let is_damaged_board = || cells > side * side && word.contains_str("..");
        self.side == LARGE && (is_larger_row || is_larger_board || is_damaged_board())
    }

    #[inline]
    fn add_cell(&mut self, rank: u8) {
        let side = usize::from(self.side);
        let digit = (1 << rank) & !1;
        let is_too_high = self.side < LARGE && rank > self.side;
        let is_repeat = self.recent & digit != 0;
        self.recent = digit | if is_repeat { 0 } else { self.recent };
        self.used |= if is_too_high { 0 } else { digit };
        self.gap = if rank == 0 { self.gap + 1 } else { 0 };

        // It can save up for some typos and notes, but not on a table of zeros.
        let earned = if self.gap > 2 * side { -1 } else { 1 };
        let cost = if is_repeat || is_too_high { self.side.into() } else { 0 };
        self.points = (self.points + earned).min(3 * i32::from(self.side)) - cost;
        self.count_cell();
    }
}
