//! Cuts the input into message bodies. After a bad frame it finds the next header and goes on.

use std::io::{ErrorKind, Read};

pub(crate) const MAX_MESSAGE_BYTES: usize = 256 << 20;
/// No header line is longer, so no more than this has to be kept of bytes that are skipped.
const MAX_HEADER_BYTES: usize = 256;
const READ_BYTES: usize = 64 << 10;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Frame {
    Body(Vec<u8>),
    /// The header has no usable length, or the next header came before that many bytes had.
    Broken,
    TooLarge,
}

pub(crate) struct FrameReader<R> {
    input: R,
    /// `buffer[start..]` has been read from the input, and not yet taken.
    buffer: Vec<u8>,
    start: usize,
    scratch: Box<[u8]>,
}

impl<R: Read> FrameReader<R> {
    pub(crate) fn new(input: R) -> FrameReader<R> {
        FrameReader { input, buffer: Vec::new(), start: 0, scratch: vec![0; READ_BYTES].into() }
    }

    fn pending(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// Reads more. `None` at the end of the input, or when it fails.
    fn fill(&mut self) -> Option<()> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        loop {
            match self.input.read(&mut self.scratch) {
                Ok(count @ 1..) => {
                    self.buffer.extend_from_slice(&self.scratch[..count]);
                    break Some(());
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                _ => break None,
            }
        }
    }

    /// Takes a line. Of a long one, which is the remainder of a bad frame, it gives only the end.
    fn line(&mut self) -> Option<&[u8]> {
        loop {
            if let Some(length) = memchr::memchr(b'\n', self.pending()) {
                let line =
                    self.start + length.saturating_sub(MAX_HEADER_BYTES)..self.start + length;
                self.start += length + 1;
                return Some(&self.buffer[line]);
            }
            self.start += self.pending().len().saturating_sub(MAX_HEADER_BYTES);
            self.fill()?;
        }
    }

    fn body(&mut self, length: usize) -> Option<Frame> {
        let mut searched = 0;
        loop {
            let arrived = &self.pending()[..self.pending().len().min(length)];
            // A length followed by a raw line break cannot occur in JSON, so it starts the next frame.
            for end in
                memchr::memchr_iter(b'\n', &arrived[searched..]).map(|offset| searched + offset)
            {
                let from = end.saturating_sub(MAX_HEADER_BYTES);
                if let Some((offset, _)) = content_length(&arrived[from..end]) {
                    self.start += from + offset;
                    return Some(Frame::Broken);
                }
            }
            searched = arrived.len();
            if searched == length {
                break;
            }
            self.fill()?;
        }

        let body = &self.pending()[..length];
        // A length that is a little too long takes in the first letters of the next header.
        let taken = body.iter().rposition(|&byte| byte == b'}').map_or(length, |last| last + 1);
        let is_header = |rest: &[u8]| {
            !rest.is_empty() && rest.len() < MAX_HEADER_BYTES && rest[0].eq_ignore_ascii_case(&b'c')
        };
        if is_header(&body[taken..]) {
            self.start += taken;
            return Some(Frame::Broken);
        }
        if length > READ_BYTES {
            // A large body is handed over without a copy, and its memory goes with it.
            let rest = self.buffer.split_off(self.start + length);
            let mut body = std::mem::replace(&mut self.buffer, rest);
            body.drain(..std::mem::take(&mut self.start));
            return Some(Frame::Body(body));
        }
        let body = body.to_vec();
        self.start += length;
        Some(Frame::Body(body))
    }
}

impl<R: Read> Iterator for FrameReader<R> {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        let mut length = None;
        let mut has_header = false;
        loop {
            let line = self.line()?.trim_ascii();
            match (line, length) {
                (b"", Some(length)) if length > MAX_MESSAGE_BYTES => return Some(Frame::TooLarge),
                (b"", Some(length)) => return self.body(length),
                (b"", None) if has_header => return Some(Frame::Broken),
                _ => length = content_length(line).map(|(_, length)| length).or(length),
            }
            has_header |= !line.is_empty();
        }
    }
}

/// If `line` ends in a `Content-Length` header, in any case: where that starts, and the length.
fn content_length(line: &[u8]) -> Option<(usize, usize)> {
    const NAME: &[u8] = b"content-length:";
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    let line = &line[..line.iter().rposition(|&byte| byte != b' ')? + 1];
    let (before, digits) = line.split_at(line.iter().rposition(|byte| !byte.is_ascii_digit())? + 1);
    let start = before.trim_ascii_end().len().checked_sub(NAME.len())?;
    let length = digits.iter().fold(0usize, |sum, digit| {
        sum.saturating_mul(10).saturating_add(usize::from(digit - b'0'))
    });
    (!digits.is_empty() && before[start..start + NAME.len()].eq_ignore_ascii_case(NAME))
        .then_some((start, length))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::invariants::check_frames;
    use crate::testing::seeded;

    /// Hands out one byte at a time, as a slow pipe might.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    #[test]
    fn frames_do_not_depend_on_how_the_bytes_arrive() {
        let input = b"content-length:2\r\nContent-Type: x\r\n\r\n{}Content-Length: 99\r\n\r\n{}Content-Length: 2\n\n[]";
        let expected = [Frame::Body(b"{}".to_vec()), Frame::Broken, Frame::Body(b"[]".to_vec())];
        assert_eq!(FrameReader::new(&input[..]).collect::<Vec<_>>(), expected);
        assert_eq!(FrameReader::new(Trickle(input)).collect::<Vec<_>>(), expected);
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn good_frames_are_found_after_any_junk(junk in "(Content-Length: [0-9]{0,3}|\r\n|\r\n\r\n|[{}c\"]){0,12}") {
            check_frames(junk.as_bytes());
        }
    }
}
