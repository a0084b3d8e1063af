//! Says with vectors which of 64 bytes could be cells, and which are prose.
//!
//! It has to be quick and not exact, so it knows fewer symbols than `words` does.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::board::{CLASSIC_SIDE, MIN_SIDE};

pub(super) const BLOCK: usize = 64;

/// Each has its offset. The last is filled up with spaces.
#[inline(always)]
pub(super) fn blocks<S: Simd>(simd: S, text: &[u8]) -> impl Iterator<Item = (Block<S>, usize)> {
    let (whole, rest) = text.as_chunks::<BLOCK>();
    let last = move || std::array::from_fn(|index| rest.get(index).copied().unwrap_or(b' '));
    let arrays = whole.iter().copied().chain(std::iter::once_with(last));
    arrays.map(move |bytes| Block(u8x64::load_array(simd, bytes))).zip((0..).step_by(BLOCK))
}

/// Its methods give a bit for each byte, with the first byte in the lowest.
#[derive(Clone, Copy)]
pub(super) struct Block<S: Simd>(u8x64<S>);

impl<S: Simd> Block<S> {
    /// Digits, empty symbols and blank fields that are no part of a word.
    #[inline(always)]
    pub(super) fn any_cells(self) -> u64 {
        // Without 7 to 9, fewer years and ids count. A row that has those has enough other cells.
        let digits = self.between(b'0', b'6');
        let capitals = self.between(b'A', b'P');
        // Few words in capitals have so many of those side by side.
        let letters = capitals & !beside(self.letters()) | starts_of_runs(capitals, MIN_SIDE);
        let signs = self.signs() & around(self.digits(), 3) | self.lone_signs();
        let cells = digits | letters | self.empty_symbols() | signs;
        let in_words = beside(self.between(b'a', b'z') & !self.any_of(b"xo"));
        let blank_fields = self.delimiters() & !beside(self.digits() | self.letters());
        cells & !in_words | blank_fields
    }

    /// The dotted ones, those that stand alone, blank fields, and rows such as `530070000` or `530 070 000`.
    #[inline(always)]
    pub(super) fn regular_cells(self) -> u64 {
        let (packed, delimiters) = (self.digits() | self.empty_symbols(), self.delimiters());
        let alone = self.alone(packed | self.between(b'A', b'P') | self.lone_signs());
        let threes = starts_of_words(packed, 3);
        let rows = starts_of_words(packed, CLASSIC_SIDE) | threes & threes >> 4 & threes >> 8;
        // Such a row counts as three cells, so that one long number is not enough.
        self.dotted_cells() | alone | delimiters & beside(delimiters) | around(rows, 1)
    }

    /// Digits among empty symbols that are no decimal points, those symbols, and boards on one line.
    #[inline(always)]
    pub(super) fn dotted_cells(self) -> u64 {
        let (digits, symbols) = (self.digits(), self.empty_symbols());
        let empty_cells = symbols & beside(symbols) | self.alone(symbols);
        // A line of dots or a maze has no digits.
        let mixed = around(empty_cells, 2) & around(digits, 4);
        (digits | symbols) & mixed | self.boards_on_one_line()
    }

    /// 81 cells side by side leave 32 within one block, and no number is as long.
    #[inline(always)]
    pub(super) fn boards_on_one_line(self) -> u64 {
        let digits = self.digits();
        if digits == 0 { 0 } else { starts_of_runs(digits | self.empty_symbols(), 32) }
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
    pub(super) fn prose_letters(self) -> u64 {
        let small = Block(self.0 | 0x20);
        // In UTF-8 these start the letters of other scripts.
        let foreign = self.between(0xC3, 0xFF) & !self.any_of(b"\xE2");
        small.between(b'q', b'z') & !small.any_of(b"ux") | foreign
    }

    #[inline(always)]
    pub(super) fn digits(self) -> u64 {
        self.between(b'0', b'9')
    }

    #[inline(always)]
    pub(super) fn letters(self) -> u64 {
        Block(self.0 | 0x20).between(b'a', b'z')
    }

    #[inline(always)]
    pub(super) fn empty_symbols(self) -> u64 {
        let middle_dots = self.any_of(b"\xB7") & self.any_of(b"\xC2") << 1;
        self.any_of(b"._*?x") | middle_dots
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
    pub(super) fn any_of<const N: usize>(self, bytes: &[u8; N]) -> u64 {
        let mut found = self.0.simd_eq(bytes[0]);
        for &byte in &bytes[1..] {
            found |= self.0.simd_eq(byte);
        }
        found.to_bitmask()
    }
}

/// The bits from which exactly so many are set.
#[inline(always)]
fn starts_of_words(bits: u64, length: usize) -> u64 {
    let starts = starts_of_runs(bits, length);
    starts & !beside(starts)
}

/// The bits from which so many are set, that one included.
#[inline(always)]
pub(super) fn starts_of_runs(bits: u64, length: usize) -> u64 {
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

/// The bits, and all within that `distance` of one.
#[inline(always)]
fn around(bits: u64, distance: usize) -> u64 {
    (0..distance).fold(bits, |near, _| near | beside(near))
}
