//! Gives a file new contents, so that no crash loses them, and keeps all else about it.

#[cfg(unix)]
mod ownership;
mod twin;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use twin::Twin;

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
    let original = File::options().write(true).open(&path)?;
    // On Windows a lock would keep us from the file too, and a twin never takes its place.
    let is_alone = cfg!(not(unix)) || original.try_lock().is_ok();

    let mut twin = Twin::beside(&path, is_alone)?;
    #[cfg(unix)]
    let can_stand_in = ownership::hand_over(&path, &twin)?;
    // A rename would drop the access control list.
    #[cfg(not(unix))]
    let can_stand_in = false;
    twin.file.write_all(new)?;
    twin.file.set_len(new.len() as u64)?;
    twin.file.sync_all()?;
    if fs::read(&path)? != old {
        return Err(io::Error::other("it was changed while it was being formatted"));
    }

    let twin = twin.into_named()?;
    if can_stand_in {
        return Ok(twin.persist(&path)?);
    }
    // Once the file is being written over, the twin may be all that is left of it, so no later run removes it.
    let spare = twin.with_extension(format!("{:08x}.spare", fastrand::u32(..)));
    twin.persist(&spare)?;
    match write_over(original, new) {
        Ok(()) => fs::remove_file(spare),
        Err(error) => Err(io::Error::other(format!("{error}; its new text is in {spare:?}"))),
    }
}

fn write_over(mut file: File, new: &[u8]) -> io::Result<()> {
    file.write_all(new)?;
    file.set_len(new.len() as u64)?;
    file.sync_all()
}

#[cfg(test)]
mod tests {
    use tempfile::NamedTempFile;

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

    #[test]
    fn the_twin_of_a_killed_run_goes_with_the_next() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().canonicalize().unwrap().join("a.sudoku");
        fs::write(&path, "old").unwrap();
        let count = || folder.path().read_dir().unwrap().count();
        let left = Twin::beside(&path, true).unwrap().into_named().unwrap().keep().unwrap();
        assert_eq!((left.exists(), count()), (true, 2));
        replace(&path, b"old", b"new").unwrap();
        assert_eq!((fs::read(&path).unwrap(), count()), (b"new".to_vec(), 1));
    }

    #[cfg(unix)]
    #[test]
    fn while_another_holds_the_file_its_twin_stays_and_nothing_waits() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().canonicalize().unwrap().join("a.sudoku");
        fs::write(&path, "old").unwrap();
        let held = File::open(&path).unwrap();
        held.lock().unwrap();
        let other = Twin::beside(&path, true).unwrap().into_named().unwrap();
        replace(&path, b"old", b"new").unwrap();
        assert_eq!((fs::read(&path).unwrap(), other.exists()), (b"new".to_vec(), true));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_twin_has_no_name_while_it_is_written() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.sudoku");
        fs::write(&path, "old").unwrap();
        let mut twin = Twin::beside(&path, true).unwrap();
        twin.file.write_all(b"new").unwrap();
        let can_lack_name = twin::unnamed_in(folder.path()).is_some();
        assert_eq!(folder.path().read_dir().unwrap().count(), if can_lack_name { 1 } else { 2 });
    }
}
