//! The keys and the indentation of JSON and YAML. The text need not be valid as either.

use std::borrow::Cow;
use std::iter::successors;
use std::ops::Range;

use crate::syntax::{Grid, Lines, MAX_ROW_BYTES, WINDOW, comment_start};

/// The name before a colon that starts a field.
pub(super) struct Key<'a> {
    pub(super) name: &'a str,
    /// The byte after the colon.
    pub(super) end: usize,
}

impl Key<'_> {
    /// It may stand after the dash or the brace that opens its item.
    pub(super) fn parse(text: &str) -> Option<Key<'_>> {
        let field = text.trim_start_matches([' ', '\t', '-', '{', '}', ',']);
        let (name, rest) = match field.chars().next()? {
            quote @ ('"' | '\'') => field[1..].split_once(quote)?,
            _ => field.split_at(field.find(|c: char| !c.is_alphanumeric() && !"_- ".contains(c))?),
        };
        let value = rest.trim_start().strip_prefix(':')?;
        (!name.is_empty()).then(|| Key { name: name.trim(), end: text.len() - value.len() })
    }
}

/// How far in a line stands, unless it is blank or a comment. YAML lets a list stand right below its key,
/// so a dash counts as half a step.
pub(super) fn depth(line: &str) -> Option<usize> {
    let code = line[..comment_start(line)].trim_end();
    let content = code.trim_start();
    (!content.is_empty()).then(|| 2 * (code.len() - content.len()) + usize::from(has_dash(line)))
}

pub(super) fn has_dash(line: &str) -> bool {
    line.trim_start().starts_with("- ") || line.trim() == "-"
}

/// Whether the line opens an object that is the value of no key.
pub(super) fn has_brace(line: &str) -> bool {
    line.trim_start_matches([' ', '\t', '}', ',']).starts_with('{')
}

/// A line that opens something, and the deeper lines below it.
#[derive(Clone)]
pub(super) struct Nest<'l> {
    pub(super) head: Cow<'l, str>,
    /// With the line of its closing bracket.
    pub(super) lines: Range<usize>,
}

/// The field whose value a board is, and the object or YAML item that has this field. The two can
/// start on one line.
pub(super) struct Item<'l> {
    pub(super) field: Nest<'l>,
    pub(super) whole: Nest<'l>,
}

impl<'l> Item<'l> {
    /// `last` is the last line that is known to be in it.
    pub(super) fn of(lines: &'l dyn Lines, grid: &Grid, last: usize) -> Option<Item<'l>> {
        let mut nests = nests(lines, grid, last);
        let field = nests.find(|nest| Key::parse(&nest.head).is_some())?;
        let opens = |nest: &Nest<'_>| has_dash(&nest.head) || has_brace(&nest.head);
        let whole = if opens(&field) { field.clone() } else { nests.next()? };
        (opens(&whole) || Key::parse(&whole.head).is_some()).then_some(Item { field, whole })
    }
}

/// What starts on a board's first line, and then all that holds it, from the inside out.
pub(super) fn nests<'l>(
    lines: &'l dyn Lines,
    grid: &Grid,
    last: usize,
) -> impl Iterator<Item = Nest<'l>> + use<'l> {
    let (first, own_last) = grid.lines().into_inner();
    let deep_lines = move |numbers: Box<dyn Iterator<Item = usize>>| {
        let short = move |at| Some((at, lines.line(at).filter(|it| it.len() <= MAX_ROW_BYTES)?));
        numbers.map_while(short).filter_map(|(at, text)| Some((at, depth(&text)?, text)))
    };
    let is_long = grid.first_row().text.len() > MAX_ROW_BYTES;
    let top = if is_long { first + 1 } else { first.saturating_sub(WINDOW) };
    let mut above = deep_lines(Box::new((top..=first).rev()));
    let heads = successors(above.next(), move |&(_, inner, _)| above.find(|it| it.1 < inner));
    heads.map(move |(start, own, head)| {
        let mut end = own_last + 1;
        for (at, depth, text) in deep_lines(Box::new(end..=last + WINDOW)) {
            let closes = depth == own && text.trim_start().starts_with(['}', ']']);
            if depth > own || closes {
                end = at + 1;
            }
            if depth <= own {
                break;
            }
        }
        Nest { head, lines: start..end }
    })
}

/// The innermost brackets of one kind around some bytes of a line, if they are near.
pub(super) fn enclosing(
    line: &str,
    inner: Range<usize>,
    [open, close]: [u8; 2],
) -> Option<Range<usize>> {
    let unmatched = |places: &mut dyn Iterator<Item = usize>, wanted: u8, other: u8| {
        let mut depth = 0;
        places.take(MAX_ROW_BYTES).find(|&at| {
            let byte = line.as_bytes()[at];
            depth += i32::from(byte == other) - i32::from(byte == wanted);
            depth < 0
        })
    };
    let start = unmatched(&mut (0..inner.start).rev(), open, close)?;
    Some(start..unmatched(&mut (inner.end..line.len()), close, open)? + 1)
}
