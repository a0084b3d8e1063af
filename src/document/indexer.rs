//! What has been read of a text, and bringing that up to date after an edit.
//!
//! The index covers the text from its start up to a frontier, which is usually its end. An edit that
//! changes how all below it is read moves the frontier up, and the rest is read later, in slices.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::index::{Entry, Index, Totals};
use super::parsed::Parsed;
use super::repeats::{Print, Repeats};
use super::text::Text;
use crate::board::RepeatKinds;
use crate::data::{MAX_ROW_LINES, Reader, RowBlock, RowScanner};
use crate::syntax::{Block, Boundary, Carry, Content, Format, Lines, Options, Scanner, Skimmed};

/// The most lines without a board that one entry of the index leads with.
const MAX_FILLER_LINES: u16 = 64;
/// How far from its own lines an edit is followed at once.
const EDIT_REACH: usize = 2048;
/// How many lines make a slice.
const SLICE_LINES: usize = 16 << 10;
/// Most edits read fewer blocks with boards than this. Those are kept, and not worth skimming.
const NEAR_BLOCKS: usize = 6;
/// So few boards are all compared at once after an edit.
const QUICKLY_COMPARED: usize = 4096;
/// JSON or YAML of this size is parsed again at once after an edit. A larger text is left to a worker.
const QUICKLY_PARSED_BYTES: usize = 64 << 10;

#[derive(Clone)]
pub(super) struct Indexer {
    pub(super) options: Options,
    pub(super) reader: Reader,
    /// How many lines had a say in the choice of the reader.
    head_lines: usize,
    /// `None` unless it is JSON or YAML, and has been read.
    pub(super) parsed: Option<Arc<Parsed>>,
    /// The index that it had before it was last edited, for the solver's warnings.
    outdated: Index,
    pub(super) index: Index,
    pub(super) repeat_kinds: RepeatKinds,
    /// `None` unless repeats are looked for.
    pub(super) repeats: Option<Repeats>,
    /// What the lines before the frontier mean for those after it.
    carry: Carry,
    /// The first blocks that the last edit read. Its diagnostics and the next request need them again.
    near_edit: Arc<[Block]>,
}

impl Indexer {
    /// Nothing has been read yet.
    pub(super) fn new(text: &Text, options: Options, repeat_kinds: RepeatKinds) -> Indexer {
        let repeats = repeat_kinds.any().then(Repeats::default);
        let (reader, head_lines) = Reader::choose(&text.reader(), options);
        let (index, outdated, parsed, carry, near_edit) = Default::default();
        Indexer {
            options,
            reader,
            head_lines,
            parsed,
            outdated,
            index,
            repeat_kinds,
            repeats,
            carry,
            near_edit,
        }
    }

    pub(super) fn restart(&mut self, text: &Text) {
        *self = Indexer::new(text, self.options, self.repeat_kinds);
    }

    /// The block of an entry, unless it has only filler.
    pub(super) fn block(&self, text: &Text, before: &Totals, entry: &Entry) -> Option<Block> {
        if entry.boards == 0 && entry.problems == 0 {
            return None;
        }
        if let Some(parsed) = &self.parsed {
            return parsed.block(before.entries);
        }
        let end = before.lines + usize::from(entry.lines);
        if let Some(block) = self.near_edit.iter().find(|block| block.end.line == end) {
            return Some(block.clone());
        }
        let lines = text.reader();
        let mut blocks = blocks_from(&lines, entry.start(before), &self.reader, self.options);
        blocks.find(|block| !matches!(block.content, Content::Filler))
    }

    pub(super) fn is_complete(&self, text: &Text) -> bool {
        self.frontier().line == text.len_lines()
            && !self.repeats.as_ref().is_some_and(Repeats::is_stale)
    }

    /// Does the next slice of what is left.
    pub(super) fn advance(&mut self, text: &Text) {
        let (frontier, all) = (self.frontier(), self.index.totals());
        if frontier.line < text.len_lines()
            && let Reader::Document(format) = self.reader
        {
            self.parse(text, format);
        } else if frontier.line < text.len_lines() {
            let new = self.scan(text, frontier, frontier.line + SLICE_LINES, |_| false);
            self.carry = new.end.carry;
            self.splice(all..all, new);
        } else if let Some(repeats) = &mut self.repeats {
            repeats.compare_all();
        }
    }

