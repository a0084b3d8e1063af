//! One value as plain text for the text reader, with the way back from that text to the file.

use std::ops::Range;

use bytestring::ByteString;

use super::flat_text::FlatText;
use super::tokens::{self, Container, Scalar, Sink, Spelling};
use super::tree::Node;
use crate::syntax::{Format, Origin, Span, line_ranges};

pub(super) struct Excerpt {
    pub(super) text: String,
    format: Format,
    pieces: Vec<Piece>,
}

/// Some bytes of the excerpt, and those of the file that they come from. Where the two are as long, each byte
/// has its own place.
struct Piece {
    own: Range<usize>,
    file: Range<usize>,
}

impl Excerpt {
    pub(super) fn new(format: Format) -> Excerpt {
        Excerpt { text: String::new(), format, pieces: Vec::new() }
    }

    /// Adds a line of the `file` as it is.
    pub(super) fn push_line(&mut self, file: &str, bytes: Range<usize>) {
        self.push(&file[bytes.clone()], bytes);
        self.text.push('\n');
    }

    /// Adds the text of a string, or a line for each row of a list. Gives `None` for a list that is no board.
    pub(super) fn push_value(&mut self, file: &str, node: &Node) -> Option<()> {
        let Some(spelling) = node.spelling() else {
            let format = self.format;
            let mut list = ListWriter::new(file, self);
            tokens::tokenize_list(format, file, node.bytes(), &mut list).ok()?;
            let is_mixed = list.has_scalars && list.has_objects;
            return (!is_mixed && !list.has_alias).then_some(());
        };
        let text = tokens::decode(self.format, &file[node.bytes()], spelling);
        self.push_scalar(file, &Scalar { text: &text, bytes: node.bytes(), spelling });
        Some(())
    }

    fn push(&mut self, text: &str, file: Range<usize>) {
        let own = self.text.len()..self.text.len() + text.len();
        self.text.push_str(text);
        let is_plain = |piece: &Piece| piece.own.len() == piece.file.len();
        let piece = Piece { own, file };
        match self.pieces.last_mut() {
            Some(last)
                if (last.own.end, last.file.end) == (piece.own.start, piece.file.start)
                    && is_plain(last)
                    && is_plain(&piece) =>
            {
                (last.own.end, last.file.end) = (piece.own.end, piece.file.end);
            }
            _ => self.pieces.push(piece),
        }
    }

    fn push_scalar(&mut self, file: &str, &Scalar { text, ref bytes, spelling }: &Scalar<'_>) {
        match spelling {
            Spelling::Bare => self.push(text, bytes.clone()),
            Spelling::Quoted => self.push(text, bytes.start + 1..bytes.end - 1),
            Spelling::Escaped => self.push_escaped(file, text, bytes.clone()),
        }
    }

    /// Finds each character of `text` in the `bytes` that it was decoded from. Those have all that it has, in
    /// order, but for escapes and for white space, which YAML folds.
    fn push_escaped(&mut self, file: &str, text: &str, bytes: Range<usize>) {
        let is_table = matches!(self.format, Format::Csv | Format::Tsv);
        let quote = file[bytes.clone()].chars().next().filter(|c| matches!(c, '"' | '\''));
        let has_backslashes = match self.format {
            Format::Yaml => quote == Some('"'),
            _ => !is_table,
        };
        let mut at = bytes.start + usize::from(quote.is_some());
        for character in text.chars() {
            let found = find_next(&file[at..bytes.end], character, has_backslashes);
            self.push(character.encode_utf8(&mut [0; 4]), at + found.start..at + found.end);
            at += found.end;
        }
    }

    /// Where the character at this byte of the excerpt starts in the file.
    fn start_in_file(&self, offset: usize) -> usize {
        let index = self.pieces.partition_point(|piece| piece.own.start <= offset);
        let Some(Piece { own, file }) = self.pieces.get(index.saturating_sub(1)) else { return 0 };
        match offset.saturating_sub(own.start) {
            distance if distance >= own.len() => file.end,
            distance if own.len() == file.len() => file.start + distance,
            _ => file.start,
        }
    }

    /// Where the character before this byte ends.
    fn end_in_file(&self, offset: usize) -> usize {
        let index = self.pieces.partition_point(|piece| piece.own.start < offset);
        let Some(Piece { own, file }) = self.pieces.get(index.saturating_sub(1)) else { return 0 };
        let distance = offset.saturating_sub(own.start).min(own.len());
        if own.len() == file.len() { file.start + distance } else { file.end }
    }

    pub(super) fn origin<'a>(&'a self, file: &'a FlatText) -> impl Origin {
        let line_starts = line_ranges(&self.text).map(|line| line.start).collect();
        ExcerptOf { excerpt: self, line_starts, file }
    }
}

