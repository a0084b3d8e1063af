//! One way to read some text as a board, and the choice among several.

use itertools::{Itertools, repeat_n};

use super::evidence::{Cost, Evidence, FEW};
use super::refusal::Refusal;
use super::values;
use crate::board::{Boxes, Plan};
use crate::syntax::declaration::Declaration;
use crate::syntax::dialect::Dialect;
use crate::syntax::grid::{Form, Grid, Row};

/// What the text around a block says of it.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    /// It is in prose or code, with no `sudoku` fence and no declaration.
    pub(crate) is_host: bool,
    /// A comment declares its rules, and so says that it is a board.
    pub(crate) is_declared: bool,
    /// A header of words or the rows of a table stand directly above it.
    pub(crate) is_in_table: bool,
    /// Those of its comment, or else those of the settings.
    pub(crate) rules: Declaration,
}

/// Cells that have been cut, and whose symbols are still to be settled.
pub(super) struct Draft {
    pub(super) form: Form,
    pub(super) rows: Vec<Row>,
    pub(super) dialect: Dialect,
    pub(super) shape: Shape,
}

/// What the borders, the gaps and the neighbours of some cells show.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shape {
    pub(super) boxes: Option<Boxes>,
    /// Borders or gaps part its rows and its columns into those boxes.
    pub(super) is_drawn: bool,
    /// Its frame was drawn for a larger board, or rows touch it that make no other.
    pub(super) is_part: bool,
    /// Rows without the others' separators, a first column that counts like labels, and a heading above
    /// uneven rows, which may be one of them.
    pub(super) doubts: usize,
    /// Inner lists that have another length than a row.
    pub(super) uneven_lists: usize,
}

pub(super) struct Reading {
    pub(super) grid: Grid,
    /// The line after it.
    pub(super) end: usize,
    pub(super) evidence: Evidence,
    pub(super) refusal: Option<Refusal>,
}

impl Draft {
    /// The cheapest reading in any alphabet.
    pub(super) fn weigh(self, context: Context) -> Option<Reading> {
        let Draft { form, rows, dialect, shape } = self;
        let symbols = values::proposals(&dialect, &rows);
        let readings = repeat_n((rows, dialect), symbols.len()).zip(symbols);
        cheapest(readings.map(|((mut rows, mut dialect), symbols)| {
            values::settle(&mut dialect, &mut rows, symbols);
            let plan = Plan { boxes: shape.boxes, ..Plan::usual(dialect.side) };
            let grid = Grid::new(form, rows, dialect, plan);
            let evidence = Evidence::of(&grid, shape, context);
            let refusal = Refusal::of(&evidence);
            tracing::trace!(line = grid.first_row().line + 1, ?refusal, ?evidence, "tried {grid}");
            Reading { end: grid.last_row().line + 1, grid, evidence, refusal }
        }))
    }
}

impl Reading {
    pub(super) fn stands(&self) -> bool {
        self.refusal.is_none()
    }

    /// Whether it is so good that no other has to be tried.
    pub(super) fn is_sure(&self) -> bool {
        self.stands() && self.evidence.cost().is_free() && !self.evidence.repeats_a_lot()
    }

    /// Whether it was refused, though a person would expect it to be checked.
    pub(super) fn is_near_miss(&self) -> bool {
        self.refusal.is_some_and(Refusal::keeps_form) && self.evidence.used.len() > FEW
    }

    /// Any reading that stands comes before all that are refused.
    pub(super) fn rank(&self) -> (bool, Cost) {
        (!self.stands(), self.evidence.cost())
    }
}

/// The first that is sure, or else the first of the cheapest.
pub(super) fn cheapest(readings: impl Iterator<Item = Reading>) -> Option<Reading> {
    readings.take_while_inclusive(|reading| !reading.is_sure()).min_by_key(Reading::rank)
}
