//! Finds the cells in a `# sudoku: clues` comment.

use std::ops::Range;

use super::alphabet::WIDEST_DIGIT;
use super::surroundings::{is_drawn, spans_rows};
use super::{Class, Form, Grid, Lines, Span, comment_start, is_frame};
use crate::board::CLASSIC_SIDE;

/// The clues of the smallest board, less a slip or two.
const FEWEST_CELLS: usize = 14;
/// Half of a classic board, which no title ends in.
const FEWEST_DAMAGED_CELLS: usize = 40;

#[derive(Clone, Debug)]
pub(super) struct ClueComment {
    /// From its marker to its end, or only our words if a remark follows them.
    pub(super) whole: Span,
    /// Whether no code stands before it.
    pub(super) is_alone: bool,
    /// That of its cells.
    pub(super) span: Span,
    pub(super) cells: String,
}

impl ClueComment {
    pub(super) const WORD: &str = "clues";

    /// `keyword` is where the `line` says `sudoku:`.
    pub(super) fn parse(
        number: usize,
        line: &str,
        keyword: Range<usize>,
        is_alone: bool,
    ) -> Option<ClueComment> {
        let (word, rest) = line[keyword.end..].trim_start().split_once([' ', '\t'])?;
        let rest = word.eq_ignore_ascii_case(ClueComment::WORD).then(|| rest.trim_start())?;
        let (start, own) = (line.len() - rest.len(), &rest[..comment_start(rest)]);
        let words = own.split("-->").next()?.split("*/").next()?;
        let cells = leading_cells(words).or_else(|| cells_around_words(words))?;
        let remark =
            words[cells.len()..].trim_start_matches(|c| Class::of(c).separates() && c != '(');
        let marker = line[..keyword.start].trim_end();
        let marker = marker.trim_end_matches(['#', '%', ';', '/', '!', '-', '*', '<', '"']);
        let whole = match remark {
            "" => marker.len()..start + own.len(),
            _ => keyword.start..start + words.len() - remark.len(),
        };
        let [whole, span] = [whole, start..start + cells.len()].map(|it| Span::new(number, it));
        Some(ClueComment { whole, is_alone, span, cells: cells.to_owned() })
    }
}

/// Words that were pasted among the first cells do not make a title of the comment: it is damaged. It
/// then starts with a cell, and ends in most of a board.
fn cells_around_words(words: &str) -> Option<&str> {
    let is_cell = |c: char| c == '.' || c.is_ascii_digit();
    let words = words.trim_end();
    let last_run = words.rsplit(|c| !is_cell(c)).next()?;
    let is_rest_of_board = (FEWEST_DAMAGED_CELLS..CLASSIC_SIDE.pow(2)).contains(&last_run.len())
        && last_run.contains('.')
        && last_run.contains(char::is_numeric);
    (words.starts_with(is_cell) && is_rest_of_board).then_some(words)
}

/// The byte at which the board's top border or its first row starts in the line of its `comment`, if the
/// two lines have been joined.
pub(crate) fn swallowed_line(text: &dyn Lines, grid: &Grid, comment: Span) -> Option<usize> {
    if grid.form != Form::Rows || comment.line >= grid.first_row().line {
        return None;
    }
    let line = text.line(comment.line)?;
    let row = || (grid.rows.len() < grid.side()).then(|| after_clues(&line, grid)).flatten();
    trailing_border(&line, grid).or_else(row)
}

fn trailing_border(line: &str, grid: &Grid) -> Option<usize> {
    let drawn = line.trim_end_matches(is_drawn).len();
    let mut start = drawn + line[drawn..].find(|c| c != '.' && c != ' ')?;
    // Dots are the last clues, but for one that is the border's corner.
    if line.ends_with('.') && line[..start].ends_with('.') {
        start -= 1;
    }
    (is_frame(&line[start..]) && spans_rows(&line[start..], grid)).then_some(start)
}

/// Where the text starts that follows a board's worth of clues, if it is as long as a row.
fn after_clues(line: &str, grid: &Grid) -> Option<usize> {
    let word = line.to_ascii_lowercase().find(ClueComment::WORD)?;
    let cells = grid.split_clues(&line[word + ClueComment::WORD.len()..]);
    let extra = cells.get(grid.side().pow(2)..).filter(|extra| extra.len() >= grid.side())?;
    let mut rest = line;
    for cell in extra.iter().rev() {
        rest = rest.trim_end().strip_suffix(cell)?;
    }
    Some(rest.len())
}

/// The cells that `words` start with: one run, or groups or numbers that are alike. `None` for what reads
/// like a title: `are bold`, `24 (easy)`, `17-24`.
fn leading_cells(words: &str) -> Option<&str> {
    /// A spreadsheet adds delimiters.
    fn trim(text: &str) -> &str {
        text.trim_end_matches(|c| Class::of(c).separates())
    }
    let is_number = |part: &str| {
        part.len() <= WIDEST_DIGIT && part.chars().all(|c| Class::of(c).is_cell() && c != '-')
    };
    let first = trim(words.split(' ').next()?);
    let is_alike = |part: &&str| {
        let part = trim(part);
        if is_number(first) { is_number(part) } else { part.len() == first.len() }
    };
    let cells = trim(&words[..words.split_inclusive(' ').take_while(is_alike).map(str::len).sum()]);
    let is_long = cells.len() >= FEWEST_CELLS
        && cells.matches(|c| Class::of(c).is_cell()).count() > WIDEST_DIGIT;
    let is_cut_short = first.bytes().all(|it| it == b'.' || it.is_ascii_digit())
        && (first.contains("..") || first.trim_end_matches('.').len() > WIDEST_DIGIT);
    (is_long || is_cut_short).then_some(cells)
}
