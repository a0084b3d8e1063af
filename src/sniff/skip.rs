//! Passes over prose and other numbers with vectors, 64 bytes at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use crate::board::MIN_SIDE;

const BLOCK: usize = 64;
/// Three rows of a 4x4 have so many.
const MIN_CLEAR_CELLS: usize = 12;

/// The first cell of the next stretch that has a row's worth, and no prose.
pub(super) fn to_any_cells(level: Level, text: &[u8]) -> Option<usize> {
    dispatch!(level, simd => find_stretch(simd, text, MIN_SIDE, Block::any_cells))
}

/// The same for cells of a kind that ids, dates and decimals do not have.
pub(super) fn to_clear_cells(level: Level, text: &[u8]) -> Option<usize> {
    dispatch!(level, simd => find_stretch(simd, text, MIN_CLEAR_CELLS, Block::clear_cells))
}

/// Where the list of numbers ends that the text starts with.
pub(super) fn past_numbers(level: Level, text: &[u8]) -> usize {
    dispatch!(level, simd => find_end_of_numbers(simd, text)).unwrap_or(text.len())
}

#[inline(always)]
fn find_stretch<S: Simd>(
    simd: S,
    text: &[u8],
    min_cells: usize,
    cells_of: impl Fn(Block<S>) -> u64,
) -> Option<usize> {
    let count_of = |cells: u64| cells.count_ones() as usize;
    // They are about the stretch that the last block has ended in.
    let (mut first, mut count) = (None, 0);
    for (block, offset) in blocks(simd, text) {
        let (mut cells, mut prose) = (cells_of(block), block.prose_letters());
        let first_of = |cells: u64| (cells != 0).then(|| offset + cells.trailing_zeros() as usize);
        while prose != 0 && count + count_of(cells) >= min_cells {
            let before = (prose - 1) & !prose;
            if count + count_of(cells & before) >= min_cells {
                return first.or(first_of(cells));
            }
            (first, count) = (None, 0);
            (cells, prose) = (cells & !before, prose & (prose - 1));
        }
        // Too few cells are left for any stretch but the last.
        if prose != 0 {
            (first, count) = (None, 0);
            cells &= !(u64::MAX >> prose.leading_zeros());
        }
        (first, count) = (first.or(first_of(cells)), count + count_of(cells));
        if count >= min_cells {
            return first;
        }
    }
    None
}

/// It ends at a word, a blank line, an empty cell, a border or a board on one line.
#[inline(always)]
fn find_end_of_numbers<S: Simd>(simd: S, text: &[u8]) -> Option<usize> {
    // Whether the last block ended in a letter, and in a line feed.
    let (mut last_letter, mut last_feed) = (0, 0);
    for (block, offset) in blocks(simd, text) {
        let (letters, feeds) = (block.letters(), block.any_of(b"\n"));
        // One letter alone may be an exponent.
        let words = letters & (letters << 1 | last_letter);
        let blank_lines = block.any_of(b"\n\r") & (feeds << 1 | last_feed);
        let (digits, empty) = (block.digits(), block.empty_symbols());
        let empty_cells = empty & !(digits << 1 | 1);
        let borders = starts_of_runs(block.any_of(b"-"), 2);
        let ends = words | blank_lines | empty_cells | borders | boards_on_one_line(digits | empty);
        if ends != 0 {
            return Some(offset + ends.trailing_zeros() as usize);
        }
        (last_letter, last_feed) = (letters >> (BLOCK - 1), feeds >> (BLOCK - 1));
    }
    None
}

/// Each has its offset. The last is filled up with spaces.
#[inline(always)]
fn blocks<S: Simd>(simd: S, text: &[u8]) -> impl Iterator<Item = (Block<S>, usize)> {
    let (whole, rest) = text.as_chunks::<BLOCK>();
    let last = move || std::array::from_fn(|index| rest.get(index).copied().unwrap_or(b' '));
    let arrays = whole.iter().copied().chain(std::iter::once_with(last));
    arrays.map(move |bytes| Block(u8x64::load_array(simd, bytes))).zip((0..).step_by(BLOCK))
}

/// Its methods give a bit for each byte, with the first byte in the lowest.
#[derive(Clone, Copy)]
struct Block<S: Simd>(u8x64<S>);

impl<S: Simd> Block<S> {
    /// Digits, empty symbols and blank fields that are no part of a word.
    #[inline(always)]
    fn any_cells(self) -> u64 {
        let capitals = self.between(b'A', b'P');
        let in_words = beside(self.between(b'a', b'z') & !self.any_of(b"xo"));
        let blank_fields = self.delimiters() & !beside(self.digits() | self.letters());
        (self.digits() | capitals | self.empty_symbols() | self.lone_dashes()) & !in_words
            | blank_fields
    }

    /// Cells that stand alone, empty cells side by side, rows of exactly nine, and boards on one line.
    #[inline(always)]
    fn clear_cells(self) -> u64 {
        // A byte at the edge may have a neighbour in the next block.
        const EDGES: u64 = 1 | 1 << (BLOCK - 1);
        let (empty, delimiters) = (self.empty_symbols(), self.delimiters());
        let cells = self.digits() | empty;
        let alone = (cells | self.between(b'A', b'P') | self.lone_dashes())
            & !beside(cells | self.letters())
            & !EDGES;
        let gaps = empty & beside(empty) | delimiters & beside(delimiters);
        let nines = starts_of_runs(cells, 9);
        let rows = nines & !beside(nines);
        // A row counts as three, so that half of a board is enough.
        alone | gaps | rows | beside(rows) | boards_on_one_line(cells)
    }

    /// Letters that most words have one of, and that a board has not. It may have `x` and `null`.
    #[inline(always)]
    fn prose_letters(self) -> u64 {
        let small = Block(self.0 | 0x20);
        small.between(b'q', b'z') & !small.any_of(b"ux")
    }

    #[inline(always)]
    fn digits(self) -> u64 {
        self.between(b'0', b'9')
    }

    #[inline(always)]
    fn letters(self) -> u64 {
        Block(self.0 | 0x20).between(b'a', b'z')
    }

    #[inline(always)]
    fn empty_symbols(self) -> u64 {
        // The last ends `·`.
        self.any_of(b"._*?x\xB7")
    }

    /// More of them are a border.
    #[inline(always)]
    fn lone_dashes(self) -> u64 {
        let dashes = self.any_of(b"-");
        dashes & !beside(dashes)
    }

    #[inline(always)]
    fn delimiters(self) -> u64 {
        self.any_of(b",;|&\t")
    }

    #[inline(always)]
    fn between(self, first: u8, last: u8) -> u64 {
        (self.0 - first).simd_le(last - first).to_bitmask()
    }

    #[inline(always)]
    fn any_of<const N: usize>(self, bytes: &[u8; N]) -> u64 {
        let mut found = self.0.simd_eq(bytes[0]);
        for &byte in &bytes[1..] {
            found |= self.0.simd_eq(byte);
        }
        found.to_bitmask()
    }
}

/// 81 cells side by side leave 32 within one block, and no number is as long.
#[inline(always)]
fn boards_on_one_line(cells: u64) -> u64 {
    starts_of_runs(cells, 32)
}

/// The bits from which so many are set, that one included.
#[inline(always)]
fn starts_of_runs(bits: u64, length: u32) -> u64 {
    let (mut starts, mut covered) = (bits, 1);
    while covered < length {
        let step = covered.min(length - covered);
        (starts, covered) = (starts & starts >> step, covered + step);
    }
    starts
}

#[inline(always)]
fn beside(bits: u64) -> u64 {
    bits << 1 | bits >> 1
}