/// The bytes of `written` that stand for the next `character`. They are empty if it was only implied.
fn find_next(written: &str, character: char, has_backslashes: bool) -> Range<usize> {
    let mut rest = written.char_indices();
    while let Some((at, found)) = rest.next() {
        if found == '\\' && has_backslashes {
            let length = match rest.next() {
                // A backslash at the end of a line only joins the next to it.
                Some((_, '\n' | '\r')) => {
                    let after = written[at + 1..].trim_start();
                    let skipped = written.len() - after.len();
                    let next = find_next(after, character, has_backslashes);
                    return skipped + next.start..skipped + next.end;
                }
                Some((_, 'x')) => r"\x41".len(),
                Some((_, 'U')) => r"\U0001F600".len(),
                Some((_, 'u')) => r"\u0041".len() * character.len_utf16(),
                Some((_, other)) => 1 + other.len_utf8(),
                None => 1,
            };
            return at..written.get(..at + length).map_or(at + 1, str::len);
        } else if found == character {
            return at..at + found.len_utf8();
        } else if character.is_whitespace()
            && !found.is_whitespace()
            && !matches!(found, '"' | '\'')
        {
            return at..at;
        }
    }
    0..0
}

struct ExcerptOf<'a> {
    excerpt: &'a Excerpt,
    line_starts: Vec<usize>,
    file: &'a FlatText,
}

impl Origin for ExcerptOf<'_> {
    fn span(&self, span: Span) -> Span {
        let line = self.line_starts[span.line];
        let start = self.excerpt.start_in_file(line + span.start);
        let end =
            if span.bytes().is_empty() { start } else { self.excerpt.end_in_file(line + span.end) };
        self.file.span(start..end.max(start))
    }

    fn line(&self, number: usize) -> ByteString {
        self.file.shared_line(number)
    }
}

/// Writes a list as `[5,3,0]`, with a line for each row.
struct ListWriter<'a> {
    file: &'a str,
    excerpt: &'a mut Excerpt,
    depth: usize,
    /// The depth of the object that is the present cell, where it starts, and whether it has had its `value`.
    object: Option<(usize, usize, bool)>,
    is_at_value: bool,
    is_in_row: bool,
    has_scalars: bool,
    has_objects: bool,
    /// The cells of an alias have no place of their own, to be marked or mended.
    has_alias: bool,
}

impl<'a> ListWriter<'a> {
    fn new(file: &'a str, excerpt: &'a mut Excerpt) -> ListWriter<'a> {
        ListWriter {
            file,
            excerpt,
            depth: 0,
            object: None,
            is_at_value: false,
            is_in_row: false,
            has_scalars: false,
            has_objects: false,
            has_alias: false,
        }
    }

    fn cell(&mut self, cell: &Scalar<'_>) {
        self.excerpt.text.push(if self.is_in_row { ',' } else { '[' });
        self.is_in_row = true;
        if is_null(cell) {
            self.excerpt.push("null", cell.bytes.clone());
        } else {
            self.excerpt.push_scalar(self.file, cell);
        }
    }
}

/// YAML has several ways to write it, one of which is to write nothing.
pub(super) fn is_null(cell: &Scalar<'_>) -> bool {
    cell.spelling == Spelling::Bare && matches!(cell.text, "" | "~" | "null" | "Null" | "NULL")
}

impl Sink for ListWriter<'_> {
    fn open(&mut self, container: Container, start: usize) {
        self.depth += 1;
        if container == Container::Object && self.object.is_none() {
            (self.object, self.has_objects) = (Some((self.depth, start, false)), true);
        }
    }

    fn close(&mut self, end: usize) {
        match self.object {
            Some((depth, start, has_value)) if depth == self.depth => {
                if !has_value {
                    self.cell(&Scalar { text: "", bytes: start..end, spelling: Spelling::Bare });
                }
                self.object = None;
            }
            None if self.is_in_row => {
                self.excerpt.text.push_str("]\n");
                self.is_in_row = false;
            }
            _ => {}
        }
        self.depth -= 1;
    }

    fn key(&mut self, key: Scalar<'_>) {
        self.is_at_value = key.text == "value";
    }

    fn alias(&mut self, _number: usize, _written: Scalar<'_>) {
        self.has_alias = true;
    }

    fn scalar(&mut self, scalar: Scalar<'_>) {
        if let Some((depth, _, has_value)) = &mut self.object {
            if *depth == self.depth && self.is_at_value && !std::mem::replace(has_value, true) {
                self.cell(&scalar);
            }
            return;
        }
        self.has_scalars = true;
        if is_row(&scalar, self.depth) && !self.is_in_row {
            self.excerpt.push_scalar(self.file, &scalar);
            self.excerpt.text.push('\n');
        } else {
            self.cell(&scalar);
        }
    }
}

/// Whether an item at this `depth` of a list is a whole row, as `"53..7...."` is.
pub(super) fn is_row(item: &Scalar<'_>, depth: usize) -> bool {
    depth == 1
        && item.text.len() >= crate::board::MIN_SIDE
        && super::prefilter::is_like_row(item.text)
}
