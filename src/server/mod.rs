//! The language server: tower-lsp, with a transport of our own on standard input and output.
//!
//! One thread reads messages and starts each handler before it reads the next, so edits apply in order
//! and a request sees every edit before it. A document whose message is slow to apply gets a thread of
//! its own for a while, and whatever else takes longer goes on in tokio's workers.

mod backend;
mod capabilities;
mod client_process;
mod complaint;
mod configuration;
mod dispatch;
mod editing;
pub(crate) mod frames;
mod guard;
mod lanes;
pub(crate) mod message;
mod open;
mod outbox;
mod output;
mod project_file;
mod session;
mod settings;
mod store;
mod survey;
mod to_proto;
mod uri;
mod views;
mod workers;

use std::process::ExitCode;
use std::sync::Arc;
use std::{io, thread};

use futures::{FutureExt, SinkExt, StreamExt};

use backend::Backend;
use dispatch::{Dispatcher, Next};
use frames::{Frame, FrameReader};
use outbox::Outbox;
use output::Output;
use store::Store;

/// Enough for the solver on several documents and a few slow requests, with some left for quick ones.
const WORKERS: usize = 16;

/// Serves until `exit`, the end of the input or the end of `client_process`. The status is a success
/// only after `shutdown`.
pub(crate) fn serve(client_process: Option<u32>) -> io::Result<ExitCode> {
    let runtime =
        tokio::runtime::Builder::new_current_thread().max_blocking_threads(WORKERS).build()?;
    let handle = runtime.handle().clone();
    let _context = handle.enter();

    let outbox = Outbox::new(Output::new()?);
    let store = Store::new(outbox.clone());
    let (service, socket) = Backend::service(Arc::clone(&store));
    let dispatcher = Dispatcher::new(service, store);
    let (mut requests, mut responses) = socket.split();
    if let Some(id) = client_process {
        let dispatcher = Arc::clone(&dispatcher);
        thread::Builder::new().spawn(move || {
            if client_process::wait_for_end(id) {
                std::process::exit(i32::from(!dispatcher.is_shut_down()));
            }
        })?;
    }

    let receive = |frame: Frame| match dispatcher.receive(frame) {
        Next::GoOn => Some(()),
        Next::Deliver(response) => Some(_ = responses.send(response).now_or_never()),
        Next::Exit => None,
    };
    let mut messages = FrameReader::new(io::stdin().lock()).map_while(receive).fuse();

    // `initialize` needs no other thread, so they start while the client reads its answer.
    messages.next();
    outbox.start_writer()?;
    let to_client = outbox.clone();
    thread::Builder::new().spawn(move || {
        runtime.block_on(async {
            while let Some(request) = requests.next().await {
                to_client.send(&request);
            }
        });
    })?;
    messages.for_each(drop);

    dispatcher.finish();
    outbox.flush();
    Ok(if dispatcher.is_shut_down() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
