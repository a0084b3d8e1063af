//! What a worker does with one piece of text.

use std::ops::{AddAssign, Range};

use tracing::Level;

use super::pieces::Piece;
use super::settings::SourceSettings;
use super::site::{Position, Surroundings};
use crate::board::{Identity, Variants};
use crate::syntax::{Block, Boundary, Content, Scanner, TextLines};

/// What to do with each block, on any thread.
pub(super) trait Job: Sync {
    type Output: Send;

    /// Smaller for slower work, so that every core gets some.
    fn piece_bytes(&self, settings: &SourceSettings) -> usize;

    fn read(&self, block: &Content, around: Surroundings<'_>) -> Option<Self::Output>;

    /// Whether boards without problems may go to [`Job::skim`] instead of [`Job::read`].
    fn skims(&self, _: &SourceSettings) -> bool {
        false
    }

    /// Blocks that follow each other evenly share one output. `puzzles` has the index in the block, the line and
    /// the identity of each.
    fn skim(
        &self,
        _: Run,
        _puzzles: impl Iterator<Item = (usize, usize, Identity)>,
        _: &SourceSettings,
        _: &mut Option<Self::Output>,
    ) {
    }
}

/// Blocks without problems that are alike.
#[derive(Clone, Copy)]
pub(super) struct Run {
    /// How many lines or records each takes, and how many boards it has.
    pub(super) stride: (usize, usize),
    /// How many have come before the present one.
    pub(super) unit: usize,
}

/// How much was read.
#[derive(Clone, Copy, Default)]
pub(super) struct Summary {
    pub(super) files: usize,
    pub(super) boards: usize,
    /// Those of the boards that a comment silences.
    pub(super) ignored: usize,
    /// The puzzles that have a solution.
    pub(super) pairs: usize,
    pub(super) unread: usize,
    /// The boards that have rules which are not checked, and those rules.
    pub(super) partly_checked: usize,
    pub(super) unchecked_rules: Variants,
}

impl AddAssign for Summary {
    fn add_assign(&mut self, other: Summary) {
        self.files += other.files;
        self.boards += other.boards;
        self.ignored += other.ignored;
        self.pairs += other.pairs;
        self.unread += other.unread;
        self.partly_checked += other.partly_checked;
        self.unchecked_rules = self.unchecked_rules.and(other.unchecked_rules);
    }
}

impl Summary {
    pub(super) fn count(&mut self, block: &Content) {
        self.unread += usize::from(block.unread().is_some());
        for grid in block.grids() {
            self.boards += 1;
            self.ignored += usize::from(grid.silenced);
            self.pairs += usize::from(grid.has_solution());
            let unchecked = grid.puzzle.rules().variants.unchecked();
            if !unchecked.is_empty() && !grid.silenced {
                self.partly_checked += 1;
                self.unchecked_rules = self.unchecked_rules.and(unchecked);
            }
        }
    }
}

/// What was found in a piece's own lines.
pub(super) struct Scanned<T> {
    pub(super) own: Range<usize>,
    /// The first boundary in or after the piece's own lines, and the first after them.
    pub(super) boundaries: Range<Boundary>,
    pub(super) counts: Summary,
    pub(super) outputs: Vec<(Position, T)>,
}

/// Reads the margin from `from` on just to fall into step, and then does the job on the piece's own lines.
pub(super) fn scan<J: Job>(
    piece: &Piece,
    from: Boundary,
    settings: &SourceSettings,
    job: &J,
) -> Scanned<J::Output> {
    let text = piece.text();
    let lines = TextLines::new(&text);
    let own = piece.lines_before..lines.len() - piece.lines_after;
    let mut scanner = Scanner::new(&lines, from, settings.options);
    let mut floor = from.line;
    loop {
        scanner.skim(own.start, |skimmed| {
            floor = skimmed.end.line;
            true
        });
        let Some(block) = next_before(&mut scanner, own.start) else { break };
        if !matches!(block.content, Content::Filler) {
            floor = block.end.line;
        }
    }

    let first = scanner.boundary();
    let (mut counts, mut outputs, skims) = (Summary::default(), Vec::new(), skims(job, settings));
    loop {
        if skims {
            let (mut first, mut output, mut units) = (None, None, 0);
            scanner.skim(own.end, |skimmed| {
                let start = skimmed.block_start;
                first.get_or_insert(Position { start, floor, boards_before: counts.boards });
                let run = Run {
                    stride: (skimmed.end.line - skimmed.start.line, skimmed.boards),
                    unit: units,
                };
                let puzzles = skimmed
                    .identities(settings.checks.enable.repeats)
                    .map(|(index, it)| (index, skimmed.line_of(index), it));
                job.skim(run, puzzles, settings, &mut output);
                units += 1;
                counts.boards += skimmed.boards;
                counts.pairs += usize::from(skimmed.is_compared);
                floor = skimmed.end.line;
                true
            });
            outputs.extend(first.zip(output));
        }
        let Some(block) = next_before(&mut scanner, own.end) else { break };
        if matches!(block.content, Content::Filler) {
            continue;
        }
        let around = Surroundings { lines: &lines, floor, settings };
        if let Some(output) = job.read(&block.content, around) {
            outputs.push((
                Position { start: block.start, floor, boards_before: counts.boards },
                output,
            ));
        }
        counts.count(&block.content);
        floor = block.end.line;
    }
    Scanned { own, boundaries: first..scanner.boundary(), counts, outputs }
}

/// The log is to say how each block was read.
pub(super) fn skims(job: &impl Job, settings: &SourceSettings) -> bool {
    job.skims(settings) && !tracing::enabled!(Level::DEBUG)
}

fn next_before(scanner: &mut Scanner<'_>, end: usize) -> Option<Block> {
    if scanner.boundary().line < end { scanner.next() } else { None }
}
