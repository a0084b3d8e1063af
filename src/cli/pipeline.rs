//! Streams files through the scanner on all cores, and hands the results back in order.
//!
//! A worker cannot know where the first block of its piece starts, so it starts in the margin and
//! trusts the scanner to fall into step. That is then checked against where the piece before it ended.
//! It fails only for a long run of boards that touch, and such a piece is read again.

use std::cell::LazyCell;
use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use tracing::Level;

use super::console::Console;
use super::input::{Batch, Content, Input, text_of};
use super::pieces::Piece;
use super::scan::{Job, Scanned, Summary, scan, scan_records};
use super::site::{Position, Site};
use super::source::Source;
use crate::analysis::finding::Finding;
use crate::data::Records;
use crate::syntax::{Boundary, Kind, MAX_ROW_BYTES, count_line_ends, line_ranges};

/// With the size of a piece, this bounds the memory.
const MAX_PIECES_IN_FLIGHT: usize = 16;
/// A larger buffer held a whole file, and is not kept for the next piece.
const MAX_SPARE_BYTES: usize = 4 << 20;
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

/// A batch that has been scanned.
struct Done<T> {
    text: Text,
    found: Scanned<T>,
    bytes_read: usize,
    is_last: bool,
}

enum Text {
    Plain(Piece),
    Data(Arc<Records>),
}

type Delivery<J> = io::Result<Done<<J as Job>::Output>>;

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
    let (Batch { content, bytes_read, is_last }, settings) = (batch?, &source.settings);
    let (found, text) = match content {
        Content::Text(piece) => {
            (scan(&piece, Boundary::default(), settings, job), Text::Plain(piece))
        }
        Content::Rows { bytes, head, is_first } => {
            // Later rows are numbered as if they came right below the header.
            let first_line = if is_first { 0 } else { head.first_line() };
            let own = first_line..first_line + count_line_ends(&bytes);
            let records = Records::of_rows(text_of(bytes), first_line, &head, settings.options);
            (
                scan_records(&records, 0..records.len(), own, settings, job),
                Text::Data(Arc::new(records)),
            )
        }
        Content::Records(records, indices) => {
            (scan_records(&records, indices, 0..0, settings, job), Text::Data(records))
        }
    };
    Ok(Done { text, found, bytes_read, is_last })
}

impl Text {
    /// As much of it as a message about the whole file needs.
    fn first_line(&self) -> String {
        let first = |text: &str| {
            line_ranges(text).next().map(|line| text[line].chars().take(MAX_ROW_BYTES).collect())
        };
        let line = match self {
            Text::Plain(piece) => first(&piece.text()),
            Text::Data(records) => records.lines().line(0).and_then(|line| first(&line)),
        };
        line.unwrap_or_default()
    }

    /// Its memory, unless others still share it.
    fn into_buffer(self) -> Vec<u8> {
        match self {
            Text::Plain(piece) => piece.bytes,
            Text::Data(records) => {
                let bytes = Arc::into_inner(records).map(|it| it.into_text().into_bytes());
                bytes
                    .filter(|it| it.is_unique() && it.len() <= MAX_SPARE_BYTES)
                    .map(Vec::from)
                    .unwrap_or_default()
            }
        }
    }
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
        let Done { text, mut found, bytes_read, is_last } =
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
        if let Text::Plain(piece) = &text
            && found.boundaries.start != start
        {
            found = scan(piece, start, &source.settings, self.job);
        }
        let Scanned { own, boundaries, counts, mut outputs } = found;
        self.counts += counts;
        if !outputs.is_empty() {
            let plain = LazyCell::new(|| {
                if let Text::Plain(piece) = &text { piece.text() } else { "".into() }
            });
            let (plain, first_line) = (|| &**plain, file.lines - own.start);
            let mut site = match &text {
                Text::Plain(_) => Site::in_text(source, &plain, first_line),
                Text::Data(records) => Site::in_records(source, records, first_line),
            };
            outputs.iter_mut().for_each(|(position, _)| position.boards_before += file.boards);
            (self.emit)(self.console, Event::Outputs(&mut site, outputs))?;
        }

        file.lines += own.len();
        file.boards += counts.boards;
        file.next = Boundary { line: boundaries.end.line - own.end, ..boundaries.end };
        file.unread += counts.unread;
        if file.boards == 0 {
            file.first_line.get_or_insert_with(|| text.first_line());
        }
        if is_last {
            self.report_if_empty(source)?;
            self.counts.files += 1;
            self.end_source()?;
        }
        self.console.advance(bytes_read, || self.sources.iter().map(Source::size).sum())?;
        Ok(text.into_buffer())
    }

    fn report_if_empty(&mut self, source: &Source) -> io::Result<()> {
        let needs_board = source.settings.options.kind != Kind::Host;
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
