//! What can be wrong with a text. Problems have no words yet, so that counting a million is cheap.

use std::sync::Arc;

use super::{Format, Span};
use crate::board::{Boxes, Digit, Place, RegionName};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub(crate) span: Span,
    pub(crate) fault: Fault,
}

/// `row` is an index into a grid's rows, and `token` one into that row's tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Duplicate(Place),
    /// A digit repeats within a row whose cells have no sure places.
    DuplicateInRow {
        row: usize,
        token: usize,
        digit: Digit,
    },
    InvalidCell {
        row: usize,
        token: usize,
    },
    RowLength {
        row: usize,
    },
    RowCount,
    BoardLength,
    /// In this cell, a pair's solution is empty or differs from the puzzle's clue.
    WrongSolution(Place),
    /// A record's solution is not of this side, which its puzzle has.
    OtherSize(usize),
    MissingSolution,
    /// A record's puzzle has no empty cell.
    FullPuzzle,
    /// This cell differs from its declared clue.
    ChangedClue(Place),
    /// The comment with the clues has so many cells, which are not the board's.
    ClueCount(usize),
    /// This cell of that comment is neither a digit nor empty.
    InvalidClue(Place),
    Rule(RuleFault),
    /// Another field of the board's line or record should be a board, and was not read.
    Unread(Why),
}

impl Fault {
    pub(crate) fn is_duplicate(self) -> bool {
        matches!(self, Fault::Duplicate(_) | Fault::DuplicateInRow { .. })
    }
}

/// Why a board's rules are not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuleFault {
    /// The problem's span is the word, and this is the rule that it is nearly spelt like.
    Misspelt(Option<&'static str>),
    BoxesDoNotFit(Boxes),
    /// The side is a prime number, and no comment says `jigsaw`.
    NoBoxes,
    /// A region map follows, and no comment says `jigsaw`.
    UndeclaredMap,
    MissingMap,
    MapRowLength {
        cells: usize,
        expected: usize,
    },
    MapRowCount(usize),
    RegionSize {
        name: RegionName,
        cells: usize,
    },
}

impl RuleFault {
    pub(in crate::syntax) fn at(self, span: Span) -> Problem {
        Problem { span, fault: Fault::Rule(self) }
    }
}

/// Text that is reported, though it holds no board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Unread {
    pub(crate) span: Span,
    pub(crate) why: Why,
    /// Rules or clues are declared for it, which therefore hold for no board.
    pub(crate) is_declared: bool,
    /// Some of its bytes were not text.
    pub(crate) has_lost_bytes: bool,
    /// That of its record, in a data file.
    pub(crate) title: Option<Arc<str>>,
    /// What the parser says of text that it cannot parse.
    pub(crate) detail: Option<Arc<str>>,
}

impl Unread {
    pub(crate) fn new(span: Span, why: Why) -> Unread {
        Unread { span, why, is_declared: false, has_lost_bytes: false, title: None, detail: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Why {
    /// A line over the limit.
    TooLong,
    /// It looks like a board, and no dialect reads it as one.
    Layout,
    /// It has the form of a board, and too many repeats or other signs of a table.
    Unlike,
    /// Its digits may run from 0.
    FromZero,
    /// A spreadsheet has made a number of it.
    Rounded,
    /// It is a square of this side, which is too small or too large.
    Size(usize),
    /// A comment declares rules, and no board follows.
    StrayRules,
    /// The same for clues.
    StrayClues,
    /// It is not valid in the format of its file.
    Syntax(Format),
    /// A record has no puzzle, or an empty one, where the others have theirs.
    NoPuzzle,
    /// A record has something other than a board there.
    BrokenPuzzle,
}
