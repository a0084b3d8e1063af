//! Writes new values in a board's own style, with columns that fit its pencil marks.
//!
//! A game gets its own spacing back when its last mark goes, also after the file was closed. So its columns are
//! kept just as wide as their cells, and the gaps between them show what that spacing was: a single space
//! stays, and any other gap is [`MARKED_GAP`] wider.

use itertools::Itertools;

use super::{Align, Role, Slot, Style, is_blank, width};
use crate::syntax::{Cut, Form, Grid, Value};

/// The most spaces that set boxes apart where no bars do.
const MAX_BOX_GAP: usize = 3;
const MARKED_GAP: usize = 2;

/// The spaces before and after the widest cell of each column.
type Spacing = Vec<[usize; 2]>;

impl Style {
    /// The board's lines with a new value for each cell.
    pub(crate) fn write(mut self, grid: &Grid, values: &[Value]) -> Vec<String> {
        let mut cells = grid.spell(values);
        if let Some(spacing) = self.new_spacing(grid, values) {
            self.fit(&spacing);
            // Beside pencil marks, a blank is a cell only if it has bars of its own.
            if !matches!(grid.text.dialect.cut, Cut::Fields(_)) {
                cells.iter_mut().filter(|cell| is_blank(cell)).for_each(|cell| *cell = ".".into());
            }
        }
        self.render(&cells)
    }

    /// `None` if the columns stay, and only widen where they must.
    fn new_spacing(&self, grid: &Grid, values: &[Value]) -> Option<Spacing> {
        let is_marks = |value: &Value| matches!(value, Value::Marks(_));
        let (had, has) = (grid.text.has_marks(), values.iter().any(is_marks));
        let is_game = grid.clues.is_some();
        let is_ragged =
            self.align == Align::Loose && grid.text.texts().iter().any(|it| width(it) > 1);
        let has_columns = grid.text.form == Form::Rows && !grid.text.needs_no_columns();
        if !(had || has) || !has_columns || is_game && is_ragged {
            return None;
        }
        let own = self.spacing(grid)?;
        let is_inner = |column: &usize| !ends_box(grid, *column);
        let mut gaps = (0..self.columns - 1).filter(is_inner).map(|at| own[at][1] + own[at + 1][0]);
        let game_gap = gaps.all_equal_value().ok().filter(|_| is_game);
        let fills =
            grid.text.values().zip(values).any(|(old, new)| old == Value::Empty && is_marks(new));
        Some(match (had, has, game_gap) {
            (_, _, Some(1)) | (true, true, Some(_)) => own,
            (false, _, Some(_)) => self.widened(own, MARKED_GAP as isize),
            (true, false, Some(_)) => self.widened(own, -(MARKED_GAP as isize)),
            (false, _, None) => self.parted(own),
            (true, true, None) if !fills || is_game => return None,
            (true, _, None) => self.single_spaced(grid, &own),
        })
    }

    /// Takes all room away, so that each column gets just that of its widest cell.
    fn fit(&mut self, spacing: &Spacing) {
        if self.align == Align::Loose {
            self.align = Align::Left;
        }
        for strip in self.strips.iter_mut().filter(|strip| strip.fields.len() == spacing.len()) {
            let is_border = matches!(strip.role, Role::Border(_));
            for (field, &spaces) in strip.fields.iter_mut().zip(spacing) {
                field.slot.spaces = if is_border { [0, 0] } else { spaces };
                (field.slot.room, field.blank) = (0, None);
            }
        }
    }

    /// The present one, if any row is whole.
    fn spacing(&self, grid: &Grid) -> Option<Spacing> {
        let rows = self
            .rows()
            .zip(&grid.text.rows)
            .filter(|(strip, _)| strip.fields.len() == self.columns);
        let spaces = |(column, slot): (usize, &Slot)| {
            let spare = rows.clone().map(|(strip, row)| {
                let (field, cell) =
                    (&strip.fields[column], &row.text[row.tokens[column].written()]);
                field.slot.room.saturating_sub(field.width_with(cell).max(1))
            });
            let mut spaces = slot.spaces;
            spaces[usize::from(self.align != Align::Right)] += spare.min().unwrap_or(0);
            spaces
        };
        self.whole_rows().next()?;
        Some(self.usual_slots().into_iter().enumerate().map(spaces).collect())
    }

    /// Whether a bar or another separator stands before each column, and after the last.
    fn bars(&self) -> Vec<bool> {
        let separators = self.usual_slots().into_iter().map(|slot| &slot.separator);
        let close = self.whole_rows().next().map(|row| &row.close);
        separators.chain(close).map(|text| !text.is_empty()).collect()
    }

    /// With so many more spaces between the cells that no bar parts.
    fn widened(&self, mut spacing: Spacing, extra: isize) -> Spacing {
        let bars = self.bars();
        for column in (1..self.columns).filter(|&column| !bars[column]) {
            let gap = spacing[column - 1][1] + std::mem::take(&mut spacing[column][0]);
            spacing[column - 1][1] = gap.saturating_add_signed(extra);
        }
        spacing
    }

    /// With a space on each side of all cells, if any of them touch.
    fn parted(&self, mut spacing: Spacing) -> Spacing {
        let bars = self.bars();
        let touches = |at: usize| !bars[at] && spacing[at - 1][1] + spacing[at][0] == 0;
        if (1..self.columns).any(touches) {
            for (column, [before, after]) in spacing.iter_mut().enumerate() {
                *before = (*before).max(bars[column].into());
                *after += usize::from(column + 1 < self.columns || bars[column + 1]);
            }
        }
        spacing
    }

    /// Where only spaces set boxes apart, the gaps at their ends are wider than any other, and stay so.
    fn single_spaced(&self, grid: &Grid, own: &Spacing) -> Spacing {
        let (slots, bars) = (self.usual_slots(), self.bars());
        let mut spacing = slots.iter().map(|slot| slot.spaces.map(|it| it.min(1))).collect_vec();
        if !bars[0] {
            spacing[0][0] = self.column(0).map(|field| field.slot.spaces[0]).min().unwrap_or(0);
        }
        let gap = |at: &usize| if bars[at + 1] { 0 } else { own[*at][1] + own[at + 1][0] };
        let (outer, inner): (Vec<_>, Vec<_>) =
            (0..self.columns - 1).partition(|&column| ends_box(grid, column));
        let usual = inner.iter().map(gap).max().unwrap_or(0);
        let extra = outer.iter().map(gap).min().unwrap_or(0).saturating_sub(usual);
        outer.into_iter().for_each(|column| spacing[column][1] += extra.min(MAX_BOX_GAP - 1));
        spacing
    }
}

fn ends_box(grid: &Grid, column: usize) -> bool {
    grid.puzzle.rules().boxes.is_some_and(|boxes| (column + 1).is_multiple_of(boxes.columns))
}
