//! What a worker does with one piece.

use std::ops::Range;

use super::pieces::{Piece, decode};
use super::site::Place;
use crate::syntax::{Block, Boundary, Content, Scanner, TextLines};

/// What to do with each block, on any thread.
pub(super) struct Job<'a, T> {
    pub(super) work: &'a (dyn Fn(&Block) -> Option<T> + Sync),
    /// Smaller for slower work, so that every core gets some.
    pub(super) piece_bytes: usize,
    /// Whether `work` gives nothing for a valid board, so that plain ones need only be counted.
    pub(super) skips_valid_boards: bool,
}

/// A piece, and what was found in its own lines.
pub(super) struct Scanned<T> {
    pub(super) text: String,
    pub(super) own: Range<usize>,
    pub(super) bytes_read: usize,
    pub(super) is_last: bool,
    pub(super) found: Found<T>,
}

pub(super) struct Found<T> {
    /// The first boundary in or after the piece's own lines, and the first after them.
    pub(super) boundaries: Range<Boundary>,
    pub(super) boards: usize,
    pub(super) has_long_line: bool,
    pub(super) outputs: Vec<(Place, T)>,
}

impl<T> Scanned<T> {
    pub(super) fn new(piece: Piece, job: &Job<'_, T>) -> Scanned<T> {
        let text = decode(piece.bytes);
        let lines = TextLines::new(&text);
        let own = piece.lines_before..lines.len() - piece.lines_after;
        let found = scan(&lines, Boundary::default(), own.clone(), job);
        Scanned { text, own, bytes_read: piece.bytes_read, is_last: piece.is_last, found }
    }
}

/// Reads the margin from `from` on just to fall into step, and then does the job on the `own` lines.
pub(super) fn scan<T>(
    lines: &TextLines<'_>,
    from: Boundary,
    own: Range<usize>,
    job: &Job<'_, T>,
) -> Found<T> {
    let mut scanner = Scanner::new(lines, from, crate::syntax::Options::default());
    let mut floor = from.line;
    let idle = Job { work: &|_| None, skips_valid_boards: true, ..*job };
    scan_until(&mut scanner, own.start, &mut floor, &idle);
    scan_until(&mut scanner, own.end, &mut floor, job)
}

fn scan_until<T>(
    scanner: &mut Scanner<'_>,
    end: usize,
    floor: &mut usize,
    job: &Job<'_, T>,
) -> Found<T> {
    let first = scanner.boundary();
    let (mut boards, mut has_long_line, mut outputs) = (0, false, Vec::new());
    while scanner.boundary().line < end {
        let mut skipped = 0;
        if job.skips_valid_boards {
            scanner.skim(end, |skimmed| {
                skipped += skimmed.boards;
                true
            });
        }
        if skipped > 0 {
            boards += skipped;
            *floor = scanner.boundary().line;
        }
        let Some(block) = (scanner.boundary().line < end).then(|| scanner.next()).flatten() else {
            break;
        };
        if !matches!(block.content, Content::Filler) {
            let place = Place { start: block.start, floor: *floor, boards_before: boards };
            outputs.extend((job.work)(&block).map(|output| (place, output)));
            has_long_line |= matches!(block.content, Content::Unread(_));
            boards += block.grids().len();
            *floor = block.end.line;
        }
    }
    Found { boundaries: first..scanner.boundary(), boards, has_long_line, outputs }
}
