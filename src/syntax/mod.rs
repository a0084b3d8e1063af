//! Text to boards, with the span of every cell, and boards back to text.
//!
//! Reading never fails: it gives what it could read, and the problems. `line` classes the bytes of one
//! line, `block` finds the cheapest dialect for the lines ahead, and `scan` walks through the text,
//! looking at most [`Options::window`] lines ahead and never back. `pair` joins a puzzle and its
//! solution, and `style` writes.

mod alphabet;
mod block;
mod check;
mod clue_comment;
mod clues;
mod declaration;
mod dialect;
mod directive;
mod from_text;
mod grid;
mod holder;
mod line;
mod options;
mod pair;
mod problem;
mod relocate;
mod scan;
mod source;
mod span;
mod style;
mod surroundings;
mod title;

pub(crate) use alphabet::Alphabet;
pub(crate) use clue_comment::swallowed_line;
pub(crate) use clues::{ENTRY_PREFIXES, MANY_MARKS, Notation, clue_cells, clue_comment};
pub(crate) use declaration::{Declaration, UnknownRule};
use dialect::Dialect;
pub(crate) use directive::Directive;
pub use from_text::ParseBoardError;
pub(crate) use grid::{Form, Grid, InRecord, MapCell, Row};
pub(crate) use holder::{is_embedded, is_free_standing};
pub(crate) use line::comment::comment_start;
use line::cut::{Cut, Delimiter};
pub(crate) use line::fence::Fence;
use line::lexed::{Lens, Line, Sort};
use line::symbol::Class;
pub(crate) use line::symbol::{EMPTY_SYMBOLS, commonest, is_binary, is_separator, look_alike};
pub(crate) use line::token::{Token, Value};
pub(crate) use options::{Format, Kind, Options, Pairing};
pub(crate) use pair::{Likeness, Nearness};
pub(crate) use problem::{Fault, Problem, RuleFault, Unread, Why};
pub(crate) use relocate::Origin;
pub(crate) use scan::block::{Block, Boundary, Carry, Content, PUZZLE_SECTION};
pub(crate) use scan::scanner::Scanner;
pub(crate) use scan::skim::Skimmed;
pub(crate) use scan::vector::is_valid_board;
pub(crate) use source::{Lines, TextLines, count_line_ends, line_ranges, split_line};
pub(crate) use span::{MAX_LINE_BYTES, MAX_ROW_BYTES, Point, Span, WINDOW};
pub(crate) use style::{Layout, Style, differs_only_in_separators, drawing, excerpt};
pub(crate) use surroundings::{
    THICKEST_FRAME, extent, frame_end, is_frame, is_row, own_lines, prefix,
};
pub(crate) use title::{TITLE_REACH, title};

#[cfg(test)]
pub(crate) mod tests;
