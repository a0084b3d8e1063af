//! The states that a board was in before edits.
//!
//! An edit only logs how to take it back. The states are read from the text when someone asks for them.

use std::iter::{from_fn, successors};
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::indexer::blocks_from;
use super::text::{Encoding, Text};
use crate::data::Reader;
use crate::syntax::{Block, Boundary, Grid, Options, Point, Value, line_ranges};

/// At least so many edits are remembered, and at most twice as many. It is enough to fill in the
/// largest board with three edits for each cell.
const MAX_EDITS: usize = 2048;
/// The same for the bytes that they removed.
const MAX_BYTES: usize = 256 << 10;
/// An edit that removes more is no slip of the hand, and ends the history.
const MAX_REMOVED_LINES: usize = 256;

/// Two lists, so that a clone is free and the older half can be dropped at once.
#[derive(Clone, Default)]
pub(super) struct History {
    recent: Option<Arc<Undo>>,
    older: Option<Arc<Undo>>,
    recent_edits: usize,
    recent_bytes: usize,
}

struct Undo {
    inserted: Range<Point>,
    removed: Box<str>,
    previous: Option<Arc<Undo>>,
}

impl Drop for Undo {
    /// A loop, because recursion down a long list could overflow the stack.
    fn drop(&mut self) {
        let mut next = self.previous.take();
        while let Some(mut undo) = next.and_then(Arc::into_inner) {
            next = undo.previous.take();
        }
    }
}

impl History {
    /// Call it before `range` of `text` is replaced by `new`.
    pub(super) fn note(&mut self, text: &Text, range: Range<Point>, new: &str) {
        let Some(removed) = text_in(text, range.clone()) else {
            *self = History::default();
            return;
        };
        if self.recent_edits == MAX_EDITS || self.recent_bytes > MAX_BYTES {
            *self = History { older: self.recent.take(), ..History::default() };
        }
        self.recent_edits += 1;
        self.recent_bytes += removed.len();
        let inserted = range.start..end_of(range.start, new);
        let previous = self.recent.take();
        self.recent = Some(Arc::new(Undo { inserted, removed: removed.into(), previous }));
    }

    /// Whether an edit took out one of these characters. It is much cheaper to ask than any state.
    pub(super) fn has_removed(&self, characters: &[char]) -> bool {
        self.undos().any(|undo| undo.removed.contains(characters))
    }

    /// The latest comes first.
    fn undos(&self) -> impl Iterator<Item = Arc<Undo>> + use<> {
        let list =
            |last: &Option<Arc<Undo>>| successors(last.clone(), |undo| undo.previous.clone());
        list(&self.recent).chain(list(&self.older))
    }

    /// The well-formed states of `grid`, each with its text, the latest first. `block` is the one that it is in.
    pub(super) fn states(
        &self,
        text: &Text,
        reader: &Reader,
        options: Options,
        block: &Block,
        grid: &Grid,
    ) -> impl Iterator<Item = (Grid, Text)> + use<> {
        let mut undos = self.undos();
        let mut rewind = Rewind {
            text: text.clone(),
            reader: reader.clone(),
            options,
            start: block.start,
            end: block.end.line,
            column: grid.text.first_row().cells_span().start,
            values: grid.text.values().collect::<Vec<_>>(),
            is_lost: false,
        };
        from_fn(move || {
            let grid = undos.find_map(|undo| rewind.take_back(&undo))?;
            Some((grid, rewind.text.clone()))
        })
    }
}

/// Follows one board back through the edits.
struct Rewind {
    text: Text,
    reader: Reader,
    options: Options,
    /// The lines that it is among.
    start: Boundary,
    end: usize,
    /// What it was last seen as.
    column: usize,
    values: Vec<Value>,
    /// Whether no board was there, as between a cut and a paste.
    is_lost: bool,
}

impl Rewind {
    /// The board as it was before this edit, if the edit touched it and it was well formed.
    fn take_back(&mut self, undo: &Undo) -> Option<Grid> {
        let [from, to] = [undo.inserted.start, undo.inserted.end]
            .map(|point| self.text.point(point.line, point.byte, Encoding::Utf8));
        self.text.replace(from..to, &undo.removed);
        let last = end_of(from, &undo.removed).line;
        let moved = |line: usize| (line + last).saturating_sub(to.line);
        if from.line <= self.end && to.line >= self.start.line {
            self.start.line = self.start.line.min(from.line);
            self.end = moved(self.end).max(last + 1);
        } else if self.is_lost {
            (self.start.line, self.end) = (from.line, last + 1);
        } else {
            if to.line < self.start.line {
                (self.start.line, self.end) = (moved(self.start.line), moved(self.end));
            }
            return None;
        }
        self.find_again()
    }

    fn find_again(&mut self) -> Option<Grid> {
        let lines = self.text.reader();
        let blocks = blocks_from(&lines, self.start, &self.reader, self.options);
        let blocks = blocks.take_while(|block| block.start.line < self.end).collect_vec();
        let grids = blocks.iter().flat_map(|block| block.grids().iter().map(move |g| (block, g)));
        let found = grids.min_by_key(|(_, grid)| {
            let distance = grid.text.first_row().cells_span().start.abs_diff(self.column);
            (
                std::cmp::Reverse(likeness(&grid.text.values().collect::<Vec<_>>(), &self.values)),
                distance,
            )
        });
        self.is_lost = found.is_none();
        let (block, grid) = found?;
        if !grid.is_well_formed() {
            // Its other rows may be in another block for now, so the lines stay as they are.
            return None;
        }
        (self.start, self.end) = (block.start, block.end.line);
        (self.column, self.values) =
            (grid.text.first_row().cells_span().start, grid.text.values().collect::<Vec<_>>());
        Some(grid.clone())
    }
}

/// Counts equal cells from both ends, so that a lost cell costs little.
fn likeness(one: &[Value], other: &[Value]) -> usize {
    let pairs = one.iter().zip(other).chain(one.iter().rev().zip(other.iter().rev()));
    pairs.filter(|(a, b)| a == b).count()
}

/// `None` if it is too much to keep.
fn text_in(text: &Text, range: Range<Point>) -> Option<String> {
    if range.is_empty() {
        return Some(String::new());
    }
    let is_short = range.end.line - range.start.line <= MAX_REMOVED_LINES;
    text.slice(range).filter(|it| is_short && it.len_bytes() <= MAX_BYTES).map(String::from)
}

/// Where `text` ends if it stands at `start`.
fn end_of(start: Point, text: &str) -> Point {
    match line_ranges(text).enumerate().last() {
        Some((lines @ 1.., last)) => Point { line: start.line + lines, byte: last.len() },
        _ => Point { byte: start.byte + text.len(), ..start },
    }
}
