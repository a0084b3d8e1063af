//! What comments have declared for the next board.

use crate::syntax::directive::clues::ClueComment;
use crate::syntax::directive::regions::RegionComment;
use crate::syntax::directive::rules::RuleComment;
use crate::syntax::{Declaration, Directive, Unread, Why};

#[derive(Default)]
pub(super) struct Comments {
    pub(super) rules: Vec<RuleComment>,
    pub(super) clues: Option<ClueComment>,
    pub(super) regions: Option<RegionComment>,
}

impl Comments {
    /// In a host file, a sentence that starts with a rule is a heading.
    pub(super) fn take_in(&mut self, directive: Directive, is_host: bool) {
        self.rules.extend(directive.declares.filter(|comment| !(is_host && comment.is_sentence)));
        if directive.clues.is_some() {
            self.clues = directive.clues;
        }
        if directive.regions.is_some() {
            self.regions = directive.regions;
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rules.is_empty() && self.clues.is_none() && self.regions.is_none()
    }

    /// All the rules that could be read, if any could.
    pub(super) fn declaration(&self) -> Option<Declaration> {
        let jigsaw =
            self.regions.as_ref().map(|_| Declaration { jigsaw: true, ..Declaration::default() });
        let declared = self.rules.iter().filter_map(|comment| comment.rules.clone().ok());
        declared.chain(jigsaw).reduce(Declaration::and)
    }

    /// Whether this line is nothing but the comment with the clues, which is no board though it holds one.
    pub(super) fn are_clues_on(&self, line: usize) -> bool {
        self.clues.as_ref().is_some_and(|clues| clues.is_alone && clues.span.line == line)
    }

    /// What to report if no board follows, unless there are none.
    pub(super) fn stray(&self) -> Option<Unread> {
        let rules = self.rules.first().map(|it| Unread::new(it.span, Why::StrayRules));
        let clues = self.clues.as_ref().map(|it| Unread::new(it.span, Why::StrayClues));
        let regions = self.regions.as_ref().map(|it| Unread::new(it.span, Why::StrayRules));
        rules.into_iter().chain(clues).chain(regions).min_by_key(|it| it.span)
    }
}
