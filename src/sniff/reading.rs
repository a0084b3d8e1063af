//! Asks the readers whether some text has a board that could hardly be anything else.

use std::cell::LazyCell;
use std::ops::Range;

use bstr::ByteSlice;
use itertools::Itertools;

use super::{runs, signs};
use crate::data::{Reader, Records};
use crate::syntax::{Boundary, Content, Kind, Options, Scanner, TextLines, Why};

/// A stretch is read with so many lines on either side, for its header and its damaged rows.
const MARGIN_LINES: usize = 4;
/// Excerpts that overlap are read as one up to this size, so that an early board ends the search.
const MAX_JOINED_BYTES: usize = 16 << 10;

/// Reads the lines around these `stretches` of the text, which come in order.
pub(super) fn has_board_near(
    stretches: impl Iterator<Item = Range<usize>>,
    text: &[u8],
    options: Options,
) -> bool {
    // A long line can have thousands of them, and is read once.
    let mut line_end = 0;
    let stretches = stretches.filter(|stretch| {
        let is_on_new_line = stretch.end > line_end;
        if is_on_new_line {
            line_end = end_of_lines(text, stretch.end, 1);
        }
        is_on_new_line
    });
    let mut excerpts = stretches.map(|it| with_margins(text, it)).coalesce(|one, next| {
        let is_joined = next.end <= one.end || next.start < one.end && one.len() < MAX_JOINED_BYTES;
        if is_joined { Ok(one.start..next.end) } else { Err((one, next)) }
    });
    excerpts.any(|excerpt| has_board(&text[excerpt], options))
}

pub(super) fn has_board(text: &[u8], options: Options) -> bool {
    if options.kind.is_data() {
        has_board_as_data(text, options)
    } else {
        has_board_as_text(text, options)
    }
}

fn has_board_as_text(text: &[u8], options: Options) -> bool {
    let text = text.to_str_lossy();
    let lines = TextLines::new(&text);
    // In prose the reader is wary enough by itself, if a fence or a sentence nearby says `sudoku`.
    let takes_any = options.kind == Kind::Host && signs::names_sudoku(text.as_bytes());
    let is_rounded = |content: &Content| {
        content.unread().is_some_and(|it| it.why == Why::Rounded)
            && signs::names_puzzles(text.as_bytes())
    };
    let counts = |content: &Content| {
        is_convincing(content) || takes_any && has_any_board(content) || is_rounded(content)
    };
    Scanner::new(&lines, Boundary::default(), options).any(|block| counts(&block.content))
}

fn has_board_as_data(bytes: &[u8], options: Options) -> bool {
    let text = bytes.to_str_lossy().into_owned();
    let records = match Reader::choose(&TextLines::new(&text), options).0 {
        Reader::Text => {
            let first_rows = &bytes[..end_of_lines(bytes, 0, 2 * MARGIN_LINES)];
            let as_cells = Options { kind: Kind::Puzzle, ..options };
            return signs::names_puzzles(first_rows) && has_board_as_text(first_rows, as_cells);
        }
        Reader::Rows(head) => Records::of_rows(text.into(), 0, &head, options),
        Reader::Document(format) => {
            let stretches = stretches_of_document(text.as_bytes());
            Records::of_stretches(text.into(), format, options, &stretches)
        }
    };
    // Where the names and the digits both say that there are puzzles, a damaged one counts too.
    let has_puzzles =
        LazyCell::new(|| signs::names_puzzles(bytes) && runs::all_in(bytes).next().is_some());
    let counts =
        |content: Content| is_convincing(&content) || content.unread().is_some() && *has_puzzles;
    if (0..records.len()).any(|index| counts(records.read(index))) {
        return true;
    }
    // A lost comma must not hide a file's puzzles.
    let as_prose = Options { kind: Kind::Host, ..options };
    records.has_syntax_error() && has_board_near(runs::all_in(bytes), bytes, as_prose)
}

/// Where its boards could be. To read all its other strings would take a hundred times as long as to parse it.
fn stretches_of_document(text: &[u8]) -> Vec<Range<usize>> {
    /// With so many it is most likely a data set.
    const MAX_RUNS: usize = 32;
    /// A run may lack the first and the last cells of its board.
    const MARGIN_BYTES: usize = 1 << 10;
    let widened =
        |run: Range<usize>| run.start.saturating_sub(MARGIN_BYTES)..run.end + MARGIN_BYTES;
    let runs = runs::all_in(text).take(MAX_RUNS).map(widened).collect_vec();
    if runs.len() == MAX_RUNS || signs::vouch_for_data(text) {
        return Vec::from_iter(std::iter::once(0..text.len()));
    }
    runs
}

fn has_any_board(content: &Content) -> bool {
    content.unread().is_some() || content.grids().iter().any(|grid| !grid.text.is_blank())
}

fn is_convincing(content: &Content) -> bool {
    content.grids().iter().any(|grid| grid.text.is_convincing)
}

/// The whole lines of `bytes`, and some more before and after them.
fn with_margins(text: &[u8], bytes: Range<usize>) -> Range<usize> {
    let mut line_ends = memchr::memrchr_iter(b'\n', &text[..bytes.start]);
    let start = line_ends.nth(MARGIN_LINES).map_or(0, |end| end + 1);
    start..end_of_lines(text, bytes.end, MARGIN_LINES + 1)
}

/// Where the text ends that has so many line ends from `start` on.
fn end_of_lines(text: &[u8], start: usize, count: usize) -> usize {
    let mut line_ends = memchr::memchr_iter(b'\n', &text[start..]);
    line_ends.nth(count - 1).map_or(text.len(), |end| start + end + 1)
}
