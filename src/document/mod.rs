//! An open document: its text, and an index of its boards that is kept current under edits.

mod chunks;
mod history;
mod index;
mod indexer;
mod parsed;
mod records;
mod repeats;
mod stretch;
mod text;

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use history::History;
use index::{Entry, Totals};
use indexer::Indexer;
use itertools::{Either, Itertools};
pub(crate) use repeats::LaterCopy;
use repeats::Repeats;
pub(crate) use stretch::{Located, Stamp, Stretch};
pub(crate) use text::{Encoding, Text};

use crate::board::{Puzzle, RepeatKinds};
use crate::cancel::IsCancelled;
use crate::syntax::{self, Declaration, Grid, Options, Pairing, Point, Scanner, Span, TITLE_REACH};

/// A larger document is kept, so that an edit can bring it back under the limit, but not read.
pub(crate) const MAX_DOCUMENT_BYTES: usize = 128 << 20;

/// A clone is a cheap snapshot. Until it [`Document::is_read`], only its first boards are known.
#[derive(Clone)]
pub(crate) struct Document {
    text: Text,
    history: History,
    indexer: Indexer,
    last_edited: Option<usize>,
    /// What the last edits inserted, if they were single characters one after the other.
    typed: Option<Span>,
    /// The lines that were read again after the last edit.
    reread: Range<usize>,
}

impl Document {
    #[cfg(any(test, fuzzing))]
    pub(crate) fn new(text: &str) -> Document {
        Document::with_options(text, Options::default())
    }

    #[cfg(any(test, fuzzing))]
    pub(crate) fn with_options(text: &str, options: Options) -> Document {
        let mut document = Document::unread(text, options, RepeatKinds::default());
        document.read_on(&|| false);
        document
    }

    pub(crate) fn unread(text: &str, options: Options, repeat_kinds: RepeatKinds) -> Document {
        let text = Text::new(text);
        Document {
            history: History::default(),
            indexer: Indexer::new(&text, options, repeat_kinds),
            text,
            last_edited: None,
            typed: None,
            reread: 0..0,
        }
    }

    /// Forgets what was read, if it was read otherwise. Its kind stays.
    pub(crate) fn set_options(&mut self, options: Options, repeat_kinds: RepeatKinds) {
        let options = Options { kind: self.indexer.options.kind, ..options };
        if (options, repeat_kinds) != (self.indexer.options, self.indexer.repeat_kinds) {
            self.indexer = Indexer::new(&self.text, options, repeat_kinds);
        }
    }

    pub(crate) fn is_read(&self) -> bool {
        self.is_too_large() || self.indexer.is_complete(&self.text)
    }

    /// Reads what is left, a slice at a time, until `should_pause` after one.
    pub(crate) fn read_on(&mut self, should_pause: IsCancelled<'_>) {
        while !self.is_read() {
            self.indexer.advance(&self.text);
            if should_pause() {
                break;
            }
        }
    }

    /// Whether the boards that start before `line` are known.
    pub(crate) fn is_read_to(&self, line: usize) -> bool {
        self.is_too_large() || self.totals().lines >= line.min(self.text.len_lines())
    }

    pub(crate) fn text(&self) -> &Text {
        &self.text
    }

    pub(crate) fn options(&self) -> Options {
        self.indexer.reader.options(self.indexer.options)
    }

    /// The well-formed states that a board of this document had before edits, the latest first.
    pub(crate) fn earlier(&self, grid: &Grid) -> impl Iterator<Item = Puzzle> + use<> {
        self.earlier_grids(grid).map(|grid| grid.puzzle).dedup()
    }

    /// The same, as they were written.
    pub(crate) fn earlier_grids(&self, grid: &Grid) -> impl Iterator<Item = Grid> + use<> {
        self.earlier_texts(grid).map(|(grid, _)| grid)
    }

