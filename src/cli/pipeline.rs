//! Streams files through the scanner on all cores, and hands the results back in order.
//!
//! A worker cannot know where the first block of its piece starts, so it starts in the margin and
//! trusts the scanner to fall into step. That is then checked against where the piece before it ended.
//! It fails only for a long run of boards that touch, and such a piece is read again.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver};

use super::console::Console;
use super::pieces::Pieces;
use super::scan::{Job, Scanned, scan};
use super::site::{Place, Site};
use super::walk::Source;
use crate::analysis::finding::Finding;
use crate::analysis::words::printable;
use crate::syntax::{Boundary, Lines};

/// With the size of a piece, this bounds the memory.
const MAX_PIECES_IN_FLIGHT: usize = 16;

pub(super) enum Event<'s, 'a, T> {
    /// What the work gave for a block.
    Output(&'s Site<'a>, T),
    /// The source turned out to hold no board.
    NoBoard(&'s Site<'a>, Finding),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub(super) files: usize,
    pub(super) boards: usize,
}

pub(super) fn run<T: Send>(
    console: &mut Console,
    sources: &[Source],
    job: &Job<'_, T>,
    emit: impl FnMut(&mut Console, Event<'_, '_, T>) -> io::Result<()>,
) -> io::Result<Counts> {
    let mut merger = Merger {
        console,
        sources,
        job,
        emit,
        counts: Counts::default(),
        file: FileState::default(),
    };
    let capacity = (2 * rayon::current_num_threads()).min(MAX_PIECES_IN_FLIGHT);
    rayon::in_place_scope(|scope| {
        let mut in_flight: VecDeque<(&Source, Receiver<io::Result<Scanned<T>>>)> = VecDeque::new();
        let mut spare = Vec::new();
        for source in sources {
            let mut pieces =
                source.open().map(|input| Pieces::new(input, job.piece_bytes)).map_err(Some);
            while let Some(piece) = match &mut pieces {
                Ok(pieces) => pieces.next(std::mem::take(&mut spare)),
                Err(error) => error.take().map(Err),
            } {
                let (sender, receiver) = mpsc::sync_channel(1);
                scope.spawn(move |_| _ = sender.send(piece.map(|piece| Scanned::new(piece, job))));
                in_flight.push_back((source, receiver));
                if in_flight.len() >= capacity
                    && let Some((source, receiver)) = in_flight.pop_front()
                {
                    spare = merger.merge(source, receiver)?;
                }
            }
        }
        in_flight
            .into_iter()
            .try_for_each(|(source, receiver)| merger.merge(source, receiver).map(drop))
    })?;
    Ok(merger.counts)
}

struct Merger<'a, T, F> {
    console: &'a mut Console,
    sources: &'a [Source],
    job: &'a Job<'a, T>,
    emit: F,
    counts: Counts,
    file: FileState,
}

/// What the earlier pieces of the present source add up to.
#[derive(Default)]
struct FileState {
    lines: usize,
    boards: usize,
    /// Where the next block starts, counted from the next piece's own lines.
    next: Boundary,
    has_long_line: bool,
    first_line: Option<String>,
}

impl<T, F: FnMut(&mut Console, Event<'_, '_, T>) -> io::Result<()>> Merger<'_, T, F> {
    /// Emits a piece's outputs, and gives its buffer back.
    fn merge(
        &mut self,
        source: &Source,
        receiver: Receiver<io::Result<Scanned<T>>>,
    ) -> io::Result<Vec<u8>> {
        let Scanned { text, own, bytes_read, is_last, mut found } =
            match receiver.recv().map_err(io::Error::other)? {
                Ok(scanned) => scanned,
                Err(error) => {
                    self.console
                        .fail(&format!("cannot read {}: {error}", printable(&source.name())));
                    self.counts.boards += std::mem::take(&mut self.file).boards;
                    return Ok(Vec::new());
                }
            };
        let file = &mut self.file;
        let start = Boundary { line: own.start + file.next.line, ..file.next };
        let mut site = Site::new(source, &text, file.lines - own.start);
        if found.boundaries.start != start {
            found = scan(site.lines(), start, own.clone(), self.job);
        }
        for (place, value) in found.outputs {
            site.place = Place { boards_before: file.boards + place.boards_before, ..place };
            (self.emit)(self.console, Event::Output(&site, value))?;
        }

        file.lines += own.len();
        file.boards += found.boards;
        file.next = Boundary { line: found.boundaries.end.line - own.end, ..found.boundaries.end };
        file.has_long_line |= found.has_long_line;
        if file.boards == 0 && file.first_line.is_none() {
            file.first_line = Some(site.lines().line(0).unwrap_or_default().into_owned());
        }
        if is_last {
            self.end_file(source)?;
        }
        self.console.advance(bytes_read, || self.sources.iter().map(Source::size).sum())?;
        drop(site);
        Ok(text.into_bytes())
    }

    fn end_file(&mut self, source: &Source) -> io::Result<()> {
        let file = std::mem::take(&mut self.file);
        self.counts.files += 1;
        self.counts.boards += file.boards;
        let Some(text) = file.first_line.filter(|_| file.boards == 0 && !file.has_long_line) else {
            return Ok(());
        };
        let site = Site::new(source, &text, 0);
        (self.emit)(self.console, Event::NoBoard(&site, Finding::no_board(&text)))
    }
}
