//! Takes each frame to its handler, and the handler's answer to the outbox.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures::FutureExt;
use futures::future::BoxFuture;
use parking_lot::{Condvar, Mutex};
use tower_lsp::jsonrpc::{Request, Response};
use tower_lsp::lsp_types::Url;
use tower_service::Service;

use super::complaint::{complain, take_handled};
use super::frames::Frame;
use super::guard::guarded;
use super::lanes::Lanes;
use super::message::{Message, Rejection};
use super::outbox::Outbox;
use super::survey::Survey;
use super::uri;
use super::{SLOW_BYTES, client_process};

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

type Answer = BoxFuture<'static, Option<Response>>;

pub(crate) struct Dispatcher {
    service: Mutex<Box<dyn FnMut(Request) -> Answer + Send>>,
    /// Whether even a short message about this document takes long.
    is_slow: Box<dyn Fn(&Url) -> bool + Send + Sync>,
    pub(super) outbox: Outbox,
    lanes: Arc<Lanes>,
    /// How many requests wait for a worker.
    running: Mutex<usize>,
    has_answered: Condvar,
    is_shut_down: AtomicBool,
}

impl Dispatcher {
    pub(crate) fn new(
        mut service: impl Service<Request, Response = Option<Response>, Future: Send> + Send + 'static,
        outbox: Outbox,
        is_slow: impl Fn(&Url) -> bool + Send + Sync + 'static,
    ) -> Arc<Dispatcher> {
        Arc::new(Dispatcher {
            service: Mutex::new(Box::new(move |request| guarded(&mut service, request))),
            is_slow: Box::new(is_slow),
            outbox,
            lanes: Arc::default(),
            running: Mutex::new(0),
            has_answered: Condvar::new(),
            is_shut_down: AtomicBool::new(false),
        })
    }

    /// The exit status, which is a success only after `shutdown`.
    pub(super) fn status(&self) -> u8 {
        (!self.is_shut_down.load(Ordering::Relaxed)).into()
    }

    /// Ends the server when this process ends.
    pub(super) fn end_with(self: &Arc<Self>, process: u32) {
        let this = Arc::clone(self);
        _ = std::thread::Builder::new().spawn(move || {
            if client_process::wait_for_end(process) {
                std::process::exit(this.status().into());
            }
        });
    }

    /// A large message about a document is not even parsed on the caller's thread.
    pub(super) fn receive(self: &Arc<Self>, frame: Frame) -> Next {
        let survey = match &frame {
            Frame::Body(body) if body.len() > SLOW_BYTES => Survey::of(body),
            _ => Survey::default(),
        };
        if let Some(rejection) = Rejection::of(&survey) {
            self.reject(rejection);
            return Next::GoOn;
        }
        let this = Arc::clone(self);
        if let Some(document) = survey.uri {
            self.lanes.run(uri::admit(&document), true, move || match Message::decode(frame) {
                Ok(Message::Request(request, _)) => this.call(request),
                Ok(Message::Response(_)) => complain("An answer from the client is too large"),
                Err(rejection) => this.reject(rejection),
            });
            return Next::GoOn;
        }
        match Message::decode(frame) {
            Ok(Message::Request(request, _)) if request.method() == "exit" => return Next::Exit,
            Ok(Message::Request(request, Some(document))) => {
                let is_slow = (self.is_slow)(&document);
                self.lanes.run(document, is_slow, move || this.call(request));
            }
            Ok(Message::Request(request, None)) => {
                let editor = client_process::named_in(&request);
                self.call(request);
                editor.into_iter().for_each(|process| self.end_with(process));
            }
            Ok(Message::Response(response)) => return Next::Deliver(response),
            Err(rejection) => self.reject(rejection),
        }
        Next::GoOn
    }

    /// Waits for what has been received to be served and sent, but not for long requests.
    pub(super) fn finish(&self) {
        self.lanes.wait_for_all();
        let mut running = self.running.lock();
        self.has_answered.wait_while_for(&mut running, |count| *count > 0, LAST_ANSWERS);
        drop(running);
        self.outbox.flush();
    }

    /// Runs the handler up to its first `.await`, and leaves the rest to the runtime.
    fn call(self: &Arc<Self>, request: Request) {
        let is_shutdown = request.method() == "shutdown";
        if is_shutdown {
            self.lanes.wait_for_all();
        }
        let about_text = TEXT_METHODS.into_iter().find(|&method| method == request.method());
        let mut answer = self.service.lock()(request);
        if let Some(response) = (&mut answer).now_or_never() {
            if let Some(method) = about_text.filter(|_| !take_handled()) {
                complain(format_args!(
                    "Dropped {method}: it is ill-formed, or came before initialize or after shutdown"
                ));
            }
            let Some(response) = response else { return };
            self.is_shut_down.fetch_or(is_shutdown && response.is_ok(), Ordering::Relaxed);
            return self.outbox.send(&response);
        }
        *self.running.lock() += 1;
        let this = Arc::clone(self);
        tokio::spawn(async move {
            answer.await.inspect(|response| this.outbox.send(response));
            *this.running.lock() -= 1;
            this.has_answered.notify_all();
        });
    }

    fn reject(&self, Rejection { id, error, is_over_limit }: Rejection) {
        complain(format_args!("Dropped a message: {}", error.message));
        // No client shows an error without an id, and this one means that a file goes unchecked.
        if is_over_limit {
            self.outbox.show_error(&error.message);
        }
        self.outbox.send(&Response::from_error(id, error));
    }
}
