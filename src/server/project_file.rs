//! What the nearest `sudoku.toml` means for a document.

use std::path::Path;

use crate::analysis::diagnostics::{Checks, Enabled, Require};
use crate::project::{self, Project, ProjectError};
use crate::syntax::Declaration;

/// It has no settings where there is no such file, or where the file has an error.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct ProjectFile {
    require: Option<Require>,
    enable: Option<Enabled>,
    rules: Option<Declaration>,
    pub(super) error: Option<ProjectError>,
}

impl ProjectFile {
    pub(super) fn above(folder: &Path) -> ProjectFile {
        match project::nearest(folder).map(|path| Project::read(&path)) {
            None => ProjectFile::default(),
            Some(Ok(Project { require, enable, rules, .. })) => {
                ProjectFile { require, enable, rules, error: None }
            }
            Some(Err(error)) => ProjectFile { error: Some(error), ..ProjectFile::default() },
        }
    }

    /// Each key that it has wins over the editor's setting.
    pub(super) fn over(&self, editor: Checks) -> Checks {
        Checks {
            require: self.require.unwrap_or(editor.require),
            enable: self.enable.unwrap_or(editor.enable),
            rules: self.rules.unwrap_or(editor.rules),
        }
    }
}
