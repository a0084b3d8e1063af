//! Makes a [`Line`] of some text.

use std::cmp::Reverse;
use std::iter::repeat_n;
use std::mem::take;
use std::ops::Range;

use bytestring::ByteString;

use super::comment::{comment_start_beside, prefix};
use super::kind::{is_mostly_strokes, kind_of};
use super::lexed::{ExtraSymbols, Line, LineKind};
use super::markup::markup_length;
use super::symbol::{Class, is_binary};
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
    let is_simple = is_simple(&text);
    *line = Line { text, classes, words, is_simple, ..Line::default() };
    if line.text.len() > MAX_LINE_BYTES || !is_simple && is_binary(&line.text) {
        return;
    }

    classify(line, &symbols.empty);
    line.body = line.code();
    if line.has(line.code(), Class::Other) {
        find_words(line, symbols.letters);
        line.is_prose = is_prose(line);
    }
    if line.has_words() {
        line.body = richest_stretch(line);
    }
    line.tally = line.count(line.body.clone());
    line.is_bare = is_mostly_strokes(line);
    line.kind = kind_of(line);
    line.is_bare &= !matches!(line.kind, LineKind::Blank | LineKind::Comment);
}

/// Most rows and most prose are, and they skip the searches for comments, markup and fences.
fn is_simple(text: &str) -> bool {
    static IS_SIMPLE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], b' ');
        while byte <= b'~' {
            let may_start_comment = matches!(byte, b'#' | b'%' | b';' | b'/');
            let may_be_markup = matches!(byte, b'<' | b'>' | b'\\' | b'&' | b'`' | b'~');
            let looks_like_zero = byte == b'O';
            table[byte as usize] = !(may_start_comment || may_be_markup || looks_like_zero);
            byte += 1;
        }
        table
    };
    text.bytes().fold(true, |all, byte| all & IS_SIMPLE[usize::from(byte)])
}

/// Gives each byte before the comment its class.
fn classify(Line { text, classes, is_simple, .. }: &mut Line, empty_symbol: &str) {
    let code =
        if *is_simple { &text[..] } else { &text[..comment_start_beside(text, empty_symbol)] };
    if *is_simple || code.is_ascii() {
        classes.extend(code.bytes().map(Class::of_ascii));
    } else {
        classes.extend(code.chars().flat_map(|c| repeat_n(Class::of(c), c.len_utf8())));
    }
    if !*is_simple {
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

/// The first of the stretches between words that have most cells and delimiters.
fn richest_stretch(line: &Line) -> Range<usize> {
    let richest = stretches(line).min_by_key(|stretch| {
        let tally = line.count(stretch.clone());
        Reverse(tally.cells + tally.delimiters)
    });
    richest.unwrap_or_default()
}
