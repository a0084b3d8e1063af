//! The last line of `check`, which claims only what was checked.

use itertools::Itertools;

use super::scan::Summary;
use super::source::Source;
use crate::analysis::diagnostics::{Checks, Require};
use crate::analysis::words::{count_of, unchecked_rules};

const NO_DUPLICATES: &str = "no repeated digits";

impl Summary {
    /// Of the `problems`, at most `limit` were shown.
    pub(super) fn last_line(self, sources: &[Source], problems: usize, limit: usize) -> String {
        let (extent, found) = (self.extent(sources), count_of(problems, "problem"));
        let caveat = self.caveat().map(|it| format!(" {it}.")).unwrap_or_default();
        if problems > limit {
            let hidden = problems - limit;
            return format!(
                "{extent}: {found}, {hidden} not shown (--max-problems 0 shows all).{caveat}"
            );
        }
        if problems > 0 {
            return format!("{extent}: {found}.{caveat}");
        }
        let (checked, assurances) = (self.boards - self.ignored, self.assurances(sources));
        let others = checked - self.partly_checked;
        if checked == 0 {
            format!("{extent}.")
        } else if self.partly_checked == 0 {
            format!("{extent}: {}.", [NO_DUPLICATES].iter().chain(&assurances).format(", "))
        } else if others == 0 || assurances.is_empty() {
            format!("{extent}: {NO_DUPLICATES}.{caveat}")
        } else {
            format!(
                "{extent}: {NO_DUPLICATES}.{caveat} The other {others}: {}.",
                assurances.join(", ")
            )
        }
    }

    /// Why nothing more is said of some boards.
    fn caveat(self) -> Option<String> {
        let (boards, why) =
            (count_of(self.partly_checked, "board"), unchecked_rules(self.unchecked_rules)?);
        Some(format!("Nothing more is said of {boards}, since {why}"))
    }

    /// `Checked 4 boards in 1 file (2 pairs)`. The pairs are counted, even as 0, if they were asked for.
    fn extent(self, sources: &[Source]) -> String {
        let wants_pairs = sources.iter().any(|it| it.settings.checks.enable.wrong_solution);
        let pairs = wants_pairs.then(|| count_of(self.pairs, "pair"));
        let ignored = (self.ignored > 0).then(|| format!("{} ignored", self.ignored));
        let details = pairs.into_iter().chain(ignored).join(", ");
        let details = if details.is_empty() { details } else { format!(" ({details})") };
        let [boards, files] = [(self.boards, "board"), (self.files, "file")]
            .map(|(count, noun)| count_of(count, noun));
        format!("Checked {boards} in {files}{details}")
    }

    /// What else a run without findings has shown to hold of all its sources.
    fn assurances(self, sources: &[Source]) -> Vec<&'static str> {
        let all = |asks: fn(Checks) -> bool| sources.iter().all(|it| asks(it.settings.checks));
        let is_unique = all(|it| it.require == Require::Unique);
        let is_one_set =
            sources.iter().map(|it| &it.set).all_equal_value().is_ok_and(Option::is_some);
        let [no_repeats, no_equivalents] = if is_one_set || self.files == 1 {
            ["no repeated puzzles", "no equivalent classic puzzles"]
        } else {
            ["no repeated puzzles within a file", "no equivalent classic puzzles within a file"]
        };
        let claims = [
            (all(|it| it.enable.repeats.same), no_repeats),
            (all(|it| it.enable.repeats.equivalent), no_equivalents),
            (all(|it| it.enable.wrong_solution) && self.pairs > 0, "no wrong solutions"),
            (all(|it| it.enable.missing_solution), "no missing solutions"),
            (all(|it| it.require != Require::Valid) && !is_unique, "all solvable"),
            (is_unique, "one solution each"),
        ];
        claims.into_iter().filter_map(|(holds, claim)| holds.then_some(claim)).collect()
    }
}
