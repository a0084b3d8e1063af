//! The settings of each file: those of its project, overruled by flags.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use parking_lot::Mutex;

use crate::analysis::diagnostics::{Checks, Overrides};
use crate::project::{self, Project, ProjectError};
use crate::syntax::{Kind, Options, Pairing};

#[derive(Default)]
pub(super) struct Flags {
    pub(super) checks: Overrides,
    pub(super) encoding: Option<&'static Encoding>,
    pub(super) stdin_filename: Option<PathBuf>,
    pub(super) across_files: bool,
    pub(super) only_puzzles: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SourceSettings {
    pub(super) options: Options,
    pub(super) checks: Checks,
    /// Solutions and entries are left out.
    pub(super) only_puzzles: bool,
    /// A byte order mark overrules it.
    pub(super) encoding: &'static Encoding,
}

impl SourceSettings {
    pub(super) fn new(file: &Path, project: &Project, flags: &Flags) -> SourceSettings {
        let mut checks = Checks::default().under(project.checks).under(flags.checks);
        checks.enable.repeated_puzzle |= flags.across_files;
        let options = checks.options(Kind::of_path(file));
        SourceSettings {
            options: Options {
                pairing: options.pairing.or(flags.only_puzzles.then(Pairing::default)),
                ..options
            },
            checks,
            only_puzzles: flags.only_puzzles,
            encoding: flags.encoding.or(project.encoding).unwrap_or(UTF_8),
        }
    }
}

/// The project of each folder that has been asked about. A clone shares them.
#[derive(Clone, Default)]
pub(super) struct Projects(Arc<Mutex<HashMap<PathBuf, Arc<Project>>>>);

impl Projects {
    /// The project that a file or a folder is in, or else an empty one. `path` is absolute.
    pub(super) fn around(&self, path: &Path) -> Result<Arc<Project>, ProjectError> {
        let folder = path.parent().unwrap_or(path);
        if let Some(known) = self.0.lock().get(folder) {
            return Ok(known.clone());
        }
        let project = match project::nearest(folder) {
            None => Arc::default(),
            Some(file) if file.parent() == Some(folder) => Arc::new(Project::read(&file)?),
            // Each is read once, however many folders it has.
            Some(file) => self.around(&file)?,
        };
        self.0.lock().insert(folder.to_owned(), project.clone());
        Ok(project)
    }

    /// Whether a search from `root` would come to this file. Both are absolute.
    pub(super) fn reaches(&self, root: &Path, file: &Path) -> bool {
        file.ancestors().skip(1).take_while(|it| !root.starts_with(it)).all(|it| self.opens(it))
    }

    /// Whether a search goes into this folder, whose path is absolute.
    pub(super) fn opens(&self, folder: &Path) -> bool {
        !self.around(folder).is_ok_and(|project| project.closes(folder))
    }
}
