//! CSV and TSV, with comments and fields of several lines.

use std::io::{self, Read};
use std::ops::{ControlFlow, Range};

use memchr::{memchr, memchr2, memchr3};
use simd_csv::ZeroCopyReaderBuilder;

use super::Spelling;

/// A quote that is still open after so many lines is taken for a mistake.
pub(crate) const MAX_ROW_LINES: usize = 1000;
const BUFFER_BYTES: usize = 16 << 10;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub(in crate::data) struct Row<'a> {
    /// Without its line end.
    pub(in crate::data) bytes: Range<usize>,
    pub(in crate::data) kind: RowKind<'a>,
    /// Whether more text could change it, because a quote was open at the end of this one.
    pub(in crate::data) is_cut_off: bool,
}

pub(in crate::data) enum RowKind<'a> {
    Fields(&'a [Range<usize>]),
    /// With the fields that it would have as a row, unless its quotes are amiss.
    Comment(&'a [Range<usize>]),
    /// The quote at this byte opens a field, and no other closes it.
    OpenQuote(usize),
}

/// Visits the rows of `text` that are not empty, until told to stop.
pub(in crate::data) fn each_row(
    text: &[u8],
    delimiter: u8,
    mut visit: impl FnMut(Row<'_>) -> ControlFlow<()>,
) {
    // Most rows have no quote, and this spares them the search.
    let mut next_quote = find_quote(text, 0);
    let mut builder = ZeroCopyReaderBuilder::with_capacity(BUFFER_BYTES.min(text.len() + 1));
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    let (mut start, mut fields) = (0, Vec::new());
    // The library takes any quote to open a field. After one that does not, it starts again at the next line.
    'restart: loop {
        start = after_line_ends(text, start);
        while text[start..].starts_with(BYTE_ORDER_MARK) {
            start = after_line_ends(text, start + BYTE_ORDER_MARK.len());
        }
        let mut reader = builder.from_reader(LineFeeds(&text[start..]));
        while let Ok(Some(record)) = reader.read_byte_record() {
            start = after_line_ends(text, start);
            let end = fill(&mut fields, start, record.iter().map(<[u8]>::len));
            let is_comment = text[start] == b'#';
            let has_quotes = next_quote < end;
            let from_quote = fields.iter().skip_while(|field| field.end <= next_quote);
            let stray = has_quotes.then(|| misquoted(text, from_quote, delimiter)).flatten();
            let spans_lines = || has_quotes && first_line(text, start..end).end < end;
            if stray.is_none() && !(is_comment && spans_lines()) {
                let kind =
                    if is_comment { RowKind::Comment(&fields) } else { RowKind::Fields(&fields) };
                if visit(Row { bytes: start..end, kind, is_cut_off: false }).is_break() {
                    return;
                }
                start = end;
                if has_quotes {
                    next_quote = find_quote(text, end);
                }
                continue;
            }

            let line = first_line(text, start..end);
            let quote = stray.and_then(|field| opening_quote(text, field));
            let kind = match quote {
                _ if is_comment => RowKind::Comment(&[]),
                Some(quote) if spans_lines() || !is_closed(&text[line.clone()]) => {
                    RowKind::OpenQuote(quote)
                }
                // In `12" pizza`, the quote is text.
                _ => {
                    let parts = text[line.clone()].split(|&byte| byte == delimiter);
                    fill(&mut fields, start, parts.map(<[u8]>::len));
                    RowKind::Fields(&fields)
                }
            };
            let is_cut_off = matches!(kind, RowKind::OpenQuote(_))
                && after_line_ends(text, end) == text.len()
                && count_lines(&text[start..end]) <= MAX_ROW_LINES;
            (start, next_quote) = (line.end, find_quote(text, line.end));
            if visit(Row { bytes: line, kind, is_cut_off }).is_break() {
                return;
            }
            continue 'restart;
        }
        return;
    }
}

/// A field without the spaces around it, and how it is spelt.
#[inline]
pub(in crate::data) fn trimmed(text: &str, field: Range<usize>) -> (Range<usize>, Spelling) {
    let rest = text.as_bytes()[field.clone()].trim_ascii_start();
    let (start, written) = (field.end - rest.len(), rest.trim_ascii_end());
    let spelling = match written {
        [b'"', inside @ .., b'"'] if memchr(b'"', inside).is_some() => Spelling::Escaped,
        [b'"', .., b'"'] => Spelling::Quoted,
        _ => Spelling::Bare,
    };
    (start..start + written.len(), spelling)
}

/// The text of a [`trimmed`] field, with any quotes in it still doubled.
#[inline]
pub(in crate::data) fn inside<'t>(
    text: &'t str,
    field: &Range<usize>,
    spelling: Spelling,
) -> &'t str {
    let quotes = usize::from(spelling != Spelling::Bare);
    &text[field.start + quotes..field.end - quotes]
}

