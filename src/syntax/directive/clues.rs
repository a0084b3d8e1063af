//! Finds the cells in a `# sudoku: clues` comment.

use std::ops::Range;

use crate::board::CLASSIC_SIDE;
use crate::syntax::alphabet::WIDEST_DIGIT;
use crate::syntax::declaration::count_typos;
use crate::syntax::{Class, Span, comment_start};

/// The clues of the smallest board, less a slip or two.
const FEWEST_CELLS: usize = 14;
/// Half of a classic board, which no title ends in.
const FEWEST_DAMAGED_CELLS: usize = 40;

#[derive(Clone, Debug)]
pub(in crate::syntax) struct ClueComment {
    /// From its marker to its end, or only our words if a remark follows them.
    pub(in crate::syntax) whole: Span,
    /// Whether no code stands before it.
    pub(in crate::syntax) is_alone: bool,
    /// That of its cells.
    pub(in crate::syntax) span: Span,
    pub(in crate::syntax) cells: String,
}

impl ClueComment {
    pub(in crate::syntax) const WORD: &str = "clues";

    /// `keyword` is where the `line` says `sudoku:`.
    pub(in crate::syntax) fn parse(
        number: usize,
        line: &str,
        keyword: Range<usize>,
        is_alone: bool,
    ) -> Option<ClueComment> {
        let rest = after_word(line[keyword.end..].trim_start())?;
        let (start, own) = (line.len() - rest.len(), &rest[..comment_start(rest)]);
        let words = own.split("-->").next()?.split("*/").next()?;
        // Further fields of a line of `rate` are no cells.
        let field = words.split('\t').next().filter(|it| it.len() >= FEWEST_CELLS).unwrap_or(words);
        let cells = leading_cells(field).or_else(|| cells_around_words(words))?;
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

/// What follows the word `clues`, or one that must have been meant as it: `clue`, `cleus:`, `givens =`.
fn after_word(words: &str) -> Option<&str> {
    const OTHER_WORDS: [&str; 2] = ["given", "givens"];
    let length = words.find(|c: char| !c.is_ascii_alphabetic())?;
    let word = words[..length].to_ascii_lowercase();
    let is_meant = count_typos(ClueComment::WORD, &word).is_some() || OTHER_WORDS.contains(&&*word);
    is_meant.then(|| words[length..].trim_start_matches([' ', '\t', ':', '=']))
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
