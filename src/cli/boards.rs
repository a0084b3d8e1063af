//! What the commands share that print something for each board.

use std::borrow::Cow;
use std::io;

use rayon::prelude::*;

use super::console::Console;
use super::pipeline::{self, Event};
use super::record::Record;
use super::scan::Job;
use super::settings::{Omits, SourceSettings};
use super::site::{Site, Surroundings};
use super::source::Source;
use crate::analysis::finding::Finding;
use crate::syntax::{Content, Grid, Problem, count_problems, problems_of};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Duplicates {
    Pass,
    Report,
}

/// Work on each well-formed board. The others are left out, and reported on standard error.
pub(super) struct EachBoard<W> {
    /// As [`Job::piece_bytes`].
    pub(super) piece_bytes: usize,
    pub(super) duplicates: Duplicates,
    pub(super) work: W,
}

/// Where a board stands in its source.
pub(super) struct Whereabouts<'a> {
    pub(super) source: &'a Source,
    /// Both count from 1.
    pub(super) number: usize,
    pub(super) line: usize,
}

impl Whereabouts<'_> {
    /// `path:line`.
    pub(super) fn place(&self) -> String {
        format!("{}:{}", self.source.shown(), self.line)
    }
}

/// What became of one board, or of text that was not read.
pub(super) struct Outcome<T> {
    /// In the piece.
    line: usize,
    findings: Vec<Finding>,
    /// It is looked for only if there are findings.
    title: Option<String>,
    output: Option<T>,
}

impl<T: Send, W: Fn(&Grid, Surroundings<'_>) -> T + Sync> EachBoard<W> {
    /// Has `print` put out what the work gave, in the order of the input. Says whether there was a board.
    pub(super) fn run(
        &self,
        console: &mut Console,
        sources: &[Source],
        mut print: impl FnMut(&mut Console, Whereabouts<'_>, T) -> io::Result<()>,
    ) -> io::Result<bool> {
        let counts = pipeline::run(console, sources, self, |console, event| {
            let (site, blocks) = match event {
                Event::Outputs(site, blocks) => (site, blocks),
                Event::NoBoard(site, finding) => return report(console, site, &finding, None),
                Event::EndOfSource => return Ok(()),
            };
            for (position, outcomes) in blocks {
                site.position = position;
                for (index, Outcome { line, findings, title, output }) in
                    outcomes.into_iter().enumerate()
                {
                    findings
                        .iter()
                        .try_for_each(|finding| report(console, site, finding, title.as_deref()))?;
                    let (number, line) = (site.board_number(index), site.line_number(line));
                    if let Some(output) = output {
                        print(console, Whereabouts { source: site.source, number, line }, output)?;
                    }
                }
            }
            Ok(())
        })?;
        Ok(counts.boards > 0)
    }

    /// Why the board or a field beside it is left out, and one duplicate that says why it has no solution.
    fn findings(&self, grid: &Grid) -> Vec<Finding> {
        if count_problems(grid) == 0 {
            return Vec::new();
        }
        let duplicates = usize::from(self.duplicates == Duplicates::Report);
        let (repeats, others): (Vec<Problem>, Vec<Problem>) =
            problems_of(grid).into_iter().partition(|problem| problem.fault.is_duplicate());
        let reported = others.into_iter().chain(repeats.into_iter().take(duplicates));
        reported.map(|problem| Finding::of_problem(grid, problem)).collect()
    }
}

impl<T: Send, W: Fn(&Grid, Surroundings<'_>) -> T + Sync> Job for EachBoard<W> {
    type Output = Vec<Outcome<T>>;

    fn piece_bytes(&self, _: &SourceSettings) -> usize {
        self.piece_bytes
    }

    fn read(&self, block: &Content, around: Surroundings<'_>) -> Option<Vec<Outcome<T>>> {
        if let Some(unread) = block.unread() {
            let findings = vec![Finding::of_unread(unread)];
            let title = unread.title.as_deref().map(String::from);
            return Some(vec![Outcome { line: unread.span.line, findings, title, output: None }]);
        }
        let outcome = |grid: &Grid| {
            let line = grid.text.first_row().line;
            let board = match around.settings.omits {
                Omits::SolutionsAndEntries => grid.as_set(),
                Omits::Solutions if !grid.is_puzzle() => None,
                _ => Some(Cow::Borrowed(grid)),
            };
            let Some(board) = board else {
                return Outcome { line, findings: Vec::new(), title: None, output: None };
            };
            let is_omitted = around.settings.omits != Omits::Nothing && board.has_lost_its_puzzle();
            let output =
                (board.is_well_formed() && !is_omitted).then(|| (self.work)(&board, around));
            let findings = self.findings(&board);
            let title = findings.first().and_then(|_| around.title(grid));
            Outcome { line, findings, title, output }
        };
        // A line can hold thousands of boards, and is never cut into pieces.
        Some(block.grids().par_iter().map(outcome).collect())
    }
}

fn report(
    console: &mut Console,
    site: &Site<'_>,
    finding: &Finding,
    title: Option<&str>,
) -> io::Result<()> {
    console.note_findings();
    console.remark(&Record::new(site, finding, title).concise())
}
