//! The settings of each file: those of its project, overruled by flags.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};

use super::arguments::{Boards, Collection, Input};
use crate::analysis::diagnostics::{Checks, Enabled, Overrides};
use crate::project::Project;
use crate::syntax::{Kind, Options, Pairing};

#[derive(Default)]
pub(super) struct Flags {
    pub(super) paths: Vec<PathBuf>,
    pub(super) checks: Overrides,
    pub(super) encoding: Option<&'static Encoding>,
    pub(super) stdin_filename: Option<PathBuf>,
    pub(super) omits: Omits,
    /// It runs as a git hook.
    pub(super) only_included: bool,
    /// Only `check` does.
    pub(super) compares_puzzles: bool,
}

/// What a command that prints boards leaves out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Omits {
    #[default]
    Nothing,
    Solutions,
    SolutionsAndEntries,
}

impl Flags {
    pub(super) fn of_collection(collection: &Collection) -> Flags {
        Flags { only_included: collection.only_included, ..Flags::of_input(&collection.input) }
    }

    pub(super) fn of_boards(boards: &Boards) -> Flags {
        let omits = if boards.puzzles { Omits::SolutionsAndEntries } else { Omits::Nothing };
        Flags { omits, ..Flags::of_input(&boards.input) }
    }

    pub(super) fn without_solutions(self, applies: bool) -> Flags {
        let omits = if applies { self.omits.max(Omits::Solutions) } else { self.omits };
        Flags { omits, ..self }
    }

    /// The file of this project, if its key `across-files` has a say in this command.
    pub(super) fn set_of<'a>(&self, project: &'a Project) -> Option<&'a Arc<Path>> {
        project.file.as_ref().filter(|_| self.compares_puzzles && project.checks.across_files)
    }

    /// Only `check` has a use for the checks that a project turns on, so here they are off.
    fn of_input(input: &Input) -> Flags {
        Flags {
            paths: input.paths.clone(),
            checks: Overrides {
                enable: Some(Enabled::default()),
                rules: input.rules,
                ..Overrides::default()
            },
            encoding: input.encoding,
            stdin_filename: input.stdin_filename.clone(),
            ..Flags::default()
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SourceSettings {
    pub(super) options: Options,
    pub(super) checks: Checks,
    pub(super) omits: Omits,
    /// A byte order mark overrules it.
    pub(super) encoding: &'static Encoding,
}

impl SourceSettings {
    pub(super) fn new(file: &Path, project: &Project, flags: &Flags) -> SourceSettings {
        // Like the flag, the key holds whatever `--enable` says.
        let across_files = flags.checks.across_files || flags.set_of(project).is_some();
        let checks = Checks::default()
            .under(project.checks)
            .under(Overrides { across_files, ..flags.checks });
        let options = checks.options(Kind::of_path(file));
        SourceSettings {
            options: Options {
                pairing: options.pairing.or((flags.omits != Omits::Nothing).then(Pairing::default)),
                ..options
            },
            checks,
            omits: flags.omits,
            encoding: flags.encoding.or(project.encoding).unwrap_or(UTF_8),
        }
    }
}
