//! Cuts a stream of any size into pieces that can be parsed apart.
//!
//! A piece is some lines of its own, with a margin of its neighbours' lines on either side. The margin
//! after them holds all that the scanner may look at. The margin before them lets it fall into step. CSV and
//! JSONL need no margins, since they are cut between two records.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::UTF_8;

use crate::data::Head;
use crate::stream::fill;
use crate::syntax::{MAX_LINE_BYTES, MAX_ROW_BYTES};

/// What is kept of a line over the limit: enough for it to be over the limit still.
const KEPT_OF_LONG_LINE: usize = MAX_LINE_BYTES + 1;

const GROWTH: usize = 32 << 10;

#[derive(Default)]
pub(super) struct Piece {
    pub(super) bytes: Vec<u8>,
    pub(super) lines_before: usize,
    pub(super) lines_after: usize,
    /// How much of the input was read for it.
    pub(super) bytes_read: usize,
    pub(super) is_last: bool,
}

impl Piece {
    /// Bytes that are not UTF-8 become U+FFFD.
    pub(super) fn text(&self) -> Cow<'_, str> {
        UTF_8.decode_without_bom_handling(&self.bytes).0
    }
}

pub(super) struct Pieces {
    input: Box<dyn Read>,
    piece_bytes: usize,
    /// How many lines make a margin.
    window: usize,
    /// `None` unless it is CSV or JSONL.
    head: Option<Head>,
    is_at_start: bool,
    /// The next piece so far: its margin, its first lines, and the start of an unfinished one.
    carried: Vec<u8>,
    margin: Overlap,
    is_done: bool,
}

/// Some whole lines.
#[derive(Clone, Copy, Default)]
struct Overlap {
    lines: usize,
    bytes: usize,
}

impl Pieces {
    pub(super) fn new(
        input: Box<dyn Read>,
        piece_bytes: usize,
        window: usize,
        head: Option<Head>,
    ) -> Pieces {
        let (carried, margin) = Default::default();
        Pieces {
            input,
            piece_bytes,
            window,
            head,
            is_at_start: true,
            carried,
            margin,
            is_done: false,
        }
    }

    /// `buffer` is only there to be used again.
    pub(super) fn next(&mut self, mut buffer: Vec<u8>) -> Option<io::Result<Piece>> {
        if self.is_done {
            return None;
        }
        let piece = self.read(&mut buffer).map(|piece| Piece { bytes: buffer, ..piece });
        self.is_at_start = false;
        self.is_done = piece.as_ref().map_or(true, |piece| piece.is_last);
        Some(piece)
    }

    fn read(&mut self, buffer: &mut Vec<u8>) -> io::Result<Piece> {
        let before = self.margin;
        let mut piece = Piece { lines_before: before.lines, ..Piece::default() };
        // The old bytes stay until they are overwritten, because clearing them takes as long as reading.
        buffer.resize(buffer.len().max(self.carried.len()), 0);
        buffer[..self.carried.len()].copy_from_slice(&self.carried);
        let mut filled = self.carried.len();
        self.carried.clear();
        loop {
            let count = self.read_after(buffer, filled)?;
            piece.bytes_read += count;
            if count < self.piece_bytes {
                return Ok(Piece { is_last: true, ..piece });
            }
            // A CR at the very end may be the first half of a CRLF.
            let settled = buffer.strip_suffix(b"\r").unwrap_or(buffer);
            let end = memchr::memrchr2(b'\n', b'\r', settled)
                .map_or(0, |last| last + 1)
                .max(before.bytes);
            if settled.len() - end > KEPT_OF_LONG_LINE {
                buffer.drain(end + KEPT_OF_LONG_LINE..settled.len());
            }
            filled = buffer.len();
            if let Some(head) = &self.head {
                let end = head.whole_rows(&buffer[..end], self.is_at_start);
                if end == 0 {
                    continue;
                }
                self.carried.extend_from_slice(&buffer[end..]);
                buffer.truncate(end);
                return Ok(piece);
            }
            let after = last_lines(&buffer[before.bytes..end], self.window);
            let own_end = end - after.bytes;
            if own_end > before.bytes {
                self.margin = last_lines(&buffer[..own_end], self.window);
                self.carried.extend_from_slice(&buffer[own_end - self.margin.bytes..]);
                buffer.truncate(end);
                return Ok(Piece { lines_after: after.lines, ..piece });
            }
        }
    }

    /// Replaces what follows `start` with as much input as a piece takes, and says how much that was.
    fn read_after(&mut self, buffer: &mut Vec<u8>, start: usize) -> io::Result<usize> {
        let (mut filled, end) = (start, start + self.piece_bytes);
        while filled < end {
            // It grows in steps, so that a small file does not pay for a whole piece.
            buffer.resize(buffer.len().max(filled + GROWTH).min(end), 0);
            filled += fill(&mut self.input, &mut buffer[filled..])?;
            if filled < buffer.len() {
                break;
            }
        }
        buffer.truncate(filled);
        Ok(filled - start)
    }
}

/// The last lines of `text` that the scanner could take in at one look.
fn last_lines(text: &[u8], window: usize) -> Overlap {
    let mut margin = Overlap::default();
    while margin.lines < window && margin.bytes < text.len() {
        let rest = &text[..text.len() - margin.bytes];
        let content = rest.strip_suffix(b"\n").unwrap_or(rest);
        let content = content.strip_suffix(b"\r").unwrap_or(content);
        let start = memchr::memrchr2(b'\n', b'\r', content).map_or(0, |end| end + 1);
        if content.len() - start > MAX_ROW_BYTES {
            break;
        }
        margin = Overlap { lines: margin.lines + 1, bytes: text.len() - start };
    }
    margin
}
