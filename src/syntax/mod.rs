//! Text to boards, with the span of every cell, and boards back to text.
//!
//! Reading never fails: it gives what it could read, and the problems. `line` classes the bytes of one line,
//! `read` makes a `written` board of the lines ahead, and `grid` gives that its meaning. `scan` walks through the
//! text, looking at most [`Options::window`] lines ahead and never back, and `style` writes.

mod alphabet;
mod declaration;
mod directive;
mod from_text;
mod grid;
mod holder;
mod joined_comment;
mod line;
mod options;
mod problem;
mod read;
mod scan;
mod source;
mod span;
mod style;
mod surroundings;
mod title;
mod written;

pub(crate) use alphabet::Alphabet;
pub(crate) use declaration::{Declaration, UnknownRule};
pub(crate) use directive::Directive;
pub use from_text::ParseBoardError;
pub(crate) use grid::check::{count_problems, problems_of};
pub(crate) use grid::pair::{Likeness, Nearness, hold_against, pair_with, trusted_solution};
pub(crate) use grid::relocate::{Origin, relocated};
pub(crate) use grid::{Grid, InRecord, Notation};
pub(crate) use holder::{is_embedded, is_free_standing};
pub(crate) use joined_comment::swallowed_line;
pub(crate) use line::comment::{comment_start, prefix};
use line::cut::{Cut, Delimiter};
pub(crate) use line::fence::Fence;
use line::lexed::{ExtraSymbols, Line, LineKind};
use line::lexer::lex;
use line::symbol::Class;
pub(crate) use line::symbol::{EMPTY_SYMBOLS, commonest, is_binary, is_separator, look_alike};
pub(crate) use line::token::{ENTRY_PREFIXES, MANY_MARKS, Token, Value};
pub(crate) use options::{Format, Kind, Options, Pairing};
pub(crate) use problem::{Fault, Problem, RuleFault, Unread, Why};
pub(crate) use read::map::MapCell;
pub(crate) use scan::block::{Block, Content};
pub(crate) use scan::boundary::{Boundary, Carry, PUZZLE_SECTION};
pub(crate) use scan::scanner::Scanner;
pub(crate) use scan::skimmed::Skimmed;
pub(crate) use scan::vector::is_valid_board;
pub(crate) use source::{Lines, TextLines, count_line_ends, line_ranges, split_line};
pub(crate) use span::{MAX_LINE_BYTES, MAX_ROW_BYTES, Point, Span, WINDOW};
pub(crate) use style::{
    Layout, Style, Transcript, clue_cells, clue_comment, differs_only_in_separators, drawing,
    excerpt,
};
pub(crate) use surroundings::{THICKEST_FRAME, extent, frame_end, is_frame, is_row, own_lines};
pub(crate) use title::{TITLE_REACH, title};
use written::dialect::Dialect;
pub(crate) use written::row::Row;
pub(crate) use written::{BoardText, Form};

#[cfg(test)]
pub(crate) mod tests;
