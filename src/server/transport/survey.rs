//! What can be told of a large message at a glance, before it is parsed.

use serde::de::DeserializeOwned;
use tower_lsp::jsonrpc::Id;

#[derive(Default)]
pub(super) struct Survey {
    /// About how many keys and values it has.
    pub(super) values: usize,
    pub(super) id: Option<Id>,
    /// The URI of the document that it is about.
    pub(super) uri: Option<String>,
}

impl Survey {
    pub(super) fn of(json: &[u8]) -> Survey {
        let mut survey = Survey::default();
        let (mut at, mut depth) = (0, 0_usize);
        // The last string, and the last key among the parameters.
        let (mut string, mut parameter): (&[u8], &[u8]) = (b"", b"");
        while let Some(&byte) = json.get(at) {
            at += 1;
            survey.values += usize::from(matches!(byte, b',' | b':' | b'[' | b'{'));
            match (byte, depth, string) {
                (b'"', ..) => {
                    string = up_to_quote(&json[at..]);
                    at += string.len() + 1;
                }
                (b'[' | b'{', ..) => depth += 1,
                (b']' | b'}', ..) => depth = depth.saturating_sub(1),
                (b':', 1, b"id") if survey.id.is_none() => survey.id = first_value(&json[at..]),
                (b':', 2, _) => parameter = string,
                (b':', 3, b"uri") if parameter == b"textDocument" && survey.uri.is_none() => {
                    survey.uri = first_value(&json[at..]);
                }
                _ => {}
            }
        }
        survey
    }
}

fn up_to_quote(json: &[u8]) -> &[u8] {
    let backslashes = |end: usize| json[..end].iter().rev().take_while(|&&it| it == b'\\').count();
    let end = memchr::memchr_iter(b'"', json).find(|&quote| backslashes(quote) % 2 == 0);
    &json[..end.unwrap_or(json.len())]
}

/// The string or number that `json` starts with, if it is short.
fn first_value<T: DeserializeOwned>(json: &[u8]) -> Option<T> {
    const MAX_BYTES: usize = 64 << 10;
    let start = &json[..json.len().min(MAX_BYTES)];
    serde_json::Deserializer::from_slice(start).into_iter().next()?.ok()
}
