//! A blank between delimiters does not show where its cell would stand, so the other fields tell.

use itertools::Itertools;

use super::{Field, Slot, Style};
use crate::syntax::commonest;

impl Style {
    /// Each blank gets the slot that most fields of its column agree with.
    pub(super) fn give_blanks_slots(&mut self) {
        let bare = |field: &Field| Slot { separator: String::new(), ..field.slot.clone() };
        let of_column = |at: usize| {
            let written = self.column(at).filter(|field| field.blank.is_none());
            let blanks = self.column(at).filter_map(|field| field.blank);
            (written.map(bare).collect_vec(), blanks.collect_vec())
        };
        let columns = (0..self.columns).map(of_column).collect_vec();
        let Some((any, _)) = commonest(columns.iter().flat_map(|(written, _)| written)) else {
            return;
        };
        let pairs =
            columns.iter().flat_map(|(slots, blanks)| slots.iter().cartesian_product(blanks));
        let excesses = pairs.map(|(slot, &blank)| blank as isize - slot.width() as isize);
        // Where no column has both, a blank that is one wider than the padding has a space for its cell.
        let has_space = |blank: &usize| any.room == 0 && *blank == any.width() + 1;
        let guess = columns.iter().flat_map(|(_, blanks)| blanks).all(has_space);
        let excess = commonest(excesses).map_or(guess.into(), |(excess, _)| excess);

        let usual = |(column, (written, blanks)): (usize, &(Vec<Slot>, Vec<usize>))| {
            let spare = |slot: &Slot, blank: usize| blank as isize - excess - slot.width() as isize;
            // The blanks may be right where no cell is. Spare spaces indent the first column.
            let (mut stretched, side) = (any.clone(), usize::from(column > 0));
            let extra = commonest(blanks.iter()).map_or(0, |(&blank, _)| spare(any, blank));
            stretched.spaces[side] = stretched.spaces[side].saturating_add_signed(extra);
            let votes = |slot: &&Slot| {
                written.iter().filter(|other| other == slot).count()
                    + blanks.iter().filter(|&&blank| spare(slot, blank) == 0).count()
            };
            written.iter().chain([&stretched]).max_by_key(votes).unwrap_or(any).clone()
        };
        let by_column = columns.iter().enumerate().map(usual).collect_vec();
        for row in self.rows_mut() {
            let fields = row.fields.iter_mut().enumerate();
            for (column, field) in fields.filter(|(_, field)| field.blank.is_some()) {
                let usual = by_column.get(column).unwrap_or(any);
                (field.slot.spaces, field.slot.room) = (usual.spaces, usual.room);
            }
        }
    }
}
