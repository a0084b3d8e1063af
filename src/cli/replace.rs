//! Gives a file new contents, so that no crash loses them, and keeps all else about it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// A file that no longer holds `old` has been saved meanwhile, and is left alone.
pub(super) fn replace(path: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    let path = path.canonicalize()?;
    if !path.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    // A rename would get past a file that is read-only, and so would root.
    if path.metadata()?.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    File::options().write(true).open(&path)?;
    let mut twin = NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    #[cfg(unix)]
    take_identity(&twin, &path)?;
    twin.write_all(new)?;
    twin.as_file().set_len(new.len() as u64)?;
    twin.as_file().sync_all()?;
    if fs::read(&path)? != old {
        return Err(io::Error::other("it was changed while it was being formatted"));
    }
    if cfg!(unix) {
        twin.persist(&path)?;
    } else if let Err(error) = fs::write(&path, new) {
        // On Windows a rename would drop the access control list, so the twin is only a spare.
        let (_, spare) = twin.keep()?;
        return Err(io::Error::other(format!("{error}; its new text is in {spare:?}")));
    }
    Ok(())
}

#[cfg(unix)]
fn take_identity(twin: &NamedTempFile, path: &Path) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    let old = path.metadata()?;
    if old.nlink() > 1 {
        return Err(io::Error::other("it has other hard links, which would keep the old text"));
    }
    // Only root can give a file away, but any member of its group can keep that.
    _ = fchown(twin, Some(old.uid()), None);
    _ = fchown(twin, None, Some(old.gid()));
    #[cfg(target_os = "linux")]
    copy_attributes(path, twin.path()).map_err(|error| {
        io::Error::other(format!("its access control list or attributes cannot be kept: {error}"))
    })?;
    // This brings the permissions along, and on macOS the access control list.
    fs::copy(path, twin).map(drop)
}

/// An access control list is an extended attribute. The twin may have inherited one from its folder.
#[cfg(target_os = "linux")]
fn copy_attributes(from: &Path, to: &Path) -> io::Result<()> {
    let names = match xattr::list(from) {
        Err(error) if error.kind() == io::ErrorKind::Unsupported => return Ok(()),
        own => xattr::list(to)?.chain(own?),
    };
    for name in names {
        match xattr::get(from, &name)? {
            value if value == xattr::get(to, &name)? => {}
            Some(value) => xattr::set(to, &name, &value)?,
            None => xattr::remove(to, &name)?,
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_that_was_made_meanwhile_stays() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.sudoku");
        fs::write(&path, "saved").unwrap();
        let error = replace(&path, b"read", b"formatted").unwrap_err();
        assert_eq!(error.to_string(), "it was changed while it was being formatted");
        assert_eq!(fs::read(&path).unwrap(), b"saved");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_read_only_file_stays() {
        let file = NamedTempFile::new().unwrap();
        let mut permissions = file.path().metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&file, permissions).unwrap();
        assert_eq!(replace(file.path(), b"", b"new").unwrap_err().to_string(), "it is read-only");
        assert_eq!(fs::read(&file).unwrap(), b"");
    }
}
