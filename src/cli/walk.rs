//! Finds the files that a command reads.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use bstr::ByteSlice;
use ignore::{DirEntry, WalkBuilder};
use itertools::Itertools;

use super::console::Console;
use super::settings::{Flags, Projects, SourceSettings};
use super::source::{STDIN, Source};
use crate::analysis::words::printable;
use crate::project::{EXTENSIONS, FILE_NAME, ProjectError, Standing, absolute};

/// Each named file, and the board files under each folder. With `only_included`, a named file has to be
/// one that a search would take, and a named project file stands for the tracked files of its folder.
pub(super) fn find_sources(
    console: &mut Console,
    paths: &[PathBuf],
    only_included: bool,
    flags: &Flags,
) -> Result<Vec<Source>, ProjectError> {
    let (projects, here) = (Projects::default(), absolute(Path::new(".")));
    let (mut sources, mut taken) = (Vec::new(), HashSet::new());
    for path in paths {
        let is_stdin = path == Path::new(STDIN);
        let is_project = only_included && path.ends_with(FILE_NAME);
        let is_folder = !is_stdin && path.is_dir();
        let files = if is_project || is_folder {
            let folder =
                if is_project { &Path::new(".").join(path).with_file_name("") } else { path };
            files_under(console, folder, is_project, &projects)?
        } else {
            vec![flags.stdin_filename.as_ref().filter(|_| is_stdin).unwrap_or(path).clone()]
        };
        let is_sifted = is_folder || only_included && !is_stdin;
        let root = if is_folder { &absolute(path) } else { &here };
        for path in files {
            let whole = absolute(&path);
            if is_sifted && !projects.reaches(root, &whole) {
                continue;
            }
            let project = projects.around(&whole)?;
            if is_sifted && project.standing(&whole) != Standing::Included {
                continue;
            }
            // A file that is named twice, or through a link, must not repeat itself.
            let real = flags.across_files.then(|| whole.canonicalize().ok()).flatten();
            if taken.insert(real.unwrap_or(whole)) || !is_sifted && !flags.across_files {
                let settings = SourceSettings::new(&path, &project, flags);
                sources.push(Source { path, is_stdin, settings });
            }
        }
    }
    if sources.is_empty() {
        console.warn(&format!(
            "no files found: looked for .{} and what `include` names in {FILE_NAME}, \
             leaving out what .gitignore or `exclude` names",
            EXTENSIONS.join(", .")
        ));
    }
    Ok(sources)
}

/// The files that git tracks, and unless that is all that is asked for, those of a [`search`]. They are
/// sorted by name.
fn files_under(
    console: &mut Console,
    folder: &Path,
    only_tracked: bool,
    projects: &Projects,
) -> Result<Vec<PathBuf>, ProjectError> {
    // A project file with a mistake is reported even if it has no boards yet.
    projects.around(&absolute(folder).join(FILE_NAME))?;
    let is_in_repository = folder
        .canonicalize()
        .is_ok_and(|real| real.ancestors().any(|above| above.join(".git").exists()));
    let tracked = if is_in_repository { tracked_files(folder) } else { None };
    let mut files = match tracked {
        Some(_) if only_tracked => BTreeSet::new(),
        _ => search(console, folder, is_in_repository, projects),
    };
    let root = absolute(folder);
    let is_unseen = |it: &PathBuf| {
        !files.contains(it) && it.is_file() && projects.reaches(&root, &absolute(it))
    };
    let unseen = tracked.into_iter().flatten().filter(is_unseen);
    files.extend(unseen.collect_vec());

    let files = files.iter().map(|it| it.strip_prefix(".").unwrap_or(it).to_owned()).collect_vec();
    for file in files.iter().filter(|it| it.ends_with(FILE_NAME)) {
        let (project, all) =
            (projects.around(&absolute(file))?, files.iter().map(|it| absolute(it)));
        for pattern in project.idle_includes(all) {
            let file = file.display();
            console.warn(&printable(&format!(
                "{file}: the pattern '{pattern}' in `include` matches no file that is not ignored or excluded"
            )));
        }
    }
    Ok(files)
}

/// `None` if git is not installed, or knows no repository here.
fn tracked_files(folder: &Path) -> Option<Vec<PathBuf>> {
    let mut git = Command::new("git");
    // A repository's own settings could name a program to run, and a hook's variables another folder.
    git.args(["-c", "core.fsmonitor=", "ls-files", "-z"])
        .env_remove("GIT_DIR")
        .env_remove("GIT_WORK_TREE");
    let output = git.current_dir(folder).output().ok().filter(|it| it.status.success())?;
    let names = output.stdout.split_str("\0").filter_map(|name| name.to_path().ok());
    Some(names.map(|name| folder.join(name)).collect())
}

/// The files under `folder` that git would not ignore, and those that a project insists on. Links to
/// folders are not followed, so a loop of them does no harm.
fn search(
    console: &mut Console,
    folder: &Path,
    is_in_repository: bool,
    projects: &Projects,
) -> BTreeSet<PathBuf> {
    let mut heeding = WalkBuilder::new(folder);
    // The ignore files above the folder count up to the repository's root, so only if there is one.
    heeding.hidden(false).ignore(false).parents(is_in_repository).require_git(is_in_repository);
    let (mut files, seen) = walk(console, heeding, projects, |_| true);

    let has_includes = |folder: &PathBuf| {
        projects.around(&absolute(folder).join(FILE_NAME)).is_ok_and(|it| it.has_includes())
    };
    if seen.iter().any(has_includes) {
        let mut heedless = WalkBuilder::new(folder);
        heedless.standard_filters(false);
        let own = projects.clone();
        let is_taken = move |entry: &DirEntry| {
            let (path, whole) = (entry.path(), absolute(entry.path()));
            let is_on_the_way =
                seen.contains(path) || path.parent().is_some_and(|it| !seen.contains(it));
            is_folder(entry) && is_on_the_way
                || own.around(&whole).is_ok_and(|it| it.insists_on(&whole, is_folder(entry)))
        };
        files.extend(walk(console, heedless, projects, is_taken).0);
    }
    files
}

/// The files and the folders that it meets.
fn walk(
    console: &mut Console,
    mut builder: WalkBuilder,
    projects: &Projects,
    is_taken: impl Fn(&DirEntry) -> bool + Send + Sync + 'static,
) -> (BTreeSet<PathBuf>, HashSet<PathBuf>) {
    let projects = projects.clone();
    let is_open =
        move |it: &DirEntry| it.file_name() != ".git" && projects.opens(&absolute(it.path()));
    builder.filter_entry(move |entry| (!is_folder(entry) || is_open(entry)) && is_taken(entry));
    let (mut files, mut folders) = (BTreeSet::new(), HashSet::new());
    for entry in builder.build() {
        match entry {
            Ok(entry) if is_readable(&entry) => _ = files.insert(entry.into_path()),
            Ok(entry) => _ = folders.insert(entry.into_path()),
            Err(error) if error.is_io() => console.fail(&printable(&error.to_string())),
            // Git does not mind a pattern that it cannot use.
            Err(error) => tracing::info!("{error}"),
        }
    }
    (files, folders)
}

fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir())
}

/// A pipe or a device would block. A broken link is kept, so that it is reported.
fn is_readable(entry: &DirEntry) -> bool {
    let is_file = entry.file_type().is_some_and(|kind| kind.is_file());
    is_file || entry.path().is_file() || !entry.path().exists()
}
