//! Turns a frame into a JSON-RPC message, or into the error that answers it.

use serde_json::Value;
use tower_lsp::jsonrpc::{Error, Id, Request, Response};
use tower_lsp::lsp_types::Url;

use super::frames::{Frame, MAX_MESSAGE_BYTES};
use super::survey::Survey;
use super::uri;

/// Parsed, a key or a value can take 300 bytes, however short it is written.
const MAX_VALUES: usize = 4_000_000;

pub(crate) enum Message {
    /// A request or a notification, and the document that it is about.
    Request(Request, Option<Url>),
    Response(Response),
}

/// Why a message is dropped.
pub(crate) struct Rejection {
    pub(super) id: Id,
    pub(super) error: Error,
    pub(super) is_over_limit: bool,
}

impl Rejection {
    /// For a message that would take too much memory to parse.
    pub(super) fn of(survey: &Survey) -> Option<Rejection> {
        if survey.values <= MAX_VALUES {
            return None;
        }
        let rejection =
            Rejection::over_limit(format!("{} million JSON values", MAX_VALUES / 1_000_000));
        Some(Rejection { id: survey.id.clone().unwrap_or(Id::Null), ..rejection })
    }

    fn over_limit(limit: String) -> Rejection {
        let message =
            format!("A message to sudoku-lsp is larger than the limit of {limit}, and was skipped");
        Rejection { is_over_limit: true, ..Rejection::unreadable(message) }
    }

    fn unreadable(message: String) -> Rejection {
        let error = Error { message: message.into(), ..Error::parse_error() };
        Rejection { id: Id::Null, error, is_over_limit: false }
    }

    fn invalid(id: Id) -> Rejection {
        Rejection { id, error: Error::invalid_request(), is_over_limit: false }
    }
}

impl Message {
    pub(crate) fn decode(frame: Frame) -> Result<Message, Rejection> {
        let value = match frame {
            Frame::Body(body) => parse(body).map_err(|error| {
                Rejection::unreadable(format!("The message is not JSON: {error}"))
            }),
            Frame::Broken => Err(Rejection::unreadable(
                "The message has no Content-Length, or a wrong one".to_owned(),
            )),
            Frame::TooLarge => {
                Err(Rejection::over_limit(format!("{} MiB", MAX_MESSAGE_BYTES >> 20)))
            }
        }?;
        let Value::Object(mut fields) = value else { return Err(Rejection::invalid(Id::Null)) };
        let id = fields.remove("id").map(serde_json::from_value::<Id>).transpose();
        let id = id.map_err(|_| Rejection::invalid(Id::Null))?;

        if let Some(Value::String(method)) = fields.remove("method") {
            let mut request = Request::build(method);
            if let Some(id) = id {
                request = request.id(id);
            }
            let mut document = None;
            if let Some(mut params) = fields.remove("params") {
                document = admit_document(&mut params);
                request = request.params(params);
            }
            return Ok(Message::Request(request.finish(), document));
        }
        let id = id.unwrap_or(Id::Null);
        let outcome = match (fields.remove("result"), fields.remove("error")) {
            (Some(result), None | Some(Value::Null)) => Ok(result),
            (_, Some(error)) => {
                Err(serde_json::from_value(error).unwrap_or_else(|_| Error::internal_error()))
            }
            (None, None) => return Err(Rejection::invalid(id)),
        };
        Ok(Message::Response(Response::from_parts(id, outcome)))
    }
}

/// Puts the URI that the document goes by in the place of the client's.
fn admit_document(params: &mut Value) -> Option<Url> {
    let Value::String(written) = params.get_mut("textDocument")?.get_mut("uri")? else {
        return None;
    };
    let document = uri::admit(written);
    document.as_str().clone_into(written);
    Some(document)
}

/// Bad text becomes U+FFFD. Dropping the message instead would leave the document out of step.
fn parse(body: Vec<u8>) -> serde_json::Result<Value> {
    serde_json::from_slice(&body).or_else(|_| {
        let mut text = String::from_utf8_lossy(&body).into_owned().into_bytes();
        replace_lone_surrogates(&mut text);
        serde_json::from_slice(&text)
    })
}

fn replace_lone_surrogates(json: &mut [u8]) {
    let unit_at = |json: &[u8], at: usize| {
        let hex = json.get(at..at + 6)?.strip_prefix(b"\\u")?;
        u16::from_str_radix(str::from_utf8(hex).ok()?, 16).ok()
    };
    let mut at = 0;
    while let Some(offset) = json.get(at..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        at += offset;
        match (unit_at(json, at), unit_at(json, at + 6)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => at += 6,
            (Some(0xD800..=0xDFFF), _) => json[at + 2..at + 6].copy_from_slice(b"fffd"),
            _ => {}
        }
        at += 2;
    }
}
