//! YAML, with several documents, anchors and comments.

use std::ops::Range;

use granit_parser::{Event, Options, Parser, ScalarStyle, ScanError, StructureStyle};

use super::{Container, Scalar, Sink, Spelling, SyntaxError};

pub(in crate::data) fn tokenize(text: &str, sink: &mut impl Sink) -> Result<(), SyntaxError> {
    Walk::new(text, 0, 0, sink).run()
}

/// One list of `text`. It is parsed at its column, since its other lines are indented to match.
pub(super) fn tokenize_part(
    text: &str,
    bytes: Range<usize>,
    sink: &mut impl Sink,
) -> Result<(), SyntaxError> {
    let is_bracketed = text[bytes.clone()].starts_with('[');
    let indent = if is_bracketed { 0 } else { bytes.start - line_start(text, bytes.start) };
    let part = " ".repeat(indent) + &text[bytes.clone()];
    Walk::new(&part, indent, bytes.start, sink).run()
}

pub(super) fn decode(written: &str) -> Option<String> {
    // Only the lines of a folded block start with their indentation.
    let header = if written.starts_with(' ') { ">\n" } else { "" };
    parser(&[header, written].concat()).find_map(|event| match event {
        Ok((Event::Scalar { value, .. }, _)) => Some(value.into_owned()),
        _ => None,
    })
}

fn parser(text: &str) -> impl Iterator<Item = Result<(Event<'_>, granit_parser::Span), ScanError>> {
    let mut options = Options::default();
    // A valid file may have any number of lines commented out.
    options.max_buffered_comment_events = usize::MAX;
    Parser::new_from_str_with_options(text, options)
}

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind(['\n', '\r']).map_or(0, |end| end + 1)
}

/// A list or an object that has not ended yet.
struct Open {
    container: Container,
    is_bracketed: bool,
    /// How many keys and values it has had.
    items: usize,
}

struct Walk<'t, 's, S> {
    text: &'t str,
    /// The byte `indent` of `text` is at `offset` in the file.
    indent: usize,
    offset: usize,
    open: Vec<Open>,
    /// The end of the last key, value or bracket.
    last_end: usize,
    sink: &'s mut S,
}

impl<'t, 's, S: Sink> Walk<'t, 's, S> {
    fn new(text: &'t str, indent: usize, offset: usize, sink: &'s mut S) -> Self {
        Walk { text, indent, offset, open: Vec::new(), last_end: indent, sink }
    }

    fn run(mut self) -> Result<(), SyntaxError> {
        for event in parser(self.text) {
            let (event, span) = event.map_err(|error| self.syntax_error(&error))?;
            let bytes = span.byte_range().unwrap_or(self.last_end..self.last_end);
            match event {
                Event::Scalar { value, style, anchor_id, .. } => {
                    self.scalar(&value, style, bytes, anchor_id);
                }
                Event::SequenceStart { style, anchor_id, .. } => {
                    self.open(Container::List, style, bytes, anchor_id);
                }
                Event::MappingStart { style, anchor_id, .. } => {
                    self.open(Container::Object, style, bytes, anchor_id);
                }
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => self.close(bytes),
                Event::Alias { anchor_id, .. } => self.alias(anchor_id, bytes),
                Event::Comment { .. } => self.sink.comment(self.in_file(bytes)),
                _ => {}
            }
        }
        Ok(())
    }

    fn in_file(&self, bytes: Range<usize>) -> Range<usize> {
        let moved = |byte: usize| self.offset + byte.saturating_sub(self.indent);
        moved(bytes.start)..moved(bytes.end)
    }

    fn syntax_error(&self, error: &ScanError) -> SyntaxError {
        let start = error.marker().byte_offset().unwrap_or(self.last_end).min(self.text.len());
        let length = self.text[start..].chars().next().map_or(0, char::len_utf8);
        SyntaxError { bytes: self.in_file(start..start + length), message: error.info() }
    }

    /// Counts one more item, and says whether it is a key.
    fn next_is_key(&mut self) -> bool {
        let Some(open) = self.open.last_mut() else { return false };
        open.items += 1;
        open.container == Container::Object && open.items % 2 == 1
    }

    fn scalar(&mut self, value: &str, style: ScalarStyle, mut bytes: Range<usize>, anchor: usize) {
        let is_literal = matches!(style, ScalarStyle::Literal { .. });
        let is_block = is_literal || matches!(style, ScalarStyle::Folded { .. });
        if is_block && !value.trim().is_empty() {
            let end = self.text[..bytes.end].trim_end().len();
            // All its lines have the same margin then.
            let has_lines = self.text[bytes.start..end.max(bytes.start)].contains(['\n', '\r']);
            let start = if has_lines { line_start(self.text, bytes.start) } else { bytes.start };
            bytes = start..end.max(start);
        } else if is_block {
            bytes.end = bytes.start;
        } else if bytes.is_empty() && self.text[bytes.start..].starts_with(':') {
            // The parser puts a value that is left out before its colon.
            bytes = bytes.start + 1..bytes.start + 1;
        }
        let written = &self.text[bytes.clone()];
        // The lines of a literal block are its text, with a margin.
        let text = if written.is_empty() || is_literal { written } else { value };
        let spelling = Spelling::of(written, text);
        self.last_end = bytes.end;
        let scalar = Scalar { text, bytes: self.in_file(bytes), spelling };
        if self.next_is_key() {
            return self.sink.key(scalar);
        }
        if anchor != 0 {
            self.sink.anchor(anchor);
        }
        self.sink.scalar(scalar);
    }

    fn alias(&mut self, anchor: usize, bytes: Range<usize>) {
        self.last_end = bytes.end;
        let text = &self.text[bytes.clone()];
        let written = Scalar { text, bytes: self.in_file(bytes), spelling: Spelling::Bare };
        if self.next_is_key() { self.sink.key(written) } else { self.sink.alias(anchor, written) }
    }

    fn open(
        &mut self,
        container: Container,
        style: StructureStyle,
        bytes: Range<usize>,
        anchor: usize,
    ) {
        let is_bracketed = style == StructureStyle::Flow;
        let is_under_key = self.open.last().is_some_and(|it| it.container == Container::Object);
        let start = match container {
            Container::List if !is_bracketed && is_under_key => self.first_dash(bytes.start),
            _ => bytes.start,
        };
        self.next_is_key();
        if anchor != 0 {
            self.sink.anchor(anchor);
        }
        self.sink.open(container, self.in_file(start..start).start);
        self.open.push(Open { container, is_bracketed, items: 0 });
        self.last_end = self.last_end.max(start);
    }

    /// The parser starts a list that is not indented below its key after the first dash, and others at it.
    fn first_dash(&self, start: usize) -> usize {
        let mut offset = self.last_end.min(start);
        for line in self.text[offset..start].split_inclusive(['\n', '\r']) {
            let content = line.trim_start_matches(' ');
            if content.starts_with('-') {
                return offset + line.len() - content.len();
            }
            offset += line.len();
        }
        start
    }

    /// Without a bracket, it ends with its last value.
    fn close(&mut self, bytes: Range<usize>) {
        if self.open.pop().is_some_and(|it| it.is_bracketed) && !bytes.is_empty() {
            self.last_end = bytes.end;
        }
        self.sink.close(self.in_file(self.last_end..self.last_end).start);
    }
}
