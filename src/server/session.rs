//! What the client tells us: its capabilities and settings, and the texts that it opens and changes.

use std::sync::{Arc, Once};
use std::time::Duration;

use itertools::Itertools;
use parking_lot::MutexGuard;
use tower_lsp::Client;
use tower_lsp::lsp_types::{
    PublishDiagnosticsParams, TextDocumentContentChangeEvent, TextDocumentItem, Url,
};

use super::capabilities::Capabilities;
use super::complaint::complain;
use super::open::Open;
use super::project_file::ProjectFile;
use super::settings::Settings;
use super::store::{State, Store};
use super::uri;
use crate::document::{Document, Encoding};

/// So much text takes long enough to read that other documents should not wait for it.
pub(super) const SLOW_BYTES: usize = 64 << 10;
/// How often project files are read again. Not every client can watch files, and none above its root.
const PROJECT_PERIOD: Duration = Duration::from_millis(500);

pub(super) struct Session {
    store: Arc<Store>,
    client: Client,
    project_watcher: Once,
}

impl Session {
    pub(super) fn new(client: Client, store: Arc<Store>) -> Arc<Session> {
        Arc::new(Session { store, client, project_watcher: Once::new() })
    }

    pub(super) fn set_capabilities(&self, capabilities: Capabilities) {
        self.store.lock().capabilities = capabilities;
    }

    pub(super) fn capabilities(&self) -> Capabilities {
        self.store.lock().capabilities
    }

    pub(super) fn open(self: &Arc<Self>, item: TextDocumentItem) {
        let (uri, settings) = (item.uri.clone(), self.store.lock().settings);
        let mut open = Open::new(item, settings);
        let is_file = open.folder.is_some();
        let mut state = self.store.lock();
        open.configure(state.settings);
        self.show_project_error(&state, &open.project);
        state.documents.insert(uri.clone(), open);
        self.store.changed(&mut state, &uri);
        if is_file {
            self.project_watcher.call_once(|| self.watch_projects());
        }
    }

    pub(super) fn change(
        &self,
        uri: &Url,
        version: i32,
        changes: Vec<TextDocumentContentChangeEvent>,
    ) {
        let mut state = self.store.lock();
        let encoding = state.capabilities.encoding;
        let Some(open) = state.documents.get_mut(uri) else {
            drop(state);
            return complain(format_args!("Dropped a change to {}: not open", uri::written(uri)));
        };
        if open.document.is_crowded() || is_slow(&changes) {
            // Other documents go on meanwhile, and the settings may change.
            let (mut document, settings) = (Document::clone(&open.document), open.settings);
            MutexGuard::unlocked(&mut state, || {
                apply(&mut document, changes, encoding);
                document.read_on(&|| false);
            });
            let editor = state.settings;
            let Some(open) = state.documents.get_mut(uri) else { return };
            (open.document, open.version, open.settings) = (Arc::new(document), version, settings);
            open.configure(editor);
        } else {
            apply(Arc::make_mut(&mut open.document), changes, encoding);
            open.version = version;
            // The client asks for statuses again after an edit, and wants those near it.
            open.document
                .last_edited_line()
                .inspect(|&line| _ = open.views.look_at(line..line + 1));
        }
        self.store.changed(&mut state, uri);
    }

    pub(super) fn close(&self, uri: Url) {
        let Some(closed) = self.store.lock().documents.remove(&uri) else { return };
        let cleared = PublishDiagnosticsParams::new(uri.clone(), Vec::new(), Some(closed.version));
        self.store.outbox.publish(uri, true, || cleared);
    }

    /// Applies the editor's settings to every document.
    pub(super) fn configure(&self, settings: Settings) {
        let mut state = self.store.lock();
        let old = std::mem::replace(&mut state.settings, settings);
        self.reconfigure(state, old.show_status != settings.show_status);
    }

    /// Applies what the project files say now.
    pub(super) fn reload_projects(&self) {
        let folders = self.store.folders();
        let projects = folders.into_iter().map(|it| (ProjectFile::above(&it), it)).collect_vec();
        let mut state = self.store.lock();
        for (project, folder) in projects {
            self.show_project_error(&state, &project);
            let within =
                state.documents.values_mut().filter(|it| it.folder.as_ref() == Some(&folder));
            within.for_each(|open| open.project = project.clone());
        }
        self.reconfigure(state, false);
    }

    /// Requests to the client are spawned: awaited in a handler, they would hold up the edits behind it.
    pub(super) fn refresh_hints(&self) {
        if self.capabilities().refreshes_hints {
            let client = self.client.clone();
            self.store.runtime.spawn(async move { client.inlay_hint_refresh().await });
        }
    }

    pub(super) fn refresh_colours(&self) {
        if self.capabilities().refreshes_colours {
            let client = self.client.clone();
            self.store.runtime.spawn(async move { client.semantic_tokens_refresh().await });
        }
    }

    fn reconfigure(&self, mut state: MutexGuard<'_, State>, toggles_status: bool) {
        let editor = state.settings;
        let (mut changed, mut has_new_rules) = (Vec::new(), false);
        for (uri, open) in &mut state.documents {
            let (old, new) = (open.configure(editor), open.settings);
            has_new_rules |= old.checks.rules != new.checks.rules;
            if (old.checks, old.max_problems) != (new.checks, new.max_problems) {
                changed.push(uri.clone());
            }
        }
        changed.iter().for_each(|uri| self.store.changed(&mut state, uri));
        drop(state);
        if has_new_rules {
            self.refresh_colours();
        }
        if has_new_rules || toggles_status {
            self.refresh_hints();
        }
    }

    fn watch_projects(self: &Arc<Self>) {
        let session = Arc::clone(self);
        _ = std::thread::Builder::new().spawn(move || {
            loop {
                std::thread::sleep(PROJECT_PERIOD);
                session.reload_projects();
            }
        });
    }

    /// An error is shown once, however many documents are under the file.
    fn show_project_error(&self, state: &State, project: &ProjectFile) {
        if let Some(error) = &project.error
            && state.documents.values().all(|open| open.project.error != project.error)
        {
            self.store.outbox.show_error(&error.to_string());
        }
    }
}

fn is_slow(changes: &[TextDocumentContentChangeEvent]) -> bool {
    /// About what a change takes in its message besides its text.
    const RANGE_BYTES: usize = 80;
    changes.iter().map(|change| change.text.len() + RANGE_BYTES).sum::<usize>() > SLOW_BYTES
}

fn apply(
    document: &mut Document,
    changes: Vec<TextDocumentContentChangeEvent>,
    encoding: Encoding,
) {
    for change in changes {
        match change.range {
            Some(range) => {
                let ends =
                    [range.start, range.end].map(|at| (at.line as usize, at.character as usize));
                document.change(ends, encoding, &change.text);
            }
            None => document.set_text(&change.text),
        }
    }
}
