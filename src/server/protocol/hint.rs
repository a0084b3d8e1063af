//! The request `sudoku/hint`, which `docs/hints.md` describes.

use serde::{Deserialize, Serialize};
use tower_lsp::lsp_types::*;

use super::snapshot::Snapshot;
use crate::analysis::actions::{self, Hint};
use crate::cancel::IsCancelled;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct HintParams {
    pub(crate) text_document: TextDocumentIdentifier,
    position: Position,
    /// That of the hint that the client still shows.
    state: Option<String>,
}

#[derive(Default, Serialize)]
pub(crate) struct HintResult {
    message: String,
    /// In the document after the edit.
    cursor: Option<Position>,
    cell: Option<Range>,
    evidence: Vec<Range>,
    edit: Option<TextEdit>,
    state: Option<String>,
}

impl Snapshot {
    pub(crate) fn hint(&self, params: HintParams, is_cancelled: IsCancelled<'_>) -> HintResult {
        let found = actions::hint(&self.document, self.point(params.position), is_cancelled);
        let Hint { cell, evidence, reasoning, step } = match found {
            Ok(hint) => hint,
            Err(message) => return HintResult { message, ..HintResult::default() },
        };
        // It names the hint, so that one for another board or an older text is never taken unseen.
        let state = Some(format!("{}:{}:{}", self.version, cell.line, cell.start));
        match step {
            Some(step) if params.state == state => HintResult {
                message: step.report,
                cursor: Some(self.position_in(step.after.text(), step.cursor)),
                edit: Some(self.text_edit(step.edit)),
                ..HintResult::default()
            },
            _ => HintResult {
                message: reasoning,
                cursor: Some(self.position(cell.start_point())),
                cell: Some(self.span(cell)),
                evidence: evidence.into_iter().map(|span| self.span(span)).collect(),
                edit: None,
                state,
            },
        }
    }
}
