//! A transport of our own for tower-lsp, on standard input and output. It knows nothing of sudoku.
//!
//! One thread reads messages and starts each handler before it reads the next, so edits apply in order
//! and a request sees every edit before it. A document whose message is slow to apply gets a thread of
//! its own for a while, and whatever else takes longer goes on in tokio's workers.

mod client_process;
pub(super) mod complaint;
mod dispatch;
pub(crate) mod frames;
mod guard;
mod lanes;
pub(crate) mod message;
pub(super) mod outbox;
mod output;
mod survey;
pub(super) mod uri;

use std::process::ExitCode;
use std::sync::Arc;
use std::{io, thread};

use futures::{FutureExt, SinkExt, StreamExt};
use tokio::runtime::Runtime;
use tower_lsp::ClientSocket;

pub(super) use dispatch::Dispatcher;
use dispatch::Next;
use frames::{Frame, FrameReader};

/// So much text takes long enough to read that other documents should not wait for it.
pub(super) const SLOW_BYTES: usize = 64 << 10;

pub(super) fn run(
    runtime: Runtime,
    dispatcher: &Arc<Dispatcher>,
    socket: ClientSocket,
    client_process: Option<u32>,
) -> io::Result<ExitCode> {
    client_process.into_iter().for_each(|id| dispatcher.end_with(id));
    let (mut requests, mut responses) = socket.split();
    let receive = |frame: Frame| match dispatcher.receive(frame) {
        Next::GoOn => Some(()),
        Next::Deliver(response) => Some(_ = responses.send(response).now_or_never()),
        Next::Exit => None,
    };
    let mut messages = FrameReader::new(io::stdin().lock()).map_while(receive).fuse();

    // `initialize` needs no other thread, so they start while the client reads its answer.
    messages.next();
    dispatcher.outbox.start_sender()?;
    let to_client = dispatcher.outbox.clone();
    thread::Builder::new().spawn(move || {
        runtime.block_on(async {
            while let Some(request) = requests.next().await {
                to_client.send(&request);
            }
        });
    })?;
    messages.for_each(drop);

    dispatcher.finish();
    Ok(dispatcher.status().into())
}
