//! The classic 9x9 board: no digit twice in a row, a column or a box.

use std::fmt::{self, Write};

use super::cell::{Cell, CellSet, House};
use super::digit::{Digit, DigitSet};

/// A 9x9 board, whose cells each hold a digit or are empty.
///
/// Make one with [`str::parse`] or [`Board::from_rows`]. It prints as 81 characters, with `.` for
/// an empty cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board(pub(super) [Option<Digit>; 81]);

impl Board {
    pub(crate) fn differing(&self, other: &Board) -> CellSet {
        CellSet::differing(&self.0, &other.0)
    }

    pub(crate) const EMPTY: Board = Board([None; 81]);

    /// Whether no digit stands twice in a row, a column or a box. A valid board need not have a
    /// solution.
    ///
    /// ```
    /// # use sudoku_lsp::Board;
    /// let board: Board = format!("5..5{}", ".".repeat(77)).parse()?;
    /// assert!(!board.is_valid());
    /// # Ok::<(), sudoku_lsp::ParseBoardError>(())
    /// ```
    pub fn is_valid(&self) -> bool {
        self.repeated_cells().is_empty()
    }

    /// Every cell whose digit repeats, the first copy too, in reading order.
    ///
    /// ```
    /// # use sudoku_lsp::{Board, House};
    /// let board: Board = format!("5..5{}", ".".repeat(77)).parse()?;
    /// let duplicates = board.duplicates();
    /// assert_eq!(duplicates.len(), 2);
    /// assert_eq!(duplicates[0].cell().to_string(), "r1c1");
    /// assert_eq!(duplicates[0].digit().get(), 5);
    ///
    /// let (other, house) = duplicates[0].clashes().next().unwrap();
    /// assert_eq!((other.row(), other.column(), house), (0, 3, House::Row(0)));
    /// # Ok::<(), sudoku_lsp::ParseBoardError>(())
    /// ```
    pub fn duplicates(&self) -> Vec<Duplicate> {
        let cells = self.repeated_cells();
        cells.iter().filter_map(|cell| self.duplicate_at(cell)).collect()
    }

    pub(crate) fn get(&self, cell: Cell) -> Option<Digit> {
        self.0[cell.index()]
    }

    pub(crate) fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        self.0[cell.index()] = digit;
    }

    pub(crate) fn with(mut self, cell: Cell, digit: Option<Digit>) -> Board {
        self.set(cell, digit);
        self
    }

    /// The filled cells with their digits, in reading order.
    pub(crate) fn digits(&self) -> impl Iterator<Item = (Cell, Digit)> {
        Cell::all().filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    fn repeated_cells(&self) -> CellSet {
        let mut seen = [DigitSet::EMPTY; 27];
        let mut repeated = [DigitSet::EMPTY; 27];
        // An empty cell is an empty set, so that the pass has no branch to mispredict.
        let sets = self.0.map(DigitSet::of);
        for (row, sets) in sets.chunks_exact(9).enumerate() {
            for (column, &digits) in sets.iter().enumerate() {
                for house in Cell::at(row, column).houses().map(House::index) {
                    repeated[house] |= seen[house] & digits;
                    seen[house] |= digits;
                }
            }
        }
        let clashing = House::all().filter(|&house| !repeated[house.index()].is_empty());
        let repeats_in = |house: House| {
            house
                .cells()
                .iter()
                .filter(move |cell| !(sets[cell.index()] & repeated[house.index()]).is_empty())
        };
        clashing.flat_map(repeats_in).collect()
    }

    fn duplicate_at(&self, cell: Cell) -> Option<Duplicate> {
        let digit = self.get(cell)?;
        let others: CellSet =
            cell.peers().iter().filter(|&peer| self.get(peer) == Some(digit)).collect();
        (!others.is_empty()).then_some(Duplicate { cell, digit, others })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Cell::all().try_for_each(|cell| f.write_char(self.get(cell).map_or('.', Digit::to_char)))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

/// A cell whose digit stands again in its row, column or box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Duplicate {
    cell: Cell,
    digit: Digit,
    others: CellSet,
}

impl Duplicate {
    /// Where this copy stands.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The digit that repeats.
    pub fn digit(&self) -> Digit {
        self.digit
    }

    /// Each other copy with the house that it shares with this one: by row, then column, then box.
    /// A copy that shares two houses comes twice.
    pub fn clashes(&self) -> impl Iterator<Item = (Cell, House)> + use<> {
        let others = self.others;
        self.cell
            .houses()
            .into_iter()
            .flat_map(move |house| (others & house.cells()).iter().map(move |other| (other, house)))
    }
}
