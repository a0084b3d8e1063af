//! The open documents, and keeping their diagnostics current.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::{Mutex, MutexGuard};
use tokio::runtime::Handle;
use tower_lsp::lsp_types::{PublishDiagnosticsParams, Url};

use super::open::{Open, Stage};
use crate::analysis::diagnostics::{Shortfalls, diagnostics, refresh_warnings};
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::project::ProjectError;
use crate::server::protocol::capabilities::Capabilities;
use crate::server::protocol::settings::Settings;
use crate::server::protocol::snapshot::{Signal, Snapshot};
use crate::server::transport::outbox::Outbox;
use crate::sniff;

/// How long the solver works on a snapshot before it hands in what it has.
const SOLVER_SLICE: Duration = Duration::from_millis(100);

pub(crate) struct Store {
    workspace: Mutex<Workspace>,
    pub(super) outbox: Outbox,
    pub(super) runtime: Handle,
}

#[derive(Default)]
pub(super) struct Workspace {
    pub(super) capabilities: Capabilities,
    /// The editor's.
    pub(super) settings: Settings,
    pub(super) documents: HashMap<Url, Open>,
    /// Whether a thread is watching the project files.
    pub(super) has_watcher: bool,
    /// Each stays until its project file is read without it.
    pub(super) shown_errors: HashSet<ProjectError>,
}

impl Store {
    pub(crate) fn new(outbox: Outbox) -> Arc<Store> {
        Arc::new(Store { workspace: Mutex::default(), outbox, runtime: Handle::current() })
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Workspace> {
        self.workspace.lock()
    }

    /// The document may not be read to its end: see [`Store::finish_reading`].
    pub(crate) fn snapshot(&self, uri: &Url) -> Option<Snapshot> {
        let workspace = self.lock();
        Some(workspace.documents.get(uri)?.snapshot(uri, workspace.capabilities))
    }

    pub(crate) fn is_crowded(&self, uri: &Url) -> bool {
        self.lock().documents.get(uri).is_some_and(|open| open.document.is_crowded())
    }

    /// Reads the snapshot to its end, unless `is_cancelled`. While it is current, the open document
    /// and its diagnostics go along.
    pub(super) fn finish_reading(&self, now: &mut Snapshot, is_cancelled: IsCancelled<'_>) {
        let turn_of = |open: &Open| Arc::clone(&open.reading_turn);
        while !now.document.is_read() && !is_cancelled() {
            let turn = self.lock().documents.get(&now.uri).map(turn_of).unwrap_or_default();
            let _turn = turn.lock();
            if let Some(current) = self.snapshot(&now.uri).filter(|_| !now.is_outdated()) {
                now.document = current.document;
            }
            if now.document.is_read() || is_cancelled() {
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
    pub(super) fn changed(self: &Arc<Self>, workspace: &mut Workspace, uri: &Url) {
        let Some(open) = workspace.documents.get_mut(uri) else { return };
        open.note_change();
        self.publish(open, uri, workspace.capabilities);
        if open.stage != Stage::Done {
            self.catch_up(uri.clone(), open.snapshot(uri, workspace.capabilities).outdated);
        }
    }

    /// It is called under the lock, which keeps the versions in order.
    fn publish(&self, open: &mut Open, uri: &Url, capabilities: Capabilities) {
        /// More findings than this are put into words by the sender, so that the next edit need not wait.
        const FEW_FINDINGS: usize = 16;

        if !open.advance() {
            return;
        }
        let (now, shortfalls) = (open.snapshot(uri, capabilities), Arc::clone(&open.shortfalls));
        let awaited_board = open.awaited_board();
        let has_few = now.document.count_findings() <= FEW_FINDINGS && !now.document.is_crowded();
        self.outbox.publish(uri.clone(), has_few && awaited_board.is_none(), move || {
            let mut findings = diagnostics(&now.document, now.settings.max_problems, &shortfalls);
            match awaited_board {
                Some(seen) if holds_board(&now.document) => seen.raise(),
                Some(_) => findings.clear(),
                None => {}
            }
            let diagnostics = findings.into_iter().map(|finding| now.diagnostic(finding)).collect();
            PublishDiagnosticsParams::new(now.uri, diagnostics, Some(now.version))
        });
    }

    /// Has a worker do a slice of what is left of this version. Each slice queues the next, so that
    /// documents take turns.
    fn catch_up(self: &Arc<Self>, uri: Url, outdated: Signal) {
        let store = Arc::clone(self);
        self.runtime.spawn_blocking(move || {
            let workspace = store.lock();
            let Some(open) = workspace.documents.get(&uri).filter(|_| !outdated.is_raised()) else {
                return;
            };
            let (mut now, stage) = (open.snapshot(&uri, workspace.capabilities), open.stage);
            let known = Arc::clone(&open.shortfalls);
            drop(workspace);
            match stage {
                Stage::Changed | Stage::Reading => {
                    store.finish_reading(&mut now, &|| outdated.is_raised())
                }
                Stage::Solving => store.solve_a_slice(&now, &known),
                Stage::Done => return,
            }
            store.catch_up(uri, outdated);
        });
    }

    fn solve_a_slice(&self, now: &Snapshot, known: &Shortfalls) {
        let (limit, started) = (now.settings.max_problems, Instant::now());
        let mut document = Document::clone(&now.document);
        let shortfalls = refresh_warnings(
            &mut document,
            now.settings.checks.require,
            limit,
            known,
            &|| now.is_outdated() || started.elapsed() > SOLVER_SLICE,
            &|| now.is_outdated(),
        );
        let is_done = document.totals().unchecked == 0;
        // A board that was moved or copied has a known shortfall, in a new place.
        let warned = now.document.warned_lines(limit);
        let is_news = shortfalls != *known
            || document.warned_lines(limit).iter().any(|line| warned.binary_search(line).is_err())
            // The count of the problems that are not shown is worth sending only once it is final.
            || is_done && document.count_findings().max(now.document.count_findings()) > limit;
        self.hand_in(now, |open| {
            (open.document, open.shortfalls) = (Arc::new(document), Arc::new(shortfalls));
            open.stage = if is_done { Stage::Done } else { Stage::Solving };
            is_news
        });
    }

    /// Lets `update` put work on a snapshot into the open document, unless it is outdated. It gives
    /// whether there is something to publish.
    fn hand_in(&self, now: &Snapshot, update: impl FnOnce(&mut Open) -> bool) {
        let mut workspace = self.lock();
        if let Some(open) = workspace.documents.get_mut(&now.uri)
            && !now.is_outdated()
            && update(open)
        {
            self.publish(open, &now.uri, now.capabilities);
        }
    }
}

fn holds_board(document: &Document) -> bool {
    sniff::text_holds_board(&document.text().flat(), document.options())
}
