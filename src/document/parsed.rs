//! A document in JSON or YAML. It is parsed as a whole after each edit, and has an entry in the index for each
//! record, however many share a line.

use std::ops::Range;

use super::index::Entry;
use super::repeats::Print;
use super::text::Text;
use crate::board::RepeatKinds;
use crate::data::Records;
use crate::syntax::{Block, Boundary, Content, Format, Options, Point};

pub(super) struct Parsed {
    pub(super) records: Records,
    /// One for each entry of the index, in the order of the text.
    parts: Vec<Part>,
}

/// A record, or one value of a record that is stored by columns.
#[derive(Clone)]
struct Part {
    range: Range<Point>,
    /// `None` for lines that are too many for the entry before.
    record: Option<usize>,
    is_whole: bool,
}

/// What a part holds, for the index.
struct Contents {
    part: Part,
    problems: usize,
    prints: Vec<Print>,
}

impl Parsed {
    /// Gives the entries of the index too, and a print for each board.
    pub(super) fn new(
        text: &Text,
        format: Format,
        options: Options,
        repeat_kinds: RepeatKinds,
    ) -> (Parsed, Vec<Entry>, Vec<Print>) {
        let records = Records::of_document(text.flat().into(), format, options);
        let mut all: Vec<Contents> =
            (0..records.len()).flat_map(|it| contents_of(&records, it, repeat_kinds)).collect();
        all.sort_by_key(|contents| contents.part.range.start);

        let top = Point { line: 0, byte: 0 };
        let filler = |line: usize| Part {
            range: Point { line, ..top }..Point { line, ..top },
            record: None,
            is_whole: true,
        };
        let lead = Contents { part: filler(0), problems: 0, prints: Vec::new() };
        let mut all = [lead].into_iter().chain(all).peekable();
        let (mut parts, mut entries, mut all_prints) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(Contents { part, problems, prints }) = all.next() {
            let end = all.peek().map_or(text.len_lines(), |next| next.part.range.start.line);
            let mut entry = Entry::holding(prints.len(), problems);
            let mut line = part.range.start.line;
            parts.push(part);
            all_prints.extend(prints);
            while end - line > u16::MAX.into() {
                entries.push(Entry { lines: u16::MAX, ..std::mem::take(&mut entry) });
                line += usize::from(u16::MAX);
                parts.push(filler(line));
            }
            entries.push(Entry { lines: (end - line) as u16, ..entry });
        }
        (Parsed { records, parts }, entries, all_prints)
    }

    /// That of the entry which has so many others before it.
    pub(super) fn block(&self, entry: usize) -> Option<Block> {
        let part = &self.parts[entry];
        Some(part.block(self.records.read(part.record?)))
    }

    /// The entry of the last part that starts at `point` or before it.
    pub(super) fn entry_at(&self, point: Point) -> usize {
        self.parts.partition_point(|part| part.range.start <= point) - 1
    }

    /// The entries that a selection touches, or else the nearest on its line.
    pub(super) fn entries_in(&self, selection: &Range<Point>) -> Range<usize> {
        let (first, line) = (self.entry_at(selection.start), selection.start.line);
        let is_on_line = |entry: usize| {
            let part = self.parts.get(entry).filter(|part| part.record.is_some());
            part.is_some_and(|it| (it.range.start.line..=it.range.end.line).contains(&line))
        };
        let first = first + usize::from(!is_on_line(first));
        first..(self.entry_at(selection.end) + 1).max(first + usize::from(is_on_line(first)))
    }

    pub(super) fn record_at(&self, point: Point) -> Option<usize> {
        self.parts[self.entry_at(point)].record
    }
}

impl Part {
    /// What it has of its record's `content`.
    fn block(&self, content: Content) -> Block {
        let is_own =
            |point: Point| self.is_whole || (self.range.start..=self.range.end).contains(&point);
        let content = match content {
            Content::Grids(mut grids) => {
                grids.retain(|grid| is_own(grid.text.first_row().cells_span().start_point()));
                Content::Grids(grids)
            }
            Content::Unread(unread) if is_own(unread.span.start_point()) => Content::Unread(unread),
            _ => Content::Filler,
        };
        let [start, end] = [self.range.start.line, self.range.end.line + 1]
            .map(|line| Boundary { line, ..Boundary::default() });
        Block { start, end, reach: end.line, content }
    }
}

fn contents_of(records: &Records, index: usize, kinds: RepeatKinds) -> Vec<Contents> {
    let ranges = records.parts(index);
    let is_whole = ranges.len() == 1;
    let clean = records.clean(index).filter(|it| is_whole || it.boards == ranges.len());
    let content = if clean.is_none() { records.read(index) } else { Content::Filler };
    let contents = |(number, range): (usize, Range<Point>)| {
        let part = Part { range, record: Some(index), is_whole };
        let Some(clean) = &clean else {
            let block = part.block(content.clone());
            let prints = block.grids().iter().map(|grid| Print::of(grid, kinds)).collect();
            return Contents { part, problems: block.count_reported(), prints };
        };
        let prints = Print::of_record(clean, kinds).skip(number).take(if is_whole {
            clean.boards
        } else {
            1
        });
        Contents { part, problems: 0, prints: prints.collect() }
    };
    ranges.into_iter().enumerate().map(contents).collect()
}
