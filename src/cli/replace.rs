//! Gives a file new contents in one step, so that no reader and no crash sees half of them.

use std::fs::{File, Metadata};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// The file keeps its permissions and its owner, and a link to it stays a link.
pub(super) fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let path = path.canonicalize()?;
    let old = path.metadata()?;
    if !old.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    // A rename would also get past a file that is read-only.
    File::options().write(true).open(&path)?;
    let mut new = NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    take_identity(new.as_file(), &old)?;
    new.write_all(contents)?;
    new.as_file().set_permissions(old.permissions())?;
    new.as_file().sync_all()?;
    new.persist(&path)?;
    Ok(())
}

#[cfg(unix)]
fn take_identity(new: &File, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    if old.nlink() > 1 {
        return Err(io::Error::other("it has other hard links, which would keep the old text"));
    }
    // Only root can give a file away, but any member of its group can keep that.
    _ = fchown(new, Some(old.uid()), None);
    _ = fchown(new, None, Some(old.gid()));
    Ok(())
}

#[cfg(not(unix))]
fn take_identity(_: &File, _: &Metadata) -> io::Result<()> {
    Ok(())
}
