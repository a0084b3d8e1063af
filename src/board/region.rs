//! What a jigsaw's map calls a region.

use std::fmt;

/// One or two letters or digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RegionName([u8; 2]);

impl RegionName {
    pub(crate) fn new(text: &str) -> RegionName {
        let mut bytes = text.bytes().rev();
        let last = bytes.next().unwrap_or(b' ');
        RegionName([bytes.next().unwrap_or(b' '), last])
    }

    /// `A` for 0.
    pub(crate) fn letter(index: usize) -> RegionName {
        RegionName([b' ', b'A' + index as u8])
    }
}

impl fmt::Display for RegionName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.trim_ascii_start().escape_ascii().fmt(f)
    }
}
