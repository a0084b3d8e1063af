//! A line with the class of each byte.

use std::ops::Range;

use bytestring::ByteString;

use super::byte_kinds::ByteKinds;
use super::markup::end_tag;
use super::symbol::{Class, suggests_cell};
use super::tally::Tally;
use crate::board::MIN_SIDE;

/// With more cells than this, a line is no row even with some slips.
pub(crate) const MAX_ROW_CELLS: usize = 30;

/// Which characters are cells, beyond the digits and the listed empty symbols.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ExtraSymbols {
    /// Another way to write an empty cell, or `""`.
    pub(crate) empty: Box<str>,
    pub(crate) letters: bool,
}

impl ExtraSymbols {
    pub(crate) fn letters() -> ExtraSymbols {
        ExtraSymbols { letters: true, ..ExtraSymbols::default() }
    }

    pub(crate) fn is_none(&self) -> bool {
        self.empty.is_empty() && !self.letters
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum LineKind {
    Blank,
    Comment,
    /// A title, other prose, or more cells than a row has.
    Text,
    Border,
    /// It may be a row. That depends on the lines around it.
    Cells,
    /// Binary, or over the limit.
    #[default]
    Opaque,
}

#[derive(Default)]
pub(crate) struct Line {
    pub(crate) text: ByteString,
    /// One for each byte before the comment.
    pub(crate) classes: Vec<Class>,
    pub(super) byte_kinds: ByteKinds,
    pub(crate) kind: LineKind,
    /// The stretch between words that has the most cells.
    pub(crate) body: Range<usize>,
    /// What the body holds.
    pub(crate) tally: Tally,
    /// What all before the comment holds, with the words.
    pub(crate) code_tally: Tally,
    /// It has only dashes, stars or blank fields, so it could be a border or an empty row.
    pub(crate) is_bare: bool,
    /// Most of it is words of several lengths.
    pub(crate) is_prose: bool,
    /// The atoms that are prose or code.
    pub(crate) words: Vec<Range<usize>>,
}

impl Line {
    /// Whether each of its bytes is a cell.
    pub(crate) fn is_all_cells(&self) -> bool {
        self.tally.cells == self.text.len()
    }

    /// All before the comment.
    pub(crate) fn code(&self) -> Range<usize> {
        0..self.classes.len()
    }

    /// The words before its cells, as in `Seed: 123456789` or `board = [`.
    pub(crate) fn lead(&self) -> &str {
        &self.text[..self.body.start]
    }

    pub(crate) fn has_lead(&self) -> bool {
        self.body.start > 0
    }

    pub(crate) fn has_comment(&self) -> bool {
        self.classes.len() < self.text.len()
    }

    pub(crate) fn has_words(&self) -> bool {
        !self.words.is_empty()
    }

    pub(crate) fn has_letter(&self) -> bool {
        let is_letter =
            |(_, c, class): (usize, char, Class)| class == Class::Other && c.is_alphabetic();
        self.has(self.code(), Class::Other) && self.characters(self.code()).any(is_letter)
    }

    /// Whether it is blank or draws a line. Among dashes, a letter may be a digit.
    pub(crate) fn is_gap(&self) -> bool {
        matches!(self.kind, LineKind::Blank | LineKind::Border) && !self.has_letter()
    }

    pub(crate) fn has(&self, range: Range<usize>, class: Class) -> bool {
        if self.byte_kinds.rules_out(class) {
            return false;
        }
        // Without an early exit, this is done with vectors.
        self.classes[range].iter().fold(false, |found, &other| found | (other == class))
    }

    pub(crate) fn atoms(&self, range: Range<usize>) -> impl Iterator<Item = Range<usize>> + Clone {
        runs(range, |at| !self.classes[at].separates())
    }

    /// Without a branch, so that it is done with vectors.
    pub(crate) fn count_atoms(&self, range: Range<usize>) -> usize {
        let classes = &self.classes[range];
        let Some((first, later)) = classes.split_first() else { return 0 };
        let starts_atom = |(before, own): (&Class, &Class)| before.separates() & !own.separates();
        let later_atoms: u32 = classes.iter().zip(later).map(|it| u32::from(starts_atom(it))).sum();
        usize::from(!first.separates()) + later_atoms as usize
    }

    /// About how many cells it would have as a row, in any symbols: its fields, atoms or characters.
    pub(crate) fn width(&self) -> usize {
        if self.is_all_cells() {
            return self.tally.cells;
        }
        let tally = self.code_tally;
        let (fields, atoms) = (tally.delimiters + 1, self.count_atoms(self.code()));
        if fields >= MIN_SIDE && fields >= atoms {
            fields
        } else if atoms >= MIN_SIDE {
            atoms
        } else {
            tally.cells + tally.others
        }
    }

    /// `range` without the classes at its ends that are `trimmed`.
    #[inline]
    pub(crate) fn trim(
        &self,
        range: Range<usize>,
        trimmed: impl Fn(Class) -> bool,
    ) -> Range<usize> {
        let is_kept = |at: &usize| !trimmed(self.classes[*at]);
        let start = range.clone().find(is_kept).unwrap_or(range.end);
        start..(start..range.end).rfind(is_kept).map_or(start, |last| last + 1)
    }

    /// Each character with its first byte and its class.
    pub(crate) fn characters(
        &self,
        range: Range<usize>,
    ) -> impl Iterator<Item = (usize, char, Class)> + Clone {
        let start = range.start;
        self.text[range]
            .char_indices()
            .map(move |(at, c)| (start + at, c, self.classes[start + at]))
    }

    pub(crate) fn count(&self, range: Range<usize>) -> Tally {
        if self.byte_kinds.is_simple() {
            return Tally::of(self.classes[range].iter().copied());
        }
        Tally::of(self.characters(range).map(|(at, character, class)| match class {
            Class::Other if suggests_cell(character) => Class::Empty,
            Class::Markup if self.end_tag(at).is_some() => Class::Punctuation,
            Class::Space if character == '\t' => Class::Punctuation,
            _ => class,
        }))
    }

    /// The tag at byte `at`, if it ends an element.
    pub(crate) fn end_tag(&self, at: usize) -> Option<&str> {
        end_tag(&self.text[at..self.classes.len()])
    }
}

/// The longest runs of bytes within `range` that `belong`.
pub(crate) fn runs(
    mut range: Range<usize>,
    belongs: impl Fn(usize) -> bool + Clone,
) -> impl Iterator<Item = Range<usize>> + Clone {
    std::iter::from_fn(move || {
        let start = range.clone().find(|&at| belongs(at))?;
        range.start = (start..range.end).find(|&at| !belongs(at)).unwrap_or(range.end);
        Some(start..range.start)
    })
}
