//! The open documents, and keeping their diagnostics current.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tower_lsp::lsp_types::{PublishDiagnosticsParams, TextDocumentContentChangeEvent, Url};

use super::capabilities::Capabilities;
use super::outbox::Outbox;
use super::settings::Settings;
use super::to_proto::Snapshot;
use crate::analysis;
use crate::analysis::diagnostics::Require;
use crate::analysis::diagnostics::Verdicts;
use crate::document::Document;

/// How long the solver works on a snapshot before it hands in what it has.
const SOLVER_SLICE: Duration = Duration::from_millis(100);

pub(super) struct Session {
    state: Mutex<State>,
    outbox: Outbox,
    /// Counts changes to any document or setting.
    revision: AtomicU64,
}

#[derive(Default)]
struct State {
    capabilities: Capabilities,
    settings: Settings,
    documents: HashMap<Url, Open>,
    is_solving: bool,
}

struct Open {
    document: Arc<Document>,
    version: i32,
    verdicts: Arc<Verdicts>,
    /// The session's revision at the last change to this document or to the settings.
    revision: u64,
    needs_solver: bool,
}

impl Session {
    pub(super) fn new(outbox: Outbox) -> Arc<Session> {
        Arc::new(Session { state: Mutex::default(), outbox, revision: AtomicU64::new(0) })
    }

    pub(super) fn set_capabilities(&self, capabilities: Capabilities) {
        self.state.lock().capabilities = capabilities;
    }

    pub(super) fn capabilities(&self) -> Capabilities {
        self.state.lock().capabilities
    }

    pub(super) fn snapshot(&self, uri: &Url) -> Option<Snapshot> {
        self.state.lock().snapshot(uri)
    }

    pub(super) fn open(self: &Arc<Self>, uri: Url, version: i32, text: &str) {
        let document = Arc::new(Document::new(text));
        let mut state = self.state.lock();
        let open =
            Open { document, version, verdicts: Arc::default(), revision: 0, needs_solver: false };
        state.documents.insert(uri.clone(), open);
        self.changed(&mut state, &uri);
    }

    pub(super) fn change(
        self: &Arc<Self>,
        uri: &Url,
        version: i32,
        changes: Vec<TextDocumentContentChangeEvent>,
    ) {
        let mut state = self.state.lock();
        let encoding = state.capabilities.encoding;
        let Some(open) = state.documents.get_mut(uri) else { return };
        open.version = version;
        let document = Arc::make_mut(&mut open.document);
        for change in changes {
            match change.range {
                Some(range) => {
                    let [start, end] = [range.start, range.end].map(|at| {
                        document.text().point(at.line as usize, at.character as usize, encoding)
                    });
                    document.edit(start, end, &change.text);
                }
                None => document.set_text(&change.text),
            }
        }
        self.changed(&mut state, uri);
    }

    pub(super) fn close(&self, uri: Url) {
        let mut state = self.state.lock();
        if let Some(closed) = state.documents.remove(&uri) {
            let cleared =
                PublishDiagnosticsParams::new(uri.clone(), Vec::new(), Some(closed.version));
            self.outbox.publish(uri, 0, || cleared);
        }
    }

    /// Applies new settings to every document, and gives the old ones.
    pub(super) fn configure(self: &Arc<Self>, settings: Settings) -> Settings {
        let mut state = self.state.lock();
        let old = std::mem::replace(&mut state.settings, settings);
        if old.checks.require != settings.checks.require {
            for open in state.documents.values_mut() {
                Arc::make_mut(&mut open.document).forget_warnings();
                open.verdicts = Arc::default();
            }
        }
        if (old.checks.require, old.max_problems)
            != (settings.checks.require, settings.max_problems)
        {
            let uris: Vec<Url> = state.documents.keys().cloned().collect();
            uris.iter().for_each(|uri| self.changed(&mut state, uri));
        }
        old
    }

    /// Publishes at once what is known, and leaves the rest to the solver.
    fn changed(self: &Arc<Self>, state: &mut State, uri: &Url) {
        let needs_solver = state.settings.checks.require != Require::Valid;
        if let Some(open) = state.documents.get_mut(uri) {
            open.revision = self.revision.fetch_add(1, Ordering::Relaxed) + 1;
            open.needs_solver = needs_solver;
        }
        self.publish(state, uri);
        if needs_solver && !std::mem::replace(&mut state.is_solving, true) {
            let session = Arc::clone(self);
            tokio::task::spawn_blocking(move || while session.solve_a_slice().is_some() {});
        }
    }

    /// It is called under the lock, which keeps the versions in order.
    fn publish(&self, state: &State, uri: &Url) {
        let Some(snapshot) = state.snapshot(uri) else { return };
        let verdicts = Arc::clone(&state.documents[uri].verdicts);
        self.outbox.publish(uri.clone(), snapshot.document.totals().findings(), move || {
            let findings = analysis::diagnostics::diagnostics(
                &snapshot.document,
                snapshot.settings.max_problems,
                &verdicts,
            );
            let diagnostics =
                findings.into_iter().map(|finding| snapshot.diagnostic(finding)).collect();
            PublishDiagnosticsParams::new(snapshot.uri, diagnostics, Some(snapshot.version))
        });
    }

    /// Works on the document that changed last. `None` when none needs the solver.
    fn solve_a_slice(&self) -> Option<()> {
        let mut state = self.state.lock();
        state.is_solving = state.documents.values().any(|open| open.needs_solver);
        let waiting = state.documents.iter().filter(|(_, open)| open.needs_solver);
        let (uri, open) = waiting.max_by_key(|(_, open)| open.revision)?;
        let (uri, revision, known) = (uri.clone(), open.revision, Arc::clone(&open.verdicts));
        let mut document = Document::clone(&open.document);
        let (require, max_problems) = (state.settings.checks.require, state.settings.max_problems);
        let (started, seen) = (Instant::now(), self.revision.load(Ordering::Relaxed));
        drop(state);

        let should_pause =
            || started.elapsed() > SOLVER_SLICE || self.revision.load(Ordering::Relaxed) != seen;
        let verdicts = analysis::diagnostics::refresh_warnings(
            &mut document,
            require,
            max_problems,
            &known,
            &should_pause,
        );

        let mut state = self.state.lock();
        if let Some(open) = state.documents.get_mut(&uri).filter(|open| open.revision == revision) {
            let totals = document.totals();
            open.needs_solver = totals.unchecked > 0;
            // The count of the problems that are not shown is worth sending only once it is final.
            let is_recounted = !open.needs_solver && totals.findings() > max_problems;
            let is_news = verdicts != *known || is_recounted;
            (open.document, open.verdicts) = (Arc::new(document), Arc::new(verdicts));
            if is_news {
                self.publish(&state, &uri);
            }
        }
        Some(())
    }
}

impl State {
    fn snapshot(&self, uri: &Url) -> Option<Snapshot> {
        let open = self.documents.get(uri)?;
        Some(Snapshot {
            uri: uri.clone(),
            version: open.version,
            document: Arc::clone(&open.document),
            capabilities: self.capabilities,
            settings: self.settings,
        })
    }
}
