//! What one quick pass over a line's bytes tells, so that the searches for what it lacks can be skipped.

use super::symbol::Class;

/// A bit for each class that a line has, and [`SPECIAL`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ByteKinds(u16);

/// It has a byte whose meaning depends on those around it.
const SPECIAL: u16 = 1 << 15;

impl ByteKinds {
    pub(super) fn of(text: &str) -> ByteKinds {
        static BITS: [u16; 256] = {
            let (mut bits, mut byte) = ([SPECIAL; 256], b' ');
            while byte <= b'~' {
                let may_start_comment = matches!(byte, b'#' | b'%' | b';' | b'/');
                let may_be_markup = matches!(byte, b'<' | b'>' | b'\\' | b'&' | b'`' | b'~');
                let looks_like_zero = byte == b'O';
                if !(may_start_comment || may_be_markup || looks_like_zero) {
                    bits[byte as usize] = 1 << Class::work_out(byte as char) as u16;
                }
                byte += 1;
            }
            bits
        };
        ByteKinds(text.bytes().fold(0, |all, byte| all | BITS[usize::from(byte)]))
    }

    /// Whether it is printable ASCII with no comment, markup or fence, as most rows and most prose are.
    pub(super) fn is_simple(self) -> bool {
        self.0 & SPECIAL == 0
    }

    /// Letters and other symbols can turn out to be cells, so those are never ruled out.
    pub(super) fn rules_out(self, class: Class) -> bool {
        self.0 & (SPECIAL | 1 << class as u16) == 0 && !class.is_cell()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::line::markup::markup_length;
    use crate::syntax::line::symbol::{is_binary, suggests_cell};
    use crate::syntax::{Fence, comment_start, prefix};

    #[test]
    fn no_simple_byte_starts_anything_that_a_simple_line_skips() {
        let all = (0..=127).map(char::from);
        for character in all.filter(|it| ByteKinds::of(&it.to_string()).is_simple()) {
            for text in ["@", "@@@", "5 @ x", "5 @@ x", "@ab>", "@ab;", "@!--"] {
                let text = text.replace('@', &character.to_string());
                assert_eq!(comment_start(&text), text.len(), "{text}");
                assert_eq!(markup_length(text.as_bytes()), 0, "{text}");
                assert!(Fence::parse(&text).is_none() && !is_binary(&text), "{text}");
                assert!(prefix(&text).trim_matches(' ').is_empty(), "{text}");
            }
            assert!(!suggests_cell(character), "{character}");
        }
    }
}
