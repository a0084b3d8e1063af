//! Cells on a board of any size, and sets of them.

use std::fmt;
use std::ops::BitAnd;

use super::cell::Cell;

pub(crate) const MIN_SIDE: usize = 4;
pub(crate) const CLASSIC_SIDE: usize = 9;
pub(crate) const MAX_SIDE: usize = 25;

/// A cell of a board of any size. Places sort in reading order, and print counted from 1: `r4c1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Place {
    row: u8,
    column: u8,
}

impl Place {
    pub(crate) const fn at(row: usize, column: usize) -> Place {
        debug_assert!(row < MAX_SIDE && column < MAX_SIDE);
        Place { row: row as u8, column: column as u8 }
    }

    /// The place that comes `index`th in reading order.
    pub(crate) const fn from_index(index: usize, side: usize) -> Place {
        Place::at(index / side, index % side)
    }

    pub(crate) const fn row(self) -> usize {
        self.row as usize
    }

    pub(crate) const fn column(self) -> usize {
        self.column as usize
    }

    pub(crate) const fn index(self, side: usize) -> usize {
        self.row() * side + self.column()
    }

    /// Where a half turn of the board takes it.
    pub(crate) const fn opposite(self, side: usize) -> Place {
        Place::at(side - 1 - self.row(), side - 1 - self.column())
    }

    /// The cells that share an edge with it.
    pub(crate) fn neighbours(self, side: usize) -> impl Iterator<Item = Place> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |(down, across)| {
            let step = |from: usize, by: isize| from.checked_add_signed(by).filter(|&to| to < side);
            Some(Place::at(step(self.row(), down)?, step(self.column(), across)?))
        })
    }

    pub(crate) fn all(side: usize) -> impl Iterator<Item = Place> + Clone {
        (0..side).flat_map(move |row| (0..side).map(move |column| Place::at(row, column)))
    }
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Place {
        Place::at(cell.row(), cell.column())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
    }
}

/// A bit for each place, in a word for each row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct PlaceSet([u32; MAX_SIDE]);

impl PlaceSet {
    pub(crate) fn with(mut self, place: Place) -> PlaceSet {
        self.insert(place);
        self
    }

    pub(crate) fn without(mut self, place: Place) -> PlaceSet {
        self.0[place.row()] &= !(1 << place.column);
        self
    }

    pub(crate) fn insert(&mut self, place: Place) {
        self.0[place.row()] |= 1 << place.column;
    }

    pub(crate) fn contains(&self, place: Place) -> bool {
        self.0[place.row()] >> place.column & 1 != 0
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == PlaceSet::default()
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// The members in reading order.
    pub(crate) fn iter(mut self) -> impl Iterator<Item = Place> + Clone {
        let mut row = 0;
        std::iter::from_fn(move || {
            row += self.0[row..].iter().position(|&columns| columns != 0)?;
            let column = self.0[row].trailing_zeros();
            self.0[row] &= self.0[row] - 1;
            Some(Place::at(row, column as usize))
        })
    }
}

impl BitAnd for PlaceSet {
    type Output = PlaceSet;
    fn bitand(self, other: PlaceSet) -> PlaceSet {
        PlaceSet(std::array::from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl FromIterator<Place> for PlaceSet {
    fn from_iter<I: IntoIterator<Item = Place>>(places: I) -> PlaceSet {
        let mut set = PlaceSet::default();
        places.into_iter().for_each(|place| set.insert(place));
        set
    }
}

/// How many rows and columns a box has. It prints as `2x3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Boxes {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

impl Boxes {
    /// Every shape that tiles a board of this side, from the flattest to the tallest.
    pub(crate) fn all(side: usize) -> impl Iterator<Item = Boxes> {
        let heights = (2..side).filter(move |&rows| side.is_multiple_of(rows));
        heights.map(move |rows| Boxes { rows, columns: side / rows })
    }

    /// The squarest wide shape. A prime side has none.
    pub(crate) fn usual(side: usize) -> Option<Boxes> {
        Boxes::all(side).filter(|boxes| boxes.rows <= boxes.columns).last()
    }

    /// Boxes run from left to right, then from top to bottom.
    pub(crate) fn index_of(self, place: Place) -> usize {
        place.row() / self.rows * self.rows + place.column() / self.columns
    }
}

impl fmt::Display for Boxes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}
