//! Finds the cells in a `# sudoku: clues` comment.

use std::ops::Range;

use super::alphabet::WIDEST_DIGIT;
use super::{Class, Span, comment_start};

/// The clues of the smallest board, less a slip or two.
const FEWEST_CELLS: usize = 14;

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
        let cells = leading_cells(words)?;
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
