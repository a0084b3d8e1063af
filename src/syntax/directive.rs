//! Comments that speak to the reader: `# sudoku: ignore`, `# sudoku: diagonal` and `# sudoku: clues`.

use super::clue_comment::ClueComment;
use super::declaration::nearest_word;
use super::{Class, Declaration, Span, UnknownRule, comment_start, prefix};

const KEYWORD: &str = "sudoku:";
/// What opens a comment only at the start of a line: in C, in Lua or SQL, and in a quoted field.
const LINE_OPENERS: [&str; 3] = ["/*", "--", "\"#"];
/// What opens a remark among the rules, and what closes it.
const REMARKS: [(&str, &str); 6] =
    [("(", ")"), ("[", "]"), (" - ", "\n"), (" -- ", "\n"), (" – ", "\n"), ("—", "\n")];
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

#[derive(Clone, Debug)]
pub(super) struct RuleComment {
    /// The rules' words, without a remark after them.
    pub(super) span: Span,
    /// Or else the word that is no rule.
    pub(super) rules: Result<Declaration, (Span, UnknownRule)>,
    /// It starts with a rule and goes on in other words, as a heading in Markdown may.
    pub(super) is_sentence: bool,
}

impl Directive {
    pub(crate) fn asks_anything(&self) -> bool {
        self.ignores || self.declares.is_some() || self.clues.is_some()
    }

    pub(crate) const IGNORE: &str = "ignore";

    /// `number` is the line's. Case makes no difference.
    pub(crate) fn parse(number: usize, line: &str) -> Directive {
        let mut directive = Directive::default();
        if !line.contains(':') {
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

impl RuleComment {
    /// `rest` is in lower case, and ends at byte `end` of its line.
    fn parse(number: usize, end: usize, rest: &str) -> Option<RuleComment> {
        let start = end - rest.len();
        let span = |at: usize, text: &str| Span::new(number, start + at..start + at + text.len());
        // Another comment may follow, and a spreadsheet adds delimiters.
        let words =
            without_remarks(rest[..comment_start(rest)].split("-->").next()?.split("*/").next()?);
        let words = words.trim_end_matches(|c| Class::of(c).separates() && c != ')');
        let comment = |rules, is_sentence| RuleComment { span: span(0, words), rules, is_sentence };
        let mut unknown = match words.parse::<Declaration>() {
            Ok(rules) => return (!rules.is_empty()).then(|| comment(Ok(rules), false)),
            Err(unknown) => unknown,
        };

        let is_near_rule = |text: &str| nearest_word(text).is_some();
        let parts = || words.split(',').map(str::trim);
        let is_list = parts().any(is_near_rule) || words.split_whitespace().all(is_near_rule);
        let starts_with_rule =
            Declaration::words().any(|rule| words.split(' ').next() == Some(rule));
        // `anti knight` is one misspelt rule, and not two.
        let part = parts().find(|part| part.contains(&unknown.word)).unwrap_or(words);
        if unknown.meant.is_none() && is_near_rule(part) {
            unknown = UnknownRule { word: part.to_owned(), meant: nearest_word(part) };
        }
        let is_whole_word =
            |at: &usize| !words[at + unknown.word.len()..].starts_with(char::is_alphanumeric);
        let place = words.match_indices(&unknown.word).map(|(at, _)| at).find(is_whole_word);
        let word = place.map_or(span(0, words), |at| span(at, &unknown.word));
        (is_list || starts_with_rule).then(|| comment(Err((word, unknown)), !is_list))
    }
}

/// `words` with spaces for its remarks. One that names another rule stays, so that it is reported.
fn without_remarks(words: &str) -> String {
    let mut kept = words.to_owned();
    for (opener, closer) in REMARKS {
        let Some((before, rest)) = words.split_once(opener) else { continue };
        let (remark, after) = rest.split_once(closer).unwrap_or((rest, ""));
        // `anti - king` is a misspelt rule.
        let is_joined =
            nearest_word(&format!("{before}-{remark}")).is_some_and(|rule| rule.contains('-'));
        let mut parts = remark.split([' ', ',']).chain([remark]).filter(|it| !before.contains(it));
        if !parts.any(|part| part.parse::<Declaration>().is_ok()) && !is_joined {
            let bytes = before.len()..words.len() - after.len();
            kept.replace_range(bytes.clone(), &" ".repeat(bytes.len()));
        }
    }
    kept
}
