//! Finds the files that a command reads.

mod projects;
mod walk;

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use projects::Projects;
use rayon::prelude::*;
use walk::Walk;

use super::console::Console;
use super::settings::{Flags, SourceSettings};
use super::source::{Origin, STDIN, Source};
use crate::analysis::words::printable;
use crate::project::{EXTENSIONS, FILE_NAME, Project, ProjectError, Standing, absolute};
use crate::sniff;

/// Each named file, and the files with boards under each folder.
pub(super) fn find_sources(
    console: &mut Console,
    flags: &Flags,
) -> Result<Vec<Source>, ProjectError> {
    let search = Search { projects: Projects::default(), here: absolute(Path::new(".")), flags };
    let mut sources = Vec::new();
    for path in search.with_whole_sets(&flags.paths)? {
        sources.extend(search.sources_of(console, &path)?);
    }
    let has_board = |buffer: &mut Vec<u8>, source: &Source| match source.origin {
        Origin::Searched => {
            let SourceSettings { encoding, options, .. } = source.settings;
            sniff::file_holds_board(&source.path, encoding, options, buffer)
        }
        _ => Ok(true),
    };
    let answers: Vec<io::Result<bool>> = sources.par_iter().map_init(Vec::new, has_board).collect();
    let mut kept = Vec::new();
    for (source, answer) in sources.into_iter().zip(answers) {
        match answer {
            Ok(true) => kept.push(source),
            Ok(false) => tracing::debug!("{}: the search has found no board in it", source.shown()),
            // A broken link holds nothing.
            Err(_) if !source.path.exists() => {}
            Err(error) => console.warn(&format!("cannot look into {}: {error}", source.shown())),
        }
    }
    Ok(without_second_mentions(kept))
}

/// What to do when these paths have led to no board.
pub(super) fn advice(paths: &[PathBuf]) -> String {
    if !paths.iter().any(|path| path.is_dir()) {
        return "In Markdown or code, put a board in a `sudoku` fence, or below a comment such as `sudoku: boxes 3x3`".to_owned();
    }
    format!(
        "A search takes .{} files and what `include` names in {FILE_NAME}. Without `include`, it also looks into .txt, \
         Markdown and data files. It leaves out what .gitignore or `exclude` names. Name the file that has your puzzles, \
         or add it to `include`",
        EXTENSIONS.join(", .")
    )
}

struct Search<'a> {
    projects: Projects,
    here: PathBuf,
    flags: &'a Flags,
}

impl Search<'_> {
    /// A hook names only the changed files, and `across-files` has to hold them against all the others.
    fn with_whole_sets(&self, paths: &[PathBuf]) -> Result<Vec<PathBuf>, ProjectError> {
        let mut project_files = Vec::new();
        for path in paths.iter().filter(|_| self.flags.only_included) {
            let whole = absolute(path);
            if !self.projects.reaches(&self.here, &whole) {
                continue;
            }
            let project = self.projects.around(&whole)?;
            if let Some(file) = self.flags.set_of(&project)
                && project.standing(&whole).may_be_taken()
            {
                project_files.push(file.strip_prefix(&self.here).unwrap_or(file).to_owned());
            }
        }
        Ok(project_files.into_iter().unique().chain(paths.iter().cloned()).collect())
    }

    /// For a hook, a named file has to be one that a search would take, and a named project file stands for
    /// the tracked files of its folder.
    fn sources_of(&self, console: &mut Console, path: &Path) -> Result<Vec<Source>, ProjectError> {
        let is_hook = self.flags.only_included;
        if path == Path::new(STDIN) {
            let name = self.flags.stdin_filename.as_deref().unwrap_or(path);
            return Ok(vec![self.named(name, Origin::Stdin)?]);
        }
        if path.is_dir() {
            return self.under(console, path, false);
        }
        if !is_hook {
            return Ok(vec![self.named(path, Origin::Named)?]);
        }
        let whole = absolute(path);
        if !self.projects.reaches(&self.here, &whole) {
            Ok(Vec::new())
        } else if path.ends_with(FILE_NAME) {
            self.under(console, path.parent().unwrap_or(path), true)
        } else {
            Ok(Vec::from_iter(self.found(path, &whole)?))
        }
    }

    /// They are sorted by name.
    fn under(
        &self,
        console: &mut Console,
        folder: &Path,
        only_tracked: bool,
    ) -> Result<Vec<Source>, ProjectError> {
        let root = absolute(folder);
        // A project file with a mistake is reported even if it has no boards yet.
        self.projects.within(&root)?;
        let mut files = Walk { root: &root, projects: &self.projects }.files(console, only_tracked);
        files.par_sort_unstable();

        let folder = folder.strip_prefix(".").unwrap_or(folder);
        let shown = |file: &Path| folder.join(file.strip_prefix(&root).unwrap_or(file));
        for file in files.iter().filter(|it| it.ends_with(FILE_NAME)) {
            for pattern in self.projects.around(file)?.idle_includes(&files) {
                let file = shown(file);
                console.warn(&printable(&format!(
                    "{}: the pattern '{pattern}' in `include` matches no file that is not ignored or excluded",
                    file.display()
                )));
            }
        }
        files.par_iter().filter_map(|file| self.found(&shown(file), file).transpose()).collect()
    }

    fn named(&self, path: &Path, origin: Origin) -> Result<Source, ProjectError> {
        let project = self.projects.around(&absolute(path))?;
        Ok(self.source(path, origin, &project))
    }

    /// The source of a file that was come across, if its project may take it.
    fn found(&self, path: &Path, whole: &Path) -> Result<Option<Source>, ProjectError> {
        let project = self.projects.around(whole)?;
        Ok(match project.standing(whole) {
            Standing::Included => Some(self.source(path, Origin::Included, &project)),
            Standing::Searched => Some(self.source(path, Origin::Searched, &project)),
            Standing::Excluded | Standing::Unmentioned => None,
        })
    }

    fn source(&self, path: &Path, origin: Origin, project: &Project) -> Source {
        let set = if self.flags.checks.across_files {
            Some(Arc::from(Path::new("")))
        } else {
            self.flags.set_of(project).cloned()
        };
        let settings = SourceSettings::new(path, project, self.flags);
        Source::new(path, origin, settings, set)
    }
}

/// A file is read again only if it is named again. In a set it would repeat itself, also through a link.
fn without_second_mentions(sources: Vec<Source>) -> Vec<Source> {
    let mut taken = HashSet::new();
    let is_kept = |source: &Source| {
        let real = source.set.as_ref().and_then(|_| source.path.canonicalize().ok());
        let is_new = taken.insert(real.unwrap_or_else(|| absolute(&source.path)));
        is_new || matches!(source.origin, Origin::Named | Origin::Stdin) && source.set.is_none()
    };
    sources.into_iter().filter(is_kept).collect()
}
