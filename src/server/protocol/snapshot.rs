//! A document at one version, with all that is needed to speak to the client about it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tower_lsp::lsp_types::Url;

use super::capabilities::Capabilities;
use super::settings::Settings;
use super::viewport::Viewport;
use crate::analysis::view::Memos;
use crate::document::Document;
use crate::syntax::Kind;

#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) uri: Url,
    pub(crate) version: i32,
    pub(crate) document: Arc<Document>,
    pub(crate) capabilities: Capabilities,
    pub(crate) settings: Settings,
    /// Raised once the text or the settings change, or the document is closed.
    pub(crate) outdated: Signal,
    /// All versions of the document share these two.
    pub(crate) memos: Arc<Memos>,
    pub(crate) viewport: Arc<Viewport>,
}

impl Snapshot {
    pub(crate) fn is_outdated(&self) -> bool {
        self.outdated.is_raised()
    }

    pub(crate) fn kind(&self) -> Kind {
        self.document.options().kind
    }
}

/// Tells another thread that something has happened, such as that its work is no longer wanted.
#[derive(Clone, Default)]
pub(crate) struct Signal(Arc<AtomicBool>);

impl Signal {
    pub(crate) fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

#[derive(Default)]
pub(crate) struct RaiseOnDrop(pub(crate) Signal);

impl Drop for RaiseOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}
