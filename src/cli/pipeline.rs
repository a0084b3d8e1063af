//! Streams files through the scanner on all cores, and hands the results back in order.
//!
//! A worker cannot know where the first block of its piece starts, so it starts in the margin and
//! trusts the scanner to fall into step. That is then checked against where the piece before it ended.
//! It fails only for a long run of boards that touch, and such a piece is read again.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver};

use tracing::Level;

use super::batch::{Batch, Portion};
use super::console::Console;
use super::input::Input;
use super::scan::{Job, Scanned, Summary, scan};
use super::site::{Position, Site};
use super::source::{Origin, Source};
use crate::analysis::finding::Finding;
use crate::syntax::{Boundary, Kind};

/// With the size of a piece, this bounds the memory.
const MAX_PIECES_IN_FLIGHT: usize = 16;
/// The log counts lines from the start of a piece, so with it on, a piece is a whole file if it can be.
const LOGGED_PIECE_BYTES: usize = 64 << 20;

pub(super) enum Event<'s, 'a, T> {
    /// What the job gave for the blocks of a piece, each with the position to put the site at.
    Outputs(&'s mut Site<'a>, Vec<(Position, T)>),
    /// The source turned out to hold no board.
    NoBoard(&'s Site<'a>, Finding),
    /// What follows is from another source.
    EndOfSource,
}

type Delivery<J> = io::Result<(Batch, Scanned<<J as Job>::Output>)>;

pub(super) fn run<J: Job>(
    console: &mut Console,
    sources: &[Source],
    job: &J,
    emit: impl FnMut(&mut Console, Event<'_, '_, J::Output>) -> io::Result<()>,
) -> io::Result<Summary> {
    let (counts, file) = Default::default();
    let mut merger = Merger { console, sources, job, emit, counts, file };
    let is_logged = tracing::enabled!(Level::DEBUG);
    let capacity = (2 * rayon::current_num_threads()).min(MAX_PIECES_IN_FLIGHT);
    rayon::in_place_scope(|scope| {
        let mut in_flight: VecDeque<(&Source, Receiver<Delivery<J>>)> = VecDeque::new();
        let mut spare = Vec::new();
        for source in sources {
            let size = job.piece_bytes(&source.settings);
            let size = if is_logged { LOGGED_PIECE_BYTES } else { size };
            let mut input = Input::open(source, size).map_err(Some);
            while let Some(batch) = match &mut input {
                Ok(input) => input.next(std::mem::take(&mut spare)),
                Err(error) => error.take().map(Err),
            } {
                let (sender, receiver) = mpsc::sync_channel(1);
                scope.spawn(move |_| _ = sender.send(work(source, batch, job)));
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

fn work<J: Job>(source: &Source, batch: io::Result<Batch>, job: &J) -> Delivery<J> {
    let _span = tracing::debug_span!("file", path = %source.shown()).entered();
    let mut batch = batch?;
    let found = batch.portion.scan(&source.settings, job);
    Ok((batch, found))
}

struct Merger<'a, J, F> {
    console: &'a mut Console,
    sources: &'a [Source],
    job: &'a J,
    emit: F,
    counts: Summary,
    file: FileState,
}

/// What the earlier pieces of the present source add up to.
#[derive(Default)]
struct FileState {
    lines: usize,
    boards: usize,
    /// Where the next block starts, counted from the next piece's own lines.
    next: Boundary,
    unread: usize,
    /// It is kept only if the first piece has no board.
    first_line: Option<String>,
}

impl<J: Job, F: FnMut(&mut Console, Event<'_, '_, J::Output>) -> io::Result<()>> Merger<'_, J, F> {
    /// Emits a piece's outputs, and gives its buffer back.
    fn merge(&mut self, source: &Source, receiver: Receiver<Delivery<J>>) -> io::Result<Vec<u8>> {
        let (Batch { portion, bytes_read, is_last }, mut found) =
            match receiver.recv().map_err(io::Error::other)? {
                Ok(scanned) => scanned,
                Err(error) => {
                    self.console.fail(&format!("cannot read {}: {error}", source.shown()));
                    self.end_source()?;
                    return Ok(Vec::new());
                }
            };
        let file = &mut self.file;
        let start = Boundary { line: found.own.start + file.next.line, ..file.next };
        if let Portion::Text(piece) = &portion
            && found.boundaries.start != start
        {
            found = scan(piece, start, &source.settings, self.job);
        }
        let Scanned { own, boundaries, counts, mut outputs } = found;
        self.counts += counts;
        if !outputs.is_empty() {
            outputs.iter_mut().for_each(|(position, _)| position.boards_before += file.boards);
            portion.with_site(source, file.lines - own.start, |site| {
                (self.emit)(self.console, Event::Outputs(site, outputs))
            })?;
        }

        file.lines += own.len();
        file.boards += counts.boards;
        file.next = Boundary { line: boundaries.end.line - own.end, ..boundaries.end };
        file.unread += counts.unread;
        if file.boards == 0 {
            file.first_line.get_or_insert_with(|| portion.first_line());
        }
        if is_last {
            self.report_if_empty(source)?;
            self.counts.files += 1;
            self.end_source()?;
        }
        self.console.advance(bytes_read, || self.sources.iter().map(Source::size).sum())?;
        Ok(portion.into_buffer())
    }

    fn report_if_empty(&mut self, source: &Source) -> io::Result<()> {
        let needs_board =
            source.settings.options.kind != Kind::Host && source.origin != Origin::Searched;
        if !needs_board || self.file.boards + self.file.unread > 0 {
            return Ok(());
        }
        let line = self.file.first_line.as_deref().unwrap_or_default();
        let text = || line;
        let site = Site::in_text(source, &text, 0);
        (self.emit)(self.console, Event::NoBoard(&site, Finding::no_board(line)))
    }

    fn end_source(&mut self) -> io::Result<()> {
        self.file = FileState::default();
        (self.emit)(self.console, Event::EndOfSource)
    }
}
