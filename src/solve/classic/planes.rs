//! The solver's view of a board: for each digit, a plane with a bit for each cell that can hold it.
//!
//! A vector holds two planes, and a plane has a lane for each band of three rows. A row takes ten bits of its lane:
//! nine cells, and a guard that stops carries, so that arithmetic treats three rows at once. The
//! fourth lane repeats the first and so needs no special case. A round of deductions has no
//! branches and no tables.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u32x4, u32x8};

use crate::board::{Board, Cell, Digit, DigitSet};

const ROW: u32 = 0x1FF;
/// The first cell of each row. Multiplying a row's bits by this copies them to all three rows.
const EACH_ROW: u32 = 1 | 1 << 10 | 1 << 20;
const CELLS: u32 = ROW * EACH_ROW;
const GUARDS: u32 = EACH_ROW << 9;
/// The first column of each box, within one row.
const BOX_STARTS: u32 = 0b001_001_001;

/// A set of cells: a word for each band, and the first again.
pub(super) type Plane = [u32; 4];

/// A plane for each digit, and an empty one to fill the last vector.
#[derive(Clone, Copy)]
pub(super) struct Planes([Plane; 10]);

pub(super) enum Progress {
    Contradiction,
    Solved,
    /// No deduction is left. `pairs` are the open cells with exactly two candidates.
    Stuck {
        open: Plane,
        pairs: Plane,
    },
}

impl Planes {
    /// Every digit is a candidate for every empty cell; [`Planes::deduce`] does the rest.
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, board: &Board) -> Planes {
        // The plane at 0 gathers the empty cells, which saves a branch for each cell.
        let mut holding = [u32x4::splat(simd, 0); 10];
        for cell in Cell::all() {
            let number = board.get(cell).map_or(0, Digit::get);
            holding[usize::from(number)] |= u32x4::load_array(simd, ALONE[cell.index()]);
        }
        let mut planes = [[0; 4]; 10];
        for (plane, &cells) in planes.iter_mut().zip(&holding[1..]) {
            *plane = (cells | holding[0]).to_array();
        }
        Planes(planes)
    }

    #[inline(always)]
    pub(super) fn candidates(&self, cell: Cell) -> DigitSet {
        let (band, bit) = locate(cell);
        let mut digits = DigitSet::EMPTY;
        for digit in Digit::all() {
            let allowed = self.0[digit.index()][band] & bit != 0;
            digits |= select_unpredictable(allowed, digit.into(), DigitSet::EMPTY);
        }
        digits
    }

    /// Leaves `digit` as the only candidate of `cell`.
    #[inline(always)]
    pub(super) fn place<S: Simd>(&mut self, simd: S, cell: Cell, digit: Digit) {
        let kept = self.0[digit.index()];
        let alone = u32x4::load_array(simd, ALONE[cell.index()]);
        for plane in &mut self.0 {
            *plane = (u32x4::load_array(simd, *plane) & !alone).to_array();
        }
        self.0[digit.index()] = kept;
    }

    #[inline(always)]
    pub(super) fn forbid<S: Simd>(&mut self, simd: S, cell: Cell, digit: Digit) {
        let plane = &mut self.0[digit.index()];
        let alone = u32x4::load_array(simd, ALONE[cell.index()]);
        *plane = (u32x4::load_array(simd, *plane) & !alone).to_array();
    }

    /// Applies naked singles, hidden singles and locked candidates while they settle cells.
    #[inline(always)]
    pub(super) fn deduce<S: Simd>(&mut self, simd: S) -> Progress {
        let zero = u32x8::splat(simd, 0);
        let mut vectors = [zero; 5];
        for (vector, planes) in vectors.iter_mut().zip(self.0.as_flattened().chunks_exact(8)) {
            *vector = u32x8::from_slice(simd, planes);
        }
        let (_, mut open) = once_and_twice(&vectors);
        loop {
            let mut fault = zero;
            let mut claims = [zero; 5];
            for (index, (planes, claim)) in vectors.iter_mut().zip(&mut claims).enumerate() {
                *planes = lock_rows(lock_columns(clear_rows(*planes, *planes & !open)));
                // Only a band without any place for the digit wraps around to the top bit.
                fault |= (*planes - 1) & u32x8::load_array(simd, TOP_BITS[index]);
                *claim = *planes & !whole_rows(*planes & one_less(*planes));
            }
            let (claimed, contested) = once_and_twice(&claims);
            for (planes, claim) in vectors.iter_mut().zip(claims) {
                *planes &= !(claimed ^ claim);
            }
            let (possible, still_open) = once_and_twice(&vectors);
            if any(fault | contested | (possible ^ CELLS)) {
                return Progress::Contradiction;
            }
            if !any(open ^ still_open) {
                break;
            }
            open = still_open;
        }

        for (vector, planes) in vectors.iter().zip(self.0.as_flattened_mut().chunks_exact_mut(8)) {
            vector.store_slice(planes);
        }
        if !any(open) {
            return Progress::Solved;
        }
        let [mut one, mut two, mut three] = [u32x4::splat(simd, 0); 3];
        for plane in self.0 {
            let plane = u32x4::load_array(simd, plane);
            three |= two & plane;
            two |= one & plane;
            one |= plane;
        }
        Progress::Stuck { open: two.to_array(), pairs: (two & !three).to_array() }
    }

    /// The solution, once [`Planes::deduce`] has said [`Progress::Solved`].
    pub(super) fn to_board(self) -> Board {
        let mut board = Board::EMPTY;
        for (digit, plane) in Digit::all().zip(self.0) {
            for row in 0..9 {
                let column = (plane[row / 3] >> (row % 3 * 10)).trailing_zeros();
                board.set(Cell::at(row, column as usize), Some(digit));
            }
        }
        board
    }
}

