//! Makes a [`Line`] of some text.

use std::cmp::Reverse;

use bytestring::ByteString;

use super::comment::{comment_start_beside, prefix};
use super::kind::{is_mostly_strokes, kind_of};
use super::lexed::{ExtraSymbols, Line, LineKind};
use super::markup::markup_length;
use super::symbol::{Class, is_binary};
use super::words::{find_words, is_prose, stretches};
use crate::syntax::span::MAX_LINE_BYTES;

pub(crate) fn lex(text: ByteString, symbols: &ExtraSymbols) -> Line {
    let mut line = Line { text, ..Line::default() };
    if line.text.len() > MAX_LINE_BYTES || is_binary(&line.text) {
        return line;
    }
    let code = &line.text[..comment_start_beside(&line.text, &symbols.empty)];
    line.classes = classes_of(code, &symbols.empty);
    line.body = line.code();
    if line.has(line.code(), Class::Other) {
        find_words(&mut line, symbols.letters);
        line.is_prose = is_prose(&line);
    }
    if line.has_words() {
        let richest = stretches(&line).min_by_key(|stretch| {
            let tally = line.count(stretch.clone());
            Reverse(tally.cells + tally.delimiters)
        });
        line.body = richest.unwrap_or_default();
    }
    line.tally = line.count(line.body.clone());
    line.is_bare = is_mostly_strokes(&line);
    line.kind = kind_of(&line);
    line.is_bare &= !matches!(line.kind, LineKind::Blank | LineKind::Comment);
    line
}

fn classes_of(code: &str, empty_symbol: &str) -> Vec<Class> {
    let bytes = code.as_bytes();
    let mut classes = Vec::with_capacity(code.len());
    if code.is_ascii() {
        classes.extend(bytes.iter().map(|&byte| Class::of(byte.into())));
    } else {
        classes.extend(code.chars().flat_map(|c| std::iter::repeat_n(Class::of(c), c.len_utf8())));
    }
    for at in memchr::memchr3_iter(b'<', b'\\', b'&', bytes) {
        classes[at..at + markup_length(&bytes[at..])].fill(Class::Markup);
    }
    for at in (0..prefix(code).len()).filter(|&at| bytes[at] == b'>') {
        classes[at] = Class::Markup;
    }
    if !empty_symbol.is_empty() {
        for (at, _) in code.match_indices(empty_symbol) {
            classes[at..at + empty_symbol.len()].fill(Class::Empty);
        }
    }
    classes
}