    fn parse(&mut self, text: &Text, format: Format) {
        let (parsed, mut entries, prints) =
            Parsed::new(text, format, self.options, self.repeat_kinds);
        // Until the solver has looked, the records are taken to have kept their warnings.
        let outdated = std::mem::take(&mut self.outdated);
        if outdated.totals().entries == entries.len() {
            let pairs = entries.iter_mut().zip(outdated.numbered(0..usize::MAX));
            pairs
                .filter(|(new, _)| new.unchecked)
                .for_each(|(new, (_, old))| new.warnings = old.warnings);
        }
        self.parsed = Some(Arc::new(parsed));
        let nothing = Totals::default();
        self.splice(nothing..nothing, NewEntries { entries, prints, ..NewEntries::default() });
    }

    /// Forgets what an edit that starts on `line` has made void. Says whether some rows can be read again.
    fn prepare_for_edit(&mut self, text: &Text, line: usize) -> bool {
        if line < self.head_lines {
            let (reader, head_lines) = Reader::choose(&text.reader(), self.options);
            self.head_lines = head_lines;
            if reader != self.reader {
                self.restart(text);
            }
        }
        if !matches!(self.reader, Reader::Document(_)) {
            return true;
        }
        let outdated = std::mem::take(if self.parsed.is_some() {
            &mut self.index
        } else {
            &mut self.outdated
        });
        self.restart(text);
        self.outdated = outdated;
        while text.len_bytes() <= QUICKLY_PARSED_BYTES && !self.is_complete(text) {
            self.advance(text);
        }
        false
    }

    /// Reads the text again after the `old` lines have become `new_count` others: from the first entry
    /// that looked at them, until a boundary is met that was there before. Gives the lines that it read.
    pub(super) fn edit(
        &mut self,
        text: &Text,
        old: Range<usize>,
        new_count: usize,
    ) -> Range<usize> {
        self.near_edit = Arc::default();
        if !self.prepare_for_edit(text, old.start) {
            return 0..text.len_lines();
        }
        let looked_at_them = |(before, entry): &(Totals, Entry)| {
            before.lines + usize::from(entry.lines) + usize::from(entry.lookahead) > old.start
        };
        let window =
            if self.reader == Reader::Text { self.options.window() } else { MAX_ROW_LINES };
        let near = self.index.starting_at(old.start.saturating_sub(window));
        let mut stale = near.skip_while(|entry| !looked_at_them(entry)).peekable();
        let all = self.index.totals();
        let (first, start) = match stale.peek() {
            Some((before, entry)) => (*before, entry.start(before)),
            None => (all, self.frontier()),
        };
        if start.line + EDIT_REACH < old.start {
            return start.line..start.line;
        }

        let (mut old_warnings, mut kept) = (0, None);
        let mut new = self.scan(text, start, old.start + new_count + EDIT_REACH, |end| {
            let old_line = (end.line + old.len()).checked_sub(new_count);
            let Some(line) = old_line.filter(|&line| line >= old.end) else { return false };
            while let Some((_, passed)) = stale.next_if(|(before, _)| before.lines < line) {
                old_warnings = old_warnings.max(passed.warnings);
            }
            let next = stale
                .peek()
                .filter(|(before, next)| next.start(before) == Boundary { line, ..end });
            kept = next.map(|(before, _)| *before);
            kept.is_some()
        });
        drop(stale);

        // Until the solver has looked, the boards are taken to have kept their warnings.
        let unchecked = new.entries.iter_mut().filter(|entry| entry.unchecked);
        unchecked.for_each(|entry| entry.warnings = old_warnings);
        let end = new.end;
        self.near_edit = std::mem::take(&mut new.first_blocks).into();
        if kept.is_none() {
            self.carry = end.carry;
        }
        self.splice(first..kept.unwrap_or(all), new);
        if self.index.totals().boards <= QUICKLY_COMPARED {
            self.repeats.iter_mut().filter(|it| it.is_stale()).for_each(Repeats::compare_all);
        }
        start.line..end.line
    }

    fn frontier(&self) -> Boundary {
        Boundary { line: self.index.totals().lines, carry: self.carry }
    }

    /// Reads the blocks that start before line `limit`, until one ends where `is_enough`.
    fn scan(
        &self,
        text: &Text,
        start: Boundary,
        limit: usize,
        mut is_enough: impl FnMut(Boundary) -> bool,
    ) -> NewEntries {
        let mut new =
            NewEntries { repeat_kinds: self.repeat_kinds, end: start, ..NewEntries::default() };
        let lines = text.reader();
        if let Reader::Rows(head) = &self.reader {
            for row in RowScanner::new(&lines, start.line, head, self.options) {
                new.add_row(&row);
                if is_enough(new.end) || new.end.line >= limit {
                    break;
                }
            }
            return new;
        }
        let mut scanner = Scanner::new(&lines, start, self.options);
        let mut is_done = false;
        while !is_done
            && new.end.line < limit
            && let Some(block) = scanner.next()
        {
            new.add_block(block);
            is_done = is_enough(new.end);
            if is_done || new.first_blocks.len() < NEAR_BLOCKS {
                continue;
            }
            scanner.skim(limit, |skimmed| {
                new.add_skimmed(skimmed);
                is_done = is_enough(skimmed.end);
                !is_done
            });
        }
        new
    }

