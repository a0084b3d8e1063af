//! What a worker does with one piece.

use std::ops::{AddAssign, Range};

use tracing::Level;

use super::pieces::Piece;
use super::settings::SourceSettings;
use super::site::{Position, Surroundings};
use crate::syntax::{Block, Boundary, Content, Scanner, Skimmed, TextLines};

/// What to do with each block, on any thread.
pub(super) trait Job: Sync {
    type Output: Send;

    /// Smaller for slower work, so that every core gets some.
    fn piece_bytes(&self, settings: &SourceSettings) -> usize;

    fn read(&self, block: &Block, around: Surroundings<'_>) -> Option<Self::Output>;

    /// Whether boards without problems may go to [`Job::skim`] instead of [`Job::read`].
    fn skims(&self, _: &SourceSettings) -> bool {
        false
    }

    /// Blocks that follow each other evenly share one output, and `unit` counts them from 0.
    fn skim(
        &self,
        _: &Skimmed<'_>,
        _unit: usize,
        _: &SourceSettings,
        _: &mut Option<Self::Output>,
    ) {
    }
}

/// How much was read.
#[derive(Clone, Copy, Default)]
pub(super) struct Summary {
    pub(super) files: usize,
    pub(super) boards: usize,
    /// Those of the boards that a comment silences.
    pub(super) ignored: usize,
    /// The pairs whose solution was held against its puzzle.
    pub(super) pairs: usize,
}

impl AddAssign for Summary {
    fn add_assign(&mut self, other: Summary) {
        self.files += other.files;
        self.boards += other.boards;
        self.ignored += other.ignored;
        self.pairs += other.pairs;
    }
}

/// What was found in a piece's own lines.
pub(super) struct Scanned<T> {
    pub(super) own: Range<usize>,
    /// The first boundary in or after the piece's own lines, and the first after them.
    pub(super) boundaries: Range<Boundary>,
    pub(super) counts: Summary,
    pub(super) has_unread: bool,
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
    let (mut counts, mut has_unread, mut outputs) = (Summary::default(), false, Vec::new());
    // The log is to say how each block was read.
    let skims = job.skims(settings) && !tracing::enabled!(Level::DEBUG);
    loop {
        if skims {
            let (mut first, mut output, mut units) = (None, None, 0);
            scanner.skim(own.end, |skimmed| {
                let start = skimmed.block_start;
                first.get_or_insert(Position { start, floor, boards_before: counts.boards });
                job.skim(skimmed, units, settings, &mut output);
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
        let around = Surroundings { lines: &lines, header: &piece.header, floor, settings };
        if let Some(output) = job.read(&block, around) {
            outputs.push((
                Position { start: block.start, floor, boards_before: counts.boards },
                output,
            ));
        }
        has_unread |= block.unread().is_some();
        for grid in block.grids() {
            counts.boards += 1;
            counts.ignored += usize::from(grid.silenced);
            counts.pairs += usize::from(grid.is_compared && grid.solves.is_some());
        }
        floor = block.end.line;
    }
    Scanned { own, boundaries: first..scanner.boundary(), counts, has_unread, outputs }
}

fn next_before(scanner: &mut Scanner<'_>, end: usize) -> Option<Block> {
    if scanner.boundary().line < end { scanner.next() } else { None }
}
