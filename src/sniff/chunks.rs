//! Reads a file of any size in chunks that fit in the processor's cache.

use std::io::{self, Read};

use crate::stream::fill;

const CHUNK_BYTES: usize = 256 << 10;
/// So much of a chunk starts the next one too, so that a board is whole in one of them.
const OVERLAP_BYTES: usize = 8 << 10;

/// It has whole lines, unless they are longer than the overlap.
#[derive(Clone, Copy)]
pub(super) struct Chunk<'a> {
    pub(super) text: &'a [u8],
    pub(super) is_first: bool,
}

/// Whether a chunk of the `input` passes the `test`.
pub(super) fn any_chunk(
    mut input: impl Read,
    buffer: &mut Vec<u8>,
    test: impl Fn(Chunk<'_>) -> bool,
) -> io::Result<bool> {
    // The old bytes stay until they are overwritten, because clearing them takes as long as reading.
    buffer.resize(CHUNK_BYTES, 0);
    let (mut kept, mut is_first) = (0, true);
    loop {
        let filled = kept + fill(&mut input, &mut buffer[kept..])?;
        if filled < CHUNK_BYTES {
            return Ok(test(Chunk { text: &buffer[..filled], is_first }));
        }
        let end = start_of_line(buffer, CHUNK_BYTES);
        if test(Chunk { text: &buffer[..end], is_first }) {
            return Ok(true);
        }
        let next_start = start_of_line(buffer, end - OVERLAP_BYTES);
        buffer.copy_within(next_start.., 0);
        (kept, is_first) = (CHUNK_BYTES - next_start, false);
    }
}

/// That of the line with this byte if it is near, and else the byte itself.
fn start_of_line(text: &[u8], byte: usize) -> usize {
    let near = byte - OVERLAP_BYTES;
    memchr::memrchr2(b'\n', b'\r', &text[near..byte]).map_or(byte, |end| near + end + 1)
}
