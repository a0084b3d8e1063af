//! Brings the index up to date after an edit.

use std::ops::Range;

use super::Document;
use super::index::{Entry, Index, Totals};
use crate::syntax::{Block, Boundary, Content, Scanner, WINDOW};

/// The most lines without a board that one entry of the index leads with.
const MAX_FILLER_LINES: u8 = 64;

impl Document {
    /// Reads the text again after the `old` lines have become `new_count` others: from the first entry
    /// that looked at them, until a boundary is met that was there before.
    pub(super) fn reindex(&mut self, old: Range<usize>, new_count: usize) {
        if self.is_too_large() {
            self.index = Index::default();
            return;
        }
        let looked_at_them = |(before, entry): &(Totals, Entry)| {
            before.lines + usize::from(entry.lines) + usize::from(entry.lookahead) > old.start
        };
        let near = self.index.starting_at(old.start.saturating_sub(WINDOW));
        let mut stale = near.skip_while(|entry| !looked_at_them(entry)).peekable();
        let (first, start) = stale
            .peek()
            .map_or_else(Default::default, |(before, entry)| (before.entries, entry.start(before)));

        let mut replaced = first..first;
        let mut old_warnings = 0;
        let mut new = NewEntries::default();
        for block in Scanner::new(&self.text.reader(), start, self.options) {
            new.add(&block);
            let old_line = (block.end.line + old.len()).checked_sub(new_count);
            let Some(line) = old_line.filter(|&line| line >= old.end) else { continue };
            while let Some((_, passed)) = stale.next_if(|(before, _)| before.lines < line) {
                replaced.end += 1;
                old_warnings = old_warnings.max(passed.warnings);
            }
            if stale
                .peek()
                .is_some_and(|(before, next)| next.start(before) == Boundary { line, ..block.end })
            {
                break;
            }
        }
        drop(stale);

        let mut entries = new.entries;
        // Until the solver has looked, the boards are taken to have kept their warnings.
        entries
            .iter_mut()
            .filter(|entry| entry.unchecked)
            .for_each(|entry| entry.warnings = old_warnings);
        self.reread = start.line
            ..start.line + entries.iter().map(|entry| usize::from(entry.lines)).sum::<usize>();
        self.index.splice(replaced, &entries);
    }
}

#[derive(Default)]
struct NewEntries {
    entries: Vec<Entry>,
    /// Whether the last entry can take in another block.
    is_open: bool,
}

impl NewEntries {
    fn add(&mut self, block: &Block) {
        let empty = Entry { carry: block.start.carry, ..Entry::default() };
        let entry = self.entries.pop_if(|_| self.is_open).unwrap_or(empty);
        // Both fit in a byte, because a block and its lookahead lie within the window.
        let lines = (block.end.line - block.start.line) as u8;
        let lookahead = block.reach.saturating_sub(block.end.line) as u8;
        self.entries.push(Entry {
            lines: entry.lines + lines,
            lookahead: lookahead.max(entry.lookahead.saturating_sub(lines)),
            boards: block.grids().len() as u16,
            problems: block.count_reported() as u32,
            unchecked: !block.grids().is_empty(),
            ..entry
        });
        self.is_open =
            matches!(block.content, Content::Filler) && entry.lines + lines < MAX_FILLER_LINES;
    }
}
