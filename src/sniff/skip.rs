//! Passes over prose and other numbers with vectors, 64 bytes at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use crate::board::{CLASSIC_SIDE, MIN_SIDE};

const BLOCK: usize = 64;
/// A row of a 9x9 that has lost a cell has so many, and so has half of a 4x4.
const MIN_CLEAR_CELLS: usize = 8;

/// Which bytes count as cells. Each kind is rarer in other text than the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cells {
    Any,
    /// Ids, dates and decimals have none.
    Clear,
    /// Nor has a table of single digits.
    Certain,
}

/// The first cell of the next stretch that has a row's worth, and no prose.
pub(super) fn to_cells(level: Level, text: &[u8], cells: Cells) -> Option<usize> {
    dispatch!(level, simd => match cells {
        Cells::Any => find_stretch(simd, text, MIN_SIDE, Block::any_cells),
        Cells::Clear => find_stretch(simd, text, MIN_CLEAR_CELLS, Block::clear_cells),
        Cells::Certain => find_stretch(simd, text, MIN_CLEAR_CELLS, Block::certain_cells),
    })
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
        // A row with a higher one has enough other cells, and a year has not.
        let digits = self.between(b'0', b'6');
        let capitals = self.between(b'A', b'P');
        // Few words in capitals have so many of those side by side.
        let letters = capitals & !beside(self.letters()) | starts_of_runs(capitals, MIN_SIDE);
        let near_digits = (1..MIN_SIDE).fold(self.digits(), |near, _| near | beside(near));
        let signs = self.signs() & near_digits | self.lone_signs();
        let cells = digits | letters | self.empty_symbols() | signs;
        let in_words = beside(self.between(b'a', b'z') & !self.any_of(b"xo"));
        let blank_fields = self.delimiters() & !beside(self.digits() | self.letters());
        cells & !in_words | blank_fields
    }

    /// The certain ones, those that stand alone, blank fields, and rows of exactly nine.
    #[inline(always)]
    fn clear_cells(self) -> u64 {
        let (packed, delimiters) = (self.digits() | self.empty_symbols(), self.delimiters());
        let alone = self.alone(packed | self.between(b'A', b'P') | self.lone_signs());
        let nines = starts_of_runs(packed, CLASSIC_SIDE);
        let rows = nines & !beside(nines);
        // Such a row counts as three cells, so that one long number is not enough.
        self.certain_cells() | alone | delimiters & beside(delimiters) | rows | beside(rows)
    }

    /// Empty symbols that are no decimal points, the cells beside those, and boards on one line.
    #[inline(always)]
    fn certain_cells(self) -> u64 {
        let empty = self.empty_symbols();
        let (packed, gaps) = (self.digits() | empty, empty & beside(empty));
        let near_gaps = gaps | beside(gaps);
        packed & (near_gaps | beside(near_gaps)) | self.alone(empty) | boards_on_one_line(packed)
    }

    /// Those of the `cells` that are a word by themselves.
    #[inline(always)]
    fn alone(self, cells: u64) -> u64 {
        // A byte at the edge may have a neighbour in the next block.
        const EDGES: u64 = 1 | 1 << (BLOCK - 1);
        cells & !beside(self.digits() | self.letters() | self.empty_symbols()) & !EDGES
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

    /// They are empty cells in some boards, but more often a border. The last starts `□` and `─`.
    #[inline(always)]
    fn signs(self) -> u64 {
        self.any_of(b"-#\xE2")
    }

    #[inline(always)]
    fn lone_signs(self) -> u64 {
        let signs = self.any_of(b"-#");
        signs & !beside(signs)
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
fn starts_of_runs(bits: u64, length: usize) -> u64 {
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
