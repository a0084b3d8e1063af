//! What the client tells us: its capabilities and settings, and the texts that it opens and changes.

use std::sync::Arc;

use parking_lot::MutexGuard;
use tower_lsp::Client;
use tower_lsp::lsp_types::{
    PublishDiagnosticsParams, TextDocumentContentChangeEvent, TextDocumentItem, Url,
};

use super::open::Open;
use super::store::{Store, Workspace};
use crate::document::{Document, Encoding};
use crate::server::protocol::capabilities::Capabilities;
use crate::server::protocol::settings::Settings;
use crate::server::transport::SLOW_BYTES;
use crate::server::transport::complaint::complain;
use crate::server::transport::uri;

pub(crate) struct Session {
    pub(super) store: Arc<Store>,
    client: Client,
}

impl Session {
    pub(crate) fn new(client: Client, store: Arc<Store>) -> Arc<Session> {
        Arc::new(Session { store, client })
    }

    pub(crate) fn set_capabilities(&self, capabilities: Capabilities) {
        self.store.lock().capabilities = capabilities;
    }

    pub(crate) fn capabilities(&self) -> Capabilities {
        self.store.lock().capabilities
    }

    pub(crate) fn open(self: &Arc<Self>, item: TextDocumentItem) {
        let (uri, settings) = (item.uri.clone(), self.store.lock().settings);
        let mut open = Open::new(item, settings);
        let is_file = open.folder().is_some();
        let mut workspace = self.store.lock();
        open.configure(workspace.settings);
        self.show_project_error(&mut workspace, &open.project);
        workspace.documents.insert(uri.clone(), open);
        self.store.changed(&mut workspace, &uri);
        if is_file && !std::mem::replace(&mut workspace.has_watcher, true) {
            self.watch_projects();
        }
    }

    pub(crate) fn change(
        &self,
        uri: &Url,
        version: i32,
        changes: Vec<TextDocumentContentChangeEvent>,
    ) {
        let mut workspace = self.store.lock();
        let encoding = workspace.capabilities.encoding;
        let Some(open) = workspace.documents.get_mut(uri) else {
            drop(workspace);
            return complain(format_args!("Dropped a change to {}: not open", uri::written(uri)));
        };
        if open.document.is_crowded() || is_slow(&changes) {
            // Other documents go on meanwhile, and the settings may change.
            let (mut document, settings) = (Document::clone(&open.document), open.settings);
            MutexGuard::unlocked(&mut workspace, || {
                apply(&mut document, changes, encoding);
                document.read_on(&|| false);
            });
            let editor = workspace.settings;
            let Some(open) = workspace.documents.get_mut(uri) else { return };
            (open.document, open.version, open.settings) = (Arc::new(document), version, settings);
            open.configure(editor);
        } else {
            apply(Arc::make_mut(&mut open.document), changes, encoding);
            open.version = version;
            // The client asks for statuses again after an edit, and wants those near it.
            open.document
                .last_edited_line()
                .inspect(|&line| _ = open.viewport.look_at(line..line + 1));
        }
        self.store.changed(&mut workspace, uri);
    }

    pub(crate) fn close(&self, uri: Url) {
        let Some(closed) = self.store.lock().documents.remove(&uri) else { return };
        let cleared = PublishDiagnosticsParams::new(uri.clone(), Vec::new(), Some(closed.version));
        self.store.outbox.publish(uri, true, || cleared);
    }

    /// Applies the editor's settings to every document.
    pub(crate) fn configure(&self, settings: Settings) {
        let mut workspace = self.store.lock();
        let old = std::mem::replace(&mut workspace.settings, settings);
        self.reconfigure(workspace, old.show_status != settings.show_status);
    }

    /// Requests to the client are spawned: awaited in a handler, they would hold up the edits behind it.
    pub(crate) fn refresh_hints(&self) {
        if self.capabilities().refreshes_hints {
            let client = self.client.clone();
            self.store.runtime.spawn(async move { client.inlay_hint_refresh().await });
        }
    }

    pub(crate) fn refresh_colours(&self) {
        if self.capabilities().refreshes_colours {
            let client = self.client.clone();
            self.store.runtime.spawn(async move { client.semantic_tokens_refresh().await });
        }
    }

    pub(super) fn reconfigure(
        &self,
        mut workspace: MutexGuard<'_, Workspace>,
        toggles_status: bool,
    ) {
        let editor = workspace.settings;
        let (mut changed, mut has_new_rules) = (Vec::new(), false);
        for (uri, open) in &mut workspace.documents {
            let (old, new) = (open.configure(editor), open.settings);
            has_new_rules |= old.checks.rules != new.checks.rules;
            if (old.checks, old.max_problems) != (new.checks, new.max_problems) {
                changed.push(uri.clone());
            }
        }
        changed.iter().for_each(|uri| self.store.changed(&mut workspace, uri));
        drop(workspace);
        if has_new_rules {
            self.refresh_colours();
        }
        if has_new_rules || toggles_status {
            self.refresh_hints();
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
