//! The answer of a count.

use crate::board::Board;

/// A board's solutions, counted up to two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Solutions<B = Board> {
    None,
    One(B),
    Several(B, B),
    /// The budget ran out first, the count was cancelled, or one of the rules is not checked.
    Unknown,
}

impl<B> Solutions<B> {
    pub(crate) fn map<T>(self, convert: impl Fn(B) -> T) -> Solutions<T> {
        match self {
            Solutions::None => Solutions::None,
            Solutions::One(only) => Solutions::One(convert(only)),
            Solutions::Several(one, other) => Solutions::Several(convert(one), convert(other)),
            Solutions::Unknown => Solutions::Unknown,
        }
    }
}
