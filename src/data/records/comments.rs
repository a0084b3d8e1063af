//! Which record a comment such as `# sudoku: diagonal` is for.

use std::ops::Range;

use super::Records;
use crate::data::group::Record;
use crate::data::tree::Failure;
use crate::syntax::{Directive, Why};

impl Records {
    /// The comments above a record hold for it, and so does one after its last value.
    pub(in crate::data) fn comments(&self, index: usize) -> &[Range<usize>] {
        let comments = &self.tree.comments;
        if comments.is_empty() {
            return comments;
        }
        let before = |index: usize| {
            let reach = match self.get(index) {
                Ok(record) => self.comment_reach(record),
                Err(failure) => failure.bytes.end,
            };
            comments.partition_point(|comment| comment.start < reach)
        };
        let first = index.checked_sub(1).map_or(0, before);
        &comments[first..before(index).max(first)]
    }

    fn comment_reach(&self, record: &Record) -> usize {
        let end = self.parts_of(record).next().map_or(0, |bytes| bytes.end);
        self.file.line_bytes(self.file.point(end).line).map_or(end, |line| line.end)
    }

    pub(super) fn ignores(&self, comments: &[Range<usize>]) -> bool {
        comments.iter().any(|it| Directive::parse(0, &self.file.text[it.clone()]).ignores)
    }

    /// Rules below the last record hold for none.
    pub(super) fn stray_comment(&self) -> Option<Failure> {
        if self.tree.comments.is_empty() || !self.tree.failures.is_empty() {
            return None;
        }
        let end = self.groups.records.last().map_or(0, |last| self.comment_reach(last));
        let mut below = self.tree.comments.iter().filter(|it| it.start >= end);
        let stray = below.find(|&it| !self.ignores(std::slice::from_ref(it)))?;
        Some(Failure { bytes: stray.clone(), why: Why::StrayRules, detail: None })
    }
}
