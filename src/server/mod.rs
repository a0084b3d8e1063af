//! The language server: tower-lsp, with a transport of our own on standard input and output.
//!
//! One thread reads messages and starts each handler before it reads the next, so edits apply in order
//! and a request sees every edit before it. Whatever takes longer goes on in tokio's workers.

mod backend;
mod capabilities;
mod configuration;
mod editing;
pub(crate) mod frames;
mod guard;
pub(crate) mod message;
mod outbox;
mod output;
mod session;
mod settings;
mod to_proto;

use std::io;
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::Duration;

use futures::{FutureExt, SinkExt, StreamExt};
use tower_lsp::LspService;
use tower_lsp::jsonrpc::Response;
use tower_service::Service;

use backend::Backend;
use frames::{Frame, FrameReader};
use guard::Guard;
use message::Message;
use outbox::Outbox;
use output::Output;

/// Enough for the solver's background pass and a few slow requests, with one left for a quick one.
const WORKERS: usize = 6;
/// How long requests that are still running may take once the client has said goodbye.
const LAST_ANSWERS: Duration = Duration::from_secs(2);

/// Serves until `exit` or the end of the input. The status is a success only after `shutdown`.
pub(crate) fn serve() -> io::Result<ExitCode> {
    let runtime =
        tokio::runtime::Builder::new_current_thread().max_blocking_threads(WORKERS).build()?;
    let handle = runtime.handle().clone();
    let _context = handle.enter();

    let outbox = Outbox::new(Output::new()?);
    let (service, socket) = LspService::build(|client| Backend::new(client, outbox.clone()))
        .custom_method(editing::KEYS_METHOD, Backend::keys)
        .custom_method(editing::CELL_METHOD, Backend::cell)
        .finish();
    let mut service = Guard::new(service);
    let (mut requests, mut responses) = socket.split();

    // Each running request holds a sender, so the receiver learns when the last one is done.
    let (running, all_done) = mpsc::channel::<()>();
    let mut is_shut_down = false;
    let receive = |frame: Frame| {
        let is_too_large = matches!(frame, Frame::TooLarge);
        match Message::decode(frame) {
            Ok(Message::Request(request)) if request.method() == "exit" => return None,
            Ok(Message::Request(request)) => {
                let is_shutdown = request.method() == "shutdown";
                let mut answer = service.call(request);
                if let Some(Ok(response)) = (&mut answer).now_or_never() {
                    is_shut_down |= is_shutdown && response.as_ref().is_some_and(Response::is_ok);
                    response.inspect(|response| outbox.send(response));
                } else {
                    let (outbox, running) = (outbox.clone(), running.clone());
                    tokio::spawn(async move {
                        let Ok(response) = answer.await;
                        response.inspect(|response| outbox.send(response));
                        drop(running);
                    });
                }
            }
            Ok(Message::Response(response)) => _ = responses.send(response).now_or_never(),
            Err((id, error)) => {
                // No client shows an error without an id, and this one means that a file goes unchecked.
                if is_too_large {
                    outbox.show_error(&error.message);
                }
                outbox.send(&Response::from_error(id, error));
            }
        }
        Some(())
    };
    let mut messages = FrameReader::new(io::stdin().lock()).map_while(receive).fuse();

    // `initialize` needs no other thread, so they start while the client reads its answer.
    messages.next();
    let (writer, to_client) = (outbox.start_writer()?, outbox.clone());
    std::thread::Builder::new().spawn(move || {
        runtime.block_on(async {
            while let Some(request) = requests.next().await {
                to_client.send(&request);
            }
        });
    })?;
    messages.for_each(drop);

    drop(running);
    _ = all_done.recv_timeout(LAST_ANSWERS);
    outbox.close();
    _ = writer.join();
    Ok(if is_shut_down { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
