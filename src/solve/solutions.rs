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
    pub(crate) fn first(&self) -> Option<&B> {
        match self {
            Solutions::One(first) | Solutions::Several(first, _) => Some(first),
            Solutions::None | Solutions::Unknown => None,
        }
    }

    pub(crate) fn map<T>(self, convert: impl Fn(B) -> T) -> Solutions<T> {
        match self {
            Solutions::None => Solutions::None,
            Solutions::One(only) => Solutions::One(convert(only)),
            Solutions::Several(one, other) => Solutions::Several(convert(one), convert(other)),
            Solutions::Unknown => Solutions::Unknown,
        }
    }
}

/// A board's solutions, counted up to a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tally<B = Board> {
    pub(crate) first: Option<B>,
    pub(crate) count: u64,
    /// Whether there are no more. The limit or the budget may have ended the count before.
    pub(crate) is_complete: bool,
}

impl<B> Default for Tally<B> {
    fn default() -> Tally<B> {
        Tally { first: None, count: 0, is_complete: false }
    }
}
