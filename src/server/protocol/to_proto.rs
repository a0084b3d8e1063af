//! Converts between the protocol's types and those of the analysis.

use std::collections::HashMap;
use std::ops;

use serde_json::json;
use tower_lsp::lsp_types::*;

use super::capabilities::{APPLY_COMMAND, GO_TO_COMMAND, HINT_COMMAND, PERFORM_COMMAND, token_of};
use super::snapshot::Snapshot;
use crate::analysis;
use crate::analysis::actions::{Action, ActionKind, Lens};
use crate::analysis::edit::Edit;
use crate::analysis::finding::{Finding, Severity};
use crate::analysis::markup::Markup;
use crate::analysis::trial::Trial;
use crate::analysis::view::{Section, highlights};
use crate::analysis::words::MAX_NAMED_ITEMS;
use crate::cancel::IsCancelled;
use crate::document::Text;
use crate::syntax::{Point, Span};

impl Snapshot {
    pub(crate) fn point(&self, position: Position) -> Point {
        self.document.text().point(
            position.line as usize,
            position.character as usize,
            self.capabilities.encoding,
        )
    }

    pub(crate) fn selection(&self, range: Range) -> ops::Range<Point> {
        let (from, to) = (self.point(range.start), self.point(range.end));
        from.min(to)..from.max(to)
    }

    /// The lines that `range` has a part of.
    pub(crate) fn lines(&self, range: Range) -> ops::Range<usize> {
        let ops::Range { start, end } = self.selection(range);
        start.line..end.line + usize::from(end.byte > 0 || end.line == start.line)
    }

    pub(crate) fn all_lines(&self) -> ops::Range<usize> {
        0..self.document.text().len_lines()
    }

    pub(crate) fn position(&self, point: Point) -> Position {
        self.position_in(self.document.text(), point)
    }

    /// The same in another text, such as the document's after an edit.
    pub(crate) fn position_in(&self, text: &Text, point: Point) -> Position {
        Position::new(point.line as u32, text.column(point, self.capabilities.encoding) as u32)
    }

    /// Where the cursor goes once the action's edits are made.
    pub(crate) fn cursor_after(&self, action: &Action) -> Option<Position> {
        let cell = action.shows?;
        let trial = Trial::new(&self.document, &action.edits);
        Some(self.position_in(trial.after.text(), cell.start_point()))
    }

    pub(crate) fn range(&self, points: ops::Range<Point>) -> Range {
        Range::new(self.position(points.start), self.position(points.end))
    }

    pub(crate) fn span(&self, span: Span) -> Range {
        self.range(span.start_point()..span.end_point())
    }

    pub(crate) fn location(&self, span: Span) -> Location {
        Location::new(self.uri.clone(), self.span(span))
    }

    pub(crate) fn diagnostic(&self, finding: Finding) -> Diagnostic {
        let wants_related = self.capabilities.related_information && !finding.related.is_empty();
        let related = finding.related.into_iter().take(MAX_NAMED_ITEMS);
        let related = related.map(|(span, message)| DiagnosticRelatedInformation {
            location: self.location(span),
            message,
        });
        Diagnostic {
            range: self.span(finding.span),
            severity: Some(match finding.code.severity() {
                Severity::Error => DiagnosticSeverity::ERROR,
                Severity::Warning => DiagnosticSeverity::WARNING,
                Severity::Information => DiagnosticSeverity::INFORMATION,
            }),
            code: Some(NumberOrString::String(finding.code.name().to_owned())),
            source: Some("sudoku".to_owned()),
            message: finding.message,
            related_information: wants_related.then(|| related.collect()),
            ..Default::default()
        }
    }

    pub(crate) fn hover(&self, hover: analysis::explain::Hover) -> Hover {
        let kind = match self.capabilities.hover_style.markup {
            Markup::Markdown => MarkupKind::Markdown,
            Markup::Plain => MarkupKind::PlainText,
        };
        let contents = MarkupContent { kind, value: hover.text };
        Hover { contents: HoverContents::Markup(contents), range: Some(self.span(hover.span)) }
    }

    pub(crate) fn text_edit(&self, edit: Edit) -> TextEdit {
        TextEdit::new(self.range(edit.range), edit.text)
    }

    pub(crate) fn text_edits(&self, edits: Vec<Edit>) -> Vec<TextEdit> {
        edits.into_iter().map(|edit| self.text_edit(edit)).collect()
    }

    /// With its version, a client refuses the edit once the document has changed.
    pub(crate) fn workspace_edit(&self, edits: Vec<TextEdit>) -> WorkspaceEdit {
        if !self.capabilities.versioned_edits {
            return WorkspaceEdit::new(HashMap::from([(self.uri.clone(), edits)]));
        }
        let edit = TextDocumentEdit {
            text_document: OptionalVersionedTextDocumentIdentifier::new(
                self.uri.clone(),
                self.version,
            ),
            edits: edits.into_iter().map(OneOf::Left).collect(),
        };
        WorkspaceEdit {
            document_changes: Some(DocumentChanges::Edits(vec![edit])),
            ..Default::default()
        }
    }

