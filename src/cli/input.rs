//! Opens a source, and hands it out in batches for the workers.

use std::io::{self, Cursor, Read};
use std::ops::Range;
use std::sync::Arc;

use bytes::Bytes;
use bytestring::ByteString;
use encoding_rs::UTF_8;
use memmap2::MmapMut;

use super::batch::{Batch, Portion, Rows};
use super::pieces::{Piece, Pieces};
use super::source::Source;
use crate::data::{Head, MAX_HEAD_BYTES, MAX_WHOLE_BYTES, Reader, Records};
use crate::stream::{decoded, fill};
use crate::syntax::{Format, Kind, TextLines};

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
        let (options, mut input) =
            (source.settings.options, decoded(source.open()?, source.settings.encoding));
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
        let of_piece = |piece: Piece, portion: &mut dyn FnMut(Piece) -> Portion| Batch {
            bytes_read: piece.bytes_read,
            is_last: piece.is_last,
            portion: portion(piece),
        };
        Some(match self {
            Input::Text(pieces) => pieces.next(buffer)?.map(|it| of_piece(it, &mut Portion::Text)),
            Input::Rows { pieces, head, is_first } => pieces.next(buffer)?.map(|it| {
                let is_first = std::mem::take(is_first);
                of_piece(it, &mut |it| Portion::Rows(Rows::new(it.bytes, head.clone(), is_first)))
            }),
            Input::Document { records, left, batch, bytes } => {
                let Range { start, end } = left.take()?;
                let own = start..end.min(start + *batch);
                *left = Some(own.end..end).filter(|rest| !rest.is_empty());
                let bytes_read = *bytes / end.max(1) * own.len();
                Ok(Batch {
                    portion: Portion::Records(Arc::clone(records), own),
                    bytes_read,
                    is_last: left.is_none(),
                })
            }
        })
    }
}

/// `size` is that of the file, if it is one.
fn read_whole(mut input: impl Read, size: Option<u64>, format: Format) -> io::Result<ByteString> {
    let too_large = || {
        io::Error::other(format!(
            "{} is read as a whole, and this is over {} GiB; write it as JSONL, a record on each line, which has no limit",
            format.name(),
            MAX_WHOLE_BYTES >> 30
        ))
    };
    let size = size.unwrap_or(0);
    if size > MAX_WHOLE_BYTES {
        return Err(too_large());
    }
    // To get fresh memory in small pages takes as long as to parse what is in it.
    let mut memory = MmapMut::map_anon(size as usize + 1)?;
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    let length = fill(&mut input, &mut memory)?;
    if length < memory.len() {
        return Ok(text_of(Bytes::from_owner(memory).slice(..length)));
    }
    // A pipe has no size, and text in another encoding can grow.
    let mut bytes = Vec::new();
    Cursor::new(memory).chain(input).take(MAX_WHOLE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_WHOLE_BYTES { Err(too_large()) } else { Ok(text_of(bytes.into())) }
}

/// Bytes that are not UTF-8 become U+FFFD.
pub(super) fn text_of(bytes: Bytes) -> ByteString {
    ByteString::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(&error.into_bytes()).into_owned().into())
}
