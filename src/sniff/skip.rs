//! Passes over prose and other numbers a [`Block`] at a time.

use fearless_simd::{Level, Simd, dispatch};

use super::block::{BLOCK, Block, blocks, starts_of_runs};
use crate::board::MIN_SIDE;

/// A row of a 9x9 that has lost a cell has so many, and so has half of a 4x4.
const MIN_RARE_CELLS: usize = 8;

/// Which bytes count as cells. Each kind is rarer in other text than the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CellKind {
    Any,
    /// They are written as in a usual board, and unlike ids, dates or decimals.
    Regular,
    /// They are among dots or on one long line, unlike those of a table of single digits.
    Dotted,
}

/// The first cell of the next stretch that has a row's worth, and no prose.
pub(super) fn to_cells(level: Level, text: &[u8], kind: CellKind) -> Option<usize> {
    dispatch!(level, simd => match kind {
        CellKind::Any => find_stretch(simd, text, MIN_SIDE, Block::any_cells),
        CellKind::Regular => find_stretch(simd, text, MIN_RARE_CELLS, Block::regular_cells),
        CellKind::Dotted => find_stretch(simd, text, MIN_RARE_CELLS, Block::dotted_cells),
    })
}

pub(super) fn to_blank_line(level: Level, text: &[u8]) -> Option<usize> {
    dispatch!(level, simd => find_blank_line(simd, text))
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
            // The prose before the next cell ends no stretch.
            prose &= cells | cells.wrapping_neg();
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
        let letters = block.letters();
        // One letter alone may be an exponent.
        let words = letters & (letters << 1 | last_letter);
        let blank_lines = blank_lines(block, &mut last_feed);
        let empty_cells = block.empty_symbols() & !(block.digits() << 1 | 1);
        let borders = starts_of_runs(block.any_of(b"-"), 2);
        let ends = words | blank_lines | empty_cells | borders | block.boards_on_one_line();
        if ends != 0 {
            return Some(offset + ends.trailing_zeros() as usize);
        }
        last_letter = letters >> (BLOCK - 1);
    }
    None
}

#[inline(always)]
fn find_blank_line<S: Simd>(simd: S, text: &[u8]) -> Option<usize> {
    let mut last_feed = 0;
    for (block, offset) in blocks(simd, text) {
        let blank_lines = blank_lines(block, &mut last_feed);
        if blank_lines != 0 {
            return Some(offset + blank_lines.trailing_zeros() as usize);
        }
    }
    None
}

/// `last_feed` is 1 if the block before ended in a line feed.
#[inline(always)]
fn blank_lines<S: Simd>(block: Block<S>, last_feed: &mut u64) -> u64 {
    let feeds = block.any_of(b"\n");
    block.any_of(b"\n\r") & (feeds << 1 | std::mem::replace(last_feed, feeds >> (BLOCK - 1)))
}
