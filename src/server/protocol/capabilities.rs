//! What the client can do, read once from its raw JSON, and what the server offers in return.

use serde_json::Value;
use tower_lsp::lsp_types::*;

use crate::analysis::actions::ActionKind;
use crate::analysis::editing::trigger_characters;
use crate::analysis::explain::HoverStyle;
use crate::analysis::markup::Markup;
use crate::analysis::view::Paint;
use crate::document::Encoding;

/// Applies an action for a client that takes commands and not edits.
pub(crate) const APPLY_COMMAND: &str = "sudoku.applyEdit";
/// Carries out the first action of a kind at a position, for a lens or for an action that is no edit.
pub(crate) const PERFORM_COMMAND: &str = "sudoku.perform";
/// Has the client put its cursor at a position, once it has made the edit of a code action.
pub(crate) const GO_TO_COMMAND: &str = "sudoku.goTo";
/// The client's own command, if it [shows hints](Capabilities::shows_hints).
pub(crate) const HINT_COMMAND: &str = "sudoku.hint";

/// Standard types that stock themes, light and dark, colour apart.
const TOKEN_TYPES: [SemanticTokenType; 8] = [
    SemanticTokenType::VARIABLE,
    SemanticTokenType::FUNCTION,
    SemanticTokenType::STRING,
    SemanticTokenType::COMMENT,
    SemanticTokenType::KEYWORD,
    SemanticTokenType::TYPE,
    SemanticTokenType::REGEXP,
    SemanticTokenType::NUMBER,
];
const TOKEN_MODIFIERS: [&str; 3] = ["clue", "entry", "mark"];

