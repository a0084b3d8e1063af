//! One open document, with the settings that hold for it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use tower_lsp::lsp_types::{TextDocumentItem, Url};

use super::projects::ProjectFile;
use crate::analysis::diagnostics::{Checks, Require, Shortfalls};
use crate::analysis::view::Memos;
use crate::document::Document;
use crate::server::protocol::capabilities::Capabilities;
use crate::server::protocol::settings::Settings;
use crate::server::protocol::snapshot::{RaiseOnDrop, Signal, Snapshot};
use crate::server::protocol::viewport::Viewport;
use crate::server::transport::uri;
use crate::syntax::Kind;

pub(super) struct Open {
    pub(super) document: Arc<Document>,
    pub(super) version: i32,
    /// `None` unless it is a file.
    path: Option<PathBuf>,
    pub(super) project: ProjectFile,
    /// It is raised once the text has held a board, and from the start if its language is `sudoku`.
    is_for_puzzles: Signal,
    /// The editor's, under those of the project.
    pub(super) settings: Settings,
    pub(super) shortfalls: Arc<Shortfalls>,
    pub(super) stage: Stage,
    /// Whoever reads on in the document holds this, so that no slice is read twice.
    pub(super) reading_turn: Arc<Mutex<()>>,
    pub(super) viewport: Arc<Viewport>,
    memos: Arc<Memos>,
    /// It outdates the snapshots when it is replaced, or goes with the document.
    current: RaiseOnDrop,
}

/// How far the diagnostics have come since the last change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// None have gone out.
    Changed,
    /// Those of the first boards have, and the others are being read.
    Reading,
    /// All but the solver's warnings have.
    Solving,
    Done,
}

impl Open {
    /// Reads all of the text.
    pub(super) fn new(item: TextDocumentItem, editor: Settings) -> Open {
        let path = uri::file_path(&item.uri);
        let project = path.as_deref().map(ProjectFile::above).unwrap_or_default();
        let checks = editor.checks.under(project.checks(path.as_deref()));
        let kind = kind(
            &item.language_id,
            &path.clone().unwrap_or_else(|| uri::written(&item.uri).into()),
        );
        let mut document =
            Document::unread(&item.text, checks.options(kind), checks.enable.repeats);
        drop(item.text);
        document.read_on(&|| false);
        let is_for_puzzles = Signal::default();
        if item.language_id == "sudoku" {
            is_for_puzzles.raise();
        }
        Open {
            is_for_puzzles,
            document: Arc::new(document),
            version: item.version,
            path,
            project,
            settings: Settings { checks, ..editor },
            shortfalls: Arc::default(),
            stage: Stage::Changed,
            reading_turn: Arc::default(),
            viewport: Arc::default(),
            memos: Arc::default(),
            current: RaiseOnDrop::default(),
        }
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        self.path.as_deref()?.parent()
    }

    /// `None` unless a search would pass over this file without a board, and none has been seen in it yet.
    pub(super) fn awaited_board(&self) -> Option<Signal> {
        let is_searched = || self.path.as_deref().is_some_and(|path| self.project.searches(path));
        (!self.is_for_puzzles.is_raised() && is_searched()).then(|| self.is_for_puzzles.clone())
    }

    /// Takes on the editor's settings and the project's. Gives those that it had.
    pub(super) fn configure(&mut self, editor: Settings) -> Settings {
        let checks = editor.checks.under(self.project.checks(self.path.as_deref()));
        let old = std::mem::replace(&mut self.settings, Settings { checks, ..editor });
        if old.checks != checks {
            let Checks { require, enable, .. } = checks;
            let document = Arc::make_mut(&mut self.document);
            document.set_options(checks.options(document.options().kind), enable.repeats);
            if old.checks.require != require {
                document.forget_warnings();
                self.shortfalls = Arc::default();
            }
        }
        old
    }

    /// Whatever was worked out or published for it so far is outdated.
    pub(super) fn note_change(&mut self) {
        (self.current, self.stage) = (RaiseOnDrop::default(), Stage::Changed);
    }

    /// Moves on as far as the document has been read. Gives whether diagnostics can go out: before all is
    /// read they can once, if there are more already than are shown.
    pub(super) fn advance(&mut self) -> bool {
        let has_enough = self.document.count_findings() > self.settings.max_problems;
        self.stage = match (self.stage, self.document.is_read()) {
            (Stage::Changed, false) if has_enough => Stage::Reading,
            (_, false) => return false,
            _ if self.settings.checks.require == Require::Valid => Stage::Done,
            (Stage::Changed | Stage::Reading, true) => Stage::Solving,
            (stage, true) => stage,
        };
        true
    }

    pub(super) fn snapshot(&self, uri: &Url, capabilities: Capabilities) -> Snapshot {
        Snapshot {
            uri: uri.clone(),
            version: self.version,
            document: Arc::clone(&self.document),
            capabilities,
            settings: self.settings,
            outdated: self.current.0.clone(),
            memos: Arc::clone(&self.memos),
            viewport: Arc::clone(&self.viewport),
        }
    }
}

/// The extension of a data file decides, since its text means nothing as any other kind. The language `sudoku`
/// makes any other file a puzzle file.
fn kind(language: &str, path: &Path) -> Kind {
    match (Kind::of_language(language), Kind::of_path(path)) {
        (_, by_path @ Kind::Data(_)) => by_path,
        (Kind::Puzzle, by_path) if language != "sudoku" => by_path,
        (by_language, _) => by_language,
    }
}
