//! Writes new values in a board's own style, with columns that fit its pencil marks.

use itertools::Itertools;

use super::{Align, Role, Slot, Style, is_blank, width};
use crate::syntax::{Cut, Form, Grid, Value};

/// The most spaces that set boxes apart where no bars do.
const MAX_BOX_GAP: usize = 3;

impl Style {
    /// The board's lines with a new value for each cell. The columns are fitted anew when marks come to
    /// empty cells, and when the last of them go.
    pub(crate) fn write(mut self, grid: &Grid, values: &[Value]) -> Vec<String> {
        let is_marks = |value: &Value| matches!(value, Value::Marks(_));
        let grows =
            grid.values().zip(values).any(|(old, new)| old == Value::Empty && is_marks(new));
        let shrinks = grid.has_marks() && !values.iter().any(is_marks);
        let mut cells = grid.spell(values);
        if (grows || shrinks) && grid.form == Form::Rows && !grid.is_delimited() {
            self.fit(grid);
            // Beside pencil marks, a blank is a cell only if it has bars of its own.
            if !matches!(grid.dialect.cut, Cut::Fields(_)) {
                cells.iter_mut().filter(|cell| is_blank(cell)).for_each(|cell| *cell = ".".into());
            }
        }
        self.render(&cells)
    }

    /// Takes all room away, so that each column gets just that of its widest cell.
    fn fit(&mut self, grid: &Grid) {
        let Some(model) = self.whole_rows().next() else { return };
        let slots = self.usual_slots();
        let is_parted = |(left, right): (&&Slot, &&Slot)| {
            left.spaces[1] + right.separator.len() + right.spaces[0] > 0
        };
        let is_packed = !slots.iter().tuple_windows().all(is_parted);
        let indent = self.whole_rows().map(|row| row.fields[0].slot.spaces[0]).min();
        let spaces = |column: usize| {
            let next = slots.get(column + 1).map_or(&model.close, |next| &next.separator);
            let is_open = column + 1 == slots.len() && next.is_empty();
            let has_bar = !slots[column].separator.is_empty();
            let [before, after] = slots[column].spaces;
            match (is_packed, grid.has_marks()) {
                (true, _) => [before.max(has_bar.into()), after + usize::from(!is_open)],
                (_, true) if column == 0 && !has_bar => [indent.unwrap_or(0), after.min(1)],
                (_, true) => [before.min(1), after.min(1)],
                (_, false) => [before, after],
            }
        };
        let mut spaces = (0..self.columns).map(spaces).collect_vec();
        if grid.has_marks() {
            self.keep_box_gaps(grid, &mut spaces);
        }
        if self.align == Align::Loose {
            self.align = Align::Left;
        }
        for strip in self.strips.iter_mut().filter(|strip| strip.fields.len() == spaces.len()) {
            let is_border = matches!(strip.role, Role::Border(_));
            for (field, &spaces) in strip.fields.iter_mut().zip(&spaces) {
                field.slot.spaces = if is_border { [0, 0] } else { spaces };
                (field.slot.room, field.blank) = (0, None);
            }
        }
    }

    /// Where only spaces set boxes apart, the columns at their ends have more spare room than any other.
    fn keep_box_gaps(&self, grid: &Grid, spaces: &mut [[usize; 2]]) {
        let period = grid.puzzle.rules().boxes.map_or(self.columns, |boxes| boxes.columns);
        let spare = |column: usize| {
            let rows = self.whole_rows().zip(&grid.rows);
            let own = rows.map(|(strip, row)| {
                let field = &strip.fields[column];
                let has_no_bar = strip.fields[column + 1].slot.separator.is_empty();
                let spare = field.slot.room.saturating_sub(width(row.text_of(&row.tokens[column])));
                if has_no_bar { spare } else { 0 }
            });
            own.min().unwrap_or(0)
        };
        let (outer, inner): (Vec<_>, Vec<_>) =
            (0..self.columns - 1).partition(|column| (column + 1) % period == 0);
        let usual = inner.into_iter().map(spare).max().unwrap_or(0);
        let extra =
            outer.iter().map(|&column| spare(column)).min().unwrap_or(0).saturating_sub(usual);
        outer.into_iter().for_each(|column| spaces[column][1] += extra.min(MAX_BOX_GAP - 1));
    }
}
