//! One open document, with the settings that hold for it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tower_lsp::lsp_types::{TextDocumentItem, Url};

use super::capabilities::Capabilities;
use super::project_file::ProjectFile;
use super::settings::Settings;
use super::to_proto::Snapshot;
use super::uri;
use super::views::Views;
use crate::analysis::diagnostics::{Checks, Require, Verdicts};
use crate::document::Document;
use crate::syntax::Kind;

pub(super) struct Open {
    pub(super) document: Arc<Document>,
    pub(super) version: i32,
    /// `None` unless it is a file.
    pub(super) folder: Option<PathBuf>,
    pub(super) project: ProjectFile,
    /// The editor's, under those of the project.
    pub(super) settings: Settings,
    pub(super) verdicts: Arc<Verdicts>,
    pub(super) views: Arc<Views>,
    /// Whether any diagnostics have gone out since the last change.
    pub(super) is_published: bool,
    pub(super) needs_solver: bool,
    /// Whether a worker is catching up with it.
    pub(super) has_worker: bool,
}

impl Open {
    /// Reads all of the text.
    pub(super) fn new(item: TextDocumentItem, editor: Settings) -> Open {
        let path = uri::file_path(&item.uri);
        let folder = path.as_deref().and_then(Path::parent).map(Path::to_owned);
        let project = folder.as_deref().map(ProjectFile::above).unwrap_or_default();
        let checks = project.over(editor.checks);
        let kind = kind(&item.language_id, &path.unwrap_or_else(|| uri::written(&item.uri).into()));
        let mut document =
            Document::unread(&item.text, checks.options(kind), checks.enable.repeated_puzzle);
        drop(item.text);
        document.read_on(&|| false);
        Open {
            document: Arc::new(document),
            version: item.version,
            folder,
            project,
            settings: Settings { checks, ..editor },
            verdicts: Arc::default(),
            views: Arc::default(),
            is_published: false,
            needs_solver: false,
            has_worker: false,
        }
    }

    /// Takes on the editor's settings and the project's. Gives those that it had.
    pub(super) fn configure(&mut self, editor: Settings) -> Settings {
        let checks = self.project.over(editor.checks);
        let old = std::mem::replace(&mut self.settings, Settings { checks, ..editor });
        if old.checks != checks {
            let Checks { require, enable, .. } = checks;
            let document = Arc::make_mut(&mut self.document);
            document.set_options(checks.options(document.options().kind), enable.repeated_puzzle);
            if old.checks.require != require {
                document.forget_warnings();
                self.verdicts = Arc::default();
            }
        }
        old
    }

    /// Whatever was worked out or published for it so far is outdated.
    pub(super) fn note_change(&mut self) {
        self.views.outdate();
        self.is_published = false;
        self.needs_solver = self.settings.checks.require != Require::Valid;
    }

    /// Before all is read, diagnostics can go out once, if there are more already than are shown.
    pub(super) fn can_publish(&self) -> bool {
        self.document.is_read()
            || !self.is_published && self.document.count_findings() > self.settings.max_problems
    }

    pub(super) fn is_behind(&self) -> bool {
        self.needs_solver || !self.document.is_read()
    }

    pub(super) fn snapshot(&self, uri: &Url, capabilities: Capabilities) -> Snapshot {
        Snapshot {
            uri: uri.clone(),
            version: self.version,
            document: Arc::clone(&self.document),
            capabilities,
            settings: self.settings,
            views: Arc::clone(&self.views),
            revision: self.views.revision(),
        }
    }
}

impl Drop for Open {
    fn drop(&mut self) {
        self.views.outdate();
    }
}

/// The language `sudoku` makes any file a puzzle file.
fn kind(language: &str, path: &Path) -> Kind {
    match Kind::of_language(language) {
        Kind::Puzzle if language != "sudoku" => Kind::of_path(path),
        kind => kind,
    }
}
