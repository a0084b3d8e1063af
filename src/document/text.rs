//! The rope, and the one place where a client's positions become bytes and back.
//!
//! A byte order mark is kept out of the rope, so that nothing else has to know of it.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;
use std::ops::Range;

use ropey::str_utils::line_to_byte_idx;
use ropey::{Rope, RopeSlice};

use crate::syntax::{Lines, MAX_LINE_BYTES, Point, split_line};

const MARK: &str = "\u{feff}";

/// What a client counts columns in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

#[derive(Clone)]
pub(crate) struct Text {
    rope: Rope,
    has_mark: bool,
    // A rope of one chunk counts these anew each time it is asked.
    len_bytes: usize,
    len_lines: usize,
}

impl Text {
    pub(super) fn new(text: &str) -> Text {
        let unmarked = text.strip_prefix(MARK);
        let rope = Rope::from_str(unmarked.unwrap_or(text));
        let (len_bytes, len_lines) = (rope.len_bytes(), rope.len_lines());
        Text { rope, has_mark: unmarked.is_some(), len_bytes, len_lines }
    }

    /// Makes the mark a character like any other until the next change, which may move or remove it.
    pub(super) fn expose_mark(&mut self) {
        if std::mem::take(&mut self.has_mark) {
            self.rope.insert(0, MARK);
            self.len_bytes += MARK.len();
        }
    }

