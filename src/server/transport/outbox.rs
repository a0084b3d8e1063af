//! The one ordered way out to the client.
//!
//! Nobody waits for it, so a client that is slow to read cannot hold up an edit. A short message is
//! written on the spot if that cannot block, which saves waking a thread. The rest go through a queue.

use std::collections::VecDeque;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Condvar, Mutex, MutexGuard};
use serde::Serialize;
use tower_lsp::lsp_types::notification::{Notification, PublishDiagnostics, ShowMessage};
use tower_lsp::lsp_types::{MessageType, PublishDiagnosticsParams, ShowMessageParams, Url};

use super::output::Output;
use super::uri;

/// With this many messages waiting, even quick diagnostics are dropped for newer ones.
const BACKLOG: usize = 16;
/// A client that has said goodbye, and takes nothing for this long, is no longer reading.
const PATIENCE: Duration = Duration::from_secs(1);

enum Outgoing {
    Frame(Vec<u8>),
    Diagnostics {
        uri: Url,
        is_quick: bool,
        /// They are worked out only when their turn comes, so stale ones cost nothing.
        work_out: Box<dyn FnOnce() -> PublishDiagnosticsParams + Send>,
    },
}

#[derive(Clone)]
pub(crate) struct Outbox(Arc<Shared>);

struct Shared {
    output: Output,
    queue: Mutex<Queue>,
    has_work: Condvar,
    has_finished: Condvar,
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Outgoing>,
    is_writing: bool,
}

impl Queue {
    fn is_idle(&self) -> bool {
        self.waiting.is_empty() && !self.is_writing
    }

    /// Where the last diagnostics that wait for a document are, and whether they are quick.
    fn last_for(&self, document: &Url) -> Option<(usize, bool)> {
        self.waiting.iter().enumerate().rev().find_map(|(place, outgoing)| match outgoing {
            Outgoing::Diagnostics { uri, is_quick, .. } if uri == document => {
                Some((place, *is_quick))
            }
            _ => None,
        })
    }
}

impl Outbox {
    pub(crate) fn new() -> io::Result<Outbox> {
        let output = Output::new()?;
        let (has_work, has_finished) = Default::default();
        Ok(Outbox(Arc::new(Shared { output, queue: Mutex::default(), has_work, has_finished })))
    }

    /// What is queued before this waits for it.
    pub(crate) fn start_sender(&self) -> io::Result<()> {
        let shared = Arc::clone(&self.0);
        std::thread::Builder::new().spawn(move || shared.write_forever()).map(drop)
    }

    pub(crate) fn send(&self, message: &impl Serialize) {
        let frame = frame(message);
        let queue = self.0.queue.lock();
        if queue.is_idle() && self.0.output.has_room_for(frame.len()) {
            self.0.output.write(&frame);
        } else {
            self.push(queue, Outgoing::Frame(frame));
        }
    }

    pub(crate) fn show_error(&self, message: &str) {
        self.send(&notification::<ShowMessage>(ShowMessageParams {
            typ: MessageType::ERROR,
            message: message.to_owned(),
        }));
    }

    /// Diagnostics that are not quick to work out are left to the sender, and dropped once stale.
    pub(crate) fn publish(
        &self,
        uri: Url,
        is_quick: bool,
        work_out: impl FnOnce() -> PublishDiagnosticsParams + Send + 'static,
    ) {
        let mut queue = self.0.queue.lock();
        if queue.is_idle() && is_quick {
            drop(queue);
            return self.send(&notification::<PublishDiagnostics>(work_out()));
        }
        if let Some((stale, was_quick)) = queue.last_for(&uri)
            && (!was_quick || queue.waiting.len() >= BACKLOG)
        {
            queue.waiting.remove(stale);
        }
        self.push(queue, Outgoing::Diagnostics { uri, is_quick, work_out: Box::new(work_out) });
    }

    /// Waits until all has been sent, or the client has stopped reading.
    pub(crate) fn flush(&self) {
        let mut queue = self.0.queue.lock();
        while !queue.is_idle() {
            let before = self.0.output.write_under_way();
            self.0.has_finished.wait_for(&mut queue, PATIENCE);
            if before.is_some() && before == self.0.output.write_under_way() {
                return;
            }
        }
    }

    fn push(&self, mut queue: MutexGuard<'_, Queue>, outgoing: Outgoing) {
        queue.waiting.push_back(outgoing);
        self.0.has_work.notify_one();
    }
}

impl Shared {
    fn write_forever(&self) {
        loop {
            let mut queue = self.queue.lock();
            queue.is_writing = false;
            self.has_finished.notify_all();
            self.has_work.wait_while(&mut queue, |queue| queue.waiting.is_empty());
            queue.is_writing = true;
            let outgoing = queue.waiting.pop_front();
            drop(queue);
            match outgoing {
                Some(Outgoing::Frame(frame)) => self.output.write(&frame),
                Some(Outgoing::Diagnostics { uri, is_quick, work_out }) => {
                    let Ok(params) = catch_unwind(AssertUnwindSafe(work_out)) else { continue };
                    if is_quick || self.queue.lock().last_for(&uri).is_none() {
                        self.output.write(&frame(&notification::<PublishDiagnostics>(params)));
                    }
                }
                None => {}
            }
        }
    }
}

fn notification<N: Notification>(params: N::Params) -> impl Serialize {
    #[derive(Serialize)]
    struct Envelope<P> {
        jsonrpc: &'static str,
        method: &'static str,
        params: P,
    }
    Envelope { jsonrpc: "2.0", method: N::METHOD, params }
}

fn frame(message: &impl Serialize) -> Vec<u8> {
    let body = serde_json::to_vec(message).expect("protocol types have only string keys");
    let body = uri::restore(body);
    [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), &body].concat()
}
