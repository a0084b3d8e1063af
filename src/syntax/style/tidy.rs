//! Gives a row whose spacing has drifted the slots of the board's other rows.

use itertools::Itertools;

use super::{Align, Slot, Strip, Style, width};
use crate::syntax::{Class, Grid, commonest, is_separator};

impl Style {
    /// The board's lines, evened out, unless no spacing is commoner than every other.
    pub(crate) fn tidy(&self, grid: &Grid) -> Option<Vec<String>> {
        let (model, alike) = self.commonest_spacing()?;
        let is_most = alike * 2 > self.whole_rows().count();
        // The model's own ends may have drifted.
        let (mut slots, last) = (self.usual_slots(), self.columns - 1);
        slots.splice(1..last, model.inner_slots());
        let inner = self.whole_rows().flat_map(|row| &row.fields[1..last]);
        let excesses = inner.filter_map(|it| Some(it.blank? as isize - it.slot.width() as isize));
        let excess = commonest(excesses).map(|(excess, _)| excess);

        let mut style = self.clone();
        for (strip, row) in style.rows_mut().zip(&grid.text.rows) {
            if !grid.text.is_placed(row) || row.count_invalid() > 0 {
                continue;
            }
            let even = self.evened(strip, &slots, excess);
            let cells = row.tokens.iter().map(|token| &row.text[token.written()]);
            let fits = self.align == Align::Loose
                || even
                    .fields
                    .iter()
                    .zip(cells)
                    .all(|(it, cell)| it.width_with(cell) <= it.slot.room);
            // Pencil marks are laid out in many ways, centred for one. Bars that line up show that it is meant.
            let is_meant = grid.text.has_marks()
                && bars(strip).next().is_some()
                && bars(strip).eq(bars(model));
            // Bars that differ from row to row may be the walls of regions.
            let keeps_bars = separators(strip) == separators(&even);
            if fits && !is_meant && (keeps_bars || is_most && keeps_punctuation(strip, &even)) {
                *strip = even;
            }
        }
        Some(style.render(&grid.text.texts()))
    }

    /// The first of the rows that are spaced in the commonest way, and how many those are. `None` for a tie, or
    /// if no two are alike.
    fn commonest_spacing(&self) -> Option<(&Strip, usize)> {
        let spacings = self.whole_rows().map(Strip::inner_slots).collect_vec();
        let (usual, uses) = commonest(spacings.iter())?;
        let runner_up = commonest(spacings.iter().filter(|&other| other != usual));
        if uses <= runner_up.map_or(1, |(_, uses)| uses) {
            return None;
        }
        Some((self.whole_rows().find(|row| row.inner_slots() == *usual)?, uses))
    }

    /// The row with these slots, and blanks that are wider than them by `excess`. Its ends go by the rows
    /// that have the same margin and brackets.
    fn evened(&self, own: &Strip, slots: &[&Slot], excess: Option<isize>) -> Strip {
        let (mut row, last) = (own.clone(), self.columns - 1);
        for (field, &slot) in row.fields.iter_mut().zip(slots) {
            field.slot = slot.clone();
        }

        let starts_alike = |other: &&Strip| {
            let [theirs, ours] = [other, own].map(|row| unframed(&row.fields[0].slot.separator));
            width(&other.margin) == width(&own.margin) && theirs.eq(ours)
        };
        let peers = self.whole_rows().filter(starts_alike);
        let starts =
            peers.map(|row| &row.fields[0].slot).map(|it| (&it.separator, it.spaces[0], it.room));
        let Slot { separator, spaces, room } = &mut row.fields[0].slot;
        let first = &own.fields[0].slot;
        let usual = majority(starts).unwrap_or((&first.separator, first.spaces[0], first.room));
        (*separator, spaces[0], *room) = (usual.0.clone(), usual.1, usual.2);

        let peers =
            self.whole_rows().filter(|other| unframed(&other.close).eq(unframed(&own.close)));
        let end = |row: &Strip| (row.fields[last].slot.spaces[1], row.close.clone());
        (row.fields[last].slot.spaces[1], row.close) =
            majority(peers.map(end)).unwrap_or_else(|| end(own));

        // At an open end, a blank's spaces may be the line's.
        let open_ends =
            [(0, own.fields[0].slot.separator.is_empty()), (last, own.close.is_empty())];
        for (column, field) in row.fields.iter_mut().enumerate() {
            if let Some((blank, excess)) = field.blank.as_mut().zip(excess)
                && !open_ends.contains(&(column, true))
            {
                *blank = field.slot.width().saturating_add_signed(excess);
            }
        }
        row
    }
}

/// Whether two texts are the same but for spaces, bars, commas and the like.
pub(crate) fn differs_only_in_separators(old: &str, new: &str) -> bool {
    let is_ink = |character: &char| !is_separator(*character);
    old.chars().filter(is_ink).eq(new.chars().filter(is_ink))
}

/// Quotes and commas are more than spacing, unless the row has none yet.
fn keeps_punctuation(old: &Strip, new: &Strip) -> bool {
    let punctuation = |row: &Strip| -> Vec<String> {
        row.slots().skip(1).map(|slot| unframed(&slot.separator).collect()).collect()
    };
    let (old, new) = (punctuation(old), punctuation(new));
    old == new || old.iter().all(String::is_empty) && differs_only_in_separators("", &new.concat())
}

/// How far into the row each of its separators stands.
fn bars(row: &Strip) -> impl Iterator<Item = usize> {
    let starts = row.slots().scan(width(&row.margin), |end, slot| {
        let start = std::mem::replace(end, *end + width(&slot.separator) + slot.width());
        Some((!slot.separator.is_empty()).then_some(start))
    });
    starts.flatten()
}

/// Those between the cells, each with a mark after it that keeps it apart from the next.
fn separators(row: &Strip) -> String {
    let own = row.slots().skip(1).map(|slot| slot.separator.chars().filter(|&c| c != ' '));
    own.flat_map(|separator| separator.chain([' '])).collect()
}

fn unframed(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| !matches!(Class::of(c), Class::Space | Class::Bar))
}

fn majority<T: PartialEq>(items: impl Iterator<Item = T> + Clone) -> Option<T> {
    commonest(items.clone()).filter(|&(_, count)| count * 2 > items.count()).map(|(item, _)| item)
}
