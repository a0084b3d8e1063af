//! A vectorised yes-or-no check of 81 characters: each is a digit, `0` or `.`, and none repeats.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

/// Marks a character that is no cell.
const STRANGE: u8 = 0x80;

/// A bit for each character from `.` on. Nine digits do not fit in a byte, so each row is held twice:
/// the low half of the vector has 1 to 8, and the high half has 9 and [`STRANGE`].
#[rustfmt::skip]
const BITS: [u8; 32] = [
    // .  /        0  1  2  3  4  5   6   7   8    9  anything else
    0,    0,       0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0,       0, 0, 0,
    0,    STRANGE, 0, 0, 0, 0, 0, 0,  0,  0,  0,   1, STRANGE, 0, 0, 0,
];

/// A shuffle that gives each of the nine cells the one `step` further on in its group of `size`.
const fn rotation(size: usize, step: usize) -> [u8; 32] {
    let mut lanes = [0; 32];
    let mut cell = 0;
    while cell < 9 {
        lanes[cell] = (cell / size * size + (cell + step) % size) as u8;
        lanes[cell + 16] = lanes[cell];
        cell += 1;
    }
    lanes
}

#[inline(always)]
pub(crate) fn is_valid_board<S: Simd>(simd: S, cells: &[u8; 81]) -> bool {
    let bits = u8x32::load_array(simd, BITS);
    let zero = u8x32::splat(simd, 0);
    let (mut columns, mut clashes) = (zero, zero);
    for band in 0..3 {
        let mut boxes = zero;
        for start in [band * 27, band * 27 + 9, band * 27 + 18] {
            // A load takes 16 bytes, so the last row is loaded from further back and moved down.
            let text = match cells.get(start..start + 16) {
                Some(text) => u8x16::from_slice(simd, text),
                None => u8x16::from_slice(simd, &cells[65..]).rotate_elements_left::<7>(),
            };
            let row = bits.swizzle_dyn_within_blocks((u8x32::block_splat(text) - b'.').min(12));
            // Two cells of a row are at most four steps apart, going round.
            let others = shuffle(row, const { rotation(9, 1) })
                | shuffle(row, const { rotation(9, 2) })
                | shuffle(row, const { rotation(9, 3) })
                | shuffle(row, const { rotation(9, 4) });
            clashes |= row & (others | columns);
            columns |= row;
            boxes |= row;
        }
        clashes |= boxes & shuffle(boxes, const { rotation(3, 1) });
    }
    let unclashed = clashes.simd_eq(0).to_bitmask();
    let known = (columns & STRANGE).simd_eq(0).to_bitmask();
    const CELLS: u64 = 0x1FF;
    unclashed & (unclashed >> 16) & (known >> 16) & CELLS == CELLS
}

#[inline(always)]
fn shuffle<S: Simd>(cells: u8x32<S>, lanes: [u8; 32]) -> u8x32<S> {
    cells.swizzle_dyn_within_blocks(u8x32::load_array(cells.simd, lanes))
}
