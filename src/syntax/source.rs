//! Where the parser gets its lines from.

use std::borrow::Cow;
use std::ops::Range;

/// Text that can be read a line at a time. LF, CRLF and CR each end a line.
pub(crate) trait Lines {
    /// The line without its end. One that is over the limit may be cut short, though still over it.
    fn line(&self, number: usize) -> Option<Cow<'_, str>>;
}

/// The lines of a string.
pub(crate) struct TextLines<'a> {
    text: &'a str,
    ranges: Vec<Range<usize>>,
}

impl<'a> TextLines<'a> {
    pub(crate) fn new(text: &'a str) -> TextLines<'a> {
        let mut ranges = Vec::with_capacity(text.len() / 64);
        ranges.extend(line_ranges(text.as_bytes()));
        TextLines { text, ranges }
    }

    pub(crate) fn len(&self) -> usize {
        self.ranges.len()
    }
}

impl Lines for TextLines<'_> {
    #[inline]
    fn line(&self, number: usize) -> Option<Cow<'_, str>> {
        Some(Cow::Borrowed(&self.text[self.ranges.get(number)?.clone()]))
    }
}

/// Each line of `text` without its end. A final line end starts no further line.
fn line_ranges(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        let line = start..start + length;
        start = line.end + if rest[length..].starts_with(b"\r\n") { 2 } else { 1 };
        Some(line)
    })
}
