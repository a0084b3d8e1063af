//! The keys and the indentation of JSON and YAML. The text need not be valid as either.

use std::borrow::Cow;
use std::iter::successors;
use std::ops::Range;

use itertools::Itertools;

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

/// What a key or the head of a column says of its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Puzzle,
    Solution,
    /// It names a board in every record alike, and could be either.
    Board,
}

impl Role {
    pub(super) fn of(name: &str) -> Option<Role> {
        let name = name.to_lowercase();
        Some(match name.strip_suffix('s').unwrap_or(&name) {
            "puzzle" | "quiz" | "quizze" | "question" | "input" => Role::Puzzle,
            "solution" | "answer" | "output" | "target" => Role::Solution,
            "board" | "grid" | "sudoku" | "value" | "data" | "content" => Role::Board,
            _ => return None,
        })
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

pub(super) fn parts_documents(line: &str) -> bool {
    line.trim_end() == "---"
}

/// A line that opens something, and the deeper lines below it.
pub(super) struct Nest<'l> {
    pub(super) head: Cow<'l, str>,
    /// With the line of its closing bracket.
    pub(super) lines: Range<usize>,
}

impl Nest<'_> {
    /// Whether it is an element of a list, and not the value of a key.
    fn is_listed(&self) -> bool {
        has_dash(&self.head) || self.head.trim_start().starts_with('{')
    }

    pub(super) fn key(&self) -> Option<&str> {
        Key::parse(&self.head).map(|key| key.name)
    }
}

/// The object, YAML item or YAML document that a board is in.
pub(super) struct Item<'l> {
    pub(super) lines: Range<usize>,
    /// The key whose value it is.
    pub(super) name: Option<String>,
    /// Its field that holds the board.
    pub(super) field: Nest<'l>,
}

impl<'l> Item<'l> {
    /// `last` is the last line that is known to be in it.
    pub(super) fn of(lines: &'l dyn Lines, grid: &Grid, last: usize) -> Option<Item<'l>> {
        let mut nests = nests(lines, grid, last);
        let mut field = nests.find(|nest| nest.key().is_some())?;
        while !field.is_listed() {
            let Some(outer) = nests.next() else { return Item::document(lines, field) };
            if outer.is_listed() {
                return Some(Item { lines: outer.lines, name: None, field });
            }
            // In `input: { grid: ... }`, the record is further out.
            if Role::of(outer.key()?).is_none() {
                return Some(Item {
                    name: outer.key().map(String::from),
                    lines: outer.lines,
                    field,
                });
            }
            field = outer;
        }
        Some(Item { lines: field.lines.clone(), name: None, field })
    }

    /// Lines of prose can start with a word and a colon too, but not all do, and each with another.
    fn document(lines: &'l dyn Lines, field: Nest<'l>) -> Option<Item<'l>> {
        let text = |at: usize| {
            lines.line(at).filter(|it| it.len() <= MAX_ROW_BYTES && !parts_documents(it))
        };
        let above = (0..field.lines.start).rev().map_while(text).take(WINDOW).count();
        let start = field.lines.start - above;
        let own = (start..field.lines.start + WINDOW).map_while(text).collect_vec();
        let top = own.iter().filter(|line| depth(line) == Some(0));
        let keys: Vec<&str> =
            top.map(|line| Some(Key::parse(line)?.name)).collect::<Option<_>>()?;
        let end = start + own.iter().rposition(|line| depth(line).is_some())? + 1;
        // The dashes above it go with it.
        let lines = start.saturating_sub(1)..end.max(field.lines.end);
        let is_record =
            above < WINDOW && keys.iter().all_unique() && Role::of(field.key()?).is_some();
        is_record.then_some(Item { lines, name: None, field })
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
