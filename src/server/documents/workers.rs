//! Where a request is answered: in a worker, or on the spot.

use std::sync::Arc;

use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::Position;

use super::store::Store;
use crate::cancel::IsCancelled;
use crate::server::protocol::snapshot::{RaiseOnDrop, Snapshot};

impl Store {
    /// Runs `work` in a worker, on the document read to its end.
    pub(crate) async fn in_worker<T: Send + 'static>(
        self: &Arc<Self>,
        snapshot: Option<Snapshot>,
        work: impl FnOnce(&Snapshot, IsCancelled<'_>) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let Some(mut now) = snapshot else { return Ok(None) };
        // tower-lsp cancels a request by dropping its future.
        let cancel = RaiseOnDrop::default();
        let (signal, store) = (cancel.0.clone(), Arc::clone(self));
        let worker = tokio::task::spawn_blocking(move || {
            let is_cancelled = || signal.is_raised();
            store.finish_reading(&mut now, &is_cancelled);
            if is_cancelled() { None } else { work(&now, &is_cancelled) }
        });
        worker.await.map_err(|_| Error::internal_error())
    }

    /// Answers on the spot, for a key, whose answer is void once the next is pressed.
    pub(crate) async fn in_line<T: Send + 'static>(
        self: &Arc<Self>,
        snapshot: Option<Snapshot>,
        cursor: Position,
        work: impl FnOnce(&Snapshot) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        match snapshot {
            Some(now)
                if now
                    .document
                    .is_read_to(cursor.line as usize + now.document.options().window()) =>
            {
                Ok(work(&now))
            }
            unread => self.in_worker(unread, |now, _| work(now)).await,
        }
    }
}