    /// The same, each with the whole text that it stood in.
    pub(crate) fn earlier_texts(&self, grid: &Grid) -> impl Iterator<Item = (Grid, Text)> + use<> {
        let Indexer { reader, parsed, .. } = &self.indexer;
        // In JSON or YAML, each state would take a pass over the whole text.
        let own = self
            .block_at(grid.text.first_row().cells_span().start_point())
            .filter(|_| parsed.is_none());
        let states = own
            .map(|own| self.history.states(&self.text, reader, self.options(), &own.block, grid));
        states.into_iter().flatten()
    }

    /// Whether an edit that it remembers took out one of these characters.
    pub(crate) fn has_removed(&self, characters: &[char]) -> bool {
        self.history.has_removed(characters)
    }

    pub(crate) fn is_too_large(&self) -> bool {
        self.text.len_bytes() > MAX_DOCUMENT_BYTES
    }

    /// Whether a line has hundreds of boards, which are all read again for an edit or a finding there.
    pub(crate) fn is_crowded(&self) -> bool {
        self.totals().crowded > 0
    }

    pub(crate) fn totals(&self) -> Totals {
        self.indexer.index.totals()
    }

    pub(crate) fn count_findings(&self) -> usize {
        let Totals { problems, warnings, .. } = self.totals();
        problems + warnings + self.indexer.repeats.as_ref().map_or(0, Repeats::count)
    }

    pub(crate) fn reread(&self) -> Range<usize> {
        self.reread.clone()
    }

    pub(crate) fn typed(&self) -> Option<Span> {
        self.typed
    }

    pub(crate) fn last_edited_line(&self) -> Option<usize> {
        self.last_edited
    }

    /// An edit as a client sends it, from one line and column to another.
    pub(crate) fn change(&mut self, range: [(usize, usize); 2], encoding: Encoding, new: &str) {
        if range.contains(&(0, 0)) {
            self.text.expose_mark();
        }
        let [from, to] = range.map(|(line, column)| self.text.point(line, column, encoding));
        self.edit(from, to, new);
    }

    /// In a long text, the lines far below are left unread if this changes how they are read.
    pub(crate) fn edit(&mut self, from: Point, to: Point, new: &str) {
        let (start, end) = (from.min(to), from.max(to));
        let lines_before = self.text.len_lines();
        // An LF typed after a CR joins it, so the edit can also reach into the line above.
        let joins = start.byte == 0 && self.text.is_after_cr(start.line);
        self.history.note(&self.text, start..end, new);
        self.text.replace(start..end, new);
        if self.is_too_large() {
            self.indexer.restart(&self.text);
        } else {
            let old = start.line - usize::from(joins)..end.line + 1;
            let new_count = old.len() + self.text.len_lines() - lines_before;
            self.reread = self.indexer.edit(&self.text, old, new_count);
        }
        self.last_edited = Some(start.line);
        let is_keystroke = start == end && new.chars().count() == 1;
        let run_start =
            self.typed.filter(|run| run.end_point() == start).map_or(start.byte, |run| run.start);
        self.typed = is_keystroke.then(|| Span::new(start.line, run_start..start.byte + new.len()));
    }

    /// Replaces the whole text, as an edit of just the part that differs.
    pub(crate) fn set_text(&mut self, new: &str) {
        let new = self.text.take_mark_of(new);
        if let Some((range, part)) = self.text.difference(new) {
            self.edit(range.start, range.end, part);
        }
    }

    /// The blocks that have a line in `lines`.
    pub(crate) fn blocks_in(&self, lines: Range<usize>) -> impl Iterator<Item = Located> {
        self.blocks_where(lines, |_| true)
    }

    /// Those of [`Document::blocks_in`] that formatting may change. The others are not read again.
    pub(crate) fn drifted_blocks_in(&self, lines: Range<usize>) -> impl Iterator<Item = Located> {
        self.blocks_where(lines, |entry| entry.may_have_drifted)
    }

