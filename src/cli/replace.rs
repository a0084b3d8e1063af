//! Gives a file new contents, and keeps all else about it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// A file that no longer holds `old` has been saved meanwhile, and is left alone.
pub(super) fn replace(path: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    let path = path.canonicalize()?;
    if !path.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    // A rename would get past a file that is read-only.
    let file = File::options().write(true).open(&path)?;
    write(&path, file, new, || match fs::read(&path)? == old {
        true => Ok(()),
        false => Err(io::Error::other("it was changed while it was being formatted")),
    })
}

/// Swaps the file for a twin in one step, so that no reader and no crash sees half of it.
#[cfg(target_os = "linux")]
fn write(
    path: &Path,
    file: File,
    new: &[u8],
    last_check: impl Fn() -> io::Result<()>,
) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    let old = file.metadata()?;
    if old.nlink() > 1 {
        return Err(io::Error::other("it has other hard links, which would keep the old text"));
    }
    let mut twin = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    // Only root can give a file away, but any member of its group can keep that.
    _ = fchown(&twin, Some(old.uid()), None);
    _ = fchown(&twin, None, Some(old.gid()));
    twin.write_all(new)?;
    copy_attributes(path, twin.path()).map_err(|error| {
        io::Error::other(format!(
            "its access control list or other attributes cannot be kept: {error}"
        ))
    })?;
    twin.as_file().set_permissions(old.permissions())?;
    twin.as_file().sync_all()?;
    last_check()?;
    twin.persist(path)?;
    Ok(())
}

/// An access control list is an extended attribute. The twin may have inherited one from its folder.
#[cfg(target_os = "linux")]
fn copy_attributes(from: &Path, to: &Path) -> io::Result<()> {
    // A file system without them cannot list any.
    for name in [to, from].into_iter().flat_map(xattr::list).flatten() {
        match xattr::get(from, &name)? {
            value if value == xattr::get(to, &name)? => {}
            Some(value) => xattr::set(to, &name, &value)?,
            None => xattr::remove(to, &name)?,
        }
    }
    Ok(())
}

/// Elsewhere a twin would lack the access control list, so the file itself is written over.
#[cfg(not(target_os = "linux"))]
fn write(
    _: &Path,
    mut file: File,
    new: &[u8],
    last_check: impl Fn() -> io::Result<()>,
) -> io::Result<()> {
    last_check()?;
    file.write_all(new)?;
    file.set_len(new.len() as u64)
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
}
