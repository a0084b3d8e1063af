//! Where each puzzle first stood, in one source or in all of them.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::site::Site;
use crate::board::Fingerprint;

/// The lines are numbered on from one source to the next, so that an entry has 16 bytes however many
/// sources there are.
#[derive(Default)]
pub(super) struct FirstCopies {
    lines: FxHashMap<Fingerprint, u32>,
    /// The name of each earlier source, and the number after which its lines begin.
    sources: Vec<(usize, String)>,
    /// The same for the present source.
    present: Option<(usize, String)>,
    last_line: usize,
}

/// It counts from 1.
pub(super) struct FirstCopy {
    /// Unless it is the present one.
    pub(super) source: Option<String>,
    pub(super) line: usize,
}

impl FirstCopies {
    /// Notes a puzzle on a line of the piece, and gives its first copy if it is a later one.
    pub(super) fn note(
        &mut self,
        site: &Site<'_>,
        line: usize,
        puzzle: Fingerprint,
    ) -> Option<FirstCopy> {
        let &mut (start, _) =
            self.present.get_or_insert_with(|| (self.last_line, site.source.shown()));
        self.last_line = start + site.line_number(line);
        let first = match self.lines.entry(puzzle) {
            Entry::Occupied(first) => *first.get() as usize,
            Entry::Vacant(entry) => {
                entry.insert(u32::try_from(self.last_line).unwrap_or(u32::MAX));
                return None;
            }
        };
        if first > start {
            return Some(FirstCopy { source: None, line: first - start });
        }
        let (start, name) = &self.sources[self.sources.partition_point(|it| it.0 < first) - 1];
        Some(FirstCopy { source: Some(name.clone()), line: first - start })
    }

    pub(super) fn end_source(&mut self) {
        self.sources.extend(self.present.take());
    }
}
