//! Passes over prose with vectors, 64 bytes at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

/// A row of a 9x9 that has lost a cell has so many, and so has half of a 4x4.
const MIN_CELLS: u32 = 8;
const BLOCK: usize = 64;

/// The first cell of the next stretch that has some, and no letter that only a word can have.
pub(super) fn to_cells(level: Level, text: &[u8], from: usize) -> Option<usize> {
    dispatch!(level, simd => find(simd, text, from))
}

#[inline(always)]
fn find<S: Simd>(simd: S, text: &[u8], from: usize) -> Option<usize> {
    // They are about the stretch that the last block has ended in.
    let (mut first, mut count) = (None, 0);
    for (block, offset) in blocks(&text[from..]).zip((from..).step_by(BLOCK)) {
        let (mut cells, mut letters) = classify(simd, &block);
        let first_of = |cells: u64| (cells != 0).then(|| offset + cells.trailing_zeros() as usize);
        while letters != 0 && count + cells.count_ones() >= MIN_CELLS {
            let before = (letters - 1) & !letters;
            if count + (cells & before).count_ones() >= MIN_CELLS {
                return first.or(first_of(cells));
            }
            (first, count) = (None, 0);
            (cells, letters) = (cells & !before, letters & (letters - 1));
        }
        // Too few cells are left for any stretch but the last.
        if letters != 0 {
            (first, count) = (None, 0);
            cells &= !(u64::MAX >> letters.leading_zeros());
        }
        (first, count) = (first.or(first_of(cells)), count + cells.count_ones());
        if count >= MIN_CELLS {
            return first;
        }
    }
    None
}

/// A bit for each byte that could be a cell or part two, and for each such letter. A board has no letter
/// beyond P, but for those of `x`, `null` and `<tr>`.
#[inline(always)]
fn classify<S: Simd>(simd: S, block: &[u8; BLOCK]) -> (u64, u64) {
    let bytes = u8x64::load_array(simd, *block);
    let lower_case = bytes | 0x20;
    let digits = (bytes - b'0').simd_le(9) | (bytes - b'A').simd_le(b'P' - b'A');
    let empty =
        bytes.simd_eq(b'.') | bytes.simd_eq(b'_') | bytes.simd_eq(b',') | bytes.simd_eq(b'|');
    let letters =
        lower_case.simd_eq(b's') | (lower_case - b'v').simd_le(1) | (lower_case - b'y').simd_le(1);
    ((digits | empty).to_bitmask(), letters.to_bitmask())
}

/// The next word, blank line or board on one line, or else the end of the text.
pub(super) fn past_numbers(level: Level, text: &[u8]) -> usize {
    dispatch!(level, simd => find_end_of_numbers(simd, text)).unwrap_or(text.len())
}

#[inline(always)]
fn find_end_of_numbers<S: Simd>(simd: S, text: &[u8]) -> Option<usize> {
    // Whether the last block ended in a letter, and in a line feed.
    let (mut last_letter, mut last_feed) = (0, 0);
    for (block, offset) in blocks(text).zip((0..).step_by(BLOCK)) {
        let bytes = u8x64::load_array(simd, block);
        let letters = ((bytes | 0x20) - b'a').simd_le(b'z' - b'a').to_bitmask();
        let (feeds, returns) =
            (bytes.simd_eq(b'\n').to_bitmask(), bytes.simd_eq(b'\r').to_bitmask());
        // One letter alone may be an exponent.
        let ends =
            letters & (letters << 1 | last_letter) | (feeds | returns) & (feeds << 1 | last_feed);
        // 81 cells side by side leave 32 within one block, and no number is as long.
        let cells = ((bytes - b'0').simd_le(9) | bytes.simd_eq(b'.')).to_bitmask();
        let ends = ends | [1, 2, 4, 8, 16].into_iter().fold(cells, |run, step| run & run >> step);
        if ends != 0 {
            return Some(offset + ends.trailing_zeros() as usize);
        }
        (last_letter, last_feed) = (letters >> (BLOCK - 1), feeds >> (BLOCK - 1));
    }
    None
}

/// Whether a text has cells and little else.
pub(super) fn is_mostly_cells(text: &[u8]) -> bool {
    /// A title has so many of those letters, and a sentence as many for each of its cells.
    const LETTERS_OF_A_TITLE: u32 = 4;
    const CELLS_PER_LETTER: u32 = 8;
    let (mut cells, mut letters) = (0, 0);
    dispatch!(Level::new(), simd => for block in blocks(text) {
        let masks = classify(simd, &block);
        cells += masks.0.count_ones();
        letters += masks.1.count_ones();
    });
    cells >= MIN_CELLS / 2 && letters <= LETTERS_OF_A_TITLE + cells / CELLS_PER_LETTER
}

/// The last is filled up with spaces.
#[inline(always)]
fn blocks(text: &[u8]) -> impl Iterator<Item = [u8; BLOCK]> {
    let (whole, rest) = text.as_chunks::<BLOCK>();
    let last = move || std::array::from_fn(|index| rest.get(index).copied().unwrap_or(b' '));
    whole.iter().copied().chain(std::iter::once_with(last))
}
