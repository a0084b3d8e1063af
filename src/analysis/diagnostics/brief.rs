//! One finding for a fault in a pair, for reports that give each finding a line and show no board.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::analysis::finding::{Code, Finding};
use crate::analysis::words::count_of;
use crate::syntax::{Grid, count_problems};

/// How many findings [`brief`] leaves of the board's problems.
pub(crate) fn count_brief(grid: &Grid) -> usize {
    if grid.pair.is_compared { count_problems(grid).min(1) } else { count_problems(grid) }
}

/// In a pair that was compared, the finding nearest to the cause stands for all of a board's. That is a
/// cell that disagrees with the other board, or else the digit with the most copies.
pub(crate) fn brief(
    grid: &Grid,
    findings: impl Iterator<Item = Finding>,
) -> impl Iterator<Item = Finding> {
    let mut findings = findings.collect_vec();
    if grid.pair.is_compared && findings.len() > 1 {
        let others = findings.iter().map(|it| it.span.start_point()).dedup().count() - 1;
        findings.sort_by_key(|it| match it.code {
            Code::WrongSolution => None,
            _ => Some(Reverse(it.related.len())),
        });
        findings.truncate(1);
        if others > 0 {
            findings[0].message += &format!(" ({} marked)", count_of(others, "more cell"));
        }
    }
    findings.into_iter()
}
