//! Lists the files under a folder: those that git would not ignore, those that it tracks all the same, and
//! those that a project insists on.

use std::io;
use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder, WalkState};
use parking_lot::Mutex;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::projects::Projects;
use crate::analysis::words::printable;
use crate::cli::console::Console;
use crate::cli::git;
use crate::project::{FILE_NAME, absolute};

/// It works on absolute paths, and keeps only the files that a project may take, and project files.
pub(super) struct Walk<'a> {
    pub(super) root: &'a Path,
    pub(super) projects: &'a Projects,
}

#[derive(Default)]
struct Found {
    files: FxHashSet<PathBuf>,
    folders: FxHashSet<PathBuf>,
    errors: Vec<String>,
}

impl Walk<'_> {
    /// They come in no order. With `only_tracked`, git alone lists them where it can.
    pub(super) fn files(&self, console: &mut Console, only_tracked: bool) -> Vec<PathBuf> {
        let real = self.root.canonicalize().unwrap_or_else(|_| absolute(self.root));
        let repository = git::repositories_around(&real).next();
        let search = || self.search(repository.is_some());
        let (tracked, found) = std::thread::scope(|scope| {
            let tracked = scope.spawn(|| repository.map(|_| git::tracked_files(self.root)));
            let found = (!only_tracked).then(search);
            (tracked.join().expect("listing files does not panic"), found)
        });
        let tracked = tracked.zip(repository).and_then(|(tracked, repository)| {
            tracked.inspect_err(|error| report(console, repository, error)).ok()
        });

        let Found { files, mut errors, .. } =
            found.or_else(|| tracked.is_none().then(search)).unwrap_or_default();
        errors.sort();
        errors.dedup();
        errors.iter().for_each(|error| console.fail(&printable(error)));
        let is_unseen = |file: &PathBuf| {
            !files.contains(file)
                && self.wants(file)
                && self.projects.reaches(self.root, file)
                && file.is_file()
        };
        let tracked = tracked.unwrap_or_default().into_par_iter().map(|name| self.root.join(name));
        let unseen: Vec<PathBuf> = tracked.filter(is_unseen).collect();
        files.into_iter().chain(unseen).collect()
    }

    /// A file under a project file with a mistake is kept, so that the mistake is reported.
    fn wants(&self, file: &Path) -> bool {
        self.projects.around(file).map_or(true, |it| it.standing(file).may_be_taken())
            || file.ends_with(FILE_NAME)
    }

    fn search(&self, is_in_repository: bool) -> Found {
        let mut heeding = WalkBuilder::new(self.root);
        // The ignore files above the folder count up to the repository's root, so only if there is one.
        heeding.hidden(false).ignore(false).parents(is_in_repository).require_git(is_in_repository);
        let mut found = self.walk(heeding, |_| true);

        let has_includes =
            |folder: &PathBuf| self.projects.within(folder).is_ok_and(|it| it.has_includes());
        if found.folders.iter().any(has_includes) {
            let mut heedless = WalkBuilder::new(self.root);
            heedless.standard_filters(false);
            let (projects, seen) = (self.projects.clone(), std::mem::take(&mut found.folders));
            let is_taken = move |entry: &DirEntry| {
                let path = entry.path();
                let is_on_the_way =
                    seen.contains(path) || path.parent().is_some_and(|it| !seen.contains(it));
                is_folder(entry) && is_on_the_way
                    || projects.around(path).is_ok_and(|it| it.insists_on(path, is_folder(entry)))
            };
            let more = self.walk(heedless, is_taken);
            found.files.extend(more.files);
            found.errors.extend(more.errors);
        }
        found
    }

    /// Links to folders are not followed, so a loop of them does no harm.
    fn walk(
        &self,
        mut builder: WalkBuilder,
        is_taken: impl Fn(&DirEntry) -> bool + Send + Sync + 'static,
    ) -> Found {
        let projects = self.projects.clone();
        let is_open = move |it: &DirEntry| it.file_name() != ".git" && projects.opens(it.path());
        builder.filter_entry(move |entry| (!is_folder(entry) || is_open(entry)) && is_taken(entry));
        let found = Mutex::new(Found::default());
        builder.build_parallel().run(|| {
            Box::new(|entry| {
                match entry {
                    Ok(entry) if is_folder(&entry) || entry.depth() == 0 => {
                        _ = found.lock().folders.insert(entry.into_path())
                    }
                    Ok(entry) if self.wants(entry.path()) && is_readable(&entry) => {
                        found.lock().files.insert(entry.into_path());
                    }
                    Ok(_) => {}
                    Err(error) if error.is_io() => found.lock().errors.push(error.to_string()),
                    // Git does not mind a pattern that it cannot use.
                    Err(error) => tracing::info!("{error}"),
                }
                WalkState::Continue
            })
        });
        found.into_inner()
    }
}

/// It is a failure if files may have been missed for it. A machine need not have git.
fn report(console: &mut Console, repository: &Path, error: &io::Error) {
    const LOSS: &str = "so the files that git both tracks and ignores were not read";
    if error.kind() == io::ErrorKind::NotFound {
        return console
            .warn(&format!("`git ls-files` cannot run, as git is not installed, {LOSS}"));
    }
    let message = printable(&format!("`git ls-files` failed, {LOSS}: {error}"));
    if git::may_track_files(repository) { console.fail(&message) } else { console.warn(&message) }
}

fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir())
}

/// A pipe or a device would block. A broken link is kept, so that it is reported.
fn is_readable(entry: &DirEntry) -> bool {
    let is_file = entry.file_type().is_some_and(|kind| kind.is_file());
    is_file || entry.path().is_file() || !entry.path().exists()
}
