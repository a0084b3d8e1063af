//! What a document knows only if it is a data file.

use std::ops::Range;

use super::Document;
use crate::data::{Reader, Records, RowScanner};
use crate::syntax::Point;

/// A new column changes every row of a table, which is not done in one with more lines.
const MAX_LINES_FOR_NEW_COLUMN: usize = 2000;

impl Document {
    pub(crate) fn is_data(&self) -> bool {
        self.options().kind.is_data()
    }

    /// A data file has none if it is a table of cells.
    pub(super) fn has_records(&self) -> bool {
        !matches!(self.indexer.reader, Reader::Text)
    }

    /// Whether it is JSON or YAML that does not parse.
    pub(crate) fn has_syntax_error(&self) -> bool {
        self.indexer.parsed.as_ref().is_some_and(|it| it.records.has_syntax_error())
    }

    /// In JSON or YAML, the entries of the index that have some of `range`, and their neighbours.
    pub(crate) fn entries_around(&self, range: &Range<Point>) -> Option<Range<usize>> {
        let parsed = self.indexer.parsed.as_ref()?;
        let end = (parsed.entry_at(range.end) + 2).min(self.totals().entries);
        Some(parsed.entry_at(range.start).saturating_sub(1)..end)
    }

    /// Asks something about the record that has `point`, which comes as an index among others.
    pub(crate) fn with_record<T>(
        &self,
        point: Point,
        ask: impl FnOnce(&Records, usize) -> Option<T>,
    ) -> Option<T> {
        if let Some(parsed) = &self.indexer.parsed {
            return ask(&parsed.records, parsed.record_at(point)?);
        }
        let Reader::Rows(head) = &self.indexer.reader else { return None };
        let records = if self.text.len_lines() <= MAX_LINES_FOR_NEW_COLUMN {
            Records::of_rows(self.text.flat().into(), 0, head, self.options())
        } else {
            let start = self.block_at(point)?.block.start.line;
            RowScanner::new(&self.text.reader(), start, head, self.options()).next()?.records?
        };
        let has_point = |&index: &usize| records.parts(index).iter().any(|it| it.contains(&point));
        ask(&records, (0..records.len()).find(has_point)?)
    }
}
