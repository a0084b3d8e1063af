//! Opens a source, and hands it out in batches for the workers.

use std::io::{self, Cursor, Read};
use std::ops::Range;
use std::sync::Arc;

use bytestring::ByteString;
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::batch::{Batch, Content, Rows};
use super::pieces::{Piece, Pieces};
use super::source::Source;
use crate::data::{Head, MAX_HEAD_BYTES, Reader, Records};
use crate::syntax::{Format, Kind, TextLines};

/// JSON and YAML are held in memory, unlike any other input.
const MAX_DOCUMENT_BYTES: u64 = 1 << 30;

pub(super) enum Input {
    Text(Pieces),
    Rows {
        pieces: Pieces,
        head: Head,
        is_first: bool,
    },
    /// The records that are left, and how many go in a batch.
    Document {
        records: Arc<Records>,
        left: Option<Range<usize>>,
        batch: usize,
        bytes: usize,
    },
}

impl Input {
    /// A batch is about `batch_bytes` of the text.
    pub(super) fn open(source: &Source, batch_bytes: usize) -> io::Result<Input> {
        let (options, mut input) = (source.settings.options, decoded(source)?);
        let mut start = Vec::new();
        if matches!(options.kind, Kind::Data(Format::Csv | Format::Tsv | Format::JsonLines)) {
            input.by_ref().take(MAX_HEAD_BYTES as u64).read_to_end(&mut start)?;
        }
        let (reader, _) =
            Reader::choose(&TextLines::new(&UTF_8.decode_without_bom_handling(&start).0), options);
        let input = Box::new(Cursor::new(start).chain(input));
        Ok(match reader {
            Reader::Text => Input::Text(Pieces::new(input, batch_bytes, options.window(), None)),
            Reader::Rows(head) => {
                let pieces = Pieces::new(input, batch_bytes, 0, Some(head.clone()));
                Input::Rows { pieces, head, is_first: true }
            }
            Reader::Document(format) => {
                let text = read_whole(input, source.size(), format)?;
                let bytes = text.len();
                let records = Arc::new(Records::of_document(text, format, options));
                let batch = records.len().div_ceil(bytes.div_ceil(batch_bytes).max(1));
                Input::Document { left: Some(0..records.len()), records, batch, bytes }
            }
        })
    }

    /// `buffer` is only there to be used again.
    pub(super) fn next(&mut self, buffer: Vec<u8>) -> Option<io::Result<Batch>> {
        let of_piece = |piece: Piece, content: &mut dyn FnMut(Piece) -> Content| Batch {
            bytes_read: piece.bytes_read,
            is_last: piece.is_last,
            content: content(piece),
        };
        Some(match self {
            Input::Text(pieces) => pieces.next(buffer)?.map(|it| of_piece(it, &mut Content::Text)),
            Input::Rows { pieces, head, is_first } => pieces.next(buffer)?.map(|it| {
                let is_first = std::mem::take(is_first);
                of_piece(it, &mut |it| Content::Rows(Rows::new(it.bytes, head.clone(), is_first)))
            }),
            Input::Document { records, left, batch, bytes } => {
                let Range { start, end } = left.take()?;
                let own = start..end.min(start + *batch);
                *left = Some(own.end..end).filter(|rest| !rest.is_empty());
                let bytes_read = *bytes / end.max(1) * own.len();
                Ok(Batch {
                    content: Content::Records(Arc::clone(records), own),
                    bytes_read,
                    is_last: left.is_none(),
                })
            }
        })
    }
}

/// The input becomes UTF-8. What already is passes through, to be checked on all cores.
fn decoded(source: &Source) -> io::Result<impl Read + use<>> {
    let other = Some(source.settings.encoding).filter(|&it| it != UTF_8);
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(other).bom_override(true).utf8_passthru(other.is_none()).strip_bom(true);
    Ok(decoder.build(source.open()?))
}

/// `size` is that of the file, if it is one.
fn read_whole(input: impl Read, size: Option<u64>, format: Format) -> io::Result<ByteString> {
    let mut bytes = Vec::new();
    if size.is_none_or(|size| size <= MAX_DOCUMENT_BYTES) {
        bytes.reserve(size.unwrap_or(0) as usize + 1);
        input.take(MAX_DOCUMENT_BYTES + 1).read_to_end(&mut bytes)?;
    }
    if size.unwrap_or(0).max(bytes.len() as u64) > MAX_DOCUMENT_BYTES {
        return Err(io::Error::other(format!(
            "{} is read as a whole, and this is over {} GiB; write it as JSONL, a record on each line, which has no limit",
            format.name(),
            MAX_DOCUMENT_BYTES >> 30
        )));
    }
    Ok(text_of(bytes))
}

/// Bytes that are not UTF-8 become U+FFFD.
pub(super) fn text_of(bytes: Vec<u8>) -> ByteString {
    String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
        .into()
}
