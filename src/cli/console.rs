//! Standard output, standard error and the progress bar, kept out of each other's way.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that ends sooner shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);
const BUFFER_BYTES: usize = 64 << 10;

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ExitStatus {
    Clean = 0,
    Findings = 1,
    Failed = 2,
}

pub(super) struct Console {
    pub(super) status: ExitStatus,
    pub(super) has_colour: bool,
    output: String,
    bar: ProgressBar,
    /// When the bar is to appear, until it has.
    bar_due: Option<Instant>,
}

impl Console {
    pub(super) fn new() -> Console {
        Console {
            status: ExitStatus::Clean,
            has_colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            output: String::new(),
            bar: ProgressBar::hidden(),
            bar_due: Some(Instant::now() + PATIENCE),
        }
    }

    pub(super) fn print(&mut self, line: &str) -> io::Result<()> {
        self.output += line;
        self.write("\n")
    }

    /// As [`Console::print`], for text that has its line ends.
    pub(super) fn write(&mut self, text: &str) -> io::Result<()> {
        self.output += text;
        if self.output.len() > BUFFER_BYTES { self.flush() } else { Ok(()) }
    }

    /// Writes a line on standard error, after all that has been printed.
    pub(super) fn remark(&mut self, line: &str) -> io::Result<()> {
        let flushed = self.flush();
        self.bar.suspend(|| _ = writeln!(io::stderr(), "{line}"));
        flushed
    }

    pub(super) fn fail(&mut self, message: &str) {
        self.status = ExitStatus::Failed;
        // If the output is broken as well, the next write says so.
        _ = self.remark(&format!("error: {message}"));
    }

    /// Says something that leaves the exit status as it is.
    pub(super) fn warn(&mut self, message: &str) {
        _ = self.remark(&format!("warning: {message}"));
    }

    pub(super) fn note_findings(&mut self) {
        self.status = self.status.max(ExitStatus::Findings);
    }

    /// Notes that `bytes` more of the input are done. `total` is asked for only if the bar appears.
    pub(super) fn advance(
        &mut self,
        bytes: usize,
        total: impl FnOnce() -> Option<u64>,
    ) -> io::Result<()> {
        self.progress(bytes, || match total() {
            Some(total) => (total, "{wide_bar} {percent}%, {eta} left"),
            None => (0, "{spinner} {bytes} done"),
        })
    }

    /// Notes that `done` more of `total` things are, which may be none for some seconds.
    pub(super) fn count(&mut self, done: usize, total: usize) -> io::Result<()> {
        self.progress(done, || (total as u64, "{spinner} {wide_bar} {pos} of {len}, in {elapsed}"))
    }

    /// `looks` gives the bar's length and its template.
    fn progress(
        &mut self,
        done: usize,
        looks: impl FnOnce() -> (u64, &'static str),
    ) -> io::Result<()> {
        if self.bar_due.take_if(|due| *due < Instant::now()).is_some() {
            let (length, template) = looks();
            self.bar.set_length(length);
            self.bar.set_style(
                ProgressStyle::with_template(template).expect("the templates are valid"),
            );
            // It stays hidden unless standard error is a terminal.
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(done as u64);
        self.flush()
    }

    pub(super) fn finish(&mut self) -> io::Result<()> {
        self.bar.finish_and_clear();
        self.flush()
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.output.is_empty() {
            return Ok(());
        }
        let output = std::mem::take(&mut self.output);
        let choice = if self.has_colour { ColorChoice::Always } else { ColorChoice::AlwaysAnsi };
        self.bar
            .suspend(|| AutoStream::new(io::stdout().lock(), choice).write_all(output.as_bytes()))
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
