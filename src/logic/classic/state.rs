//! The candidates that are left on a board.

use std::ops::{BitAnd, BitOr, Sub};

use itertools::Itertools;

use crate::board::{Board, Cell, CellSet, Digit, DigitSet, House};

/// A digit that might stand in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Candidate {
    pub(crate) cell: Cell,
    pub(crate) digit: Digit,
}

impl Candidate {
    pub(super) const COUNT: usize = 81 * 9;

    pub(super) fn index(self) -> usize {
        self.cell.index() * 9 + self.digit.index()
    }

    /// The candidates that cannot be true along with this one.
    pub(super) fn rivals(self) -> CandidateSet {
        let mut rivals = CandidateSet([self.cell.into(); 9]);
        rivals.0[self.digit.index()] = self.cell.peers();
        rivals
    }

    /// Its cell, and its digit in each of its houses.
    pub(super) fn units(self) -> [Unit; 4] {
        let [row, column, square] = self.cell.houses().map(|house| Unit::House(house, self.digit));
        [Unit::Cell(self.cell), row, column, square]
    }
}

/// For each digit, a set of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CandidateSet([CellSet; 9]);

impl CandidateSet {
    /// Each of `digits` in each of `cells`.
    pub(crate) fn of(cells: CellSet, digits: DigitSet) -> CandidateSet {
        let mut set = CandidateSet::default();
        digits.iter().for_each(|digit| set.0[digit.index()] = cells);
        set
    }

    pub(crate) fn cells(&self, digit: Digit) -> CellSet {
        self.0[digit.index()]
    }

    pub(crate) fn contains(&self, candidate: Candidate) -> bool {
        self.cells(candidate.digit).contains(candidate.cell)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().all(|cells| cells.is_empty())
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|cells| cells.len()).sum()
    }

    pub(super) fn insert(&mut self, candidate: Candidate) {
        self.0[candidate.digit.index()] |= candidate.cell.into();
    }

    pub(super) fn meets(&self, other: &CandidateSet) -> bool {
        Digit::all().any(|digit| !(self.cells(digit) & other.cells(digit)).is_empty())
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Candidate> {
        Digit::all().flat_map(move |digit| {
            self.cells(digit).iter().map(move |cell| Candidate { cell, digit })
        })
    }

    fn combine(
        mut self,
        other: CandidateSet,
        with: impl Fn(CellSet, CellSet) -> CellSet,
    ) -> CandidateSet {
        for (own, other) in self.0.iter_mut().zip(other.0) {
            *own = with(*own, other);
        }
        self
    }
}

impl From<Candidate> for CandidateSet {
    fn from(candidate: Candidate) -> CandidateSet {
        CandidateSet::of(candidate.cell.into(), candidate.digit.into())
    }
}

impl BitOr for CandidateSet {
    type Output = CandidateSet;
    fn bitor(self, other: CandidateSet) -> CandidateSet {
        self.combine(other, CellSet::bitor)
    }
}

impl BitAnd for CandidateSet {
    type Output = CandidateSet;
    fn bitand(self, other: CandidateSet) -> CandidateSet {
        self.combine(other, CellSet::bitand)
    }
}

impl Sub for CandidateSet {
    type Output = CandidateSet;
    fn sub(self, other: CandidateSet) -> CandidateSet {
        self.combine(other, CellSet::sub)
    }
}

/// Nine candidates of which exactly one is true: the digits of a cell, or a digit's places in a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Cell(Cell),
    House(House, Digit),
}

