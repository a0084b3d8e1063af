//! One way to read some text as a board, and the choice among several.

use std::iter::repeat_n;

use itertools::Itertools;

use super::entries::take_entry_prefix;
use super::evidence::{Cost, Evidence};
use super::refusal::{Refusal, is_plain};
use super::{FEW, FEWEST_ROWS, values};
use crate::board::{Boxes, Plan};
use crate::syntax::{BoardText, Declaration, Dialect, Form, Grid, Row};

/// What the text around a block says of it.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    /// It is in prose or code, with no `sudoku` fence and no declaration.
    pub(crate) is_host: bool,
    /// A comment declares its rules or its clues, and so says that it is a board.
    pub(crate) is_declared: bool,
    pub(crate) has_clues: bool,
    /// A header of words or the rows of a table stand directly above it.
    pub(crate) is_in_table: bool,
    /// Those of its comment, or else those of the settings.
    pub(crate) rules: Declaration,
}

/// What the borders, the gaps and the neighbours of some cells show.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shape {
    pub(super) boxes: Option<Boxes>,
    /// Borders or gaps part its rows and its columns into those boxes.
    pub(super) is_drawn: bool,
    /// Its frame was drawn for a larger board, or rows touch it that make no other.
    pub(super) is_part: bool,
    /// Rows without the others' separators, an outer row or column that may be a margin, and uneven groups.
    pub(super) doubts: usize,
    /// Its inner lists have other lengths than a row.
    pub(super) has_uneven_lists: bool,
}

pub(super) struct Reading {
    /// Boxed, because readings are moved often while they are compared.
    pub(super) grid: Box<Grid>,
    /// The line after it.
    pub(super) end: usize,
    pub(super) evidence: Evidence,
    pub(super) refusal: Option<Refusal>,
}

/// The cheapest reading of some cells in any alphabet.
pub(super) fn weigh(
    form: Form,
    mut rows: Vec<Row>,
    mut dialect: Dialect,
    shape: Shape,
    context: Context,
) -> Option<Reading> {
    dialect.entry_prefix = take_entry_prefix(form, &mut rows, dialect.side);
    let has_clues = context.has_clues || dialect.entry_prefix.is_some();
    let symbols = values::proposals(&dialect, &rows, has_clues);
    let readings = repeat_n((rows, dialect), symbols.len()).zip(symbols);
    cheapest(readings.map(|((mut rows, mut dialect), symbols)| {
        values::settle(&mut dialect, &mut rows, symbols, has_clues);
        let plan = Plan { boxes: shape.boxes, ..Plan::usual(dialect.side) };
        let text = BoardText { form, rows, dialect, is_plain: false };
        let mut grid = Box::new(Grid::new(text, plan));
        let evidence = Evidence::of(&grid, shape, context);
        grid.text.is_plain = is_plain(&grid, &evidence);
        let refusal = Refusal::of(&grid, &evidence);
        tracing::trace!(
            line = grid.text.first_row().line + 1,
            ?refusal,
            ?evidence,
            "tried {}",
            grid.text
        );
        Reading { end: grid.text.last_row().line + 1, grid, evidence, refusal }
    }))
}

impl Reading {
    pub(super) fn stands(&self) -> bool {
        self.refusal.is_none()
    }

    /// Whether it is so good that no other has to be tried.
    pub(super) fn is_sure(&self) -> bool {
        self.stands()
            && self.evidence.cost().of_form() == (false, 0)
            && !self.evidence.repeats_a_lot()
    }

    /// Whether it was refused, though a person would expect it to be checked.
    pub(super) fn is_near_miss(&self) -> bool {
        self.refusal.is_some_and(Refusal::keeps_form)
            && self.evidence.cells.used.len() > FEW
            && match self.grid.text.form {
                Form::Rows => self.grid.text.rows.len() >= FEWEST_ROWS,
                _ => self.evidence.shape.doubts == 0,
            }
    }

    /// Whether it has all the rows of a board and the digits of one, and only too many slips.
    pub(super) fn is_damaged_board(&self) -> bool {
        let it = &self.evidence;
        self.refusal == Some(Refusal::Damaged)
            && it.miscount == 0
            && it.repeats == 0
            && it.slips < self.grid.side()
    }

    /// Any reading that stands comes before all that are refused. A forced one says least about the text.
    pub(super) fn rank(&self) -> (bool, bool, Cost) {
        (!self.stands(), self.refusal == Some(Refusal::Forced), self.evidence.cost())
    }
}

/// The first that is sure, or else the first of the cheapest.
pub(super) fn cheapest(readings: impl Iterator<Item = Reading>) -> Option<Reading> {
    readings.take_while_inclusive(|reading| !reading.is_sure()).min_by_key(Reading::rank)
}