    fn blocks_where(
        &self,
        lines: Range<usize>,
        is_wanted: fn(&Entry) -> bool,
    ) -> impl Iterator<Item = Located> {
        let entries = self.indexer.index.starting_at(lines.start);
        let entries = entries.take_while(move |(before, _)| before.lines < lines.end);
        let found = entries
            .filter(move |(_, entry)| is_wanted(entry))
            .filter_map(|found| self.locate(found));
        found.filter(move |found| found.block.start.line < lines.end)
    }

    /// The blocks on the lines of a selection. Of records that share a line, it gives only those selected.
    pub(crate) fn blocks_at(&self, selection: &Range<Point>) -> impl Iterator<Item = Located> {
        match &self.indexer.parsed {
            Some(parsed) => Either::Left(self.blocks_of_entries(parsed.entries_in(selection))),
            None => Either::Right(self.blocks_in(selection.start.line..selection.end.line + 1)),
        }
    }

    pub(crate) fn block_at(&self, point: Point) -> Option<Located> {
        self.blocks_at(&(point..point)).next()
    }

    pub(crate) fn blocks_of_entries(&self, entries: Range<usize>) -> impl Iterator<Item = Located> {
        self.indexer.index.numbered(entries).filter_map(|found| self.locate(found))
    }

    /// These boards, each with its pair, also where no check has asked for pairs.
    pub(crate) fn paired_boards(&self, boards: Range<usize>) -> Vec<Grid> {
        // The first may be the solution of the board before it.
        let Some(first) = self.block_of(boards.start.saturating_sub(1)) else { return Vec::new() };
        let (lines, options) = (self.text.reader(), self.options());
        let blocks = if self.has_records() {
            let found =
                std::iter::successors(Some(first.clone()), |it| self.block_of(it.boards().end));
            Either::Left(found.map(|located| located.block))
        } else {
            let options = Options { pairing: Some(Pairing::default()), ..options };
            Either::Right(Scanner::new(&lines, first.block.start, options))
        };
        let grids = blocks.flat_map(|block| block.grids().to_vec());
        grids.skip(boards.start - first.boards_before).take(boards.len()).collect()
    }

