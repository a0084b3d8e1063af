//! Finds the runs of cells that could be a board.
//!
//! In a sudoku a digit can come again only once in a row's worth of cells, and in other numbers it comes far
//! sooner. So each cell earns a point, a repeat costs a row's worth, and a run ends when it has none left.

use std::ops::Range;

use fearless_simd::Level;

use super::skip;
use super::words::{Word, Words, rank};
use crate::board::{CLASSIC_SIDE, MIN_SIDE};

/// What a run starts with, and what it can save up for typos and notes.
const FIRST_POINTS: i32 = 10;
const MAX_POINTS: i32 = 27;
const COST_OF_A_WORD: i32 = 3;
/// A longer run is handed on in parts.
const MAX_RUN_BYTES: usize = 8 << 10;

/// The bytes of each, in order.
pub(super) fn all_in(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let (level, mut at) = (Level::new(), 0);
    std::iter::from_fn(move || {
        loop {
            let start = skip::to_cells(level, text, at)?;
            let (mut words, mut run) = (Words::new(text, start), Run::new());
            while run.points >= 0
                && words.at - start < MAX_RUN_BYTES
                && let Some(word) = words.next()
            {
                run.add(word);
            }
            at = words.at;
            if run.is_like_board {
                return Some(start..at);
            }
        }
    })
}

struct Run {
    points: i32,
    cells: usize,
    /// A bit for each digit that it has, and for each since its last repeat.
    used: u32,
    recent: u32,
    cells_on_line: usize,
    is_like_board: bool,
}

impl Run {
    fn new() -> Run {
        Run {
            points: FIRST_POINTS,
            cells: 0,
            used: 0,
            recent: 0,
            cells_on_line: 0,
            is_like_board: false,
        }
    }

    fn add(&mut self, word: Word<'_>) {
        match word {
            Word::Cell(rank) => self.add_cell(rank),
            Word::Packed(bytes) => {
                for &byte in bytes {
                    self.add_cell(rank(byte));
                    if self.points < 0 {
                        break;
                    }
                }
            }
            Word::Short => {}
            Word::Other => self.points -= COST_OF_A_WORD,
            // The label of a row repeats one of its digits.
            Word::LineEnd if std::mem::take(&mut self.cells_on_line) > self.side() => {
                self.recent = 0
            }
            Word::LineEnd => {}
        }
    }

    fn add_cell(&mut self, rank: u8) {
        let digit = 1_u32.checked_shl(rank.into()).unwrap_or(0) & !1;
        self.used |= digit;
        let is_repeat = self.recent & digit != 0;
        self.recent = if is_repeat { digit } else { self.recent | digit };
        let side = self.side();
        self.points = MAX_POINTS.min(self.points + 1) - if is_repeat { side as i32 } else { 0 };
        self.cells += 1;
        self.cells_on_line += 1;
        let is_varied = 2 * self.used.count_ones() as usize > side;
        self.is_like_board |= is_varied && 4 * self.cells >= 3 * side * side;
    }

    /// The least that its board could have, as far as that is at most 9.
    fn side(&self) -> usize {
        (self.used.checked_ilog2().unwrap_or(0) as usize).clamp(MIN_SIDE, CLASSIC_SIDE)
    }
}
