//! Warnings in the log about what a client has sent.

use std::cell::Cell;
use std::fmt::Display;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::analysis::words::printable;

/// Together they fit in a pipe, so that a client that never reads standard error cannot block us.
const MAX_COMPLAINTS: usize = 50;
const MAX_CHARS: usize = 240;

pub(crate) fn complain(message: impl Display) {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let text: String = message.to_string().chars().take(MAX_CHARS).collect();
    match COUNT.fetch_add(1, Ordering::Relaxed) {
        ..MAX_COMPLAINTS => tracing::warn!("{}", printable(&text)),
        MAX_COMPLAINTS => tracing::warn!("Further warnings are logged at the level info"),
        _ => tracing::info!("{}", printable(&text)),
    }
}

thread_local! {
    static IS_HANDLED: Cell<bool> = const { Cell::new(false) };
}

/// A notification's handler calls this, because tower-lsp does not tell when it drops one.
pub(crate) fn note_handled() {
    IS_HANDLED.set(true);
}

/// Whether a handler has run on this thread since the last call.
pub(crate) fn take_handled() -> bool {
    IS_HANDLED.take()
}
