//! The handlers. Each does its part in the order of the messages before its first `.await`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::Value;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;
use tower_lsp::{Client, LanguageServer};

use super::capabilities::{APPLY_COMMAND, Capabilities};
use super::configuration::Configuration;
use super::editing::{CellResult, KeysParams, KeysResult};
use super::outbox::Outbox;
use super::session::Session;
use super::to_proto::{Snapshot, action_kind, workspace_edit};
use crate::analysis;
use crate::analysis::actions::ActionKind;
use crate::cancel::IsCancelled;

pub(super) struct Backend {
    client: Client,
    session: Arc<Session>,
    configuration: Configuration,
}

impl Backend {
    pub(super) fn new(client: Client, outbox: Outbox) -> Backend {
        let session = Session::new(outbox);
        Backend {
            configuration: Configuration::new(client.clone(), Arc::clone(&session)),
            client,
            session,
        }
    }

    /// It is answered in line, so that keys take effect in their order.
    pub(super) async fn keys(&self, params: KeysParams) -> Result<Option<KeysResult>> {
        self.session.snapshot(&params.text_document.uri).map_or(Ok(None), |now| now.keys(params))
    }

    pub(super) async fn cell(
        &self,
        params: TextDocumentPositionParams,
    ) -> Result<Option<CellResult>> {
        self.with_snapshot(&params.text_document, move |now, _| now.cell(params.position)).await
    }

    /// Runs `work` in a worker on the document as it is now. A document that is not open gives `None`.
    async fn with_snapshot<T: Send + 'static>(
        &self,
        document: &TextDocumentIdentifier,
        work: impl FnOnce(&Snapshot, IsCancelled<'_>) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let Some(snapshot) = self.session.snapshot(&document.uri) else { return Ok(None) };
        let cancel = CancelOnDrop::default();
        let flag = Arc::clone(&cancel.0);
        let worker = tokio::task::spawn_blocking(move || {
            let is_cancelled = || flag.load(Ordering::Relaxed);
            if is_cancelled() { None } else { work(&snapshot, &is_cancelled) }
        });
        worker.await.map_err(|_| Error::internal_error())
    }
}

