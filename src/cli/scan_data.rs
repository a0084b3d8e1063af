//! What a worker does with a batch of records.

use std::iter::once_with;
use std::ops::Range;

use super::scan::{Job, Run, Scanned, Summary, skims};
use super::settings::SourceSettings;
use super::site::{Position, Surroundings};
use crate::data::{CleanRecord, Head, Records};
use crate::syntax::{Boundary, Content, Lines};

/// Does the job on these of the records. `own` are the lines that they take, if they are rows.
pub(super) fn scan_records<J: Job>(
    records: &Records,
    indices: Range<usize>,
    own: Range<usize>,
    settings: &SourceSettings,
    job: &J,
) -> Scanned<J::Output> {
    let (mut results, mut index) = (RecordResults::new(job, settings), indices.start);
    while index < indices.end {
        if skims(job, settings) {
            index = records.skim(index..indices.end, |index, clean| {
                results.add_clean(index, &clean, || records.puzzle_line(&clean));
            });
        }
        if index < indices.end {
            results.add(index, &records.read(index), records.lines());
            index += 1;
        }
    }
    results.finish(own)
}

/// Does the job on rows of a table, the first of which is on `first_line`, if all of them are plainly clean.
pub(super) fn skim_rows<J: Job>(
    text: &str,
    first_line: usize,
    head: &Head,
    settings: &SourceSettings,
    job: &J,
) -> Option<Scanned<J::Output>> {
    if !skims(job, settings) {
        return None;
    }
    let (mut results, mut index) = (RecordResults::new(job, settings), 0);
    let lines = head.skim(text, settings.options, |line, clean| {
        results.add_clean(index, &clean, || first_line + line);
        index += 1;
    })?;
    Some(results.finish(first_line..first_line + lines))
}

/// What a job has made of some records so far.
struct RecordResults<'a, J: Job> {
    job: &'a J,
    settings: &'a SourceSettings,
    counts: Summary,
    outputs: Vec<(Position, J::Output)>,
    /// The present run of clean records: where it starts, how many boards each has, and its output.
    run_start: Position,
    run_boards: usize,
    run_output: Option<J::Output>,
}

impl<'a, J: Job> RecordResults<'a, J> {
    fn new(job: &'a J, settings: &'a SourceSettings) -> Self {
        let (counts, outputs, run_start) = Default::default();
        RecordResults { job, settings, counts, outputs, run_start, run_boards: 0, run_output: None }
    }

    fn position(&self, index: usize) -> Position {
        let start = Boundary { line: index, ..Boundary::default() };
        Position { start, floor: 0, boards_before: self.counts.boards }
    }

    fn end_run(&mut self) {
        self.outputs.extend(self.run_output.take().map(|output| (self.run_start, output)));
        self.run_boards = 0;
    }

    /// `line` gives that of its puzzle.
    #[inline(always)]
    fn add_clean(&mut self, index: usize, clean: &CleanRecord<'_>, line: impl FnOnce() -> usize) {
        if clean.boards != self.run_boards {
            self.end_run();
            (self.run_start, self.run_boards) = (self.position(index), clean.boards);
        }
        let run = Run { stride: (1, clean.boards), unit: index - self.run_start.start.line };
        let kinds = self.settings.checks.enable.repeats;
        let puzzle = once_with(|| (clean.puzzle_index, line(), clean.identity(kinds)));
        self.job.skim(run, puzzle, self.settings, &mut self.run_output);
        self.counts.boards += clean.boards;
        self.counts.pairs += usize::from(clean.has_solution);
    }

    fn add(&mut self, index: usize, content: &Content, lines: &(dyn Lines + Sync)) {
        self.end_run();
        let output =
            self.job.read(content, Surroundings { lines, floor: 0, settings: self.settings });
        let position = self.position(index);
        self.outputs.extend(output.map(|output| (position, output)));
        self.counts.count(content);
    }

    fn finish(mut self, own: Range<usize>) -> Scanned<J::Output> {
        self.end_run();
        let boundary = |line: usize| Boundary { line, ..Boundary::default() };
        let boundaries = boundary(own.start)..boundary(own.end);
        Scanned { own, boundaries, counts: self.counts, outputs: self.outputs }
    }
}
