//! Finds the names in a `# sudoku: regions` comment, which lets a jigsaw stand on one line.

use crate::board::MIN_SIDE;
use crate::syntax::Span;
use crate::syntax::alphabet::WIDEST_DIGIT;
use crate::syntax::declaration::count_typos;

/// The map of the smallest board, less a slip or two.
const MIN_NAMES: usize = MIN_SIDE * MIN_SIDE - 2;

#[derive(Clone, Debug)]
pub(in crate::syntax) struct RegionComment {
    /// That of all its names.
    pub(in crate::syntax) span: Span,
    pub(in crate::syntax) names: Vec<String>,
}

impl RegionComment {
    pub(in crate::syntax) const WORD: &str = "regions";

    /// `from` is the byte after `sudoku:`. The names are one run of characters, or have spaces between all.
    pub(super) fn parse(number: usize, line: &str, from: usize) -> Option<RegionComment> {
        let (word, rest) = line[from..].trim_start().split_once(' ')?;
        count_typos(RegionComment::WORD, &word.trim_end_matches(':').to_ascii_lowercase())?;
        let rest = rest.trim_start();
        let words = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != ' ').next()?;
        let first = words.split(' ').next()?;
        let (names, length): (Vec<String>, usize) = if first.len() > WIDEST_DIGIT {
            (first.chars().map(String::from).collect(), first.len())
        } else {
            let is_short = |word: &&str| word.trim_end().len() <= WIDEST_DIGIT;
            let length = words.split_inclusive(' ').take_while(is_short).map(str::len).sum();
            let own = words[..length].trim_end();
            (own.split_whitespace().map(String::from).collect(), own.len())
        };
        let start = line.len() - rest.len();
        let span = Span::new(number, start..start + length);
        (names.len() >= MIN_NAMES).then_some(RegionComment { span, names })
    }
}
