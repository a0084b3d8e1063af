//! The file that takes the new text first. A run that is killed must not leave it lying about.
//!
//! On Linux it has no name until it is whole. Elsewhere its name follows from that of the original, so the next
//! run finds it and takes it away.

use std::fs::{self, File};
use std::io;
use std::path::Path;
#[cfg(unix)]
use std::path::PathBuf;

use tempfile::TempPath;
use twox_hash::XxHash3_128;

pub(super) struct Twin {
    pub(super) file: File,
    name: Name,
}

enum Name {
    /// It is removed when this is dropped.
    Given(TempPath),
    #[cfg(target_os = "linux")]
    Due(PathBuf),
}

impl Twin {
    /// `original` is a canonical path. Unless this run `is_alone` with it, the usual name may be another's.
    pub(super) fn beside(original: &Path, is_alone: bool) -> io::Result<Twin> {
        // The original's own name may be as long as one can be.
        let hash = XxHash3_128::oneshot(original.as_os_str().as_encoded_bytes()) as u32;
        let number = if is_alone { hash } else { fastrand::u32(..) };
        let path = original.with_file_name(format!(".sudoku-lsp-{number:08x}.tmp"));
        _ = fs::remove_file(&path);
        #[cfg(target_os = "linux")]
        if let Some(file) = original.parent().and_then(unnamed_in) {
            return Ok(Twin { file, name: Name::Due(path) });
        }
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.write(true).create_new(true).open(&path)?;
        Ok(Twin { file, name: Name::Given(TempPath::try_from_path(path)?) })
    }

    /// A path that leads to it, though it may have no name.
    #[cfg(unix)]
    pub(super) fn path(&self) -> PathBuf {
        match &self.name {
            Name::Given(path) => path.to_path_buf(),
            #[cfg(target_os = "linux")]
            Name::Due(_) => path_of_open(&self.file),
        }
    }

    pub(super) fn into_named(self) -> io::Result<TempPath> {
        match self.name {
            Name::Given(path) => Ok(path),
            #[cfg(target_os = "linux")]
            Name::Due(path) => {
                use rustix::fs::{AtFlags, CWD, linkat};
                linkat(CWD, path_of_open(&self.file), CWD, &path, AtFlags::SYMLINK_FOLLOW)?;
                TempPath::try_from_path(path)
            }
        }
    }
}

/// `None` if the file system has no such files, or there is no `/proc` to give it a name by.
#[cfg(target_os = "linux")]
pub(super) fn unnamed_in(folder: &Path) -> Option<File> {
    use rustix::fs::{Mode, OFlags, open};
    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let file = File::from(open(folder, flags, Mode::RUSR | Mode::WUSR).ok()?);
    path_of_open(&file).exists().then_some(file)
}

#[cfg(target_os = "linux")]
fn path_of_open(file: &File) -> PathBuf {
    format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file)).into()
}
