//! The four ways to cut a stretch of a line into cells.

use std::ops::Range;

use itertools::Itertools;

use super::columns::Ruler;
use super::lexed::{Line, runs};
use super::symbol::Class;
use super::token::{Token, Value};
use crate::board::MAX_SIDE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cut {
    /// Each field between delimiters is a cell, an empty one too: `5,3,,,7`.
    Fields,
    /// Each character is a cell, and separators do not count: `53..7....`, `5 3 . | . 7 .`.
    Characters,
    /// Each atom is a cell, however long: `5 3 124 -1`.
    Atoms,
    /// Bars make even parts, and a space where a cell belongs is empty: `|53 | 7 |   |`.
    Columns(Ruler),
}

/// What parts fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Delimiter {
    Character(char),
    /// Any kind of bar.
    Bar,
    /// `</td>`, `<td/>` and their like, by the first letter of the name.
    EndTag(char),
}

impl Delimiter {
    pub(crate) const COMMA: Delimiter = Delimiter::Character(',');

    /// Each thing in `range` that could be a delimiter, with its bytes.
    pub(crate) fn all(
        line: &Line,
        range: Range<usize>,
    ) -> impl Iterator<Item = (Delimiter, Range<usize>)> {
        line.characters(range.clone()).filter_map(move |(at, character, class)| {
            let bytes = at..at + character.len_utf8();
            match class {
                Class::Bar => Some((Delimiter::Bar, bytes)),
                Class::Markup => {
                    let tag = line.end_tag(at).filter(|tag| at + tag.len() <= range.end)?;
                    let initial =
                        tag.chars().find(char::is_ascii_alphabetic).filter(|_| tag != "</tr>")?;
                    Some((Delimiter::EndTag(initial), at..at + tag.len()))
                }
                Class::Digit | Class::Quote | Class::Open => None,
                _ if character == ' ' || character == '0' => None,
                _ => Some((Delimiter::Character(character), bytes)),
            }
        })
    }

    /// Whether it is nothing but a delimiter, so that it can be trusted before any other cut is tried.
    pub(crate) fn is_usual(self) -> bool {
        matches!(
            self,
            Delimiter::Bar | Delimiter::EndTag(_) | Delimiter::Character(',' | ';' | '\t' | '&')
        )
    }
}

impl Cut {
    /// The cells of `body`, where about `wanted` are expected. `None` if it lacks the separators.
    pub(crate) fn apply(
        self,
        line: &Line,
        body: Range<usize>,
        delimiter: Delimiter,
        wanted: usize,
    ) -> Option<Vec<Token>> {
        if let Cut::Columns(ruler) = self {
            return ruler.cut(line, body);
        }
        if self == Cut::Fields && matches!(delimiter, Delimiter::Character(']' | ')' | '}')) {
            return fields(line, body, delimiter, wanted);
        }
        let body = inside_brackets(line, body);
        match self {
            Cut::Fields => fields(line, body, delimiter, wanted),
            Cut::Atoms => Some(line.atoms(body).map(|atom| Token::of_atom(line, atom)).collect()),
            _ => Some(characters(line, body)),
        }
    }
}

pub(crate) fn characters(line: &Line, body: Range<usize>) -> Vec<Token> {
    let classes = &line.classes[body.clone()];
    if !line.text[body.clone()].is_ascii() {
        let cells = line.characters(body).filter(|(.., class)| !class.separates());
        return cells.map(|(at, character, _)| Token::of_char(line, at, character)).collect();
    }
    let bytes = line.text.as_bytes()[body.clone()].iter().zip(classes).zip(body);
    let token = |((&byte, &class), at): ((&u8, &Class), usize)| {
        Token::new(at..at + 1, Value::of_byte(byte, class))
    };
    if line.is_plain() {
        return bytes.map(token).collect();
    }
    let mut tokens = Vec::with_capacity(classes.len().min(MAX_SIDE));
    tokens.extend(bytes.filter(|((_, class), _)| !class.separates()).map(token));
    tokens
}

