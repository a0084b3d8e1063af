//! The open documents, and keeping their diagnostics current.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use itertools::Itertools;
use parking_lot::{Mutex, MutexGuard};
use tokio::runtime::Handle;
use tower_lsp::lsp_types::{PublishDiagnosticsParams, Url};

use super::capabilities::Capabilities;
use super::open::Open;
use super::outbox::Outbox;
use super::settings::Settings;
use super::to_proto::Snapshot;
use crate::analysis::diagnostics::{diagnostics, refresh_warnings};
use crate::cancel::IsCancelled;
use crate::document::Document;

/// How long the solver works on a snapshot before it hands in what it has.
const SOLVER_SLICE: Duration = Duration::from_millis(100);

pub(super) struct Store {
    state: Mutex<State>,
    pub(super) outbox: Outbox,
    pub(super) runtime: Handle,
}

#[derive(Default)]
pub(super) struct State {
    pub(super) capabilities: Capabilities,
    /// The editor's.
    pub(super) settings: Settings,
    pub(super) documents: HashMap<Url, Open>,
}

impl Store {
    pub(super) fn new(outbox: Outbox) -> Arc<Store> {
        Arc::new(Store { state: Mutex::default(), outbox, runtime: Handle::current() })
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }

    /// The document may not be read to its end: see [`Store::finish_reading`].
    pub(super) fn snapshot(&self, uri: &Url) -> Option<Snapshot> {
        let state = self.lock();
        Some(state.documents.get(uri)?.snapshot(uri, state.capabilities))
    }

    pub(super) fn is_crowded(&self, uri: &Url) -> bool {
        self.lock().documents.get(uri).is_some_and(|open| open.document.is_crowded())
    }

    /// The folders that the open files are in.
    pub(super) fn folders(&self) -> Vec<PathBuf> {
        self.lock().documents.values().filter_map(|open| open.folder.clone()).unique().collect()
    }

    /// Reads the snapshot to its end, unless `is_cancelled`. While it is current, the open document
    /// and its diagnostics go along.
    pub(super) fn finish_reading(&self, now: &mut Snapshot, is_cancelled: IsCancelled<'_>) {
        let views = Arc::clone(&now.views);
        while !now.document.is_read() && !is_cancelled() {
            let _turn = views.reading.lock();
            if let Some(current) = self.snapshot(&now.uri).filter(|_| !now.is_outdated()) {
                now.document = current.document;
            }
            if now.document.is_read() {
                return;
            }
            Arc::make_mut(&mut now.document).read_on(&|| true);
            self.hand_in(now, |open| {
                open.document = Arc::clone(&now.document);
                true
            });
        }
    }

    /// Publishes at once what is known, and leaves the rest to a worker.
    pub(super) fn changed(self: &Arc<Self>, state: &mut State, uri: &Url) {
        let Some(open) = state.documents.get_mut(uri) else { return };
        open.note_change();
        self.publish(open, uri, state.capabilities);
        self.catch_up(open, uri);
    }

    /// It is called under the lock, which keeps the versions in order.
    fn publish(&self, open: &mut Open, uri: &Url, capabilities: Capabilities) {
        /// More findings than this are put into words by the writer, so that the next edit need not wait.
        const FEW_FINDINGS: usize = 16;

        if !open.can_publish() {
            return;
        }
        open.is_published = true;
        let (now, verdicts) = (open.snapshot(uri, capabilities), Arc::clone(&open.verdicts));
        let is_quick = now.document.count_findings() <= FEW_FINDINGS && !now.document.is_crowded();
        self.outbox.publish(uri.clone(), is_quick, move || {
            let findings = diagnostics(&now.document, now.settings.max_problems, &verdicts);
            let diagnostics = findings.into_iter().map(|finding| now.diagnostic(finding)).collect();
            PublishDiagnosticsParams::new(now.uri, diagnostics, Some(now.version))
        });
    }

    /// Has a worker do a slice of what is left. Each slice queues the next, so that documents take turns.
    fn catch_up(self: &Arc<Self>, open: &mut Open, uri: &Url) {
        if !open.is_behind() || std::mem::replace(&mut open.has_worker, true) {
            return;
        }
        let (store, uri, views) = (Arc::clone(self), uri.clone(), Arc::clone(&open.views));
        self.runtime.spawn_blocking(move || {
            match store.snapshot(&uri).filter(|now| Arc::ptr_eq(&now.views, &views)) {
                Some(now) if now.document.is_read() => store.solve_a_slice(&now),
                Some(mut now) => {
                    let revision = now.revision;
                    store.finish_reading(&mut now, &|| views.revision() != revision);
                }
                None => return,
            }
            let mut state = store.lock();
            let open = state.documents.get_mut(&uri);
            if let Some(open) = open.filter(|open| Arc::ptr_eq(&open.views, &views)) {
                open.has_worker = false;
                store.catch_up(open, &uri);
            }
        });
    }

    fn solve_a_slice(&self, now: &Snapshot) {
        let to_solve = |open: &Open| open.needs_solver.then(|| Arc::clone(&open.verdicts));
        let Some(known) = self.lock().documents.get(&now.uri).and_then(to_solve) else {
            return;
        };
        let (limit, started) = (now.settings.max_problems, Instant::now());
        let mut document = Document::clone(&now.document);
        let verdicts = refresh_warnings(
            &mut document,
            now.settings.checks.require,
            limit,
            &known,
            &|| now.is_outdated() || started.elapsed() > SOLVER_SLICE,
            &|| now.is_outdated(),
        );
        let is_done = document.totals().unchecked == 0;
        // A board that was moved or copied has a known verdict, in a new place.
        let warned = now.document.warned_lines(limit);
        let is_news = verdicts != *known
            || document.warned_lines(limit).iter().any(|line| warned.binary_search(line).is_err())
            // The count of the problems that are not shown is worth sending only once it is final.
            || is_done && document.count_findings().max(now.document.count_findings()) > limit;
        self.hand_in(now, |open| {
            (open.document, open.verdicts) = (Arc::new(document), Arc::new(verdicts));
            open.needs_solver = !is_done;
            is_news
        });
    }

    /// Lets `update` put work on a snapshot into the open document, unless it is outdated. It gives
    /// whether there is something to publish.
    fn hand_in(&self, now: &Snapshot, update: impl FnOnce(&mut Open) -> bool) {
        let mut state = self.lock();
        if let Some(open) = state.documents.get_mut(&now.uri)
            && Arc::ptr_eq(&open.views, &now.views)
            && !now.is_outdated()
            && update(open)
        {
            self.publish(open, &now.uri, now.capabilities);
        }
    }
}