/// Its index among [`TOKEN_TYPES`], and a bit for each of its [`TOKEN_MODIFIERS`].
pub(super) fn token_of(paint: Paint) -> (u32, u32) {
    const OF_SHADES: [u32; 6] = [0, 1, 4, 5, 6, 7];
    let of_shade = |shade: u8| OF_SHADES[usize::from(shade) % OF_SHADES.len()];
    match paint {
        Paint::Shade(shade) => (of_shade(shade), 0),
        Paint::Clue(shade) => (of_shade(shade), 0b001),
        Paint::Entry => (2, 0b010),
        Paint::Marks => (3, 0b100),
        Paint::Background => (3, 0),
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Capabilities {
    pub(crate) encoding: Encoding,
    pub(crate) hover_style: HoverStyle,
    pub(crate) related_information: bool,
    pub(crate) action_literals: bool,
    pub(crate) preferred_actions: bool,
    pub(crate) apply_edit: bool,
    pub(crate) shows_documents: bool,
    pub(crate) snippets: bool,
    pub(crate) versioned_edits: bool,
    pub(crate) nested_symbols: bool,
    pub(crate) folding_limit: Option<usize>,
    pub(crate) pulls_settings: bool,
    pub(crate) registers_settings: bool,
    pub(crate) refreshes_hints: bool,
    pub(crate) refreshes_colours: bool,
    pub(crate) colours_by_range: bool,
    pub(crate) shows_tints: bool,
    /// It asks for `sudoku/hint`, and shows the reasoning before it places the digit.
    pub(crate) shows_hints: bool,
}

impl Capabilities {
    pub(crate) fn read(declared: &Value) -> Capabilities {
        let at = |path: &str| declared.pointer(path).unwrap_or(&Value::Null);
        let flag = |path: &str| at(path) == true;
        let names =
            |path: &str| at(path).as_array().into_iter().flatten().filter_map(Value::as_str);
        let encoding = names("/general/positionEncodings").find_map(|name| match name {
            "utf-8" => Some(Encoding::Utf8),
            "utf-16" => Some(Encoding::Utf16),
            "utf-32" => Some(Encoding::Utf32),
            _ => None,
        });
        let markup = names("/textDocument/hover/contentFormat").find_map(|name| match name {
            "markdown" => Some(Markup::Markdown),
            "plaintext" => Some(Markup::Plain),
            _ => None,
        });
        Capabilities {
            encoding: encoding.unwrap_or_default(),
            hover_style: HoverStyle {
                markup: markup.unwrap_or_default(),
                follows_diagnostic: flag("/experimental/sudokuDiagnosticsInHover"),
                has_status: false,
            },
            related_information: flag("/textDocument/publishDiagnostics/relatedInformation"),
            action_literals: at("/textDocument/codeAction/codeActionLiteralSupport").is_object(),
            preferred_actions: flag("/textDocument/codeAction/isPreferredSupport"),
            snippets: flag("/textDocument/completion/completionItem/snippetSupport"),
            apply_edit: flag("/workspace/applyEdit"),
            shows_documents: flag("/window/showDocument/support"),
            versioned_edits: flag("/workspace/workspaceEdit/documentChanges"),
            nested_symbols: flag("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            folding_limit: at("/textDocument/foldingRange/rangeLimit")
                .as_u64()
                .map(|limit| limit as usize),
            pulls_settings: flag("/workspace/configuration"),
            registers_settings: flag("/workspace/didChangeConfiguration/dynamicRegistration"),
            refreshes_hints: flag("/workspace/inlayHint/refreshSupport"),
            refreshes_colours: flag("/workspace/semanticTokens/refreshSupport"),
            colours_by_range: flag("/textDocument/semanticTokens/requests/range")
                || at("/textDocument/semanticTokens/requests/range").is_object(),
            shows_tints: flag("/experimental/sudokuTints"),
            shows_hints: flag("/experimental/sudokuHint"),
        }
    }

    /// Diagnostics are only pushed: a client that could also pull them would show each twice.
    pub(crate) fn offer(self) -> ServerCapabilities {
        let kinds = ActionKind::ALL.map(|kind| CodeActionKind::new(kind.name()));
        ServerCapabilities {
            position_encoding: Some(match self.encoding {
                Encoding::Utf8 => PositionEncodingKind::UTF8,
                Encoding::Utf16 => PositionEncodingKind::UTF16,
                Encoding::Utf32 => PositionEncodingKind::UTF32,
            }),
            text_document_sync: Some(
                TextDocumentSyncOptions {
                    open_close: Some(true),
                    change: Some(TextDocumentSyncKind::INCREMENTAL),
                    ..Default::default()
                }
                .into(),
            ),
            hover_provider: Some(true.into()),
            code_action_provider: Some(if self.action_literals {
                CodeActionOptions { code_action_kinds: Some(kinds.into()), ..Default::default() }
                    .into()
            } else {
                true.into()
            }),
            execute_command_provider: Some(ExecuteCommandOptions {
                commands: [APPLY_COMMAND, PERFORM_COMMAND, GO_TO_COMMAND].map(str::to_owned).into(),
                ..Default::default()
            }),
            code_lens_provider: self
                .apply_edit
                .then_some(CodeLensOptions { resolve_provider: None }),
            completion_provider: Some(CompletionOptions::default()),
            definition_provider: Some(OneOf::Left(true)),
            document_highlight_provider: Some(OneOf::Left(true)),
            document_symbol_provider: Some(OneOf::Left(true)),
            folding_range_provider: Some(true.into()),
            document_formatting_provider: Some(OneOf::Left(true)),
            document_range_formatting_provider: Some(OneOf::Left(true)),
            document_on_type_formatting_provider: Some(DocumentOnTypeFormattingOptions {
                first_trigger_character: "1".to_owned(),
                more_trigger_character: Some(
                    trigger_characters().skip(1).map(String::from).collect(),
                ),
            }),
            experimental: Some(serde_json::json!({ "sudokuKeys": true })),
            inlay_hint_provider: Some(OneOf::Left(true)),
            semantic_tokens_provider: Some(
                SemanticTokensOptions {
                    legend: SemanticTokensLegend {
                        token_types: TOKEN_TYPES.into(),
                        token_modifiers: TOKEN_MODIFIERS.map(SemanticTokenModifier::new).into(),
                    },
                    range: Some(true),
                    // A client that has all of a document's colours never asks by range again.
                    full: (!self.colours_by_range).then_some(SemanticTokensFullOptions::Bool(true)),
                    ..Default::default()
                }
                .into(),
            ),
            ..Default::default()
        }
    }
}