/// tower-lsp cancels a request by dropping its future. This tells the worker.
#[derive(Default)]
struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        // The guard has put the client's own parameters here.
        let original = params.initialization_options.unwrap_or_default();
        let capabilities = Capabilities::read(&original["capabilities"]);
        self.session.set_capabilities(capabilities);
        self.configuration.initialize(&original["initializationOptions"]);
        let (name, version) =
            (env!("CARGO_PKG_NAME").to_owned(), Some(env!("CARGO_PKG_VERSION").to_owned()));
        Ok(InitializeResult {
            capabilities: capabilities.offer(),
            server_info: Some(ServerInfo { name, version }),
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        self.configuration.subscribe();
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        self.configuration.changed(&params.settings);
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let TextDocumentItem { uri, version, text, .. } = params.text_document;
        self.session.open(uri, version, &text);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.session.change(
            &params.text_document.uri,
            params.text_document.version,
            params.content_changes,
        );
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.session.close(params.text_document.uri);
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let TextDocumentPositionParams { text_document, position } =
            params.text_document_position_params;
        self.with_snapshot(&text_document, move |now, is_cancelled| {
            let markup = now.capabilities.hover_markup;
            Some(now.hover(analysis::explain::hover(
                &now.document,
                now.point(position),
                markup,
                is_cancelled,
            )?))
        })
        .await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let CodeActionParams { text_document, range, context, .. } = params;
        let wanted = move |kind: ActionKind| {
            let kind = action_kind(kind);
            let covers = |asked: &CodeActionKind| {
                let rest = kind.as_str().strip_prefix(asked.as_str());
                asked.as_str().is_empty()
                    || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
            };
            context.only.as_ref().is_none_or(|only| only.is_empty() || only.iter().any(covers))
        };
        self.with_snapshot(&text_document, move |now, is_cancelled| {
            let actions = analysis::actions::actions(
                &now.document,
                now.selection(range),
                now.settings.checks.require,
                wanted,
                is_cancelled,
            );
            Some(actions.into_iter().map(|action| now.action(action)).collect())
        })
        .await
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        if params.command != APPLY_COMMAND {
            return Err(Error::invalid_params(format!("Unknown command {:?}", params.command)));
        }
        let (uri, version, edits): (Url, i32, Vec<TextEdit>) =
            serde_json::from_value(params.arguments.into())
                .map_err(|error| Error::invalid_params(error.to_string()))?;
        if !self.session.capabilities().apply_edit {
            return Err(Error::invalid_params(
                "The client has not declared workspace/applyEdit, which this needs",
            ));
        }
        if self.session.snapshot(&uri).is_none_or(|now| now.version != version) {
            return Err(Error::content_modified());
        }
        let client = self.client.clone();
        tokio::spawn(async move { client.apply_edit(workspace_edit(uri, edits)).await });
        Ok(None)
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position;
        self.with_snapshot(&text_document, move |now, _| Some(now.completions(position))).await
    }

    async fn goto_definition(
        &self,
        params: GotoDefinitionParams,
    ) -> Result<Option<GotoDefinitionResponse>> {
        let TextDocumentPositionParams { text_document, position } =
            params.text_document_position_params;
        self.with_snapshot(&text_document, move |now, _| {
            let copies = analysis::view::other_copies(&now.document, now.point(position))?;
            Some(GotoDefinitionResponse::Array(
                copies.into_iter().map(|span| now.location(span)).collect(),
            ))
        })
        .await
    }

    async fn document_highlight(
        &self,
        params: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        let TextDocumentPositionParams { text_document, position } =
            params.text_document_position_params;
        self.with_snapshot(&text_document, move |now, _| {
            // An empty list, unlike none, keeps VS Code from highlighting the same text on other boards.
            let copies =
                analysis::view::copies(&now.document, now.point(position)).unwrap_or_default();
            Some(copies.into_iter().map(|span| now.highlight(span)).collect())
        })
        .await
    }

    async fn document_symbol(
        &self,
        params: DocumentSymbolParams,
    ) -> Result<Option<DocumentSymbolResponse>> {
        self.with_snapshot(&params.text_document, |now, is_cancelled| {
            Some(now.symbols(analysis::view::outline(&now.document, is_cancelled)))
        })
        .await
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.with_snapshot(&params.text_document, |now, is_cancelled| {
            Some(now.folds(analysis::view::outline(&now.document, is_cancelled)))
        })
        .await
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.with_snapshot(&params.text_document, |now, is_cancelled| {
            Some(now.text_edits(analysis::editing::format(
                &now.document,
                now.all_lines(),
                is_cancelled,
            )))
        })
        .await
    }

    async fn range_formatting(
        &self,
        params: DocumentRangeFormattingParams,
    ) -> Result<Option<Vec<TextEdit>>> {
        self.with_snapshot(&params.text_document, move |now, is_cancelled| {
            Some(now.text_edits(analysis::editing::format(
                &now.document,
                now.lines(params.range),
                is_cancelled,
            )))
        })
        .await
    }

    /// It is answered in line, because the answer is void once the next key is pressed.
    async fn on_type_formatting(
        &self,
        params: DocumentOnTypeFormattingParams,
    ) -> Result<Option<Vec<TextEdit>>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position;
        Ok(self
            .session
            .snapshot(&text_document.uri)
            .and_then(|now| now.type_over(position, &params.ch)))
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        self.with_snapshot(&params.text_document, move |now, is_cancelled| {
            let lines = if now.settings.show_status { now.lines(params.range) } else { 0..0 };
            let statuses = analysis::view::statuses(&now.document, lines, is_cancelled);
            Some(statuses.into_iter().map(|status| now.inlay_hint(status)).collect())
        })
        .await
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        self.with_snapshot(&params.text_document, |now, is_cancelled| {
            Some(
                now.semantic_tokens(analysis::view::highlights(
                    &now.document,
                    now.all_lines(),
                    is_cancelled,
                ))
                .into(),
            )
        })
        .await
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        self.with_snapshot(&params.text_document, move |now, is_cancelled| {
            Some(
                now.semantic_tokens(analysis::view::highlights(
                    &now.document,
                    now.lines(params.range),
                    is_cancelled,
                ))
                .into(),
            )
        })
        .await
    }
}
