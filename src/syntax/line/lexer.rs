//! Makes a [`Line`] of some text.

use std::cmp::Reverse;
use std::iter::repeat_n;
use std::mem::take;
use std::ops::Range;

use bytestring::ByteString;

use super::byte_kinds::ByteKinds;
use super::comment::{comment_start_beside, prefix};
use super::kind::{is_mostly_strokes, kind_of};
use super::lexed::{ExtraSymbols, Line, LineKind};
use super::markup::markup_length;
use super::symbol::{Class, is_binary};
use super::tally::Tally;
use super::words::{find_words, is_prose, stretches};
use crate::syntax::span::MAX_LINE_BYTES;

pub(crate) fn lex(text: ByteString, symbols: &ExtraSymbols) -> Line {
    let mut line = Line::default();
    lex_into(&mut line, text, symbols);
    line
}

/// As [`lex`], in the memory of a line that is no longer needed.
pub(crate) fn lex_into(line: &mut Line, text: ByteString, symbols: &ExtraSymbols) {
    let (mut classes, mut words) = (take(&mut line.classes), take(&mut line.words));
    classes.clear();
    words.clear();
    let byte_kinds = ByteKinds::of(&text);
    *line = Line { text, classes, words, byte_kinds, ..Line::default() };
    if line.text.len() > MAX_LINE_BYTES || !byte_kinds.is_simple() && is_binary(&line.text) {
        return;
    }

    classify(line, &symbols.empty);
    if line.has(line.code(), Class::Other) {
        find_words(line, symbols.letters);
        line.is_prose = is_prose(line);
    }
    line.code_tally = line.count(line.code());
    (line.body, line.tally) = richest_stretch(line);
    line.is_bare = is_mostly_strokes(line);
    line.kind = kind_of(line);
    line.is_bare &= !matches!(line.kind, LineKind::Blank | LineKind::Comment);
}

/// Gives each byte before the comment its class.
fn classify(Line { text, classes, byte_kinds, .. }: &mut Line, empty_symbol: &str) {
    let is_simple = byte_kinds.is_simple();
    let code =
        if is_simple { &text[..] } else { &text[..comment_start_beside(text, empty_symbol)] };
    if is_simple || code.is_ascii() {
        classes.extend(code.bytes().map(Class::of_ascii));
    } else {
        classes.extend(code.chars().flat_map(|c| repeat_n(Class::of(c), c.len_utf8())));
    }
    if !is_simple {
        mark_markup(code, classes);
    }
    if !empty_symbol.is_empty() {
        for (at, _) in code.match_indices(empty_symbol) {
            classes[at..at + empty_symbol.len()].fill(Class::Empty);
        }
    }
}

fn mark_markup(code: &str, classes: &mut [Class]) {
    let bytes = code.as_bytes();
    for at in memchr::memchr3_iter(b'<', b'\\', b'&', bytes) {
        classes[at..at + markup_length(&bytes[at..])].fill(Class::Markup);
    }
    for at in (0..prefix(code).len()).filter(|&at| bytes[at] == b'>') {
        classes[at] = Class::Markup;
    }
}

/// The first of the stretches between words that have most cells and delimiters, with its tally.
fn richest_stretch(line: &Line) -> (Range<usize>, Tally) {
    if !line.has_words() {
        return (line.code(), line.code_tally);
    }
    let counted = stretches(line).map(|stretch| (stretch.clone(), line.count(stretch)));
    counted.min_by_key(|(_, tally)| Reverse(tally.cells + tally.delimiters)).unwrap_or_default()
}
