//! The handlers. Each does its part in the order of the messages before its first `.await`.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::Value;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;
use tower_lsp::{Client, ClientSocket, LanguageServer, LspService};

use super::commands;
use super::documents::configuration::Configuration;
use super::documents::session::Session;
use super::documents::store::Store;
use super::protocol::capabilities::Capabilities;
use super::protocol::editing::{CELL_METHOD, CellResult, KEYS_METHOD, KeysParams, KeysResult};
use super::protocol::hint::{HintParams, HintResult};
use super::protocol::making::{NewPuzzlesParams, PageParams, PageResult};
use super::protocol::showing::{Picture, Tint, TintsParams};
use super::protocol::snapshot::Snapshot;
use super::transport::complaint::note_handled;
use super::transport::uri;
use crate::analysis::actions::{self, ActionKind, Occasion};
use crate::analysis::{editing, explain, view};
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::syntax::{Kind, Point};

/// Statuses that have taken this long are given up once the text changes: the client asks again.
const STATUS_PATIENCE: Duration = Duration::from_millis(500);

pub(super) struct Backend {
    client: Client,
    store: Arc<Store>,
    session: Arc<Session>,
    configuration: Configuration,
}

impl Backend {
    pub(super) fn service(store: Arc<Store>) -> (LspService<Backend>, ClientSocket) {
        let new = |client: Client| {
            let session = Session::new(client.clone(), Arc::clone(&store));
            let configuration = Configuration::new(client.clone(), Arc::clone(&session));
            Backend { client, store, session, configuration }
        };
        LspService::build(new)
            .custom_method(KEYS_METHOD, Backend::keys)
            .custom_method(CELL_METHOD, Backend::cell)
            .custom_method("sudoku/hint", Backend::hint)
            .custom_method("sudoku/isIncluded", Backend::is_included)
            .custom_method("sudoku/emptyBoards", Backend::empty_boards)
            .custom_method("sudoku/newPuzzles", Backend::new_puzzles)
            .custom_method("sudoku/page", Backend::page)
            .custom_method("sudoku/picture", Backend::picture)
            .custom_method("sudoku/tints", Backend::tints)
            .finish()
    }

    async fn keys(&self, params: KeysParams) -> Result<Option<KeysResult>> {
        let now = self.puzzles(&TextDocumentIdentifier::new(params.text_document.uri.clone()));
        let answer = self.store.in_line(now, params.position, |now| Some(now.keys(params))).await?;
        answer.unwrap_or(Ok(None))
    }

    async fn cell(&self, params: TextDocumentPositionParams) -> Result<Option<CellResult>> {
        let TextDocumentPositionParams { text_document, position } = params;
        let now = self.puzzles(&text_document);
        now.iter().for_each(|now| self.look_at(now, Range::new(position, position)));
        self.store.in_worker(now, move |now, _| now.cell(position)).await
    }

    async fn hint(&self, params: HintParams) -> Result<Option<HintResult>> {
        let now = self.any(&params.text_document);
        self.store.in_worker(now, |now, is_cancelled| Some(now.hint(params, is_cancelled))).await
    }

    async fn is_included(&self, document: TextDocumentIdentifier) -> Result<bool> {
        let Some(file) = uri::file_path(&document.uri) else { return Ok(false) };
        // It may have to read the file.
        let session = Arc::clone(&self.session);
        Ok(tokio::task::spawn_blocking(move || session.is_included(&file)).await.unwrap_or(false))
    }

    async fn empty_boards(
        &self,
        params: TextDocumentPositionParams,
    ) -> Result<Option<Vec<CompletionItem>>> {
        self.complete(params, |document, cursor, _| editing::empty_boards(document, cursor)).await
    }

    async fn new_puzzles(&self, params: NewPuzzlesParams) -> Result<Option<Vec<CompletionItem>>> {
        let now = self.puzzles(&params.text_document);
        let made = self
            .store
            .in_worker(now, move |now, is_cancelled| Some(now.new_puzzles(&params, is_cancelled)));
        made.await?.transpose()
    }

    async fn page(&self, params: PageParams) -> Result<Option<PageResult>> {
        let now = self.any(&params.text_document);
        let made =
            self.store.in_worker(now, |now, is_cancelled| Some(now.page(params, is_cancelled)));
        made.await?.transpose()
    }

