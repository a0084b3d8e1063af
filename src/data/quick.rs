//! Nearly every board of a data set is a valid 9x9 in the usual symbols, and that can be seen without the text
//! reader. Any other is left to it.

use std::borrow::Cow;

use fearless_simd::Simd;

use super::excerpt::{is_null, is_row};
use super::tokens::{self, Container, Scalar, Sink, Spelling};
use super::tree::Node;
use crate::board::{CLASSIC_SIDE, Identity, RepeatKinds};
use crate::syntax::{Format, is_valid_board};

pub(super) const CELLS: usize = CLASSIC_SIDE * CLASSIC_SIDE;

/// A valid classic board.
#[derive(Clone)]
pub(super) struct ValidBoard<'a> {
    /// The characters `1` to `9`, and `.` or `0`. They are nearly always the file's own.
    cells: Cow<'a, [u8]>,
    pub(super) is_full: bool,
}

/// A record that has no finding.
pub(crate) struct CleanRecord<'a> {
    pub(crate) boards: usize,
    pub(crate) has_solution: bool,
    /// Which of the boards is the puzzle, and the byte at which its value starts.
    pub(crate) puzzle_index: usize,
    pub(super) puzzle_start: usize,
    pub(super) puzzle: ValidBoard<'a>,
}

impl CleanRecord<'_> {
    pub(crate) fn identity(&self, kinds: RepeatKinds) -> Identity {
        Identity::of_classic(&self.puzzle.numbers(), kinds)
    }
}

impl<'a> ValidBoard<'a> {
    /// `None` says nothing: the value may still be a valid board.
    #[inline(always)]
    pub(super) fn read(
        simd: impl Simd,
        format: Format,
        file: &'a str,
        node: &Node,
    ) -> Option<ValidBoard<'a>> {
        let text = match (node.spelling(), &file.as_bytes()[node.bytes()]) {
            (Some(Spelling::Bare), text) | (Some(Spelling::Quoted), [_, text @ .., _]) => text,
            _ => &[],
        };
        if let Ok(cells) = text.try_into()
            && let Some(board) = ValidBoard::packed(simd, cells)
        {
            return Some(board);
        }
        let cells = gather(format, file, node)?;
        Some(ValidBoard { is_full: check(simd, &cells)?, cells: cells.to_vec().into() })
    }

    #[inline(always)]
    pub(super) fn packed(simd: impl Simd, cells: &'a [u8; CELLS]) -> Option<ValidBoard<'a>> {
        Some(ValidBoard { is_full: check(simd, cells)?, cells: cells.into() })
    }

    #[inline(always)]
    fn cells(&self) -> &[u8; CELLS] {
        self.cells.first_chunk().expect("it has all its cells")
    }

    /// Whether each of the puzzle's clues is here too.
    #[inline(always)]
    pub(super) fn keeps(&self, puzzle: &ValidBoard<'_>) -> bool {
        let cells = puzzle.cells().iter().zip(self.cells());
        cells.fold(true, |all, (&clue, &cell)| all & ((clue <= b'0') | (clue == cell)))
    }

    #[inline]
    pub(super) fn numbers(&self) -> [u8; CELLS] {
        self.cells().map(|cell| cell.saturating_sub(b'0'))
    }
}

/// Whether the board is full, if it is valid.
#[inline(always)]
fn check(simd: impl Simd, cells: &[u8; CELLS]) -> Option<bool> {
    let has = |wanted: u8| cells.iter().fold(false, |any, &cell| any | (cell == wanted));
    let (has_zeros, has_dots) = (has(b'0'), has(b'.'));
    // Zeros beside dots may be digits.
    (is_valid_board(simd, cells) && !(has_zeros && has_dots)).then_some(!has_zeros && !has_dots)
}

/// The cells of a board that is not simply 81 characters.
#[inline(never)]
fn gather(format: Format, file: &str, node: &Node) -> Option<[u8; CELLS]> {
    let mut cells = Cells::new();
    match node.spelling() {
        _ if node.bytes().len() < CELLS => return None,
        Some(spelling) => tokens::decode(format, &file[node.bytes()], spelling)
            .lines()
            .for_each(|it| cells.push_line(it)),
        None => tokens::tokenize_list(format, file, node.bytes(), &mut cells).ok()?,
    }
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
