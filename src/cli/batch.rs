//! What one worker takes of a source, and what it gives back.

use std::cell::LazyCell;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use bytestring::ByteString;

use super::input::text_of;
use super::pieces::Piece;
use super::scan::{Job, Scanned, scan};
use super::scan_data::{scan_records, skim_rows};
use super::settings::SourceSettings;
use super::site::Site;
use super::source::Source;
use crate::data::{Head, Records};
use crate::syntax::{Boundary, MAX_ROW_BYTES, Options, count_line_ends, line_ranges};

pub(super) struct Batch {
    pub(super) portion: Portion,
    /// How much of the input it stands for.
    pub(super) bytes_read: usize,
    pub(super) is_last: bool,
}

pub(super) enum Portion {
    Text(Piece),
    Rows(Rows),
    /// Some of the records of a file that has been parsed as a whole.
    Records(Arc<Records>, Range<usize>),
}

/// Whole rows of CSV or JSONL.
pub(super) struct Rows {
    bytes: Vec<u8>,
    /// Those bytes, once a worker has checked them.
    text: ByteString,
    head: Head,
    /// Later rows are numbered as if they came right below the header.
    first_line: usize,
    /// Rows that are plainly clean are parsed only if one turns out to be a repeat.
    records: OnceLock<Box<Records>>,
}

impl Rows {
    /// `is_first` says that the file starts with them.
    pub(super) fn new(bytes: Vec<u8>, head: Head, is_first: bool) -> Rows {
        let first_line = if is_first { 0 } else { head.first_line() };
        Rows { bytes, text: ByteString::new(), head, first_line, records: OnceLock::new() }
    }

    fn records(&self, options: Options) -> &Records {
        let parse = || Records::of_rows(self.text.clone(), self.first_line, &self.head, options);
        self.records.get_or_init(|| Box::new(parse()))
    }

    fn scan<J: Job>(&mut self, settings: &SourceSettings, job: &J) -> Scanned<J::Output> {
        self.text = text_of(std::mem::take(&mut self.bytes).into());
        let Rows { text, head, first_line, .. } = &*self;
        let has_header = *first_line < head.first_line();
        if !has_header && let Some(found) = skim_rows(text, *first_line, head, settings, job) {
            return found;
        }
        let own = *first_line..first_line + count_line_ends(text.as_bytes());
        let records = self.records(settings.options);
        scan_records(records, 0..records.len(), own, settings, job)
    }
}

impl Portion {
    pub(super) fn scan<J: Job>(
        &mut self,
        settings: &SourceSettings,
        job: &J,
    ) -> Scanned<J::Output> {
        match self {
            Portion::Text(piece) => scan(piece, Boundary::default(), settings, job),
            Portion::Rows(rows) => rows.scan(settings, job),
            Portion::Records(records, indices) => {
                scan_records(records, indices.clone(), 0..0, settings, job)
            }
        }
    }

    /// Lends out a site for its blocks. `first_line` is as for [`Site::in_text`].
    pub(super) fn with_site<T>(
        &self,
        source: &Source,
        first_line: usize,
        work: impl FnOnce(&mut Site<'_>) -> T,
    ) -> T {
        match self {
            Portion::Text(piece) => {
                let text = LazyCell::new(|| piece.text());
                work(&mut Site::in_text(source, &|| &text, first_line))
            }
            Portion::Rows(rows) => work(&mut Site::in_records(
                source,
                &|| rows.records(source.settings.options),
                first_line,
            )),
            Portion::Records(records, _) => {
                work(&mut Site::in_records(source, &|| records, first_line))
            }
        }
    }

    /// As much of it as a message about the whole file needs.
    pub(super) fn first_line(&self) -> String {
        let first = |text: &str| {
            let start = text.chars().take(MAX_ROW_BYTES).collect::<String>();
            line_ranges(&start).next().map(|line| start[line].to_owned()).unwrap_or_default()
        };
        match self {
            Portion::Text(piece) => first(&piece.text()),
            Portion::Rows(rows) => first(&rows.text),
            Portion::Records(records, _) => first(records.text()),
        }
    }

    /// Its memory, to be used again.
    pub(super) fn into_buffer(self) -> Vec<u8> {
        match self {
            Portion::Text(piece) => piece.bytes,
            Portion::Rows(Rows { text, records, .. }) => {
                drop(records);
                text.into_bytes().into()
            }
            Portion::Records(..) => Vec::new(),
        }
    }
}
