//! `workspace/executeCommand`: actions that the server has the client carry out.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::Value;
use tower_lsp::Client;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;

use super::documents::store::Store;
use super::protocol::capabilities::{APPLY_COMMAND, GO_TO_COMMAND, PERFORM_COMMAND};
use super::protocol::snapshot::Snapshot;
use super::transport::uri;
use crate::analysis::actions::{self, ActionKind};

/// Gives the title of the edit that it has asked for, if it has chosen one.
pub(super) async fn execute(
    client: Client,
    store: &Arc<Store>,
    ExecuteCommandParams { command, arguments, .. }: ExecuteCommandParams,
) -> Result<Option<String>> {
    let snapshot = |written: &str| store.snapshot(&uri::admit(written));
    match command.as_str() {
        APPLY_COMMAND => {
            let (written, version, edits): (String, i32, Vec<TextEdit>) = read(arguments)?;
            let now = snapshot(&written).filter(|now| now.version == version);
            let edit = edit_for(&now.ok_or_else(Error::content_modified)?, edits)?;
            tokio::spawn(async move { client.apply_edit(edit).await });
            Ok(None)
        }
        GO_TO_COMMAND => {
            let (written, position): (String, Position) = read(arguments)?;
            if let Some(now) = snapshot(&written) {
                tokio::spawn(async move { go_to(&client, &now, position).await });
            }
            Ok(None)
        }
        // It has no version, since a lens is clicked before the client has renewed it after a key.
        PERFORM_COMMAND => {
            let (written, position, name): (String, Position, String) = read(arguments)?;
            let kind = ActionKind::ALL.into_iter().find(|kind| kind.name() == name);
            let kind =
                kind.ok_or_else(|| Error::invalid_params(format!("Unknown kind {name:.40?}")))?;
            let Some(now) = snapshot(&written) else {
                let message = "Sudoku boards are not checked in this document";
                tokio::spawn(async move { client.show_message(MessageType::INFO, message).await });
                return Ok(None);
            };
            perform(client, store, now, position, kind).await
        }
        _ => Err(Error::invalid_params(format!("Unknown command {command:?}"))),
    }
}

fn read<T: DeserializeOwned>(arguments: Vec<Value>) -> Result<T> {
    serde_json::from_value(arguments.into())
        .map_err(|error| Error::invalid_params(error.to_string()))
}

fn edit_for(now: &Snapshot, edits: Vec<TextEdit>) -> Result<WorkspaceEdit> {
    if !now.capabilities.apply_edit {
        return Err(Error::invalid_params(
            "The client has not declared workspace/applyEdit, which this needs",
        ));
    }
    Ok(now.workspace_edit(edits))
}

/// Only the cursor goes there: keys are plain text over a selection.
async fn go_to(client: &Client, now: &Snapshot, cursor: Position) {
    if !now.capabilities.shows_documents {
        return;
    }
    let showing = ShowDocumentParams {
        uri: now.uri.clone(),
        external: None,
        take_focus: Some(true),
        selection: Some(Range::new(cursor, cursor)),
    };
    _ = client.show_document(showing).await;
}

async fn perform(
    client: Client,
    store: &Arc<Store>,
    now: Snapshot,
    position: Position,
    kind: ActionKind,
) -> Result<Option<String>> {
    let found = store.in_worker(Some(now.clone()), move |now, is_cancelled| {
        Some(actions::first_of(kind, &now.document, now.point(position), is_cancelled))
    });
    let action = match found.await?.ok_or_else(Error::content_modified)? {
        Ok(action) => action,
        Err(why) => {
            tokio::spawn(async move { client.show_message(MessageType::INFO, why).await });
            return Ok(None);
        }
    };
    let cursor = now.cursor_after(&action);
    if action.edits.is_empty() {
        tokio::spawn(async move {
            client.show_message(MessageType::INFO, action.title).await;
            if let Some(cursor) = cursor {
                go_to(&client, &now, cursor).await;
            }
        });
        return Ok(None);
    }
    let edit = edit_for(&now, now.text_edits(action.edits))?;
    tokio::spawn(async move {
        let is_applied = client.apply_edit(edit).await.is_ok_and(|answer| answer.applied);
        if is_applied && let Some(cursor) = cursor {
            go_to(&client, &now, cursor).await;
        }
    });
    Ok(Some(action.title))
}
