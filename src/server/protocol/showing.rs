//! Tints and pictures in the protocol's terms. `docs/editors.md` describes the requests.

use serde::{Deserialize, Serialize};
use tower_lsp::lsp_types::*;

use super::snapshot::Snapshot;
use crate::analysis::picture::{self, Link, Preview};
use crate::analysis::view;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TintsParams {
    pub(crate) text_document: TextDocumentIdentifier,
    pub(crate) range: Range,
}

#[derive(Serialize)]
pub(crate) struct Tint {
    /// `#rrggbbaa`.
    color: String,
    ranges: Vec<Range>,
}

#[derive(Serialize)]
pub(crate) struct Picture {
    name: String,
    svg: String,
    links: Vec<Link>,
    /// Why there are no links.
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
}

impl Snapshot {
    pub(crate) fn tints(&self, range: Range) -> Vec<Tint> {
        let tints = view::tints(&self.document, self.lines(range)).into_iter();
        let tints = tints.map(|(colour, spans)| Tint {
            color: format!("#{colour:08x}"),
            ranges: spans.into_iter().map(|span| self.span(span)).collect(),
        });
        tints.collect()
    }

    pub(crate) fn picture(&self, position: Position) -> Option<Picture> {
        let Preview { name, svg, links } = picture::preview(&self.document, self.point(position))?;
        let (links, message) = match links {
            Ok(links) => (links, None),
            Err(why) => (Vec::new(), Some(why)),
        };
        Some(Picture { name, svg, links, message })
    }
}
