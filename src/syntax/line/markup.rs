//! Tags, entities and LaTeX commands, which part cells as spaces do.

use itertools::Itertools;

use crate::board::CLASSIC_SIDE;

const MAX_TAG_BYTES: usize = 200;

/// The length of the tag, command or entity that `bytes` starts with, or 0.
pub(super) fn markup_length(bytes: &[u8]) -> usize {
    let name = bytes[1..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    match bytes {
        // A line end in a string, before a row of letters.
        [b'\\', b'n', b'A'..=b'Z', ..] => 2,
        // "\begin{tabular}{|ccc|}"
        _ if bytes.starts_with(b"\\begin{") || bytes.starts_with(b"\\end{") => {
            let rest =
                bytes.iter().take(MAX_TAG_BYTES).take_while(|byte| !byte.is_ascii_whitespace());
            rest.positions(|&byte| byte == b'}').last().unwrap_or(name) + 1
        }
        [b'\\', ..] => 1 + name,
        [b'&', ..] if name > 1 && bytes.get(1 + name) == Some(&b';') => name + 2,
        [b'<', next, ..] if name > 0 || *next == b'/' => {
            let tag = &bytes[..tag_length(bytes).unwrap_or(0)];
            // <row cells="53..7...."/>
            let cells = tag.iter().filter(|byte| byte.is_ascii_digit() || **byte == b'.').count();
            if cells < CLASSIC_SIDE { tag.len() } else { 0 }
        }
        _ => 0,
    }
}

/// The tag that `text` starts with, if it ends an element: `</td>` or `<td/>`.
pub(super) fn end_tag(text: &str) -> Option<&str> {
    if !text.starts_with('<') {
        return None;
    }
    let tag = &text[..tag_length(text.as_bytes())?];
    (tag.starts_with("</") || tag.ends_with("/>")).then_some(tag)
}

fn tag_length(bytes: &[u8]) -> Option<usize> {
    Some(bytes.iter().take(MAX_TAG_BYTES).position(|&byte| byte == b'>')? + 1)
}
