//! The cells and houses of a classic board.

use std::fmt;

use super::digit::Digit;
use super::rules::HouseName;
use super::sets::bit_set;

bit_set!(CellSet, Cell, u128, 81);

impl CellSet {
    /// The cells in which two boards differ. It compares eight at a time, since a generator does little else.
    pub(super) fn differing(one: &[Option<Digit>; 81], other: &[Option<Digit>; 81]) -> CellSet {
        /// Multiplying by this gathers the low bit of each byte in the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let mut bytes = [0; 88];
        for (byte, (one, other)) in bytes.iter_mut().zip(one.iter().zip(other)) {
            *byte = u8::from(one.map_or(0, Digit::get) != other.map_or(0, Digit::get));
        }
        let words = bytes.as_chunks().0.iter().map(|&eight| u64::from_le_bytes(eight));
        CellSet(
            words
                .rev()
                .fold(0, |bits, word| bits << 8 | u128::from(word.wrapping_mul(GATHER) >> 56)),
        )
    }
}

/// One of the 81 places on a board. It prints as people read it, counted from 1: `r4c1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The row, counted from 0.
    pub const fn row(self) -> usize {
        self.index() / 9
    }

    /// The column, counted from 0.
    pub const fn column(self) -> usize {
        self.index() % 9
    }

    pub(crate) const fn at(row: usize, column: usize) -> Cell {
        Cell::from_index(row * 9 + column)
    }

    pub(crate) const fn from_index(index: usize) -> Cell {
        debug_assert!(index < 81);
        Cell(index as u8)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn box_index(self) -> usize {
        self.row() / 3 * 3 + self.column() / 3
    }

    pub(crate) fn all() -> impl Iterator<Item = Cell> + Clone {
        (0..81).map(Cell::from_index)
    }

    /// The cell's row, column and box, in that order.
    pub(crate) const fn houses(self) -> [House; 3] {
        [
            House::Row(self.row() as u8),
            House::Column(self.column() as u8),
            House::Box(self.box_index() as u8),
        ]
    }

    pub(crate) fn houses_shared_with(self, other: Cell) -> impl Iterator<Item = House> {
        self.houses().into_iter().filter(move |house| house.cells().contains(other))
    }

    /// The 20 other cells that share a house with this one.
    pub(crate) fn peers(self) -> CellSet {
        static PEERS: [CellSet; 81] = {
            let mut sets = [CellSet::EMPTY; 81];
            let mut index = 0;
            while index < 81 {
                let cell = Cell::from_index(index);
                let [row, column, square] = cell.houses();
                sets[index] =
                    CellSet(row.cells().0 | column.cells().0 | square.cells().0).without(cell);
                index += 1;
            }
            sets
        };
        PEERS[self.index()]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

/// A row, column or box, counted from 0. It prints counted from 1: `box 6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum House {
    /// Rows run from top to bottom.
    Row(u8),
    /// Columns run from left to right.
    Column(u8),
    /// Boxes run from left to right, then from top to bottom.
    Box(u8),
}

impl House {
    /// Boxes come first, because they are the easiest for a person to scan.
    pub(crate) fn all() -> impl Iterator<Item = House> + Clone {
        (0..27).map(|index| match index {
            0..9 => House::Box(index),
            9..18 => House::Row(index - 9),
            _ => House::Column(index - 18),
        })
    }

    /// The house's place among all 27.
    pub(crate) const fn index(self) -> usize {
        match self {
            House::Row(row) => row as usize,
            House::Column(column) => 9 + column as usize,
            House::Box(square) => 18 + square as usize,
        }
    }

    pub(crate) const fn is_box(self) -> bool {
        matches!(self, House::Box(_))
    }

    /// Its cells in reading order.
    pub(crate) fn members(self) -> [Cell; 9] {
        static MEMBERS: [[Cell; 9]; 27] = {
            let (mut members, mut counts) = ([[Cell(0); 9]; 27], [0; 27]);
            let mut index = 0;
            while index < 81 * 3 {
                let cell = Cell::from_index(index / 3);
                let house = cell.houses()[index % 3].index();
                members[house][counts[house]] = cell;
                counts[house] += 1;
                index += 1;
            }
            members
        };
        MEMBERS[self.index()]
    }

    pub(crate) const fn cells(self) -> CellSet {
        static CELLS: [CellSet; 27] = {
            let mut sets = [CellSet::EMPTY; 27];
            let mut index = 0;
            while index < 81 * 3 {
                let cell = Cell::from_index(index / 3);
                let house = cell.houses()[index % 3].index();
                sets[house] = sets[house].with(cell);
                index += 1;
            }
            sets
        };
        CELLS[self.index()]
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        HouseName::from(*self).fmt(f)
    }
}
