//! The tokenizers. Each hands on what a library has found, with its place in the text.

pub(super) mod csv;
pub(super) mod json;
pub(super) mod within;
pub(super) mod yaml;

use std::borrow::Cow;
use std::ops::Range;

use crate::syntax::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Container {
    List,
    Object,
}

/// How the text of a scalar follows from its bytes in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    /// They are the text.
    Bare,
    /// They are the text between two quotes.
    Quoted,
    /// It takes [`decode`].
    Escaped,
}

/// A string, a number or a word such as `null`.
pub(super) struct Scalar<'a> {
    pub(super) text: &'a str,
    /// With its quotes.
    pub(super) bytes: Range<usize>,
    pub(super) spelling: Spelling,
}

/// Takes the tokens of JSON or YAML, in the order of the text.
pub(super) trait Sink {
    fn open(&mut self, container: Container, start: usize);
    fn close(&mut self, end: usize);
    fn key(&mut self, key: Scalar<'_>);
    fn scalar(&mut self, scalar: Scalar<'_>);
    fn comment(&mut self, _bytes: Range<usize>) {}
    /// The next value can be referred to by this number.
    fn anchor(&mut self, _number: usize) {}
    /// A value that stands for an earlier one. `written` is the reference itself.
    fn alias(&mut self, _number: usize, written: Scalar<'_>) {
        self.scalar(written);
    }
}

/// Why a text does not parse.
#[derive(Debug)]
pub(super) struct SyntaxError {
    pub(super) bytes: Range<usize>,
    pub(super) message: String,
}

impl Spelling {
    /// That of a scalar which is `written` so in the file.
    fn of(written: &str, text: &str) -> Spelling {
        let is_quoted = written.starts_with(['"', '\'']) && written.len() == text.len() + 2;
        if is_quoted && !written.contains(['\n', '\r', '\\']) {
            Spelling::Quoted
        } else if written == text {
            Spelling::Bare
        } else {
            Spelling::Escaped
        }
    }
}

/// The text of the scalar that is `written` so.
pub(super) fn decode(format: Format, written: &str, spelling: Spelling) -> Cow<'_, str> {
    let decoded = match (spelling, format) {
        (Spelling::Bare, _) => return written.into(),
        (Spelling::Quoted, _) => return written[1..written.len() - 1].into(),
        (Spelling::Escaped, Format::Csv | Format::Tsv) => Some(csv::decode(written)),
        (Spelling::Escaped, Format::Json | Format::JsonLines) => json::decode(written),
        (Spelling::Escaped, Format::Yaml) => yaml::decode(written),
    };
    decoded.map_or(written.into(), Cow::Owned)
}

/// Goes through one list of `text` again. Tables have none.
pub(super) fn tokenize_list(
    format: Format,
    text: &str,
    bytes: Range<usize>,
    sink: &mut impl Sink,
) -> Result<(), SyntaxError> {
    match format {
        Format::Yaml => yaml::tokenize_part(text, bytes, sink),
        _ => json::tokenize(text, bytes, sink),
    }
}

/// Goes through all of a text in JSON or YAML.
pub(super) fn tokenize(
    text: &str,
    format: Format,
    sink: &mut impl Sink,
) -> Result<(), SyntaxError> {
    match format {
        Format::Yaml => yaml::tokenize(text, sink),
        _ => json::tokenize(text, 0..text.len(), sink),
    }
}
