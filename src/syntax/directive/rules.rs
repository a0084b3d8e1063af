//! Finds the rules in a comment such as `# sudoku: diagonal (hard)`.

use super::Directive;
use crate::syntax::declaration::{count_typos, nearest_word};
use crate::syntax::{Class, Declaration, Span, UnknownRule, comment_start};

/// What opens a remark among the rules, and what closes it.
const REMARKS: [(&str, &str); 6] =
    [("(", ")"), ("[", "]"), (" - ", "\n"), (" -- ", "\n"), (" – ", "\n"), ("—", "\n")];

/// More than there are rules to part.
const MAX_TABS: usize = 16;

#[derive(Clone, Debug)]
pub(in crate::syntax) struct RuleComment {
    /// The rules' words, without a remark after them.
    pub(in crate::syntax) span: Span,
    /// Or else the word that is no rule.
    pub(in crate::syntax) rules: Result<Declaration, (Span, UnknownRule)>,
    /// It has other words beside a rule, as a heading in Markdown may.
    pub(in crate::syntax) is_sentence: bool,
}

impl RuleComment {
    /// Two on one line. A mistake in either is kept.
    pub(super) fn and(self, later: RuleComment) -> RuleComment {
        match (&self.rules, &later.rules) {
            (Ok(own), Ok(more)) => RuleComment { rules: Ok(own.and(*more)), ..self },
            (Ok(_), Err(_)) => later,
            (Err(_), _) => self,
        }
    }

    /// `rest` is in lower case, and ends at byte `end` of its line.
    pub(super) fn parse(number: usize, end: usize, rest: &str) -> Option<RuleComment> {
        let start = end - rest.len();
        let span = |at: usize, text: &str| Span::new(number, start + at..start + at + text.len());
        // Another comment may follow, and a spreadsheet adds delimiters.
        let words = rest[..comment_start(rest)].split("-->").next()?.split("*/").next()?;
        let words = without_remarks(without_later_fields(words));
        let words = words.trim_end_matches(|c| Class::of(c).separates() && c != ')');
        let comment = |rules, is_sentence| RuleComment { span: span(0, words), rules, is_sentence };
        let mut unknown = match words.parse::<Declaration>() {
            Ok(rules) => return (!rules.is_empty()).then(|| comment(Ok(rules), false)),
            Err(unknown) => unknown,
        };

        if count_typos(Directive::IGNORE, words).is_some() {
            unknown.meant = Some(Directive::IGNORE);
            return Some(comment(Err((span(0, words), unknown)), false));
        }
        let parts = || words.split(',').map(str::trim);
        let is_list = parts().any(is_near_rule) || words.split_whitespace().all(is_near_rule);
        let starts_with_rule = words.split(' ').next().is_some_and(is_rule_in_prose);
        // `9x9 diagonal`, `little killer` and `variant=killer` are too short to be titles.
        let ends_in_rule = words.split_once([' ', '=']).is_some_and(|it| is_rule_in_prose(it.1));
        // `anti knight` is one misspelt rule, and not two.
        let part = parts().find(|part| part.contains(&unknown.word)).unwrap_or(words);
        if unknown.meant.is_none() && is_near_rule(part) {
            unknown = UnknownRule { word: part.to_owned(), meant: nearest_word(part) };
        }
        let is_whole_word =
            |at: &usize| !words[at + unknown.word.len()..].starts_with(char::is_alphanumeric);
        let place = words.match_indices(&unknown.word).map(|(at, _)| at).find(is_whole_word);
        let word = place.map_or(span(0, words), |at| span(at, &unknown.word));
        (is_list || starts_with_rule || ends_in_rule)
            .then(|| comment(Err((word, unknown)), !is_list))
    }
}

fn is_near_rule(text: &str) -> bool {
    nearest_word(text).is_some()
}

/// Among other words, `x` says too little: `x wing practice`.
fn is_rule_in_prose(word: &str) -> bool {
    word.len() > 1 && Declaration::all_words().any(|rule| rule == word)
}

/// A tab ends the rules, as in a line of `rate`, unless more of them follow.
fn without_later_fields(words: &str) -> &str {
    let is_end = |at: &usize| {
        let next = words[*at..].split([' ', '\t', ',']).find(|word| !word.is_empty());
        !next.is_some_and(is_near_rule) && !words[..*at].trim_end().ends_with("boxes")
    };
    let tabs = words.match_indices('\t').map(|(at, _)| at);
    &words[..tabs.take(MAX_TABS).find(is_end).unwrap_or(words.len())]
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
        let declared: Declaration = before.parse().unwrap_or_default();
        let adds_rule = |part: &str| {
            let is_new = |rules| declared.and(rules) != declared && !before.contains(part);
            part.parse().is_ok_and(is_new)
        };
        let mut parts = remark.split([' ', ',']).filter(|it| is_rule_in_prose(it)).chain([remark]);
        if !parts.any(adds_rule) && !is_joined {
            let bytes = before.len()..words.len() - after.len();
            kept.replace_range(bytes.clone(), &" ".repeat(bytes.len()));
        }
    }
    kept
}