/// Leaves out the brackets around a list, with the commas and the code outside them.
fn inside_brackets(line: &Line, body: Range<usize>) -> Range<usize> {
    if line.is_plain()
        || !line.classes[body.clone()]
            .iter()
            .any(|class| matches!(class, Class::Open | Class::Close))
    {
        return body;
    }
    let stretch = &line.text[body.clone()];
    let cells = |range: Range<usize>| line.count(range).cells;
    // A list that has most of the cells is the row, and the rest is code: `problem(1, [[5, 3, ...],`.
    if let Some(end) = stretch.find([']', '}'])
        && let Some(start) = stretch[..end].rfind(['[', '{'])
        && let list = (body.start + start + 1..body.start + end)
        && cells(list.clone()) * 3 > cells(body.clone()) * 2
    {
        return list;
    }
    let content = line.trim(body.clone(), Class::separates);
    let is = |class: Class| move |at: &usize| line.classes[*at] == class;
    let first_close = body.clone().find(is(Class::Close)).unwrap_or(body.end);
    let open = (body.start..content.start.min(first_close)).rfind(is(Class::Open));
    let start = open.map_or(body.start, |bracket| bracket + 1);
    let last = if content.is_empty() { start } else { content.end };
    let last_open = body.clone().rfind(is(Class::Open)).unwrap_or(0);
    start..(last.max(last_open)..body.end).find(is(Class::Close)).unwrap_or(body.end)
}

fn fields(
    line: &Line,
    body: Range<usize>,
    delimiter: Delimiter,
    wanted: usize,
) -> Option<Vec<Token>> {
    let (mut fields, mut start) = (Vec::with_capacity(wanted + 2), body.start);
    for (_, bytes) in Delimiter::all(line, body.clone()).filter(|(found, _)| *found == delimiter) {
        fields.push(start..bytes.start.max(start));
        start = bytes.end;
    }
    // A tag ends its field, and any other delimiter starts one.
    fields.extend((!matches!(delimiter, Delimiter::EndTag(_))).then_some(start..body.end));
    if fields.len() < 3 {
        return None;
    }
    if delimiter == Delimiter::Bar {
        drop_frame(line, &mut fields, wanted);
    }
    Some(fields.into_iter().map(|field| field_token(line, field)).collect())
}

/// Drops what only looks like a field: the outside of a frame, and the inside of a double bar.
fn drop_frame(line: &Line, fields: &mut Vec<Range<usize>>, wanted: usize) {
    let is_blank = |field: &mut Range<usize>| line.trim(field.clone(), Class::wraps).is_empty();
    if fields.len() != wanted || fields[0].is_empty() {
        fields.pop_if(is_blank);
        if is_blank(&mut fields[0]) {
            fields.remove(0);
        }
    }
    if fields.len() > wanted && fields.iter().any(|field| line.has(field.clone(), Class::Space)) {
        fields.retain(|field| !field.is_empty());
    }
}

fn field_token(line: &Line, field: Range<usize>) -> Token {
    let bare = line.trim(field.clone(), Class::wraps);
    if !bare.is_empty() {
        return Token::of_atom(line, bare);
    }
    // A blank cell is where its digit would go: between the quotes, or amid the spaces.
    let quotes = line.characters(field.clone()).filter(|(.., class)| *class == Class::Quote);
    let quoted = quotes
        .collect_tuple()
        .map(|((open, quote, _), (close, ..))| open + quote.len_utf8()..close);
    let opener = field.clone().rfind(|&at| {
        line.classes[at] == Class::Open
            || line.classes[at] == Class::Markup && line.text.as_bytes()[at] == b'>'
    });
    let inside = quoted.clone().unwrap_or(opener.map_or(field.start, |at| at + 1)..field.end);
    let spaces = runs(inside.clone(), |at| line.classes[at] == Class::Space).next();
    let spaces = spaces.unwrap_or(inside.end..inside.end);
    let count = line.characters(spaces.clone()).count();
    let is_cell = || count > 1 || quoted.is_some() || !line.text[..field.start].ends_with(',');
    let bytes = match line.characters(spaces.clone()).nth(count / 2) {
        Some((at, space, _)) if is_cell() => at..at + space.len_utf8(),
        _ => spaces.end..spaces.end,
    };
    Token::new(bytes, Value::Empty)
}
