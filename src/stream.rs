//! Reading the bytes of a file or a pipe.

use std::io::{self, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The input becomes UTF-8. A byte order mark overrules the `encoding`, and what is UTF-8 already passes through
/// unchecked.
pub(crate) fn decoded(input: impl Read, encoding: &'static Encoding) -> impl Read {
    let other = Some(encoding).filter(|&it| it != encoding_rs::UTF_8);
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(other).bom_override(true).utf8_passthru(other.is_none()).strip_bom(true);
    decoder.build(input)
}

/// Reads until the buffer is full or the input has ended, and says how much that was.
pub(crate) fn fill(input: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    let mut filled = 0;
    while filled < buffer.len() {
        match input.read(&mut buffer[filled..]) {
            Ok(0) => break,
            Ok(count) => filled += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(filled)
}