pub(super) fn decode(written: &str) -> String {
    let inside = &written.as_bytes()[1..written.len() - 1];
    String::from_utf8_lossy(&simd_csv::unescape(inside, b'"')).into_owned()
}

/// Unless it has, each line is a row.
pub(in crate::data) fn has_quote_across_lines(text: &[u8]) -> bool {
    let mut quotes = memchr::memchr_iter(b'"', text);
    while let Some(opening) = quotes.next() {
        let quoted = &text[opening..quotes.next().unwrap_or(text.len())];
        if memchr2(b'\n', b'\r', quoted).is_some() {
            return true;
        }
    }
    false
}

/// Whether as many quotes close as open.
pub(in crate::data) fn is_closed(text: &[u8]) -> bool {
    memchr::memchr_iter(b'"', text).count().is_multiple_of(2)
}

/// Lays out fields of these `lengths` from `start` on, and gives the end of the last.
#[inline]
fn fill(
    fields: &mut Vec<Range<usize>>,
    start: usize,
    lengths: impl Iterator<Item = usize>,
) -> usize {
    let mut next = start;
    fields.clear();
    for length in lengths {
        fields.push(next..next + length);
        next += length + 1;
    }
    next - 1
}

/// The first field that has taken in a delimiter or a line end, though no proper quotes are around it.
fn misquoted<'f>(
    text: &[u8],
    mut fields: impl Iterator<Item = &'f Range<usize>>,
    delimiter: u8,
) -> Option<Range<usize>> {
    let is_sound = |field: &&Range<usize>| {
        let written = &text[(*field).clone()];
        match written.trim_ascii() {
            _ if memchr(b'"', written).is_none() => true,
            [b'"', inside @ .., b'"'] if has_only_doubled_quotes(inside) => {
                inside.len() < MAX_ROW_LINES || count_lines(inside) <= MAX_ROW_LINES
            }
            _ => is_closed(written) && memchr3(delimiter, b'\n', b'\r', written).is_none(),
        }
    };
    fields.find(|field| !is_sound(field)).cloned()
}

/// The first from `start` on, or else the end of the text.
fn find_quote(text: &[u8], start: usize) -> usize {
    memchr(b'"', &text[start..]).map_or(text.len(), |at| start + at)
}

fn has_only_doubled_quotes(text: &[u8]) -> bool {
    let mut quotes = memchr::memchr_iter(b'"', text);
    while let Some(quote) = quotes.next() {
        if quotes.next() != Some(quote + 1) {
            return false;
        }
    }
    true
}

fn opening_quote(text: &[u8], field: Range<usize>) -> Option<usize> {
    let rest = text[field.clone()].trim_ascii_start();
    rest.starts_with(b"\"").then(|| field.end - rest.len())
}

fn first_line(text: &[u8], bytes: Range<usize>) -> Range<usize> {
    let length = memchr2(b'\n', b'\r', &text[bytes.clone()]).unwrap_or(bytes.len());
    bytes.start..bytes.start + length
}

fn count_lines(text: &[u8]) -> usize {
    crate::syntax::count_line_ends(text) + 1
}

#[inline]
fn after_line_ends(text: &[u8], start: usize) -> usize {
    start + text[start..].iter().take_while(|byte| matches!(byte, b'\n' | b'\r')).count()
}

/// The library knows no lone CR as a line end, so it gets an LF for each CR. It passes over the empty lines.
struct LineFeeds<'a>(&'a [u8]);

impl Read for LineFeeds<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (taken, rest) = self.0.split_at(buffer.len().min(self.0.len()));
        for (new, &old) in buffer.iter_mut().zip(taken) {
            *new = if old == b'\r' { b'\n' } else { old };
        }
        self.0 = rest;
        Ok(taken.len())
    }
}