    /// Has a mark from now on just if `new` has one, and gives the rest of `new`.
    pub(super) fn take_mark_of<'a>(&mut self, new: &'a str) -> &'a str {
        self.has_mark = new.starts_with(MARK);
        new.strip_prefix(MARK).unwrap_or(new)
    }

    /// How many columns the client has on `line` before its first byte.
    fn mark_width(&self, line: usize, encoding: Encoding) -> usize {
        match encoding {
            _ if line > 0 || !self.has_mark => 0,
            Encoding::Utf8 => MARK.len(),
            Encoding::Utf16 | Encoding::Utf32 => 1,
        }
    }

    pub(crate) fn len_bytes(&self) -> usize {
        self.len_bytes
    }

    /// A final line end starts one more, empty line.
    pub(crate) fn len_lines(&self) -> usize {
        self.len_lines
    }

    /// All of it in one piece, without its mark.
    pub(crate) fn flat(&self) -> String {
        String::from(&self.rope)
    }

    pub(crate) fn reader(&self) -> Reader<'_> {
        Reader { text: self, next: Cell::new((0, "", 0)) }
    }

    /// The nearest point that exists: not past the line's end or the text's, nor inside a character.
    pub(crate) fn point(&self, line: usize, column: usize, encoding: Encoding) -> Point {
        let column = column.saturating_sub(self.mark_width(line, encoding));
        if let Some(text) = self.ascii_line(line) {
            return Point { line, byte: column.min(text.len()) };
        }
        let Some(content) = self.content(line) else {
            return self.point(self.len_lines() - 1, usize::MAX, encoding);
        };
        let character = match encoding {
            Encoding::Utf8 => content.byte_to_char(column.min(content.len_bytes())),
            Encoding::Utf16 => content.utf16_cu_to_char(column.min(content.len_utf16_cu())),
            Encoding::Utf32 => column.min(content.len_chars()),
        };
        Point { line, byte: content.char_to_byte(character) }
    }

    pub(crate) fn column(&self, point: Point, encoding: Encoding) -> usize {
        self.mark_width(point.line, encoding) + self.width_before(point, encoding)
    }

    fn width_before(&self, point: Point, encoding: Encoding) -> usize {
        if encoding == Encoding::Utf8 || point.byte == 0 {
            return point.byte;
        }
        let near = self.chunk_from_line(point.line).and_then(|(rest, _)| rest.get(..point.byte));
        match (near, encoding) {
            (Some(before), _) if before.is_ascii() => return point.byte,
            (Some(before), Encoding::Utf16) => return before.encode_utf16().count(),
            (Some(before), _) => return before.chars().count(),
            (None, _) => {}
        }
        let Some(line) = self.rope.get_line(point.line) else { return 0 };
        let character = line.byte_to_char(point.byte.min(line.len_bytes()));
        if encoding == Encoding::Utf16 { line.char_to_utf16_cu(character) } else { character }
    }

    /// The line end that `line` has, or else the first in the text.
    pub(crate) fn line_end(&self, line: usize) -> &'static str {
        let end_of = |line: usize| {
            let whole = self.rope.get_line(line)?;
            match whole.len_bytes() - self.content(line)?.len_bytes() {
                0 => None,
                2 => Some("\r\n"),
                _ => Some(if whole.byte(whole.len_bytes() - 1) == b'\r' { "\r" } else { "\n" }),
            }
        };
        end_of(line).or_else(|| end_of(0)).unwrap_or("\n")
    }

    pub(super) fn is_after_cr(&self, line: usize) -> bool {
        self.rope
            .line_to_byte(line)
            .checked_sub(1)
            .is_some_and(|byte| self.rope.byte(byte) == b'\r')
    }

    /// `None` unless the range is within the text.
    pub(crate) fn slice(&self, range: Range<Point>) -> Option<RopeSlice<'_>> {
        let byte = |point: Point| Some(self.rope.try_line_to_byte(point.line).ok()? + point.byte);
        self.rope.get_byte_slice(byte(range.start)?..byte(range.end)?)
    }

    pub(super) fn replace(&mut self, range: Range<Point>, new: &str) {
        let [start, end] = [range.start, range.end]
            .map(|point| self.rope.byte_to_char(self.rope.line_to_byte(point.line) + point.byte));
        self.rope.remove(start..end);
        self.rope.insert(start, new);
        if start == 0 && !self.has_mark && self.rope.get_char(0) == MARK.chars().next() {
            self.rope.remove(..1);
            self.has_mark = true;
        }
        (self.len_bytes, self.len_lines) = (self.rope.len_bytes(), self.rope.len_lines());
    }

    /// What must be replaced, and by which part of `new`, for the text to become `new`.
    pub(super) fn difference<'a>(&self, new: &'a str) -> Option<(Range<Point>, &'a str)> {
        let length = self.len_bytes();
        let mut prefix = self.rope.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
        if prefix == length && prefix == new.len() {
            return None;
        }
        while !new.is_char_boundary(prefix) {
            prefix -= 1;
        }
        let backwards = self.rope.bytes_at(length).reversed().take(length - prefix);
        let mut suffix =
            backwards.zip(new[prefix..].bytes().rev()).take_while(|(a, b)| a == b).count();
        while !new.is_char_boundary(new.len() - suffix) {
            suffix -= 1;
        }
        let point = |byte: usize| {
            let line = self.rope.byte_to_line(byte);
            Point { line, byte: byte - self.rope.line_to_byte(line) }
        };
        Some((point(prefix)..point(length - suffix), &new[prefix..new.len() - suffix]))
    }

    /// Most lines lie within one chunk, where they are found much sooner than by slicing the rope.
    /// This gives the rest of the chunk that the line starts in, and the byte after it.
    fn chunk_from_line(&self, number: usize) -> Option<(&str, usize)> {
        let (chunk, start, _, first) = self.rope.get_chunk_at_line_break(number)?;
        Some((&chunk[line_to_byte_idx(chunk, number - first)..], start + chunk.len()))
    }

    /// In such a line, every encoding counts bytes.
    fn ascii_line(&self, number: usize) -> Option<&str> {
        split_line(self.chunk_from_line(number)?.0)
            .map(|(line, _)| line)
            .filter(|line| line.is_ascii())
    }

    fn content(&self, line: usize) -> Option<RopeSlice<'_>> {
        let line = self.rope.get_line(line)?;
        let mut length = line.len_bytes();
        for end in *b"\n\r" {
            if length > 0 && line.byte(length - 1) == end {
                length -= 1;
            }
        }
        Some(line.byte_slice(..length))
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.has_mark { MARK } else { "" }, self.rope)
    }
}

impl Lines for Text {
    fn line(&self, number: usize) -> Option<Cow<'_, str>> {
        self.reader().read(number)
    }
}

/// Reads lines in any order, but the next one without a search.
pub(crate) struct Reader<'t> {
    text: &'t Text,
    /// The number of the next line, the rest of the chunk that it starts in, and the byte after that.
    next: Cell<(usize, &'t str, usize)>,
}

impl<'t> Reader<'t> {
    fn read(&self, number: usize) -> Option<Cow<'t, str>> {
        if number >= self.text.len_lines {
            return None;
        }
        let (mut chunk, mut end) = match self.next.get() {
            (next, rest, end) if next == number => (rest, end),
            _ => self.text.chunk_from_line(number)?,
        };
        let mut line = Cow::Borrowed("");
        loop {
            if let Some((last_part, rest)) = split_line(chunk) {
                self.next.set((number + 1, rest, end));
                return Some(line + last_part);
            }
            line += chunk;
            if end == self.text.len_bytes || line.len() > MAX_LINE_BYTES {
                return Some(line);
            }
            chunk = self.text.rope.chunk_at_byte(end).0;
            end += chunk.len();
        }
    }
}

impl Lines for Reader<'_> {
    fn line(&self, number: usize) -> Option<Cow<'_, str>> {
        self.read(number)
    }
}
