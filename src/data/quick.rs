//! The short way through a data set. Nearly every record is a valid 9x9 puzzle in the usual symbols, with its
//! solution, and that can be seen without the text reader. Any other record is left to it.

use fearless_simd::{Level, dispatch};

use super::excerpt::{is_null, is_row};
use super::tokens::{self, Container, Scalar, Sink};
use super::tree::Node;
use crate::board::{CLASSIC_SIDE, Fingerprint};
use crate::syntax::{Format, is_valid_board};

const CELLS: usize = CLASSIC_SIDE * CLASSIC_SIDE;

/// A valid classic board: the characters `1` to `9`, and `.` or `0`.
#[derive(Clone, Copy)]
pub(super) struct ValidBoard([u8; CELLS]);

/// A record that has no finding.
pub(crate) struct CleanRecord {
    pub(crate) boards: usize,
    pub(crate) has_solution: bool,
    /// Which of the boards is the puzzle.
    pub(crate) puzzle_index: usize,
    pub(super) puzzle: ValidBoard,
}

impl CleanRecord {
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        self.puzzle.fingerprint()
    }
}

impl ValidBoard {
    /// `None` says nothing: the value may still be a valid board.
    #[inline]
    pub(super) fn read(
        format: Format,
        file: &str,
        node: &Node,
        level: Level,
    ) -> Option<ValidBoard> {
        let cells = match node.spelling() {
            Some(spelling) => {
                cells_of_text(&tokens::decode(format, &file[node.bytes()], spelling))?
            }
            None => cells_of_list(format, file, node)?,
        };
        let has = |wanted: u8| cells.iter().fold(false, |any, &cell| any | (cell == wanted));
        // Zeros beside dots may be digits.
        let is_valid =
            dispatch!(level, simd => is_valid_board(simd, &cells) && !(has(b'0') && has(b'.')));
        is_valid.then_some(ValidBoard(cells))
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.0.iter().fold(true, |all, &cell| all & (cell > b'0'))
    }

    /// Whether each of the puzzle's clues is here too.
    #[inline]
    pub(super) fn keeps(&self, puzzle: &ValidBoard) -> bool {
        let cells = puzzle.0.iter().zip(&self.0);
        cells.fold(true, |all, (&clue, &cell)| all & ((clue <= b'0') | (clue == cell)))
    }

    pub(super) fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of_classic(&self.0.map(|cell| cell.saturating_sub(b'0')))
    }
}

#[inline]
fn cells_of_text(text: &str) -> Option<[u8; CELLS]> {
    match <[u8; CELLS]>::try_from(text.as_bytes()) {
        Ok(cells) if !text.contains('_') => Some(cells),
        _ if text.len() < CELLS => None,
        _ => {
            let mut cells = Cells::new();
            text.lines().for_each(|line| cells.push_line(line));
            cells.finish()
        }
    }
}

fn cells_of_list(format: Format, file: &str, node: &Node) -> Option<[u8; CELLS]> {
    let mut cells = Cells::new();
    tokens::tokenize_list(format, file, node.bytes(), &mut cells).ok()?;
    cells.finish()
}

/// Gathers nine rows of nine cells, or one of 81.
struct Cells {
    cells: [u8; CELLS],
    count: usize,
    row_start: usize,
    /// How many cells stand side by side in a string, and how many lists are open.
    group_length: Option<usize>,
    depth: usize,
    is_usual: bool,
}

impl Cells {
    fn new() -> Cells {
        Cells {
            cells: [0; CELLS],
            count: 0,
            row_start: 0,
            group_length: None,
            depth: 0,
            is_usual: true,
        }
    }

    fn push(&mut self, cell: u8) {
        match self.cells.get_mut(self.count) {
            Some(place) => *place = if cell == b'_' { b'.' } else { cell },
            None => self.is_usual = false,
        }
        self.count += 1;
    }

    fn push_line(&mut self, line: &str) {
        let groups = line.as_bytes().split(|byte| matches!(byte, b' ' | b'[' | b']'));
        let groups = groups.map(|group| group.strip_suffix(b",").unwrap_or(group));
        for group in groups.filter(|group| !group.is_empty()) {
            let is_even = *self.group_length.get_or_insert(group.len()) == group.len();
            self.is_usual &= is_even && CELLS.is_multiple_of(group.len());
            if !self.is_usual {
                return;
            }
            group.iter().for_each(|&cell| self.push(cell));
        }
        self.end_row();
    }

    fn end_row(&mut self) {
        self.is_usual &= matches!(self.count - self.row_start, 0 | CLASSIC_SIDE | CELLS);
        self.row_start = self.count;
    }

    /// A board without a digit may be a border, or a table of zeros.
    fn finish(self) -> Option<[u8; CELLS]> {
        let has_digit = self.cells.iter().any(|&cell| cell > b'0');
        (self.is_usual && self.count == CELLS && has_digit).then_some(self.cells)
    }
}

impl Sink for Cells {
    fn open(&mut self, container: Container, _: usize) {
        self.is_usual &= container == Container::List;
        self.depth += 1;
    }

    fn close(&mut self, _: usize) {
        self.end_row();
        self.depth -= 1;
    }

    fn key(&mut self, _: Scalar<'_>) {}

    fn scalar(&mut self, scalar: Scalar<'_>) {
        match *scalar.text.as_bytes() {
            _ if is_null(&scalar) => self.push(b'.'),
            [] => self.push(b'.'),
            [cell] => self.push(cell),
            _ if is_row(&scalar, self.depth) => self.push_line(scalar.text),
            _ => self.is_usual = false,
        }
    }
}
