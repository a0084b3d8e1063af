//! Gets the settings from the client, which may send them, offer them, or both.

use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::Value;
use tower_lsp::Client;
use tower_lsp::lsp_types::notification::{DidChangeConfiguration, Notification};
use tower_lsp::lsp_types::{ConfigurationItem, Registration};

use super::session::Session;
use crate::server::protocol::settings::{SECTION, Settings};

/// Every request to the client is spawned: awaited in a handler, it would hold up the edits behind it.
#[derive(Clone)]
pub(crate) struct Configuration {
    client: Client,
    session: Arc<Session>,
    sent: Arc<Mutex<Sent>>,
}

/// The settings that the client sent by itself, which hold while it has no others to offer.
#[derive(Default)]
struct Sent {
    settings: Settings,
    /// Counts the changes, so that a late answer cannot undo a newer one.
    generation: u64,
}

impl Configuration {
    pub(crate) fn new(client: Client, session: Arc<Session>) -> Configuration {
        Configuration { client, session, sent: Arc::default() }
    }

    pub(crate) fn initialize(&self, options: &Value) {
        let settings = Settings::read_pushed(options).unwrap_or_default();
        self.sent.lock().settings = settings;
        self.session.configure(settings);
    }

    pub(crate) fn subscribe(&self) {
        if self.session.capabilities().registers_settings {
            let method = DidChangeConfiguration::METHOD.to_owned();
            let registration = Registration { id: method.clone(), method, register_options: None };
            let client = self.client.clone();
            tokio::spawn(async move { client.register_capability(vec![registration]).await });
        }
        self.changed(&Value::Null);
    }

    pub(crate) fn changed(&self, pushed: &Value) {
        let mut sent = self.sent.lock();
        sent.generation += 1;
        if let Some(settings) = Settings::read_pushed(pushed) {
            sent.settings = settings;
            self.session.configure(settings);
        } else if self.session.capabilities().pulls_settings {
            tokio::spawn(self.clone().pull(sent.generation));
        }
    }

    async fn pull(self, generation: u64) {
        let item = ConfigurationItem { scope_uri: None, section: Some(SECTION.to_owned()) };
        let Ok(sections) = self.client.configuration(vec![item]).await else { return };
        let sent = self.sent.lock();
        if sent.generation == generation {
            let offered = sections
                .first()
                .filter(|section| section.as_object().is_some_and(|keys| !keys.is_empty()));
            self.session.configure(offered.map_or(sent.settings, Settings::read));
        }
    }
}
