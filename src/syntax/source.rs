//! Where the parser gets its lines from.

use std::borrow::Cow;
use std::ops::Range;

/// Text that can be read a line at a time. LF, CRLF and CR each end a line.
pub(crate) trait Lines {
    /// The line without its end. One that is over the limit may be cut short, though still over it.
    fn line(&self, number: usize) -> Option<Cow<'_, str>>;
}

/// The lines of a string. A final line end starts no further one.
pub(crate) struct TextLines<'a> {
    text: &'a str,
    ranges: Vec<Range<usize>>,
}

impl<'a> TextLines<'a> {
    pub(crate) fn new(text: &'a str) -> TextLines<'a> {
        let mut ranges = Vec::with_capacity(text.len() / 64);
        ranges.extend(line_ranges(text).take_while(|line| line.start < text.len()));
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

/// What comes before the first line end, and what comes after it.
#[inline]
pub(crate) fn split_line(text: &str) -> Option<(&str, &str)> {
    let (line, rest) = text.split_at(memchr::memchr2(b'\n', b'\r', text.as_bytes())?);
    Some((line, rest.strip_prefix("\r\n").unwrap_or(&rest[1..])))
}

/// The bytes of each line without its end. A final line end starts one more, empty line.
pub(crate) fn line_ranges(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let own = rest?;
        let (start, split) = (text.len() - own.len(), split_line(own));
        rest = split.map(|(_, rest)| rest);
        Some(start..start + split.map_or(own, |(line, _)| line).len())
    })
}

pub(crate) fn count_line_ends(text: &[u8]) -> usize {
    let lone_returns =
        memchr::memchr_iter(b'\r', text).filter(|at| text.get(at + 1) != Some(&b'\n'));
    memchr::memchr_iter(b'\n', text).count() + lone_returns.count()
}
