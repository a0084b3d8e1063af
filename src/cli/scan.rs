//! What a worker does with one piece.

use std::ops::Range;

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

    fn skim(&self, _: &Skimmed<'_>, _: &SourceSettings) -> Option<Self::Output> {
        None
    }
}

/// What was found in a piece's own lines.
pub(super) struct Scanned<T> {
    pub(super) own: Range<usize>,
    /// The first boundary in or after the piece's own lines, and the first after them.
    pub(super) boundaries: Range<Boundary>,
    pub(super) boards: usize,
    pub(super) ignored: usize,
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
    let (mut boards, mut ignored, mut has_unread, mut outputs) = (0, 0, false, Vec::new());
    // The log is to say how each block was read.
    let skims = job.skims(settings) && !tracing::enabled!(Level::DEBUG);
    loop {
        if skims {
            scanner.skim(own.end, |skimmed| {
                if let Some(output) = job.skim(skimmed, settings) {
                    let start = skimmed.block_start;
                    outputs.push((Position { start, floor, boards_before: boards }, output));
                }
                boards += skimmed.boards;
                floor = skimmed.end.line;
                true
            });
        }
        let Some(block) = next_before(&mut scanner, own.end) else { break };
        if matches!(block.content, Content::Filler) {
            continue;
        }
        if let Some(output) = job.read(&block, Surroundings { lines: &lines, floor, settings }) {
            outputs.push((Position { start: block.start, floor, boards_before: boards }, output));
        }
        has_unread |= block.unread().is_some();
        boards += block.grids().len();
        ignored += block.grids().iter().filter(|grid| grid.silenced).count();
        floor = block.end.line;
    }
    Scanned { own, boundaries: first..scanner.boundary(), boards, ignored, has_unread, outputs }
}

fn next_before(scanner: &mut Scanner<'_>, end: usize) -> Option<Block> {
    if scanner.boundary().line < end { scanner.next() } else { None }
}
