//! What the commands ask of git.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use bstr::ByteSlice;
use itertools::Itertools;

use crate::project::absolute;

/// The top folders of the repositories that an absolute path is in, from the innermost.
pub(super) fn repositories_around(path: &Path) -> impl Iterator<Item = &Path> {
    path.ancestors().filter(|above| above.join(".git").exists())
}

/// Whether a file has ever been added to it. In a submodule or a further work tree, `.git` is a file.
pub(super) fn may_track_files(repository: &Path) -> bool {
    let own = repository.join(".git");
    own.is_file() || own.join("index").exists()
}

/// Their paths within `folder`. The error is of the kind `NotFound` if git is not installed.
pub(super) fn tracked_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut git = Command::new("git");
    // A repository's own settings could name a program to run, and a hook's variables another folder.
    git.args(["-c", "core.fsmonitor=", "ls-files", "-z"])
        .env_remove("GIT_DIR")
        .env_remove("GIT_WORK_TREE");
    let output = git.current_dir(folder).output()?;
    if !output.status.success() {
        let words = output.stderr.to_str_lossy().split_whitespace().join(" ");
        // A Mac without git has a stand-in that offers to install it.
        if words.starts_with("xcode-select") || words.starts_with("xcrun") {
            return Err(io::ErrorKind::NotFound.into());
        }
        return Err(io::Error::other(if words.is_empty() {
            output.status.to_string()
        } else {
            words
        }));
    }
    let names = output.stdout.split_str("\0").filter(|name| !name.is_empty());
    Ok(names.filter_map(|name| name.to_path().ok().map(Path::to_owned)).collect())
}

/// The path by which GitHub knows a file: from the top of the repository that the job has checked out, whatever
/// folder the step runs in.
pub(super) fn path_on_github(file: &Path) -> Option<String> {
    let file = absolute(file);
    let workspace = std::env::var_os("GITHUB_WORKSPACE").map(|it| absolute(Path::new(&it)));
    let root = match workspace.as_deref().filter(|it| file.starts_with(it)) {
        // The others are submodules.
        Some(workspace) => repositories_around(&file)
            .filter(|it| it.starts_with(workspace))
            .last()
            .unwrap_or(workspace),
        None => repositories_around(&file).next()?,
    };
    Some(file.strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy()).join("/"))
}
