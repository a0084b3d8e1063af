//! What the cells of a reading hold.

use crate::board::DigitSet;
use crate::syntax::line::symbol::suggests_cell;
use crate::syntax::{BoardText, Value};

#[derive(Debug, Default)]
pub(super) struct CellCounts {
    pub(super) digits: usize,
    pub(super) used: DigitSet,
    pub(super) empties: usize,
    /// Those of the empty cells that are written `0`.
    pub(super) zeros: usize,
    /// Whether most of them are dots.
    pub(super) has_dots: bool,
    pub(super) invalid: usize,
    /// Those of the invalid cells that do not even look like cells, as `O` and `５` do.
    pub(super) strange: usize,
}

impl CellCounts {
    pub(super) fn of(text: &BoardText) -> CellCounts {
        let mut cells = CellCounts::default();
        for row in &text.rows {
            // Sums have no branch that would be mispredicted on every other cell.
            for token in &row.tokens {
                let (digit, is_empty) =
                    (DigitSet::of(token.value.digit()), token.value == Value::Empty);
                cells.digits += usize::from(!digit.is_empty());
                cells.used |= digit;
                cells.empties += usize::from(is_empty);
                let starts_with_zero = row.text.as_bytes().get(token.bytes().start) == Some(&b'0');
                cells.zeros +=
                    usize::from(is_empty & starts_with_zero & (token.bytes().len() == 1));
                if token.value == Value::Invalid {
                    cells.invalid += 1;
                    cells.strange += usize::from(!row.text_of(token).chars().all(suggests_cell));
                }
            }
        }
        cells.has_dots = cells.empties > 0 && matches!(&*text.dialect.empty, "." | "·" | "..");
        cells
    }

    pub(super) fn highest(&self) -> usize {
        self.used.iter().last().map_or(0, |digit| digit.index() + 1)
    }

    /// With fewer than three different digits, text could be anything.
    pub(super) fn has_several_digits(&self) -> bool {
        self.used.len() >= 3
    }

    /// Whether some empty cells are zeros, and others are not.
    pub(super) fn mixes_zeros(&self) -> bool {
        (1..self.empties).contains(&self.zeros)
    }

    /// Whether they use most of the digits, and are as many as a row has.
    pub(super) fn is_varied(&self, side: usize) -> bool {
        self.used.len() * 2 > side && self.digits >= side
    }
}