impl Unit {
    pub(crate) fn members(self) -> CandidateSet {
        match self {
            Unit::Cell(cell) => CandidateSet::of(cell.into(), DigitSet::ALL),
            Unit::House(house, digit) => CandidateSet::of(house.cells(), digit.into()),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    /// A filled cell has no candidates. The two fields are two views of the same ones.
    by_cell: [DigitSet; 81],
    by_digit: CandidateSet,
    open: CellSet,
    /// For each house, the digits that it still lacks.
    missing: [DigitSet; 27],
}

impl State {
    pub(crate) fn new(board: &Board) -> State {
        let mut state = State {
            by_cell: [DigitSet::ALL; 81],
            by_digit: CandidateSet::of(CellSet::ALL, DigitSet::ALL),
            open: CellSet::ALL,
            missing: [DigitSet::ALL; 27],
        };
        board.digits().for_each(|(cell, digit)| state.place(Candidate { cell, digit }));
        state
    }

    pub(crate) fn place(&mut self, placed: Candidate) {
        let Candidate { cell, digit } = placed;
        self.by_digit.0.iter_mut().for_each(|cells| cells.remove(cell));
        self.by_cell[cell.index()] = DigitSet::EMPTY;
        for peer in (self.by_digit.cells(digit) & cell.peers()).iter() {
            self.by_cell[peer.index()].remove(digit);
        }
        self.by_digit.0[digit.index()] -= cell.peers();
        self.open.remove(cell);
        for house in cell.houses() {
            self.missing[house.index()].remove(digit);
        }
    }

    pub(crate) fn eliminate(&mut self, candidates: CandidateSet) {
        for Candidate { cell, digit } in (candidates & self.by_digit).iter() {
            self.by_cell[cell.index()].remove(digit);
        }
        self.by_digit = self.by_digit - candidates;
    }

    pub(crate) fn candidates(&self) -> CandidateSet {
        self.by_digit
    }

    pub(super) fn cells(&self, digit: Digit) -> CellSet {
        self.by_digit.cells(digit)
    }

    pub(crate) fn digits(&self, cell: Cell) -> DigitSet {
        self.by_cell[cell.index()]
    }

    pub(super) fn places(&self, house: House, digit: Digit) -> CellSet {
        self.by_digit.cells(digit) & house.cells()
    }

    pub(super) fn open_cells(&self) -> CellSet {
        self.open
    }

    pub(super) fn missing(&self, house: House) -> DigitSet {
        self.missing[house.index()]
    }

    /// The units that are not settled yet: those of boxes, rows and columns, and then cells.
    pub(super) fn open_units(&self) -> impl Iterator<Item = Unit> {
        let in_house =
            |house| self.missing(house).iter().map(move |digit| Unit::House(house, digit));
        House::all().flat_map(in_house).chain(self.open.iter().map(Unit::Cell))
    }

    /// Those of the open units that have `N` candidates, which is at most two.
    pub(super) fn units_with<const N: usize>(&self) -> impl Iterator<Item = Unit> {
        let in_house =
            |house| self.digits_with::<N>(house).iter().map(move |digit| Unit::House(house, digit));
        House::all().flat_map(in_house).chain(self.cells_with::<N>().iter().map(Unit::Cell))
    }

    /// The digits that the house lacks and has `N` places for.
    pub(super) fn digits_with<const N: usize>(&self, house: House) -> DigitSet {
        having::<_, N>(self.missing(house), house.members().map(|cell| self.digits(cell)))
    }

    /// The empty cells that have `N` candidates.
    pub(super) fn cells_with<const N: usize>(&self) -> CellSet {
        having::<_, N>(self.open, self.by_digit.0)
    }

    pub(super) fn count(&self, unit: Unit) -> usize {
        match unit {
            Unit::Cell(cell) => self.digits(cell).len(),
            Unit::House(house, digit) => self.places(house, digit).len(),
        }
    }

    /// The candidates that a unit has left.
    pub(super) fn options(&self, unit: Unit) -> impl Iterator<Item = Candidate> + use<> {
        let (cells, digits) = match unit {
            Unit::Cell(cell) => (cell.into(), self.digits(cell)),
            Unit::House(house, digit) => (self.places(house, digit), digit.into()),
        };
        cells.iter().flat_map(move |cell| digits.iter().map(move |digit| Candidate { cell, digit }))
    }

    /// The first two of [`State::options`].
    pub(super) fn pair_in(&self, unit: Unit) -> Option<[Candidate; 2]> {
        Some(match unit {
            Unit::Cell(cell) => {
                self.digits(cell).iter().next_array()?.map(|digit| Candidate { cell, digit })
            }
            Unit::House(house, digit) => {
                self.places(house, digit).iter().next_array()?.map(|cell| Candidate { cell, digit })
            }
        })
    }

    /// Whether a candidate is left that contradicts both of two others.
    pub(super) fn have_common_rival(&self, one: Candidate, other: Candidate) -> bool {
        if one.digit == other.digit {
            !(self.cells(one.digit) & one.cell.peers() & other.cell.peers()).is_empty()
        } else if one.cell == other.cell {
            self.digits(one.cell).len() > 2
        } else {
            let shares_a_digit = self.digits(one.cell).contains(other.digit)
                || self.digits(other.cell).contains(one.digit);
            shares_a_digit && one.cell.peers().contains(other.cell)
        }
    }

    /// A unit with no candidate left, which shows that there is no solution.
    pub(super) fn empty_unit(&self) -> Option<Unit> {
        self.cells_with::<0>().first().map(Unit::Cell).or_else(|| self.units_with::<0>().next())
    }
}

/// Those of `all` that are in exactly `N` of the `sets`. It counts them all at once, without a branch.
fn having<T, const N: usize>(all: T, sets: [T; 9]) -> T
where
    T: Copy + Default + BitAnd<Output = T> + BitOr<Output = T> + Sub<Output = T>,
{
    let mut at_least = [all, T::default(), T::default(), T::default()];
    for set in sets {
        for count in (1..=N + 1).rev() {
            at_least[count] = at_least[count] | at_least[count - 1] & set;
        }
    }
    at_least[N] - at_least[N + 1]
}
