//! What the nearest `sudoku.toml` means for a document, and following its changes. Not every client can
//! watch files, and none above its root, so a thread looks at them while any file is open.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use encoding_rs::UTF_8;
use itertools::Itertools;

use super::session::Session;
use super::store::Workspace;
use crate::analysis::diagnostics::{Checks, Overrides};
use crate::project::{self, Project, ProjectError, Standing};
use crate::sniff;
use crate::syntax::Kind;

const PERIOD: Duration = Duration::from_millis(500);
/// The project files in use are read in each round. The folders take turns at looking for a new one.
const FOLDERS_IN_A_ROUND: usize = 16;

/// It has no settings where there is no such file, or where the file has an error.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct ProjectFile {
    path: Option<PathBuf>,
    project: Arc<Project>,
    error: Option<ProjectError>,
}

impl ProjectFile {
    pub(super) fn above(file: &Path) -> ProjectFile {
        ProjectFile::at(file.parent().and_then(project::nearest))
    }

    fn at(path: Option<PathBuf>) -> ProjectFile {
        match path.as_deref().map(Project::read).transpose() {
            Ok(project) => {
                ProjectFile { path, project: project.unwrap_or_default().into(), error: None }
            }
            Err(error) => ProjectFile { path, project: Arc::default(), error: Some(error) },
        }
    }

    fn standing(&self, file: &Path) -> Standing {
        self.project.standing(&project::absolute(file))
    }

    /// Whether the file counts only if it holds a board. Without a project file, an editor leaves such files alone.
    pub(super) fn searches(&self, file: &Path) -> bool {
        self.project.file.is_some() && self.standing(file) == Standing::Searched
    }

    /// Whether a search would find a board in the file as it is saved.
    fn finds_board_in(&self, file: &Path) -> io::Result<bool> {
        let encoding = self.project.encoding.unwrap_or(UTF_8);
        let options = Checks::default().under(self.project.checks).options(Kind::of_path(file));
        sniff::file_holds_board(file, encoding, options, &mut Vec::new())
    }

    /// Nothing is asked of an excluded file. Its rules stay, or its valid boards could get diagnostics.
    pub(super) fn checks(&self, file: Option<&Path>) -> Overrides {
        match file.map(|file| self.standing(file)) {
            Some(Standing::Excluded) => {
                Overrides { rules: self.project.checks.rules, ..Overrides::default() }
            }
            _ => self.project.checks,
        }
    }
}

impl Session {
    /// A project file with an error includes nothing, so the user has to hear of that.
    pub(crate) fn is_included(&self, file: &Path) -> bool {
        let project = ProjectFile::above(file);
        self.show_project_error(&mut self.store.lock(), &project);
        if project.searches(file) {
            return file.is_file() && project.finds_board_in(file).unwrap_or(false);
        }
        project.standing(file) == Standing::Included
    }

    /// Applies what the project files say now.
    pub(crate) fn reload_projects(&self) {
        let folders = self
            .store
            .lock()
            .documents
            .values()
            .filter_map(|it| it.folder().map(Path::to_owned))
            .collect_vec();
        let by_file = folders.into_iter().unique().into_group_map_by(|it| project::nearest(it));
        let projects = by_file
            .into_iter()
            .map(|(path, folders)| (ProjectFile::at(path), folders))
            .collect_vec();
        let mut workspace = self.store.lock();
        let mut by_folder = HashMap::new();
        for (project, folders) in &projects {
            self.show_project_error(&mut workspace, project);
            by_folder.extend(folders.iter().map(|folder| (folder.as_path(), project)));
        }
        for open in workspace.documents.values_mut() {
            if let Some(project) = open.folder().and_then(|folder| by_folder.get(folder)) {
                open.project.clone_from(project);
            }
        }
        self.reconfigure(workspace, false);
    }

    pub(super) fn watch_projects(self: &Arc<Self>) {
        let session = Arc::clone(self);
        _ = std::thread::Builder::new().name("watcher".into()).spawn(move || {
            for round in 0.. {
                std::thread::sleep(PERIOD);
                let Some(watched) = Watched::in_round(&mut session.store.lock(), round) else {
                    return;
                };
                if watched.has_changed() {
                    session.reload_projects();
                }
            }
        });
    }

    /// An error is shown once, however many documents are under the file.
    pub(super) fn show_project_error(&self, workspace: &mut Workspace, project: &ProjectFile) {
        let shown = &mut workspace.shown_errors;
        shown.retain(|it| {
            project.path.as_ref() != Some(&it.path) || project.error.as_ref() == Some(it)
        });
        if let Some(error) = &project.error
            && shown.insert(error.clone())
        {
            self.store.outbox.show_error(&error.to_string());
        }
    }
}

/// What one round looks at.
struct Watched {
    projects: Vec<ProjectFile>,
    /// Each with the project file that was nearest to it.
    folders: Vec<(PathBuf, Option<PathBuf>)>,
}

impl Watched {
    /// `None` once no file is open, which ends the watcher.
    fn in_round(workspace: &mut Workspace, round: usize) -> Option<Watched> {
        let files = workspace.documents.values().filter_map(|it| Some((it.folder()?, &it.project)));
        let files = files.unique().collect_vec();
        workspace.has_watcher = !files.is_empty();
        let first = (round * FOLDERS_IN_A_ROUND).checked_rem(files.len())?;
        let turn = files.iter().cycle().skip(first).take(FOLDERS_IN_A_ROUND.min(files.len()));
        Some(Watched {
            folders: turn
                .map(|&(folder, project)| (folder.to_owned(), project.path.clone()))
                .collect(),
            projects: files.iter().map(|&(_, it)| it).unique().cloned().collect(),
        })
    }

    fn has_changed(&self) -> bool {
        self.projects.iter().any(|known| ProjectFile::at(known.path.clone()) != *known)
            || self.folders.iter().any(|(folder, known)| project::nearest(folder) != *known)
    }
}