    async fn picture(&self, params: TextDocumentPositionParams) -> Result<Option<Picture>> {
        let now = self.any(&params.text_document);
        self.store.in_worker(now, move |now, _| now.picture(params.position)).await
    }

    async fn tints(&self, params: TintsParams) -> Result<Option<Vec<Tint>>> {
        let now = self.boards(&params.text_document);
        self.store.in_worker(now, move |now, _| Some(now.tints(params.range))).await
    }

    async fn complete(
        &self,
        TextDocumentPositionParams { text_document, position }: TextDocumentPositionParams,
        find: fn(&Document, Point, IsCancelled<'_>) -> Vec<editing::Completion>,
    ) -> Result<Option<Vec<CompletionItem>>> {
        self.store
            .in_worker(self.puzzles(&text_document), move |now, is_cancelled| {
                Some(now.completions(find(&now.document, now.point(position), is_cancelled)))
            })
            .await
    }

    /// The document as it is now, if it is open.
    fn any(&self, document: &TextDocumentIdentifier) -> Option<Snapshot> {
        self.store.snapshot(&document.uri)
    }

    /// The same, but not prose or code. Those get diagnostics, hovers, fixes and statuses, and no more.
    fn boards(&self, document: &TextDocumentIdentifier) -> Option<Snapshot> {
        self.any(document).filter(|now| now.kind() != Kind::Host)
    }

    /// Nor a data file, whose text is not ours to type in or to lay out.
    fn puzzles(&self, document: &TextDocumentIdentifier) -> Option<Snapshot> {
        self.any(document).filter(|now| now.kind() == Kind::Puzzle)
    }

    /// Notes where the user is, which decides the boards of a huge file that have a status.
    fn look_at(&self, now: &Snapshot, range: Range) {
        if now.viewport.look_at(now.lines(range)) {
            self.session.refresh_hints();
        }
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

    async fn did_change_watched_files(&self, _: DidChangeWatchedFilesParams) {
        self.session.reload_projects();
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        note_handled();
        self.session.open(params.text_document);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        note_handled();
        let VersionedTextDocumentIdentifier { uri, version } = params.text_document;
        self.session.change(&uri, version, params.content_changes);
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        note_handled();
        self.session.close(params.text_document.uri);
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let TextDocumentPositionParams { text_document, position } =
            params.text_document_position_params;
        let now = self.any(&text_document);
        now.iter().for_each(|now| self.look_at(now, Range::new(position, position)));
        self.store
            .in_worker(now, move |now, is_cancelled| {
                let (cursor, require) = (now.point(position), now.settings.checks.require);
                let has_status = !now.settings.show_status;
                let style = explain::HoverStyle { has_status, ..now.capabilities.hover_style };
                Some(now.hover(explain::hover(
                    &now.document,
                    cursor,
                    require,
                    style,
                    is_cancelled,
                )?))
            })
            .await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let CodeActionParams { text_document, range, context, .. } = params;
        self.store
            .in_worker(self.any(&text_document), move |now, is_cancelled| {
                let (occasion, only) = (occasion(&context), kinds_asked_for(&context));
                let (selection, require) = (now.selection(range), now.settings.checks.require);
                let (document, cursor) = (&now.document, selection.start);
                let found = actions::menu(
                    document,
                    selection,
                    require,
                    occasion,
                    only.as_deref(),
                    is_cancelled,
                );
                Some(found.into_iter().map(|action| now.action(action, cursor)).collect())
            })
            .await
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        Ok(commands::execute(self.client.clone(), &self.store, params).await?.map(Value::from))
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.store
            .in_worker(self.puzzles(&params.text_document), |now, _| {
                Some(actions::lenses(&now.document).into_iter().map(|it| now.lens(it)).collect())
            })
            .await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let items = self.complete(params.text_document_position, editing::completions).await?;
        Ok(items.map(CompletionResponse::Array))
    }

    async fn goto_definition(
        &self,
        params: GotoDefinitionParams,
    ) -> Result<Option<GotoDefinitionResponse>> {
        let TextDocumentPositionParams { text_document, position } =
            params.text_document_position_params;
        self.store
            .in_worker(self.boards(&text_document), move |now, _| {
                let copies = view::other_copies(&now.document, now.point(position))?;
                Some(copies.into_iter().map(|span| now.location(span)).collect::<Vec<_>>().into())
            })
            .await
    }

    async fn document_highlight(
        &self,
        params: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        let TextDocumentPositionParams { text_document, position } =
            params.text_document_position_params;
        self.store
            .in_worker(self.boards(&text_document), move |now, _| {
                // An empty list, unlike none, keeps VS Code from highlighting the same text on other boards.
                let copies = view::copies(&now.document, now.point(position)).unwrap_or_default();
                Some(copies.into_iter().map(|span| now.highlight(span)).collect())
            })
            .await
    }

    async fn document_symbol(
        &self,
        params: DocumentSymbolParams,
    ) -> Result<Option<DocumentSymbolResponse>> {
        self.store
            .in_worker(self.boards(&params.text_document), |now, is_cancelled| {
                Some(now.symbols(view::sections(&now.document, &now.memos.sections, is_cancelled)))
            })
            .await
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.store
            .in_worker(self.boards(&params.text_document), |now, is_cancelled| {
                Some(now.folds(view::sections(&now.document, &now.memos.sections, is_cancelled)))
            })
            .await
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.store
            .in_worker(self.puzzles(&params.text_document), |now, is_cancelled| {
                Some(now.format(now.all_lines(), is_cancelled))
            })
            .await?
            .transpose()
    }

    async fn range_formatting(
        &self,
        params: DocumentRangeFormattingParams,
    ) -> Result<Option<Vec<TextEdit>>> {
        self.store
            .in_worker(self.puzzles(&params.text_document), move |now, is_cancelled| {
                Some(now.format(now.lines(params.range), is_cancelled))
            })
            .await?
            .transpose()
    }

    async fn on_type_formatting(
        &self,
        params: DocumentOnTypeFormattingParams,
    ) -> Result<Option<Vec<TextEdit>>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position;
        let now = self.puzzles(&text_document);
        self.store.in_line(now, position, move |now| now.type_over(position, &params.ch)).await
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        let started = Instant::now();
        let hints =
            self.store.in_worker(self.any(&params.text_document), move |now, is_cancelled| {
                let asked = if now.settings.show_status { now.lines(params.range) } else { 0..0 };
                let lines = now.viewport.lines_for_statuses(&now.document, asked);
                let is_void = || now.is_outdated() && started.elapsed() > STATUS_PATIENCE;
                let gives_up = || is_cancelled() || is_void();
                let statuses = view::statuses(&now.document, lines, &now.memos.statuses, &gives_up);
                let hints = statuses.into_iter().map(|status| now.inlay_hint(status));
                Some(if is_void() { Err(Error::content_modified()) } else { Ok(hints.collect()) })
            });
        hints.await?.transpose()
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        let session = Arc::clone(&self.session);
        self.store
            .in_worker(self.boards(&params.text_document), move |now, is_cancelled| {
                let by_range = now.capabilities.colours_by_range;
                let Some(lines) = now.viewport.lines_for_colours(&now.document, by_range) else {
                    if now.viewport.withdraw_colours() {
                        session.refresh_colours();
                    }
                    return None;
                };
                Some(now.semantic_tokens(lines, is_cancelled).into())
            })
            .await
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        let now = self.boards(&params.text_document);
        now.iter().for_each(|now| self.look_at(now, params.range));
        self.store
            .in_worker(now, move |now, is_cancelled| {
                let lines = now.lines(params.range);
                Some(now.semantic_tokens(lines, is_cancelled).into())
            })
            .await
    }
}

fn occasion(context: &CodeActionContext) -> Occasion {
    if context.trigger_kind == Some(CodeActionTriggerKind::AUTOMATIC) {
        Occasion::Automatic
    } else if context.diagnostics.is_empty() {
        Occasion::Invoked
    } else {
        Occasion::OnProblem
    }
}

fn kinds_asked_for(context: &CodeActionContext) -> Option<Vec<ActionKind>> {
    let only = context.only.as_ref().filter(|only| !only.is_empty())?;
    let is_asked_for = |&kind: &ActionKind| only.iter().any(|asked| covers(asked, kind));
    Some(ActionKind::ALL.into_iter().filter(is_asked_for).collect())
}

/// Whether `kind` is the one `asked` for, or one below it.
fn covers(asked: &CodeActionKind, kind: ActionKind) -> bool {
    let rest = kind.name().strip_prefix(asked.as_str());
    asked.as_str().is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}
