//! The language server. `transport` moves messages, `protocol` converts them, `documents` keeps what is
//! open, and `backend` has a handler for each method. Each uses only those before it.

mod backend;
mod commands;
mod documents;
mod protocol;
pub(crate) mod transport;

use std::io;
use std::process::ExitCode;
use std::sync::Arc;

use backend::Backend;
use documents::store::Store;
use transport::outbox::Outbox;

/// Enough for the solver on several documents and a few slow requests, with some left for quick ones.
const WORKERS: usize = 16;

/// Serves until `exit`, the end of the input or the end of the editor's process. The status is a success
/// only after `shutdown`.
pub(crate) fn serve(client_process: Option<u32>) -> io::Result<ExitCode> {
    let runtime =
        tokio::runtime::Builder::new_current_thread().max_blocking_threads(WORKERS).build()?;
    let handle = runtime.handle().clone();
    let _context = handle.enter();

    let outbox = Outbox::new()?;
    let store = Store::new(outbox.clone());
    let (service, socket) = Backend::service(Arc::clone(&store));
    let dispatcher = transport::Dispatcher::new(service, outbox, move |uri| store.is_crowded(uri));
    transport::run(runtime, &dispatcher, socket, client_process)
}
