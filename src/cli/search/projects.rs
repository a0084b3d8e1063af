//! The project of each folder that a search comes to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::project::{FILE_NAME, Project, ProjectError};

/// Each project file is read once. A clone shares them, and all paths here are absolute.
#[derive(Clone, Default)]
pub(super) struct Projects(Arc<Mutex<FxHashMap<PathBuf, Arc<Project>>>>);

impl Projects {
    /// The project that a file or a folder is in, or else an empty one.
    pub(super) fn around(&self, path: &Path) -> Result<Arc<Project>, ProjectError> {
        path.parent().map_or_else(|| Ok(Arc::default()), |folder| self.within(folder))
    }

    /// That of the files in this folder.
    pub(super) fn within(&self, folder: &Path) -> Result<Arc<Project>, ProjectError> {
        if let Some(known) = self.0.lock().get(folder) {
            return Ok(known.clone());
        }
        let file = folder.join(FILE_NAME);
        let project =
            if file.is_file() { Arc::new(Project::read(&file)?) } else { self.around(folder)? };
        self.0.lock().insert(folder.to_owned(), project.clone());
        Ok(project)
    }

    /// Whether a search from `root` would come to this file.
    pub(super) fn reaches(&self, root: &Path, file: &Path) -> bool {
        file.ancestors().skip(1).take_while(|it| !root.starts_with(it)).all(|it| self.opens(it))
    }

    /// Whether a search goes into this folder.
    pub(super) fn opens(&self, folder: &Path) -> bool {
        !self.around(folder).is_ok_and(|project| project.closes(folder))
    }
}