/// For each vector, the top bit of every lane that belongs to a digit.
const TOP_BITS: [[u32; 8]; 5] = {
    const TOP: u32 = 1 << 31;
    [[TOP; 8], [TOP; 8], [TOP; 8], [TOP; 8], [TOP, TOP, TOP, TOP, 0, 0, 0, 0]]
};

/// The cells that are in at least one of the planes, and those in at least two, in both halves.
#[inline(always)]
fn once_and_twice<S: Simd>(vectors: &[u32x8<S>; 5]) -> (u32x8<S>, u32x8<S>) {
    let [a, b, c, d, e] = *vectors;
    let once = a | b | c | d | e;
    let twice = a & b | c & d | (a | b) & (c | d) | (a | b | c | d) & e;
    let other_once = once.rotate_elements_left::<4>();
    (once | other_once, twice | twice.rotate_elements_left::<4>() | once & other_once)
}

/// Takes a digit from the rest of each row in which it is `settled`. If it is settled twice in a
/// row, the second cell is left without a candidate, which ends the branch.
#[inline(always)]
fn clear_rows<S: Simd>(plane: u32x8<S>, settled: u32x8<S>) -> u32x8<S> {
    // The first settled cell of a row is the only bit that is not set one below it.
    plane & !whole_rows(settled) | settled & !one_less(settled)
}

/// In a band, a digit pairs the three rows with the three boxes. Keeps the three-cell segments that
/// are part of such a pairing, which covers pointing and claiming along rows.
#[inline(always)]
fn lock_rows<S: Simd>(plane: u32x8<S>) -> u32x8<S> {
    const STARTS: u32 = BOX_STARTS * EACH_ROW;
    const LAST_BOX: u32 = EACH_ROW << 6;
    let segments = (plane | plane >> 1 | plane >> 2) & STARTS;
    let next_box = (segments >> 3) & STARTS | (segments << 6) & LAST_BOX;
    let next_row = (next_box >> 10) | (next_box << 20);
    let after_next_row = (next_box >> 20) | (next_box << 10);
    // Seen from one box further on, both remaining pairings are one step away.
    let (across, back) = (segments >> 10 | segments << 20, segments >> 20 | segments << 10);
    let paired = (across & after_next_row | back & next_row) & STARTS;
    let viable = (paired >> 3) & STARTS | (paired << 6) & LAST_BOX;
    plane & ((viable << 3) - viable)
}

