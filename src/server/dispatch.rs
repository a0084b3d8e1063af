//! Takes each frame to its handler, and the handler's answer to the outbox.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures::FutureExt;
use parking_lot::{Condvar, Mutex};
use tower_lsp::LspService;
use tower_lsp::jsonrpc::{Request, Response};
use tower_service::Service;

use super::backend::Backend;
use super::complaint::{complain, take_handled};
use super::frames::Frame;
use super::guard::Guard;
use super::lanes::Lanes;
use super::message::{Message, Refusal};
use super::session::SLOW_BYTES;
use super::store::Store;
use super::survey::Survey;
use super::uri;

/// How long requests that are still running may take once the client has said goodbye.
const LAST_ANSWERS: Duration = Duration::from_secs(2);

/// Where one of these is lost, a document goes unchecked or out of step.
const TEXT_METHODS: [&str; 3] =
    ["textDocument/didOpen", "textDocument/didChange", "textDocument/didClose"];

/// What is left for the caller to do about a frame.
pub(super) enum Next {
    GoOn,
    /// Pass on the client's answer to a request of ours.
    Deliver(Response),
    Exit,
}

pub(super) struct Dispatcher {
    service: Mutex<Guard<LspService<Backend>>>,
    store: Arc<Store>,
    lanes: Arc<Lanes>,
    /// How many requests wait for a worker.
    running: Mutex<usize>,
    has_answered: Condvar,
    is_shut_down: AtomicBool,
}

impl Dispatcher {
    pub(super) fn new(service: LspService<Backend>, store: Arc<Store>) -> Arc<Dispatcher> {
        Arc::new(Dispatcher {
            service: Mutex::new(Guard::new(service)),
            store,
            lanes: Arc::default(),
            running: Mutex::new(0),
            has_answered: Condvar::new(),
            is_shut_down: AtomicBool::new(false),
        })
    }

    pub(super) fn is_shut_down(&self) -> bool {
        self.is_shut_down.load(Ordering::Relaxed)
    }

    /// A large message about a document is not even parsed on the caller's thread.
    pub(super) fn receive(self: &Arc<Self>, frame: Frame) -> Next {
        let survey = match &frame {
            Frame::Body(body) if body.len() > SLOW_BYTES => Survey::of(body),
            _ => Survey::default(),
        };
        if let Some(refusal) = Refusal::of(&survey) {
            self.refuse(refusal);
            return Next::GoOn;
        }
        let this = Arc::clone(self);
        if let Some(document) = survey.uri {
            self.lanes.run(uri::admit(&document), true, move || match Message::decode(frame) {
                Ok(Message::Request(request, _)) => this.call(request),
                Ok(Message::Response(_)) => complain("An answer from the client is too large"),
                Err(refusal) => this.refuse(refusal),
            });
            return Next::GoOn;
        }
        match Message::decode(frame) {
            Ok(Message::Request(request, _)) if request.method() == "exit" => return Next::Exit,
            Ok(Message::Request(request, Some(document))) => {
                let is_slow = self.store.is_crowded(&document);
                self.lanes.run(document, is_slow, move || this.call(request));
            }
            Ok(Message::Request(request, None)) => self.call(request),
            Ok(Message::Response(response)) => return Next::Deliver(response),
            Err(refusal) => self.refuse(refusal),
        }
        Next::GoOn
    }

    /// Waits for what has been received to be served, but not for long requests.
    pub(super) fn finish(&self) {
        self.lanes.wait_for_all();
        let mut running = self.running.lock();
        self.has_answered.wait_while_for(&mut running, |count| *count > 0, LAST_ANSWERS);
    }

    /// Runs the handler up to its first `.await`, and leaves the rest to the runtime.
    fn call(self: &Arc<Self>, request: Request) {
        let is_shutdown = request.method() == "shutdown";
        if is_shutdown {
            self.lanes.wait_for_all();
        }
        let about_text = TEXT_METHODS.into_iter().find(|&method| method == request.method());
        let mut answer = self.service.lock().call(request);
        if let Some(Ok(response)) = (&mut answer).now_or_never() {
            if let Some(method) = about_text.filter(|_| !take_handled()) {
                complain(format_args!(
                    "Dropped {method}: it is ill-formed, or came before initialize or after shutdown"
                ));
            }
            let Some(response) = response else { return };
            self.is_shut_down.fetch_or(is_shutdown && response.is_ok(), Ordering::Relaxed);
            return self.store.outbox.send(&response);
        }
        *self.running.lock() += 1;
        let this = Arc::clone(self);
        tokio::spawn(async move {
            let Ok(response) = answer.await;
            response.inspect(|response| this.store.outbox.send(response));
            *this.running.lock() -= 1;
            this.has_answered.notify_all();
        });
    }

    fn refuse(&self, Refusal { id, error, is_over_limit }: Refusal) {
        complain(format_args!("Dropped a message: {}", error.message));
        // No client shows an error without an id, and this one means that a file goes unchecked.
        if is_over_limit {
            self.store.outbox.show_error(&error.message);
        }
        self.store.outbox.send(&Response::from_error(id, error));
    }
}
