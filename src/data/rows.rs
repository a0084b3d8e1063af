//! Walks through CSV or JSONL a row at a time, so that an editor reads only the rows near an edit again.

use std::ops::ControlFlow;

use super::quick::CleanRecord;
use super::reader::{Head, asks_anything, is_comment};
use super::records::Records;
use super::tokens::csv::{self, MAX_ROW_LINES};
use crate::syntax::{
    Block, Boundary, Content, Fault, Lines, MAX_LINE_BYTES, Options, Problem, Span, Unread, Why,
    count_line_ends,
};

pub(crate) struct RowScanner<'a> {
    lines: &'a dyn Lines,
    head: &'a Head,
    options: Options,
    next_line: usize,
}

/// One row, with the comments that lead up to it.
pub(crate) struct RowBlock {
    pub(crate) start: usize,
    pub(crate) end: usize,
    /// As [`Block::reach`].
    pub(crate) reach: usize,
    /// `None` if its line is over the limit.
    pub(crate) records: Option<Records>,
}

impl<'a> RowScanner<'a> {
    pub(crate) fn new(lines: &'a dyn Lines, line: usize, head: &'a Head, options: Options) -> Self {
        RowScanner { lines, head, options, next_line: line }
    }

    /// Adds line `number` to `text`, unless there is none or it is over the limit.
    fn append(&self, text: &mut String, number: usize) -> Option<()> {
        let line = self.lines.line(number).filter(|line| line.len() <= MAX_LINE_BYTES)?;
        text.extend([&line, "\n"]);
        Some(())
    }

    /// Adds the lines of the row that starts at line `number`. Gives the line after it, and the first that had
    /// no say.
    fn append_row(&self, text: &mut String, number: usize) -> Option<(usize, usize)> {
        let start = text.len();
        self.append(text, number)?;
        let mut is_closed = csv::is_closed(&text.as_bytes()[start..]);
        let Some(table) =
            self.head.table.as_ref().filter(|_| !is_closed && !text[start..].starts_with('#'))
        else {
            return Some((number + 1, number + 1));
        };
        let mut reach = number + 1;
        while !is_closed && reach < number + MAX_ROW_LINES {
            let line_start = text.len();
            reach += 1;
            if self.append(text, reach - 1).is_none() {
                break;
            }
            is_closed = !csv::is_closed(&text.as_bytes()[line_start..]);
        }
        csv::each_row(&text.clone().as_bytes()[start..], table.delimiter, |row| {
            text.truncate(start + row.bytes.end);
            ControlFlow::Break(())
        });
        Some((number + 1 + count_line_ends(&text.as_bytes()[start..]), reach))
    }
}

impl Iterator for RowScanner<'_> {
    type Item = RowBlock;

    fn next(&mut self) -> Option<RowBlock> {
        let (start, mut text) = (self.next_line, String::new());
        let Some((mut end, mut reach)) = self.append_row(&mut text, start) else {
            self.lines.line(start)?;
            self.next_line += 1;
            return Some(RowBlock { start, end: start + 1, reach: start + 1, records: None });
        };
        let (mut row_start, waits) =
            (0, is_comment(text.as_bytes()) && asks_anything(text.as_bytes()));
        let leads_up = |row: &str, end: usize| {
            is_comment(row.as_bytes()) || row.trim().is_empty() || end <= self.head.first_line()
        };
        while waits && leads_up(&text[row_start..], end) && end < start + MAX_ROW_LINES {
            row_start = text.len();
            reach = end + 1;
            let Some(next) = self.append_row(&mut text, end) else { break };
            (end, reach) = next;
        }
        self.next_line = end;
        let records = Some(Records::of_rows(text.into(), start, self.head, self.options));
        Some(RowBlock { start, end, reach, records })
    }
}

impl RowBlock {
    /// As [`Records::clean`], if the row is one record.
    pub(crate) fn clean(&self) -> Option<CleanRecord<'_>> {
        self.records.as_ref().filter(|records| records.len() == 1)?.clean(0)
    }

    /// A line of JSONL can have several records, which then share the block.
    pub(crate) fn read(&self) -> Block {
        let content = match &self.records {
            None => Content::Unread(Unread::new(Span::new(self.start, 0..0), Why::TooLong)),
            Some(records) => {
                (0..records.len()).map(|index| records.read(index)).fold(Content::Filler, joined)
            }
        };
        let [start, end] =
            [self.start, self.end].map(|line| Boundary { line, ..Boundary::default() });
        Block { start, end, reach: self.reach, content }
    }
}

fn joined(first: Content, second: Content) -> Content {
    match (first, second) {
        (Content::Grids(mut grids), Content::Grids(more)) => {
            grids.extend(more);
            Content::Grids(grids)
        }
        (Content::Grids(mut grids), Content::Unread(Unread { span, why, .. }))
        | (Content::Unread(Unread { span, why, .. }), Content::Grids(mut grids)) => {
            grids[0].beside.push(Problem { span, fault: Fault::Unread(why) });
            Content::Grids(grids)
        }
        (Content::Filler, content) | (content, _) => content,
    }
}