    /// `asked_at` is where the client's cursor is.
    pub(crate) fn action(&self, action: Action, asked_at: Point) -> CodeActionOrCommand {
        let kind = Some(CodeActionKind::new(action.kind.name()));
        if self.is_left_to_client(action.kind) || action.edits.is_empty() {
            let command = self.perform(&action.title, action.kind, asked_at);
            if !self.capabilities.action_literals {
                return command.into();
            }
            let title = command.title.clone();
            return CodeAction { title, kind, command: Some(command), ..Default::default() }.into();
        }

        let cursor = self.cursor_after(&action).filter(|_| self.capabilities.shows_documents);
        let edits = self.text_edits(action.edits);
        if !self.capabilities.action_literals {
            let arguments = vec![json!(self.uri), json!(self.version), json!(edits)];
            return Command::new(action.title, APPLY_COMMAND.to_owned(), Some(arguments)).into();
        }
        let go_to = |cursor: Position| {
            let arguments = vec![json!(self.uri), json!(cursor)];
            Command::new(action.title.clone(), GO_TO_COMMAND.to_owned(), Some(arguments))
        };
        CodeAction {
            command: cursor.map(go_to),
            title: action.title,
            kind,
            diagnostics: action.fixes.map(|finding| vec![self.diagnostic(finding)]),
            edit: Some(self.workspace_edit(edits)),
            is_preferred: (action.is_preferred && self.capabilities.preferred_actions)
                .then_some(true),
            ..Default::default()
        }
        .into()
    }

    pub(crate) fn lens(&self, Lens { title, kind, line, cursor }: Lens) -> CodeLens {
        let range = self.span(Span::new(line, 0..0));
        CodeLens { range, command: Some(self.perform(title, kind, cursor)), data: None }
    }

    /// The command that carries out the first action of this kind at the cursor.
    fn perform(&self, title: &str, kind: ActionKind, cursor: Point) -> Command {
        let (uri, position) = (json!(self.uri), json!(self.position(cursor)));
        if self.is_left_to_client(kind) {
            return Command::new(
                "Hint".to_owned(),
                HINT_COMMAND.to_owned(),
                Some(vec![uri, position]),
            );
        }
        let arguments = vec![uri, position, json!(kind.name())];
        Command::new(title.to_owned(), PERFORM_COMMAND.to_owned(), Some(arguments))
    }

    fn is_left_to_client(&self, kind: ActionKind) -> bool {
        kind == ActionKind::Hint && self.capabilities.shows_hints
    }

    pub(crate) fn highlight(&self, span: Span) -> DocumentHighlight {
        DocumentHighlight { range: self.span(span), kind: Some(DocumentHighlightKind::TEXT) }
    }

    pub(crate) fn inlay_hint(&self, (point, status): (Point, String)) -> InlayHint {
        InlayHint {
            position: self.position(point),
            label: status.into(),
            kind: None,
            text_edits: None,
            tooltip: None,
            padding_left: Some(true),
            padding_right: None,
            data: None,
        }
    }

    #[expect(deprecated, reason = "the field `deprecated` has to be filled in")]
    pub(crate) fn symbols(&self, sections: Vec<Section>) -> DocumentSymbolResponse {
        let sections = sections.into_iter();
        if self.capabilities.nested_symbols {
            let symbols = sections.map(|section| DocumentSymbol {
                name: section.name,
                detail: Some(section.detail),
                kind: SymbolKind::ARRAY,
                tags: None,
                deprecated: None,
                range: self.range(section.range),
                selection_range: self.span(section.first_row),
                children: None,
            });
            return DocumentSymbolResponse::Nested(symbols.collect());
        }
        let symbols = sections.map(|section| SymbolInformation {
            name: section.name,
            kind: SymbolKind::ARRAY,
            tags: None,
            deprecated: None,
            location: Location::new(self.uri.clone(), self.range(section.range)),
            container_name: None,
        });
        DocumentSymbolResponse::Flat(symbols.collect())
    }

    pub(crate) fn folds(&self, sections: Vec<Section>) -> Vec<FoldingRange> {
        let lines = sections
            .into_iter()
            .map(|section| (section.range.start.line as u32, section.range.end.line as u32));
        let folds = lines.filter(|(start, end)| start < end).map(|(start_line, end_line)| {
            FoldingRange { start_line, end_line, ..Default::default() }
        });
        folds.take(self.capabilities.folding_limit.unwrap_or(usize::MAX)).collect()
    }

    pub(crate) fn semantic_tokens(
        &self,
        lines: ops::Range<usize>,
        is_cancelled: IsCancelled<'_>,
    ) -> SemanticTokens {
        let spans = highlights(&self.document, lines, self.capabilities.shows_tints, is_cancelled);
        let mut previous = Position::new(0, 0);
        let tokens = spans.into_iter().map(|(span, paint)| {
            let Range { start, end } = self.span(span);
            let before = std::mem::replace(&mut previous, start);
            let (token_type, token_modifiers_bitset) = token_of(paint);
            SemanticToken {
                delta_line: start.line - before.line,
                delta_start: start.character
                    - if start.line == before.line { before.character } else { 0 },
                length: end.character - start.character,
                token_type,
                token_modifiers_bitset,
            }
        });
        SemanticTokens { result_id: None, data: tokens.collect() }
    }
}
