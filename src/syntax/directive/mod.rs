//! Comments that speak to the reader: `# sudoku: ignore`, `# sudoku: diagonal` and `# sudoku: clues`.

pub(super) mod clues;
pub(super) mod rules;

use self::clues::ClueComment;
use self::rules::RuleComment;
use crate::syntax::line::comment::KEYWORD;
use crate::syntax::{comment_start, prefix};

/// What opens a comment only at the start of a line: in C, in Lua or SQL, and in a quoted field.
const LINE_OPENERS: [&str; 3] = ["/*", "--", "\"#"];
/// A line needs one to declare rules and one to ignore. More would take quadratic time.
const MOST_KEYWORDS: usize = 4;

/// All that one line's comments ask for. Any other words after `sudoku:` are a title.
#[derive(Clone, Debug, Default)]
pub(crate) struct Directive {
    /// The byte after the `sudoku:` that opens a comment.
    pub(crate) opening: Option<usize>,
    pub(crate) ignores: bool,
    pub(super) declares: Option<RuleComment>,
    pub(super) clues: Option<ClueComment>,
}

impl Directive {
    pub(crate) fn asks_anything(&self) -> bool {
        self.ignores || self.declares.is_some() || self.clues.is_some()
    }

    pub(crate) const IGNORE: &str = "ignore";

    /// `number` is the line's. Case makes no difference.
    pub(crate) fn parse(number: usize, line: &str) -> Directive {
        let mut directive = Directive::default();
        if memchr::memchr(b':', line.as_bytes()).is_none() {
            return directive;
        }
        let is_whole = LINE_OPENERS.iter().any(|opener| line.trim_start().starts_with(opener));
        let from = if is_whole { 0 } else { comment_start(line) };
        let comment = line[from..].to_ascii_lowercase();
        for (at, _) in comment.match_indices(KEYWORD).take(MOST_KEYWORDS) {
            let (before, mut words) = (comment[..at].trim_end(), &comment[at + KEYWORD.len()..]);
            let opens = before.ends_with(['#', '%', ';', '/', '!', '-', '*']);
            directive.opening = opens.then(|| line.len() - words.len()).or(directive.opening);
            let is_title = is_in_title_case(&line[line.len() - words.len()..]);
            if let Some(rest) = words.trim_start().strip_prefix(Directive::IGNORE)
                && !rest.starts_with(char::is_alphanumeric)
            {
                // `Killer sudoku: ignore the cages` speaks to a person.
                directive.ignores |= !rest.trim_start().starts_with(char::is_alphanumeric)
                    || !is_title && !before.ends_with(char::is_alphanumeric);
                words = rest.trim_start().strip_prefix(',').unwrap_or_default();
            }
            let is_alone = from <= prefix(line).len();
            let keyword = from + at..from + at + KEYWORD.len();
            if opens && let Some(clues) = ClueComment::parse(number, line, keyword, is_alone) {
                directive.clues = Some(clues);
            } else if opens && directive.declares.is_none() {
                let declares = RuleComment::parse(number, line.len(), words.trim_start());
                directive.declares = declares.filter(|it| !(it.is_sentence && is_title));
                // No reader sees a comment in HTML, so it is no heading.
                if let Some(comment) = &mut directive.declares {
                    comment.is_sentence &= !before.ends_with("<!--");
                }
            }
        }
        directive
    }
}

/// As in `Ignore the Clock` and `Jigsaw Fans Edition`.
fn is_in_title_case(words: &str) -> bool {
    let mut capitals = words.split_whitespace().map(|word| word.starts_with(char::is_uppercase));
    capitals.next() == Some(true) && capitals.any(|is_capital| is_capital)
}
