//! Writes a page as its boards come.

use std::io::{self, BufRead, BufReader, Seek, Write};

use tempfile::SpooledTempFile;

use super::console::Console;
use crate::analysis::picture::Entry;
use crate::analysis::picture::page::{Options, Page, Part};

/// Beyond this, the answers wait for the last puzzle in a temporary file.
const MAX_ANSWER_BYTES_IN_MEMORY: usize = 2 << 20;

pub(super) struct PageWriter {
    page: Page,
    answers: SpooledTempFile,
}

impl PageWriter {
    pub(super) fn new(options: &Options) -> PageWriter {
        PageWriter {
            page: Page::new(options),
            answers: SpooledTempFile::new(MAX_ANSWER_BYTES_IN_MEMORY),
        }
    }

    pub(super) fn add(&mut self, console: &mut Console, entry: Entry) -> io::Result<()> {
        let Part { puzzles, answers } = self.page.add(entry);
        self.answers.write_all(answers.as_bytes()).map_err(|error| {
            io::Error::other(format!("the answers need a temporary file: {error}"))
        })?;
        console.write(&puzzles)
    }

    pub(super) fn finish(mut self, console: &mut Console) -> io::Result<()> {
        let Part { puzzles, answers } = self.page.finish();
        console.write(&puzzles)?;
        self.answers.rewind()?;
        BufReader::new(self.answers).lines().try_for_each(|line| console.print(&line?))?;
        console.write(&answers)
    }
}
