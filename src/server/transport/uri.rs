//! Keeps a client's URIs as it wrote them.
//!
//! The protocol's types hold a `Url`, which normalises: Neovim's unnamed buffer `file://` would come
//! back as `file:///`, another buffer. So such a URI goes by an alias, which is undone on the way out.

use std::fmt::Write;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::OnceLock;

use memchr::memmem;
use tower_lsp::lsp_types::Url;

/// The start of every alias. It is random, so that no text of a document is taken for one.
static SCHEME: OnceLock<String> = OnceLock::new();

/// The URI itself if it would come back unchanged, or else its alias.
pub(crate) fn admit(written: &str) -> Url {
    if let Ok(url) = Url::parse(written)
        && url.as_str() == written
    {
        return url;
    }
    let scheme = SCHEME.get_or_init(|| format!("alias{:x}:", RandomState::new().hash_one(())));
    let mut alias = scheme.clone();
    written.bytes().for_each(|byte| _ = write!(alias, "{byte:02x}"));
    Url::parse(&alias).expect("a scheme and hexadecimal digits are a URL")
}

/// Puts the client's own string in the place of each alias in a message.
pub(crate) fn restore(json: Vec<u8>) -> Vec<u8> {
    let Some(scheme) = SCHEME.get() else { return json };
    let (mut restored, mut copied) = (Vec::with_capacity(json.len()), 0);
    for start in memmem::find_iter(&json, scheme) {
        let digits = start + scheme.len();
        let end = digits + json[digits..].iter().take_while(|it| it.is_ascii_hexdigit()).count();
        let quoted = serde_json::Value::from(decode(&json[digits..end])).to_string();
        restored.extend_from_slice(&json[copied..start]);
        restored.extend_from_slice(&quoted.as_bytes()[1..quoted.len() - 1]);
        copied = end;
    }
    restored.extend_from_slice(&json[copied..]);
    restored
}

/// The URI as the client wrote it.
pub(crate) fn written(uri: &Url) -> String {
    match SCHEME.get().and_then(|scheme| uri.as_str().strip_prefix(scheme)) {
        Some(digits) => decode(digits.as_bytes()),
        None => uri.to_string(),
    }
}

/// The file that the URI names, if it names one.
pub(crate) fn file_path(uri: &Url) -> Option<PathBuf> {
    Url::parse(&written(uri)).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

fn decode(digits: &[u8]) -> String {
    let byte = |pair: &[u8]| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok();
    String::from_utf8_lossy(&digits.chunks(2).filter_map(byte).collect::<Vec<u8>>()).into_owned()
}
