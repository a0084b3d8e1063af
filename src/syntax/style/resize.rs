//! Gives a row, or a one-line board, more fields or fewer.

use std::ops::Range;

use itertools::Itertools;

use super::{Field, Slot, Strip, Style};
use crate::syntax::{Class, Form, Grid, commonest};

impl Style {
    /// Where in its first `count` cells a row can gain or lose some so that the others stay between their
    /// bars, or else anywhere.
    pub(crate) fn offsets(&self, grid: &Grid, row: usize, count: usize) -> Vec<usize> {
        let Some(own) = self.rows().nth(row) else { return Vec::new() };
        let wanted = self.whole_slots(grid, own);
        let fitting = |with_spaces: bool| {
            let gaps = [gaps(own.slots().take(count), with_spaces), gaps(&wanted, with_spaces)];
            let (shorter, [before, after]) = (count.min(wanted.len()) - 1, alike_ends(&gaps));
            (before + after >= shorter).then(|| shorter - after..=before + 1)
        };
        fitting(true).or_else(|| fitting(false)).unwrap_or(0..=count.min(wanted.len())).collect()
    }

    /// Puts `count` fields in the place of some of a row's. If that makes it whole, it is spaced as the
    /// whole ones are.
    pub(crate) fn splice(&mut self, grid: &Grid, row: usize, old: Range<usize>, count: usize) {
        let Some(own) = self.rows().nth(row) else { return };
        let is_whole = own.fields.len() - old.len() + count == self.columns;
        let mut new = own.clone();
        let removed = new.fields.splice(old.clone(), vec![Field::default(); count]).next();
        if is_whole {
            new.fields
                .iter_mut()
                .zip(self.whole_slots(grid, own))
                .for_each(|(it, slot)| it.slot = slot);
            new.close = self.close_of(grid, row, own);
        } else if let Some(removed) = removed {
            // The stronger of the two separators beside it stays.
            match (new.fields.get_mut(old.start), old.start) {
                (Some(next), at) if at == 0 || next.slot.separator.is_empty() => {
                    next.slot.separator = removed.slot.separator;
                    next.slot.spaces[0] = removed.slot.spaces[0];
                }
                (Some(_), _) => {}
                (None, _) => new.fields.iter_mut().next_back().into_iter().for_each(|last| {
                    last.slot.spaces[1] = removed.slot.spaces[1];
                }),
            }
        }
        self.rows_mut().nth(row).into_iter().for_each(|own| *own = new.clone());
    }

    /// The slots that `own` would have if it were whole. Its start stays as it is.
    fn whole_slots(&self, grid: &Grid, own: &Strip) -> Vec<Slot> {
        let column = |at: usize| commonest(self.whole_rows().map(|row| &row.fields[at].slot));
        let usual: Option<Vec<Slot>> =
            (0..self.columns).map(|at| Some(column(at)?.0.clone())).collect();
        let mut slots = usual.unwrap_or_else(|| self.repeated_row(own, grid.side()));
        let first = &own.fields[0].slot;
        slots[0].separator = first.separator.clone();
        // Where spaces are cells, those after a bar have only slid along with the others.
        if !grid.text.dialect.counts_columns() {
            slots[0].spaces[0] = first.spaces[0];
        }
        slots
    }

    /// A one-line board has no whole row to go by. Its first row or its last, whichever is not the one with
    /// the slip, shows how all are spaced.
    fn repeated_row(&self, own: &Strip, side: usize) -> Vec<Slot> {
        let slots = own.slots().collect_vec();
        let (inner, last) = (&slots[1..slots.len() - 1], slots[slots.len() - 1]);
        let rows =
            [inner.iter().take(side), inner[inner.len().saturating_sub(side)..].iter().take(side)];
        let shifts = [0, side - (self.columns - 2) % side];
        let repeated = rows.into_iter().zip(shifts).map(|(row, shift)| {
            let inner = row.cycle().skip(shift).take(self.columns - 1).copied();
            let mut whole = [slots[0]].into_iter().chain(inner).cloned().collect_vec();
            whole.resize(self.columns, last.clone());
            whole[self.columns - 1].spaces[1] = last.spaces[1];
            whole
        });
        let likeness = |whole: &Vec<Slot>| {
            let both = [gaps(own.slots(), true), gaps(whole, true)];
            // The row with the slip puts the gaps off the edges of the rows, so they differ from each end.
            let is_symmetric = both[1].iter().eq(both[1].iter().rev());
            (is_symmetric, alike_ends(&both).into_iter().sum::<usize>())
        };
        repeated.rev().max_by_key(likeness).unwrap_or_default()
    }

    /// The end of the row's frame, which it may not have been typed up to.
    fn close_of(&self, grid: &Grid, index: usize, own: &Strip) -> String {
        let closes = |c: char| matches!(Class::of(c), Class::Bar | Class::Close | Class::Quote);
        let usual = commonest(self.whole_rows().map(|row| &row.close)).map(|(close, _)| close);
        let Some(usual) = usual.filter(|it| it.contains(closes) && !own.close.contains(closes))
        else {
            return own.close.clone();
        };
        let is_last =
            grid.text.form == Form::Rows && grid.text.rows[index].index + 1 == grid.side();
        if !is_last || Class::Close.count(usual) == 0 {
            return usual.clone();
        }
        // The last row of a list has no comma, and closes what the first has opened.
        let mut close = usual.trim_end_matches(',').to_owned();
        let opened = self
            .rows()
            .next()
            .map_or(0, |first| Class::Open.count(&first.fields[0].slot.separator));
        if opened > Class::Close.count(&close) {
            close.extend(close.chars().next_back());
        }
        close
    }
}

/// What stands between each cell and the next.
fn gaps<'a>(
    slots: impl IntoIterator<Item = &'a Slot>,
    with_spaces: bool,
) -> Vec<(&'a str, [usize; 2])> {
    let gap = |(left, right): (&Slot, &'a Slot)| {
        (&*right.separator, if with_spaces { [left.spaces[1], right.spaces[0]] } else { [0, 0] })
    };
    slots.into_iter().tuple_windows().map(gap).collect()
}

/// How many items two lists have alike at their starts, and at their ends.
fn alike_ends<T: PartialEq>([one, other]: &[Vec<T>; 2]) -> [usize; 2] {
    let is_alike = |(one, other): &(&T, &T)| one == other;
    [
        one.iter().zip(other).take_while(is_alike).count(),
        one.iter().rev().zip(other.iter().rev()).take_while(is_alike).count(),
    ]
}
