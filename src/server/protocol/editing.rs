//! Keys, completion and on-type formatting in the protocol's terms. `docs/keys.md` describes the
//! requests `sudoku/keys` and `sudoku/cell`.

use std::ops;

use serde::{Deserialize, Serialize};
use serde_json::json;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;

use super::snapshot::Snapshot;
use crate::analysis::editing::{self, Completion, Direction, Key, KeyState, Replay};
use crate::cancel::IsCancelled;
use crate::syntax::Point;

pub(crate) const KEYS_METHOD: &str = "sudoku/keys";
pub(crate) const CELL_METHOD: &str = "sudoku/cell";
/// Keys are answered in line, so one request must not hold up the others for long.
const MAX_KEYS: usize = 4096;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct KeysParams {
    pub(crate) text_document: OptionalVersionedTextDocumentIdentifier,
    pub(crate) position: Position,
    keys: Vec<NamedKey>,
    state: Option<String>,
    pencil: Option<bool>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum NamedKey {
    Name(String),
    Jump(Position),
}

#[derive(Serialize)]
pub(crate) struct KeysResult {
    edit: Option<TextEdit>,
    cursor: Position,
    /// Where the cursor would be, had it stayed in its cell.
    origin: Position,
    /// Why a key changed nothing, or more than its cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    state: String,
    /// No key acted on a board, so the editor may as well do what it usually does.
    plain: bool,
}

#[derive(Serialize)]
pub(crate) struct CellResult {
    name: String,
    range: Range,
    /// Keys are plain text there, so it should not be outlined.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    plain: bool,
}

impl Snapshot {
    /// Edits to an outdated version are void, so it stops as on a cancellation.
    pub(crate) fn format(
        &self,
        lines: ops::Range<usize>,
        is_cancelled: IsCancelled<'_>,
    ) -> Result<Vec<TextEdit>> {
        let is_void = || is_cancelled() || self.is_outdated();
        let edits = editing::format(&self.document, lines, &is_void);
        if is_void() { Err(Error::content_modified()) } else { Ok(self.text_edits(edits)) }
    }

    /// `None` if all the keys are plain text, and the first is no move.
    pub(crate) fn keys(&self, params: KeysParams) -> Result<Option<KeysResult>> {
        if params.text_document.version.is_some_and(|version| version != self.version) {
            return Err(Error::content_modified());
        }
        if params.keys.len() > MAX_KEYS {
            return Err(Error::invalid_params(format!("More than {MAX_KEYS} keys at once")));
        }
        if !self.settings.type_over {
            return Ok(None);
        }
        let encoding = self.capabilities.encoding;
        let point = |replay: &Replay, at: Position| {
            replay.text().point(at.line as usize, at.character as usize, encoding)
        };
        let mut replay = Replay::new(&self.document);
        let start = point(&replay, params.position);
        replay.move_to(start);
        replay.is_pencil = params.pencil == Some(true);
        replay.state = params.state.as_deref().and_then(read_state).unwrap_or_default();
        let starts_with_move = params.keys.first().is_some_and(|key| match key {
            NamedKey::Name(name) => name.starts_with("Arrow"),
            NamedKey::Jump(_) => true,
        });
        for key in params.keys {
            match key {
                NamedKey::Name(name) => replay.press(&read_key(&name)?),
                NamedKey::Jump(position) => replay.move_to(point(&replay, position)),
            }
        }
        let position = |at: Point| self.position_in(replay.text(), at);
        Ok((replay.has_acted || starts_with_move).then(|| KeysResult {
            edit: replay.edit().map(|edit| self.text_edit(edit)),
            cursor: position(replay.cursor),
            origin: position(replay.follow(start)),
            message: replay.objection.clone(),
            state: json!(replay.state).to_string(),
            plain: !replay.has_acted,
        }))
    }

    pub(crate) fn cell(&self, position: Position) -> Option<CellResult> {
        let cell = editing::current_cell(&self.document, self.point(position))?;
        let (name, range) = (cell.place.to_string(), self.span(cell.span));
        Some(CellResult { name, range, plain: !cell.is_outlined })
    }

    pub(crate) fn type_over(&self, position: Position, key: &str) -> Option<Vec<TextEdit>> {
        let key = key.chars().next().filter(|_| self.settings.type_over)?;
        Some(self.text_edits(editing::type_over(&self.document, self.point(position), key)?))
    }

    pub(crate) fn completions(&self, found: Vec<Completion>) -> Vec<CompletionItem> {
        found.into_iter().enumerate().map(|(rank, found)| self.completion(rank, found)).collect()
    }

    fn completion(&self, rank: usize, mut completion: Completion) -> CompletionItem {
        // Only new boards place the cursor, and they hold nothing that a snippet has to escape.
        let stop = completion.cursor.filter(|_| self.capabilities.snippets);
        stop.inspect(|&byte| completion.edit.text.insert_str(byte, "$0"));
        CompletionItem {
            label: completion.label,
            kind: Some(CompletionItemKind::VALUE),
            detail: Some(completion.detail),
            sort_text: Some(format!("{rank:02}")),
            filter_text: completion.filter,
            insert_text_format: stop.map(|_| InsertTextFormat::SNIPPET),
            text_edit: Some(self.text_edit(completion.edit).into()),
            ..Default::default()
        }
    }
}

fn read_key(name: &str) -> Result<Key> {
    let mut characters = name.chars();
    Ok(match (name, characters.next(), characters.as_str()) {
        ("Backspace", ..) => Key::Backspace,
        ("Delete", ..) => Key::Delete,
        ("ArrowLeft", ..) => Key::Arrow(Direction::Left),
        ("ArrowRight", ..) => Key::Arrow(Direction::Right),
        ("ArrowUp", ..) => Key::Arrow(Direction::Up),
        ("ArrowDown", ..) => Key::Arrow(Direction::Down),
        (_, Some('\n'), indent) if indent.trim_matches([' ', '\t']).is_empty() => {
            Key::Enter(indent.to_owned())
        }
        (_, Some(character), "") if character != '\r' => Key::Character(character),
        _ => return Err(Error::invalid_params(format!("Unknown key {name:.24?}"))),
    })
}

fn read_state(state: &str) -> Option<KeyState> {
    serde_json::from_str(state).ok()
}
