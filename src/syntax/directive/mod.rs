//! Comments that speak to the reader: `# sudoku: ignore`, `# sudoku: diagonal`, `# sudoku: clues` and
//! `# sudoku: regions`.

pub(super) mod clues;
mod keyword;
pub(super) mod regions;
pub(super) mod rules;

use self::clues::ClueComment;
use self::keyword::Keyword;
use self::regions::RegionComment;
use self::rules::RuleComment;
use crate::syntax::{comment_start, prefix};

/// What opens a comment only at the start of a line: in C, in Lua or SQL, and in a quoted field.
const LINE_OPENERS: [&str; 3] = ["/*", "--", "\"#"];
/// A line needs one for each kind of directive. Any number would take quadratic time.
const MAX_KEYWORDS: usize = 6;

/// All that one line's comments ask for. Any other words after `sudoku:` are a title.
#[derive(Clone, Debug, Default)]
pub(crate) struct Directive {
    /// The byte after the `sudoku:` that opens a comment.
    pub(crate) opening: Option<usize>,
    pub(crate) ignores: bool,
    pub(super) declares: Option<RuleComment>,
    pub(super) clues: Option<ClueComment>,
    pub(super) regions: Option<RegionComment>,
}

impl Directive {
    pub(crate) const IGNORE: &str = "ignore";

    /// `number` is the line's. Case makes no difference.
    pub(crate) fn parse(number: usize, line: &str) -> Directive {
        let mut directive = Directive::default();
        if !keyword::may_be_in(line) {
            return directive;
        }
        let is_whole = LINE_OPENERS.iter().any(|opener| line.trim_start().starts_with(opener));
        let from = if is_whole { 0 } else { comment_start(line) };
        let is_alone = from <= prefix(line).len();
        for keyword in keyword::all_in(line, from).take(MAX_KEYWORDS) {
            if keyword.opens && keyword.has_colon {
                directive.opening = Some(keyword.bytes.end);
            }
            directive.take_in(number, line, &keyword, is_alone);
        }
        directive
    }

    pub(crate) fn asks_anything(&self) -> bool {
        self.ignores || self.declares.is_some() || self.clues.is_some() || self.regions.is_some()
    }

    /// Reads the words after one keyword.
    fn take_in(&mut self, number: usize, line: &str, keyword: &Keyword, is_alone: bool) {
        let (before, after) = (line[..keyword.bytes.start].trim_end(), &line[keyword.bytes.end..]);
        let is_title = is_in_title_case(after);
        let lower_case = after.to_ascii_lowercase();
        let mut words = lower_case.trim_start();
        if let Some(rest) = words.strip_prefix(Directive::IGNORE)
            && !rest.starts_with(char::is_alphanumeric)
        {
            // `Killer sudoku: ignore the cages` speaks to a person.
            let is_sentence = rest.trim_start().starts_with(char::is_alphanumeric);
            let is_for_us =
                keyword.has_colon && !is_title && !before.ends_with(char::is_alphanumeric);
            self.ignores |= !is_sentence || is_for_us;
            words = rest.trim_start().strip_prefix(',').unwrap_or_default().trim_start();
        }
        if !keyword.opens {
            return;
        }

        if let Some(clues) = ClueComment::parse(number, line, keyword.bytes.clone(), is_alone) {
            self.clues = Some(clues);
        } else if let Some(regions) = RegionComment::parse(number, line, keyword.bytes.end) {
            self.regions = Some(regions);
        } else if let Some(mut comment) = RuleComment::parse(number, line.len(), words) {
            let is_only_words =
                comment.is_sentence && is_title || !keyword.has_colon && comment.rules.is_err();
            // No reader sees a comment in HTML, so it is no heading.
            comment.is_sentence &= !before.ends_with("<!--");
            if !is_only_words {
                self.declares =
                    self.declares.take().into_iter().chain([comment]).reduce(RuleComment::and);
            }
        }
    }
}

/// As in `Ignore the Clock` and `Jigsaw Fans Edition`.
fn is_in_title_case(words: &str) -> bool {
    let mut capitals = words.split_whitespace().map(|word| word.starts_with(char::is_uppercase));
    capitals.next() == Some(true) && capitals.any(|is_capital| is_capital)
}