    fn splice(&mut self, replaced: Range<Totals>, mut new: NewEntries) {
        // Snapshots read on by themselves, so the stamps cannot be counted for each document.
        static STAMPS: AtomicU32 = AtomicU32::new(1);
        let first = STAMPS.fetch_add(new.entries.len() as u32, Ordering::Relaxed);
        for (offset, entry) in (0..).zip(&mut new.entries) {
            entry.stamp = first.wrapping_add(offset);
        }
        self.index.splice(replaced.start.entries..replaced.end.entries, &new.entries);
        if let Some(repeats) = &mut self.repeats {
            repeats.splice(replaced.start.boards..replaced.end.boards, new.prints);
        }
    }
}

/// The blocks from a boundary on. JSON and YAML cannot be read from the middle, and give none.
pub(super) fn blocks_from<'a>(
    lines: &'a dyn Lines,
    start: Boundary,
    reader: &'a Reader,
    options: Options,
) -> Box<dyn Iterator<Item = Block> + 'a> {
    match reader {
        Reader::Text => Box::new(Scanner::new(lines, start, options)),
        Reader::Rows(head) => {
            Box::new(RowScanner::new(lines, start.line, head, options).map(|row| row.read()))
        }
        Reader::Document(_) => Box::new(std::iter::empty()),
    }
}

#[derive(Default)]
struct NewEntries {
    entries: Vec<Entry>,
    first_blocks: Vec<Block>,
    repeat_kinds: RepeatKinds,
    /// One for each board, if repeats are looked for.
    prints: Vec<Print>,
    /// Whether the last entry can take in another block.
    is_open: bool,
    end: Boundary,
}

impl NewEntries {
    fn add_block(&mut self, block: Block) {
        let lines = self.add(block.end, block.reach, block.grids().len(), block.count_reported());
        self.note_drift(block.may_have_drifted());
        let is_filler = matches!(block.content, Content::Filler);
        self.is_open = is_filler && lines < MAX_FILLER_LINES;
        if self.repeat_kinds.any() {
            self.prints.extend(block.grids().iter().map(|it| Print::of(it, self.repeat_kinds)));
        }
        if !is_filler && self.first_blocks.len() < NEAR_BLOCKS {
            self.first_blocks.push(block);
        }
    }

    fn add_row(&mut self, row: &RowBlock) {
        let Some(clean) = row.clean() else { return self.add_block(row.read()) };
        self.add(Boundary { line: row.end, ..self.end }, row.reach, clean.boards, 0);
        self.is_open = false;
        if self.repeat_kinds.any() {
            self.prints.extend(Print::of_record(&clean, self.repeat_kinds));
        }
    }

    fn add_skimmed(&mut self, skimmed: &Skimmed<'_>) {
        self.add(skimmed.end, skimmed.reach, skimmed.boards, 0);
        self.note_drift(skimmed.may_have_drifted);
        self.is_open = false;
        if self.repeat_kinds.any() {
            let first = self.prints.len();
            self.prints.resize(first + skimmed.boards, Print::default());
            for (index, identity) in skimmed.identities(self.repeat_kinds) {
                self.prints[first + index] = Print::new(identity);
            }
        }
    }

    fn note_drift(&mut self, may_have_drifted: bool) {
        if let Some(entry) = self.entries.last_mut() {
            entry.may_have_drifted = may_have_drifted;
        }
    }

    /// Adds the lines up to `end`, and gives how many the last entry now has.
    fn add(&mut self, end: Boundary, reach: usize, boards: usize, problems: usize) -> u16 {
        let start = std::mem::replace(&mut self.end, end);
        let empty = Entry { carry: start.carry, ..Entry::default() };
        let entry = self.entries.pop_if(|_| self.is_open).unwrap_or(empty);
        // A block and its lookahead lie within the window, and a line has a limit.
        let (lines, lookahead) = ((end.line - start.line) as u16, reach.saturating_sub(end.line));
        self.entries.push(Entry {
            lines: entry.lines + lines,
            lookahead: entry.lookahead.saturating_sub(lines).max(lookahead as u16),
            carry: entry.carry,
            ..Entry::holding(boards, problems)
        });
        entry.lines + lines
    }
}
