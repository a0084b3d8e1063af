//! A file that a command reads.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::settings::SourceSettings;
use crate::analysis::words::printable;

/// The path that stands for standard input.
pub(super) const STDIN: &str = "-";

#[derive(Debug)]
pub(super) struct Source {
    pub(super) path: PathBuf,
    pub(super) settings: SourceSettings,
}

impl Source {
    pub(super) fn is_stdin(&self) -> bool {
        self.path == Path::new(STDIN)
    }

    /// The path for programs. It may hold control characters.
    pub(super) fn name(&self) -> String {
        self.path.to_string_lossy().into_owned()
    }

    /// The path for people. It is safe in a terminal, and at the start of a line in a CI log.
    pub(super) fn shown(&self) -> String {
        let name = self.name();
        // A CI runner takes a line that starts with two colons for a command.
        let folder = if name.trim_start().starts_with("::") { "./" } else { "" };
        format!("{folder}{}", printable(&name))
    }

    pub(super) fn open(&self) -> io::Result<Box<dyn Read>> {
        Ok(if self.is_stdin() { Box::new(io::stdin()) } else { Box::new(File::open(&self.path)?) })
    }

    pub(super) fn size(&self) -> Option<u64> {
        let file = self.path.metadata().ok()?;
        (file.is_file() && !self.is_stdin()).then_some(file.len())
    }
}
