//! The last line of `check`, which claims only what was checked.

use itertools::Itertools;

use super::scan::Summary;
use super::source::Source;
use crate::analysis::diagnostics::{Checks, Require};
use crate::analysis::words::count_of;

impl Summary {
    /// `Checked 4 boards in 1 file (2 pairs)`. The pairs are counted, even as 0, if they were asked for.
    pub(super) fn extent(self, sources: &[Source]) -> String {
        let wants_pairs = sources.iter().any(|it| it.settings.checks.enable.wrong_solution);
        let pairs = wants_pairs.then(|| count_of(self.pairs, "pair"));
        let ignored = (self.ignored > 0).then(|| format!("{} ignored", self.ignored));
        let details = pairs.into_iter().chain(ignored).join(", ");
        let details = if details.is_empty() { details } else { format!(" ({details})") };
        let [boards, files] = [(self.boards, "board"), (self.files, "file")]
            .map(|(count, noun)| count_of(count, noun));
        format!("Checked {boards} in {files}{details}")
    }

    /// What a run without findings has shown to hold of all its sources.
    pub(super) fn assurances(self, sources: &[Source], across_files: bool) -> String {
        let all = |asks: fn(Checks) -> bool| sources.iter().all(|it| asks(it.settings.checks));
        let is_unique = all(|it| it.require == Require::Unique);
        let no_repeats = match across_files || self.files == 1 {
            true => "no repeated puzzles",
            false => "no repeated puzzles within a file",
        };
        let claims = [
            (true, "no repeated digits"),
            (all(|it| it.enable.repeated_puzzle), no_repeats),
            (all(|it| it.enable.wrong_solution) && self.pairs > 0, "no wrong solutions"),
            (all(|it| it.enable.missing_solution), "no missing solutions"),
            (all(|it| it.require != Require::Valid) && !is_unique, "all solvable"),
            (is_unique, "one solution each"),
        ];
        claims.into_iter().filter_map(|(holds, claim)| holds.then_some(claim)).join(", ")
    }
}
