//! An open document: its text, and an index of its boards that is kept current under edits.

mod history;
mod index;
mod reindex;
mod text;

use std::collections::BTreeMap;
use std::ops::Range;

use history::History;
use index::{Entry, Index, Totals};
pub(crate) use text::{Encoding, Text};

use crate::board::Puzzle;
use crate::syntax::{self, Block, Content, Grid, Options, Point, Scanner, Span, TITLE_REACH};

/// A larger document is kept, so that an edit can bring it back under the limit, but not read.
pub(crate) const MAX_DOCUMENT_BYTES: usize = 128 << 20;

/// A clone is a cheap snapshot.
#[derive(Clone)]
pub(crate) struct Document {
    text: Text,
    options: Options,
    history: History,
    index: Index,
    last_edited: Option<usize>,
    /// What the last edits inserted, if they were single characters one after the other.
    typed: Option<Span>,
    /// The lines that were read again after the last edit.
    reread: Range<usize>,
}

/// A block with boards, or a line over the limit, and where it stands among the others.
#[derive(Clone, Debug)]
pub(crate) struct Located {
    pub(crate) block: Block,
    pub(crate) boards_before: usize,
}

impl Document {
    pub(crate) fn new(text: &str) -> Document {
        Document::with_options(text, Options::default())
    }

    pub(crate) fn with_options(text: &str, options: Options) -> Document {
        let mut document = Document {
            options,
            history: History::default(),
            text: Text::new(text),
            index: Index::default(),
            last_edited: None,
            typed: None,
            reread: 0..0,
        };
        document.reindex(0..0, document.text.len_lines());
        document
    }

    pub(crate) fn text(&self) -> &Text {
        &self.text
    }

    pub(crate) fn options(&self) -> Options {
        self.options
    }

    /// The well-formed states that a board of this document had before edits, the latest first.
    pub(crate) fn earlier(&self, grid: &Grid) -> impl Iterator<Item = Puzzle> + use<> {
        let line = grid.first_row().line;
        let own = self.blocks_in(line..line + 1).next();
        let states = own.map(|own| self.history.states(&self.text, self.options, &own.block, grid));
        states.into_iter().flatten()
    }

    pub(crate) fn is_too_large(&self) -> bool {
        self.text.len_bytes() > MAX_DOCUMENT_BYTES
    }

    pub(crate) fn totals(&self) -> Totals {
        self.index.totals()
    }

    pub(crate) fn reread(&self) -> Range<usize> {
        self.reread.clone()
    }

    pub(crate) fn typed(&self) -> Option<Span> {
        self.typed
    }

    pub(crate) fn edit(&mut self, from: Point, to: Point, new: &str) {
        let (start, end) = (from.min(to), from.max(to));
        let lines_before = self.text.len_lines();
        // An LF typed after a CR joins it, so the edit can also reach into the line above.
        let joins = start.byte == 0 && self.text.is_after_cr(start.line);
        self.history.note(&self.text, start..end, new);
        self.text.replace(start..end, new);
        let old = start.line - usize::from(joins)..end.line + 1;
        self.reindex(old.clone(), old.len() + self.text.len_lines() - lines_before);
        self.last_edited = Some(start.line);
        let is_keystroke = start == end && new.chars().count() == 1;
        let run_start =
            self.typed.filter(|run| run.end_point() == start).map_or(start.byte, |run| run.start);
        self.typed = is_keystroke.then(|| Span::new(start.line, run_start..start.byte + new.len()));
    }

    /// Replaces the whole text, as an edit of just the part that differs.
    pub(crate) fn set_text(&mut self, new: &str) {
        if let Some((range, part)) = self.text.difference(new) {
            self.edit(range.start, range.end, part);
        }
    }

    /// The blocks that have a line in `lines`.
    pub(crate) fn blocks_in(&self, lines: Range<usize>) -> impl Iterator<Item = Located> {
        let entries = self
            .index
            .starting_at(lines.start)
            .take_while(move |(before, _)| before.lines < lines.end);
        let found = entries.filter_map(|(before, entry)| self.locate(before, entry));
        found.filter(move |found| found.block.start.line < lines.end)
    }

    /// The blocks that have problems or warnings.
    pub(crate) fn troubled_blocks(&self) -> impl Iterator<Item = Located> {
        let entries = self.index.find(|_, own| own.findings() > 0);
        entries.filter_map(|(before, entry)| self.locate(before, entry))
    }

    /// The block that the last edit was in, or led up to.
    pub(crate) fn last_edited_block(&self) -> Option<Located> {
        let (before, entry) = self.index.starting_at(self.last_edited?).next()?;
        self.locate(before, entry)
    }

    /// The title of a board of this document.
    pub(crate) fn title(&self, grid: &Grid) -> Option<String> {
        let line = grid.first_row().line;
        let ends = self
            .index
            .starting_at(line.saturating_sub(TITLE_REACH))
            .filter(|(_, entry)| entry.boards > 0);
        let ends = ends.map(|(before, entry)| before.lines + usize::from(entry.lines));
        syntax::title(&self.text, grid, ends.take_while(|&end| end <= line).last().unwrap_or(0))
    }

    fn locate(&self, before: Totals, entry: Entry) -> Option<Located> {
        if entry.boards == 0 && entry.problems == 0 {
            return None;
        }
        let lines = self.text.reader();
        let mut blocks = Scanner::new(&lines, entry.start(&before), self.options);
        let block = blocks.find(|block| !matches!(block.content, Content::Filler))?;
        Some(Located { block, boards_before: before.boards })
    }

    /// Has `count` say how many warnings each unchecked board has, until `should_pause`. The board that
    /// was edited last is first.
    pub(crate) fn count_warnings(
        &mut self,
        should_pause: &dyn Fn() -> bool,
        count: impl Fn(&Grid) -> usize,
    ) {
        let edited = self.last_edited.and_then(|line| self.index.starting_at(line).next());
        let entries = edited.into_iter().chain(self.index.find(|_, own| own.unchecked > 0));
        let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
        for (before, entry) in entries.filter(|(_, entry)| entry.unchecked) {
            let sum = |found: Located| found.block.grids().iter().map(&count).sum();
            counts.insert(before.entries, self.locate(before, entry).map_or(0, sum));
            if should_pause() {
                break;
            }
        }
        self.index.update(
            |before, own| {
                counts.range(before.entries..before.entries + own.entries).next().is_some()
            },
            |before, entry| {
                if let Some(&warnings) = counts.get(&before.entries) {
                    (entry.warnings, entry.unchecked) = (warnings as u32, false);
                }
            },
        );
    }

    /// Marks every board as one that the solver has not seen.
    pub(crate) fn forget_warnings(&mut self) {
        self.index.update(
            |_, _| true,
            |_, entry| (entry.warnings, entry.unchecked) = (0, entry.boards > 0),
        );
    }
}

#[cfg(test)]
pub(crate) mod tests;
