//! New puzzles and pages in the protocol's terms. `docs/printing.md` describes the requests.

use serde::{Deserialize, Serialize};
use tower_lsp::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp::lsp_types::*;

use super::snapshot::Snapshot;
use crate::analysis::editing::{self, Choice};
use crate::analysis::picture::{self, page};
use crate::board::{CLASSIC_SIDE, MAX_SIDE, MIN_SIDE};
use crate::cancel::IsCancelled;
use crate::logic::Difficulty;
use crate::syntax::UnknownRule;

/// LSP's code for a sound request that could not be met.
const REQUEST_FAILED: i64 = -32803;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct NewPuzzlesParams {
    pub(crate) text_document: TextDocumentIdentifier,
    position: Position,
    size: Option<usize>,
    rules: Option<Vec<String>>,
    difficulty: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PageParams {
    pub(crate) text_document: TextDocumentIdentifier,
    title: Option<String>,
    per_page: Option<usize>,
    solutions: Option<bool>,
}

#[derive(Serialize)]
pub(crate) struct PageResult {
    html: String,
    warnings: Vec<String>,
}

impl NewPuzzlesParams {
    fn choice(&self) -> Result<Choice> {
        let side = self.size.unwrap_or(CLASSIC_SIDE);
        if !(MIN_SIDE..=MAX_SIDE).contains(&side) {
            return Err(Error::invalid_params(format!(
                "The size has to be from {MIN_SIDE} to {MAX_SIDE}"
            )));
        }
        let rules = self.rules.as_deref().unwrap_or_default().join(" ").parse();
        let rules =
            rules.map_err(|unknown: UnknownRule| Error::invalid_params(unknown.to_string()))?;
        let difficulty = self.difficulty.as_deref().map(|name| {
            Difficulty::from_name(name)
                .ok_or_else(|| Error::invalid_params(format!("Unknown difficulty {name:.24?}")))
        });
        Ok(Choice { side, rules, difficulty: difficulty.transpose()? })
    }
}

impl Snapshot {
    pub(crate) fn new_puzzles(
        &self,
        params: &NewPuzzlesParams,
        is_cancelled: IsCancelled<'_>,
    ) -> Result<Vec<CompletionItem>> {
        let cursor = self.point(params.position);
        let made = editing::new_puzzles(&self.document, cursor, params.choice()?, is_cancelled);
        Ok(self.completions(made.map_err(failure)?))
    }

    pub(crate) fn page(
        &self,
        params: PageParams,
        is_cancelled: IsCancelled<'_>,
    ) -> Result<PageResult> {
        let PageParams { title, per_page, solutions, .. } = params;
        if per_page.is_some_and(|count| !page::PER_PAGE.contains(&count)) {
            return Err(Error::invalid_params(format!(
                "perPage has to be one of {:?}",
                page::PER_PAGE
            )));
        }
        let options = page::Options { title, per_page, with_answers: solutions == Some(true) };
        let (html, warnings) =
            picture::booklet(&self.document, &options, is_cancelled).map_err(failure)?;
        Ok(PageResult { html, warnings })
    }
}

fn failure(why: String) -> Error {
    Error { code: ErrorCode::ServerError(REQUEST_FAILED), message: why.into(), data: None }
}
