//! Keeps each document's messages in order, while a slow one holds up no other document's.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use parking_lot::{Condvar, Mutex};
use tokio::runtime::Handle;
use tower_lsp::lsp_types::Url;

type Task = Box<dyn FnOnce() + Send>;

/// A document has a lane, and a thread for it, from a slow message until it has caught up.
#[derive(Default)]
pub(super) struct Lanes {
    waiting: Mutex<HashMap<Url, VecDeque<Task>>>,
    has_ended: Condvar,
}

impl Lanes {
    /// Does the job now, unless it is slow or its document has others waiting.
    pub(super) fn run(
        self: &Arc<Self>,
        document: Url,
        is_slow: bool,
        job: impl FnOnce() + Send + 'static,
    ) {
        let mut waiting = self.waiting.lock();
        if !is_slow && !waiting.contains_key(&document) {
            drop(waiting);
            return job();
        }
        let entry = waiting.entry(document.clone());
        let is_new = matches!(entry, Entry::Vacant(_));
        entry.or_default().push_back(Box::new(job));
        drop(waiting);
        if is_new {
            let (lanes, lane, runtime) = (Arc::clone(self), document.clone(), Handle::current());
            let thread = std::thread::Builder::new().spawn(move || {
                let _context = runtime.enter();
                lanes.work_off(&lane);
            });
            if thread.is_err() {
                self.work_off(&document);
            }
        }
    }

    pub(super) fn wait_for_all(&self) {
        self.has_ended.wait_while(&mut self.waiting.lock(), |waiting| !waiting.is_empty());
    }

    fn work_off(&self, document: &Url) {
        loop {
            let mut waiting = self.waiting.lock();
            let Some(job) = waiting.get_mut(document).and_then(VecDeque::pop_front) else {
                waiting.remove(document);
                self.has_ended.notify_all();
                return;
            };
            drop(waiting);
            _ = catch_unwind(AssertUnwindSafe(job));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    #[test]
    fn a_slow_job_holds_up_its_own_document_and_no_other() {
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        let _context = runtime.enter();
        let [large, small] = ["x:large", "x:small"].map(|uri| Url::parse(uri).unwrap());
        let (lanes, (release, released), (done, order)) =
            (Arc::new(Lanes::default()), channel(), channel());
        let job = |name: &'static str| {
            let done = done.clone();
            move || done.send(name).unwrap()
        };
        let open = job("open large");
        lanes.run(large.clone(), true, move || released.recv().map(|()| open()).unwrap());
        lanes.run(large, false, job("edit large"));
        lanes.run(small, false, job("edit small"));
        release.send(()).unwrap();
        lanes.wait_for_all();
        assert_eq!(Vec::from_iter(order.try_iter()), ["edit small", "open large", "edit large"]);
    }
}