    /// The stretches that have boards, and a line in `lines`.
    pub(crate) fn stretches_in(&self, lines: Range<usize>) -> impl Iterator<Item = Stretch<'_>> {
        Stretch::all_in(&self.text, &self.indexer, lines)
    }

    /// How many boards end above `line`.
    pub(crate) fn boards_before(&self, line: usize) -> usize {
        self.indexer
            .index
            .starting_at(line)
            .next()
            .map_or(self.totals(), |(before, _)| before)
            .boards
    }

    /// The lines of the `count` boards around `line`.
    pub(crate) fn lines_around(&self, line: usize, count: usize) -> Range<usize> {
        let (index, all) = (&self.indexer.index, self.totals());
        let here = self.boards_before(line);
        let first = here.saturating_sub(count / 2).min(all.boards.saturating_sub(count));
        let line_of = |board| index.of_board(board).map_or(all, |(before, _)| before).lines;
        line_of(first)..line_of(first + count).max(line_of(first) + 1)
    }

    /// The blocks that have findings.
    pub(crate) fn troubled_blocks(&self) -> impl Iterator<Item = Located> {
        let repeats = self.indexer.repeats.iter().flat_map(|all| all.reported(0..usize::MAX));
        let repeats: Rc<[usize]> = repeats.map(|(board, _)| board).collect();
        let entries = self.indexer.index.find(move |before, own| {
            let next = repeats.get(repeats.partition_point(|&board| board < before.boards));
            let has_repeat = next.is_some_and(|&board| board < before.boards + own.boards);
            own.problems + own.warnings > 0 || has_repeat
        });
        entries.filter_map(|found| self.locate(found))
    }

    /// The block that the last edit was in, or led up to.
    pub(crate) fn last_edited_block(&self) -> Option<Located> {
        self.locate(self.indexer.index.starting_at(self.last_edited?).next()?)
    }

    /// The block of the board that has so many others before it.
    pub(crate) fn block_of(&self, board: usize) -> Option<Located> {
        self.locate(self.indexer.index.of_board(board)?)
    }

    /// Those of `boards` that repeat a puzzle.
    pub(crate) fn repeats(&self, boards: Range<usize>) -> impl Iterator<Item = LaterCopy> {
        self.indexer.repeats.iter().flat_map(move |repeats| {
            let reported = repeats.reported(boards.clone());
            reported.filter_map(|(board, identity)| repeats.first_copy(board, identity))
        })
    }

    /// The title of a board of this document.
    pub(crate) fn title(&self, grid: &Grid) -> Option<String> {
        let floor = if grid.in_record.is_some() { 0 } else { self.floor(grid) };
        syntax::title(&self.text, grid, floor)
    }

    /// The line after the board or the unread text above this one's block. It is 0 if that is too far up to matter
    /// to a title.
    pub(crate) fn floor(&self, grid: &Grid) -> usize {
        let line =
            grid.text.first_row().line.min(grid.partner().unwrap_or(grid).text.first_row().line);
        let near = self.indexer.index.starting_at(line.saturating_sub(TITLE_REACH));
        let ends = near.map(|(before, entry)| (before.lines + usize::from(entry.lines), entry));
        let above =
            ends.take_while(|&(end, _)| end <= line).filter(|(_, entry)| entry.ends_titles());
        above.last().map_or(0, |(end, _)| end)
    }

    /// The board's comment takes the place of the setting.
    pub(crate) fn declaration_of(&self, grid: &Grid) -> Declaration {
        grid.rule_text.declared.map_or(self.options().rules, |declared| declared.rules)
    }

    /// Whether nothing but a board is expected where this one stands.
    pub(crate) fn is_free_standing(&self, grid: &Grid) -> bool {
        syntax::is_free_standing(&self.text, self.options().kind, grid)
    }

    /// Whether a comment above the board would break nothing.
    pub(crate) fn takes_comments(&self, grid: &Grid) -> bool {
        self.is_free_standing(grid) && !grid.text.is_enclosed()
    }

    fn locate(&self, (before, entry): (Totals, Entry)) -> Option<Located> {
        Located::read(&self.text, &self.indexer, &before, &entry)
    }

    /// Has `count` say how many warnings each unchecked board has, until `should_pause`. The board that
    /// was edited last is first.
    pub(crate) fn count_warnings(
        &mut self,
        should_pause: IsCancelled<'_>,
        mut count: impl FnMut(&Grid) -> usize,
    ) {
        let index = &self.indexer.index;
        let edited = self.last_edited.and_then(|line| index.starting_at(line).next());
        let entries = edited.into_iter().chain(index.find(|_, own| own.unchecked > 0));
        let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
        for (before, entry) in entries.filter(|(_, entry)| entry.unchecked) {
            let sum = |found: Located| found.block.grids().iter().map(&mut count).sum();
            let warnings = || self.locate((before, entry)).map_or(0, sum);
            counts.entry(before.entries).or_insert_with(warnings);
            if should_pause() {
                break;
            }
        }
        self.indexer.index.update(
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

    /// The lines at which the first `count` stretches with warnings start.
    pub(crate) fn warned_lines(&self, count: usize) -> Vec<usize> {
        let warned = self.indexer.index.find(|_, own| own.warnings > 0);
        warned.take(count).map(|(before, _)| before.lines).collect_vec()
    }

    /// Marks every board as one that the solver has not seen.
    pub(crate) fn forget_warnings(&mut self) {
        self.indexer.index.update(
            |_, _| true,
            |_, entry| (entry.warnings, entry.unchecked) = (0, entry.boards > 0),
        );
    }
}

#[cfg(test)]
pub(crate) mod tests;
