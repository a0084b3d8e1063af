//! A file that a command reads.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::git;
use super::settings::SourceSettings;
use crate::analysis::words::printable;

/// The path that stands for standard input.
pub(super) const STDIN: &str = "-";

/// How the files start that data sets come in and that are no text, and what to do about each.
const PACKED: [(&[u8], &str); 4] = [
    (
        b"\x1f\x8b",
        "it is compressed with gzip; unpack it, as in `zcat big.csv.gz | sudoku-lsp check --stdin-filename big.csv -`",
    ),
    (
        b"\x28\xb5\x2f\xfd",
        "it is compressed with Zstandard; unpack it, as in `zstdcat big.csv.zst | sudoku-lsp check --stdin-filename big.csv -`",
    ),
    (b"PAR1", "it is a Parquet file; export it as CSV or JSONL"),
    (b"PK\x03\x04", "it is a zip archive or a workbook; unpack it, or export it as CSV"),
];
const LONGEST_SIGNATURE: u64 = 4;

#[derive(Debug)]
pub(super) struct Source {
    /// For standard input it is [`STDIN`], or the name that a flag gives it.
    pub(super) path: PathBuf,
    pub(super) origin: Origin,
    pub(super) settings: SourceSettings,
    /// The puzzles of the sources that share it are held against each other. It is the file of a project with
    /// `across-files`, and empty for the flag.
    pub(super) set: Option<Arc<Path>>,
    /// It takes look-ups on disk, so it waits for the first finding.
    name_on_github: OnceLock<String>,
}

/// Why a source is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Stdin,
    Named,
    /// A search has taken it for its name.
    Included,
    /// A search has found a board in it.
    Searched,
}

impl Source {
    pub(super) fn new(
        path: &Path,
        origin: Origin,
        settings: SourceSettings,
        set: Option<Arc<Path>>,
    ) -> Source {
        Source { path: path.to_owned(), origin, settings, set, name_on_github: OnceLock::new() }
    }

    pub(super) fn is_stdin(&self) -> bool {
        self.origin == Origin::Stdin
    }

    /// The path for programs. It may hold control characters.
    pub(super) fn name(&self) -> String {
        self.path.to_string_lossy().into_owned()
    }

    pub(super) fn name_on_github(&self) -> &str {
        self.name_on_github.get_or_init(|| {
            let is_file = self.path != Path::new(STDIN);
            git::path_on_github(&self.path).filter(|_| is_file).unwrap_or_else(|| self.name())
        })
    }

    /// The path for people. It is safe in a terminal, and at the start of a line in a CI log.
    pub(super) fn shown(&self) -> String {
        let name = self.name();
        // A CI runner takes a line that starts with two colons for a command.
        let folder = if name.trim_start().starts_with("::") { "./" } else { "" };
        format!("{folder}{}", printable(&name))
    }

    pub(super) fn open(&self) -> io::Result<Box<dyn Read>> {
        let mut input: Box<dyn Read> =
            if self.is_stdin() { Box::new(io::stdin()) } else { Box::new(File::open(&self.path)?) };
        let mut start = Vec::new();
        input.by_ref().take(LONGEST_SIGNATURE).read_to_end(&mut start)?;
        match PACKED.iter().find(|(signature, _)| start.starts_with(signature)) {
            Some((_, advice)) => Err(io::Error::other(*advice)),
            None => Ok(Box::new(Cursor::new(start).chain(input))),
        }
    }

    pub(super) fn size(&self) -> Option<u64> {
        let file = self.path.metadata().ok()?;
        (file.is_file() && !self.is_stdin()).then_some(file.len())
    }
}
