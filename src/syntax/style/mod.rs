//! The writer: all of a board's text but its cells, and the one function that puts the two together.
//!
//! `read` takes a style from a board and `layout` makes the stock ones. `tidy`, `resize`, `fit` and
//! `rewrite` change one. All get their lines from [`Style::render`].

mod blanks;
mod clues;
mod fit;
mod layout;
mod read;
mod resize;
mod rewrite;
mod tidy;
mod transcript;

use std::iter::repeat_n;
use std::ops::Range;

pub(crate) use clues::{clue_cells, clue_comment};
pub(crate) use layout::{Layout, drawing, excerpt};
pub(crate) use tidy::differs_only_in_separators;
pub(crate) use transcript::Transcript;

#[derive(Clone, Debug)]
pub(crate) struct Style {
    /// The lines of the text that it takes the place of.
    pub(crate) lines: Range<usize>,
    strips: Vec<Strip>,
    align: Align,
    /// How many fields a whole row has.
    columns: usize,
}

/// Where a cell stands in a column that is wider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Align {
    /// There are no columns: each cell takes just its own width.
    Loose,
    Left,
    Right,
}

/// One line, from left to right.
#[derive(Clone, Debug, Default)]
struct Strip {
    role: Role,
    /// Quotation marks, a label, or the code before the row.
    margin: String,
    fields: Vec<Field>,
    /// The frame after the last field.
    close: String,
    /// At most so many spaces are left out before the note, where the author has trimmed the line.
    trimmed: usize,
    note: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Role {
    /// Each field takes the next cell.
    Row,
    /// Each field is filled with this stroke.
    Border(char),
    /// Column labels, or a line without fields.
    #[default]
    Text,
}

#[derive(Clone, Debug, Default)]
struct Field {
    slot: Slot,
    /// What is written onto its cell, such as the stars of `**7**`. Outside the rows it
    /// is all that the field holds.
    dress: [String; 2],
    /// How wide it is as long as its cell is blank, where the blank has no place of its own: `& &`.
    blank: Option<usize>,
}

/// What the fields of a tidy column have in common.
#[derive(Clone, Debug, Default)]
struct Slot {
    /// What parts it from the field before, without the spaces beside the cells.
    separator: String,
    spaces: [usize; 2],
    /// A narrower cell is padded to this, and a wider one widens the column.
    room: usize,
}

impl Style {
    /// The lines of a board with these cells, which come in reading order.
    pub(crate) fn render(&self, cells: &[String]) -> Vec<String> {
        let mut rest = cells;
        let strips = self.strips.iter().map(|strip| {
            let count = if strip.role == Role::Row { strip.fields.len() } else { 0 };
            (strip, rest.split_off(..count).unwrap_or_default())
        });
        let strips: Vec<_> = strips.collect();

        let mut widths = vec![0; self.columns];
        for (strip, cells) in strips.iter().filter(|(strip, _)| self.is_in_columns(strip)) {
            for ((field, cell), column) in strip.with(cells).zip(&mut widths) {
                let needed = field.width_with(cell);
                if needed > field.slot.room && !matches!(strip.role, Role::Border(_)) {
                    *column = (needed + field.slot.padding()).max(*column);
                }
            }
        }

        let line = |(strip, cells): (&Strip, &[String])| {
            let (mut line, mut last_padding) = (strip.margin.clone(), 0);
            for (column, (field, cell)) in strip.with(cells).enumerate() {
                let Field { slot, dress: [before, after], blank } = field;
                let least = if self.is_in_columns(strip) { widths[column] } else { 0 };
                let spare = slot.width().max(least);
                let spare = spare.saturating_sub(field.width_with(cell) + slot.padding());
                line += &slot.separator;
                let mut put = |text: &str, fill: char, count: usize| {
                    line += text;
                    line.extend(repeat_n(fill, count));
                };
                if let Role::Border(stroke) = strip.role {
                    put(before, stroke, spare);
                    put(after, stroke, 0);
                } else if let Some(own) = blank.filter(|_| is_blank(cell)) {
                    last_padding = least.saturating_sub(own);
                    put("", ' ', own + last_padding);
                } else {
                    last_padding = if self.align == Align::Right { 0 } else { spare };
                    put("", ' ', slot.spaces[0] + spare - last_padding);
                    put(before, ' ', 0);
                    put(cell, ' ', 0);
                    put(after, ' ', slot.spaces[1] + last_padding);
                }
            }
            line += &strip.close;
            let shortest = line.len().saturating_sub(strip.trimmed.saturating_add(last_padding));
            line.truncate(line.trim_end_matches(' ').len().max(shortest));
            line + &strip.note
        };
        strips.into_iter().map(line).collect()
    }

    fn is_in_columns(&self, strip: &Strip) -> bool {
        self.align != Align::Loose && strip.fields.len() == self.columns
    }

    fn rows(&self) -> impl Iterator<Item = &Strip> + Clone {
        self.strips.iter().filter(|strip| strip.role == Role::Row)
    }

    fn rows_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut Strip> {
        self.strips.iter_mut().filter(|strip| strip.role == Role::Row)
    }

    fn whole_rows(&self) -> impl Iterator<Item = &Strip> + Clone {
        self.rows().filter(|row| row.fields.len() == self.columns)
    }

    fn column(&self, at: usize) -> impl Iterator<Item = &Field> + Clone {
        self.whole_rows().map(move |row| &row.fields[at])
    }
}

impl Strip {
    /// A line that is kept as it is.
    fn of_text(note: String) -> Strip {
        Strip { note, ..Strip::default() }
    }

    /// Each field with its cell, which outside the rows is `""`.
    fn with<'a>(&'a self, cells: &'a [String]) -> impl Iterator<Item = (&'a Field, &'a str)> {
        self.fields.iter().zip(cells.iter().map(String::as_str).chain(std::iter::repeat("")))
    }

    fn slots(&self) -> impl Iterator<Item = &Slot> + Clone {
        self.fields.iter().map(|field| &field.slot)
    }
}

impl Field {
    fn width_with(&self, cell: &str) -> usize {
        width(&self.dress[0]) + width(cell) + width(&self.dress[1])
    }
}

impl Slot {
    fn padding(&self) -> usize {
        self.spaces[0] + self.spaces[1]
    }

    /// Without its separator.
    fn width(&self) -> usize {
        self.room + self.padding()
    }
}

/// Most separators are empty, and on some processors `memcmp` is very slow for a string without memory.
impl PartialEq for Slot {
    fn eq(&self, other: &Slot) -> bool {
        (self.spaces, self.room) == (other.spaces, other.room)
            && self.separator.bytes().eq(other.separator.bytes())
    }
}

fn width(text: &str) -> usize {
    text.chars().count()
}

fn is_blank(text: &str) -> bool {
    text.bytes().all(|byte| byte == b' ')
}

#[cfg(test)]
mod tests;
