//! Finds the files that a command reads, as git would.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};

use super::console::Console;
use super::settings::{Flags, Projects, SourceSettings};
use super::source::{STDIN, Source};
use crate::analysis::words::printable;
use crate::project::{FILE_NAME, Project, ProjectError, absolute};

/// `.ss` is left out, because it is also Scheme's.
const EXTENSIONS: [&str; 4] = ["sudoku", "sdk", "sdm", "sdx"];
/// Emacs's locks and macOS's resource forks carry the name of the file that they belong to.
const COMPANIONS: [&str; 2] = [".#", "._"];

/// Each named file, and the board files under each folder. With `only_included`, a named file has to be
/// one that a search would take, and a named project file stands for its folder.
pub(super) fn find_sources(
    console: &mut Console,
    paths: &[PathBuf],
    only_included: bool,
    flags: &Flags,
) -> Result<Vec<Source>, ProjectError> {
    let projects = Projects::default();
    let (mut sources, mut taken) = (Vec::new(), HashSet::new());
    for path in paths {
        let is_stdin = path == Path::new(STDIN);
        let folder = if only_included && path.ends_with(FILE_NAME) {
            Some(Path::new(".").join(path).with_file_name(""))
        } else {
            (!is_stdin && path.is_dir()).then(|| path.clone())
        };
        let is_sifted = folder.is_some() || only_included && !is_stdin;
        let files = match &folder {
            Some(folder) => search(console, folder, &projects)?,
            None => vec![path.clone()],
        };
        for path in files {
            let whole = absolute(&path);
            let project = projects.around(&whole)?;
            if !is_sifted || is_wanted(&whole, &project) && taken.insert(whole) {
                sources
                    .push(Source { settings: SourceSettings::new(&path, &project, flags), path });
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

/// All files under `folder` that git would not ignore, sorted by name. Links to folders are not
/// followed, so a loop of them does no harm.
fn search(
    console: &mut Console,
    folder: &Path,
    projects: &Projects,
) -> Result<Vec<PathBuf>, ProjectError> {
    // A project file with a mistake is reported even if it has no boards yet.
    projects.around(&absolute(folder).join(FILE_NAME))?;
    let is_in_repository = folder
        .canonicalize()
        .is_ok_and(|real| real.ancestors().any(|above| above.join(".git").exists()));
    let projects = projects.clone();
    let is_entered = move |folder: &DirEntry| {
        let whole = absolute(folder.path());
        let is_excluded = projects.around(&whole).is_ok_and(|found| found.excludes(&whole, true));
        folder.file_name() != ".git" && !is_excluded
    };
    let walk = WalkBuilder::new(folder)
        .hidden(false)
        .ignore(false)
        // The ignore files above the folder count up to the repository's root, so only if there is one.
        .parents(is_in_repository)
        .require_git(is_in_repository)
        .filter_entry(move |entry| !is_folder(entry) || is_entered(entry))
        .sort_by_file_name(Ord::cmp)
        .build();
    let mut files = Vec::new();
    for entry in walk {
        match entry {
            Ok(entry) if is_readable(&entry) => {
                files.push(entry.path().strip_prefix(".").unwrap_or(entry.path()).to_owned());
            }
            Ok(_) => {}
            Err(error) if error.is_io() => console.fail(&printable(&error.to_string())),
            // Git does not mind a pattern that it cannot use.
            Err(error) => tracing::info!("{error}"),
        }
    }
    Ok(files)
}

fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir())
}

/// A pipe or a device would block. A broken link is kept, so that it is reported.
fn is_readable(entry: &DirEntry) -> bool {
    let is_file = entry.file_type().is_some_and(|kind| kind.is_file());
    is_file || entry.path().is_file() || !entry.path().exists()
}

/// `file` is absolute.
fn is_wanted(file: &Path, project: &Project) -> bool {
    let name = file.file_name().map(OsStr::to_string_lossy).unwrap_or_default();
    if name == FILE_NAME || COMPANIONS.iter().any(|start| name.starts_with(start)) {
        return false;
    }
    let extension = file.extension().unwrap_or_default();
    let is_usual = EXTENSIONS.iter().any(|usual| extension.eq_ignore_ascii_case(usual));
    (is_usual || project.includes(file)) && !project.excludes(file, false)
}
