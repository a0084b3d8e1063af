//! Gives a twin the owner, the permissions and the attributes of its original.

use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;
use std::{fs, io};

use super::twin::Twin;

/// Says whether the twin can take the original's place. Only root can give a file to another user.
pub(super) fn hand_over(original: &Path, twin: &Twin) -> io::Result<bool> {
    let old = original.metadata()?;
    if old.nlink() > 1 {
        return Err(io::Error::other("it has other hard links, which would keep the old text"));
    }
    let new = twin.file.metadata()?;
    let has_owner = (new.uid(), new.gid()) == (old.uid(), old.gid());
    if !has_owner && fchown(&twin.file, Some(old.uid()), Some(old.gid())).is_err() {
        return Ok(false);
    }
    #[cfg(target_os = "linux")]
    copy_attributes(original, &twin.file).map_err(|error| {
        io::Error::other(format!("its access control list or attributes cannot be kept: {error}"))
    })?;
    // This brings the permissions along, and on macOS the access control list.
    fs::copy(original, twin.path())?;
    Ok(true)
}

/// An access control list is an extended attribute. The twin may have inherited one from its folder.
#[cfg(target_os = "linux")]
fn copy_attributes(from: &Path, to: &fs::File) -> io::Result<()> {
    use xattr::FileExt;

    let names = match xattr::list(from) {
        Err(error) if error.kind() == io::ErrorKind::Unsupported => return Ok(()),
        own => to.list_xattr()?.chain(own?),
    };
    for name in names {
        match xattr::get(from, &name)? {
            value if value == to.get_xattr(&name)? => {}
            Some(value) => to.set_xattr(&name, &value)?,
            None => to.remove_xattr(&name)?,
        }
    }
    Ok(())
}