/// The same for a stack, where a digit pairs the three columns with the three bands.
#[inline(always)]
fn lock_columns<S: Simd>(plane: u32x8<S>) -> u32x8<S> {
    let columns = plane | plane >> 10 | plane >> 20;
    let shifted = next_column(columns);
    let paired =
        next_band(columns) & previous_band(shifted) | previous_band(columns) & next_band(shifted);
    let viable = next_column(paired);
    plane & (viable | viable << 10 | viable << 20)
}

/// Gives each column of the first row the bit of the next column in its box, wrapping around.
#[inline(always)]
fn next_column<S: Simd>(columns: u32x8<S>) -> u32x8<S> {
    (columns >> 1) & (BOX_STARTS * 0b011) | (columns << 2) & (BOX_STARTS * 0b100)
}

#[inline(always)]
fn next_band<S: Simd>(plane: u32x8<S>) -> u32x8<S> {
    let lanes = [4, 5, 6, 7, 8, 9, 10, 11, 0, 1, 2, 3, 4, 5, 6, 7];
    plane.swizzle_dyn_within_blocks(u8x32::block_splat(u8x16::load_array(plane.simd, lanes)))
}

#[inline(always)]
fn previous_band<S: Simd>(plane: u32x8<S>) -> u32x8<S> {
    let lanes = [8, 9, 10, 11, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
    plane.swizzle_dyn_within_blocks(u8x32::block_splat(u8x16::load_array(plane.simd, lanes)))
}

/// All cells of the rows that hold any of `cells`.
#[inline(always)]
fn whole_rows<S: Simd>(cells: u32x8<S>) -> u32x8<S> {
    let guards = (cells + CELLS) & GUARDS;
    guards - (guards >> 9)
}

/// Subtracts one from each row. An empty row borrows from its guard.
#[inline(always)]
fn one_less<S: Simd>(cells: u32x8<S>) -> u32x8<S> {
    cells + (GUARDS - EACH_ROW)
}

#[inline(always)]
fn any<S: Simd>(cells: u32x8<S>) -> bool {
    cells.simd_eq(0).any_false()
}

/// The band and the bit of a cell.
const fn locate(cell: Cell) -> (usize, u32) {
    (cell.row() / 3, 1 << (cell.row() % 3 * 10 + cell.column()))
}

/// For each cell, the plane that holds it alone.
static ALONE: [Plane; 81] = {
    let mut planes = [[0; 4]; 81];
    let mut index = 0;
    while index < 81 {
        let (band, bit) = locate(Cell::from_index(index));
        planes[index][band] = bit;
        planes[index][3] = planes[index][0];
        index += 1;
    }
    planes
};

/// The cell of each bit of a packed plane.
static CELL_AT_BIT: [Cell; 128] = {
    let mut cells = [Cell::from_index(0); 128];
    let mut index = 0;
    while index < 81 {
        let (band, bit) = locate(Cell::from_index(index));
        cells[band * 32 + bit.trailing_zeros() as usize] = Cell::from_index(index);
        index += 1;
    }
    cells
};

/// For each cell, the plane of the cells in its row, column and box.
static NEIGHBOURHOOD: [Plane; 81] = {
    let mut planes = [[0; 4]; 81];
    let mut pair = 0;
    while pair < 81 * 81 {
        let (a, b) = (Cell::from_index(pair / 81), Cell::from_index(pair % 81));
        if a.row() == b.row() || a.column() == b.column() || a.box_index() == b.box_index() {
            let (band, bit) = locate(b);
            planes[a.index()][band] |= bit;
        }
        pair += 1;
    }
    planes
};

/// How many of `cells` share a house with `cell`.
#[inline(always)]
pub(super) fn count_near(cell: Cell, cells: Plane) -> u32 {
    (pack(NEIGHBOURHOOD[cell.index()]) & pack(cells)).count_ones()
}

#[inline(always)]
fn pack(plane: Plane) -> u128 {
    u128::from(plane[0]) | u128::from(plane[1]) << 32 | u128::from(plane[2]) << 64
}

#[inline(always)]
pub(super) fn cells_of(plane: Plane) -> impl Iterator<Item = Cell> {
    let mut bits = pack(plane);
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(CELL_AT_BIT[bit])
    })
}
