//! The four ways to cut a stretch of a line into cells.

use std::ops::Range;

use super::columns::Ruler;
use super::lexed::Line;
use super::symbol::{Class, EMPTY_WORDS};
use super::token::{Token, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cut {
    /// Each field between delimiters is a cell, an empty one too: `5,3,,,7`.
    Fields(Delimiter),
    /// Each character is a cell, and separators do not count: `53..7....`, `5 3 . | . 7 .`.
    Characters,
    /// Each atom is a cell, however long: `5 3 124 -1`.
    Atoms,
    /// Bars make even parts, and a space where a cell belongs is empty: `|53 | 7 |   |`.
    Columns(Ruler),
}

/// What parts fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Delimiter {
    Character(char),
    /// Any kind of bar.
    Bar,
    /// `</td>`, `<td/>` and their like, by the first letter of the name.
    EndTag(char),
}

impl Delimiter {
    /// Each thing in `range` that could be a delimiter, with its bytes.
    pub(crate) fn all(
        line: &Line,
        range: Range<usize>,
    ) -> impl Iterator<Item = (Delimiter, Range<usize>)> {
        // Most bytes are digits or spaces, and those need not be decoded.
        let is_candidate = move |&at: &usize| {
            !matches!(line.text.as_bytes()[at], b' ' | b'0'..=b'9')
                && line.text.is_char_boundary(at)
        };
        range.clone().filter(is_candidate).filter_map(move |at| {
            let (character, class) = (line.text[at..].chars().next()?, line.classes[at]);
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
                _ => Some((Delimiter::Character(character), bytes)),
            }
        })
    }

    /// A tag or a bracket ends its field, and any other delimiter starts one.
    pub(crate) fn ends_field(self) -> bool {
        matches!(self, Delimiter::EndTag(_) | Delimiter::Character(']' | ')' | '}'))
    }

    /// Whether it is a character of the author's own choice, as in `5-3-0-0-7`.
    pub(crate) fn is_own(self) -> bool {
        !self.is_usual() && !self.ends_field()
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
    pub(crate) fn delimiter(self) -> Option<Delimiter> {
        match self {
            Cut::Fields(delimiter) => Some(delimiter),
            _ => None,
        }
    }

    /// The cells of `body`, where about `wanted` are expected. `None` if it lacks the separators.
    pub(crate) fn apply(
        self,
        line: &Line,
        body: Range<usize>,
        wanted: usize,
    ) -> Option<Vec<Token>> {
        let list = || inside_brackets(line, body.clone());
        Some(match self {
            Cut::Columns(ruler) => {
                let written = if ruler.has_wide_cells() { Cut::Atoms } else { Cut::Characters };
                let mut tokens = written.apply(line, body.clone(), wanted)?;
                tokens.extend(ruler.blanks(line, body)?);
                tokens.sort_by_key(|token| token.bytes().start);
                tokens
            }
            Cut::Fields(close) if close.ends_field() => fields(line, body, close, wanted),
            Cut::Fields(delimiter) => fields(line, list(), delimiter, wanted),
            Cut::Atoms => {
                let mut tokens = Vec::with_capacity(wanted);
                tokens.extend(line.atoms(list()).map(|atom| Token::of_atom(line, atom)));
                tokens
            }
            Cut::Characters => characters(line, list()),
        })
    }
}

pub(crate) fn characters(line: &Line, body: Range<usize>) -> Vec<Token> {
    if line.is_all_cells() {
        let value = |at: usize| Value::of_byte(line.text.as_bytes()[at], line.classes[at]);
        return body.map(|at| Token::new(at..at + 1, value(at))).collect();
    }
    let mut tokens = Vec::with_capacity(body.len());
    let cells = line.characters(body).filter(|(.., class)| !class.separates());
    tokens.extend(cells.map(|(at, character, class)| {
        // In `|-1|4-|`, the `-1` is two cells and no word for an empty one.
        let class = if character == '1' { Class::Digit } else { class };
        Token::new(at..at + character.len_utf8(), Value::of_byte(character as u8, class))
    }));
    tokens
}

/// Leaves out the brackets around a row, with the commas and the code outside them.
fn inside_brackets(line: &Line, body: Range<usize>) -> Range<usize> {
    if line.is_all_cells() || !line.has(body.clone(), Class::Open) {
        return before_closing_bracket(line, body);
    }
    // "problem(1, [[5, 3, 0, 0, 7, 0, 0, 0, 0],"
    let cells = |range: Range<usize>| count_cells(line, range);
    if let Some(list) = first_inner_list(line, body.clone())
        && 3 * cells(list.clone()) > 2 * cells(body.clone())
    {
        return list;
    }
    // "[[5, 3, 0], [0, 7, 0], [0, 0, 0]],"
    let first_cell = line.trim(body.clone(), Class::separates).start;
    let opening = (body.start..first_cell).take_while(|&at| line.classes[at] != Class::Close);
    let start = opening.filter(|&at| line.classes[at] == Class::Open).last();
    before_closing_bracket(line, start.map_or(body.start, |bracket| bracket + 1)..body.end)
}

/// In any alphabet. `null` is one cell, and a word of the code is none.
fn count_cells(line: &Line, range: Range<usize>) -> usize {
    let cells_of = |atom: Range<usize>| {
        if EMPTY_WORDS.contains(&&line.text[atom.clone()]) { 1 } else { atom.len() }
    };
    let is_word = |atom: &Range<usize>| {
        line.words.binary_search_by_key(&atom.start, |word| word.start).is_ok()
    };
    line.atoms(range).filter(|atom| !is_word(atom)).map(cells_of).sum()
}

/// What the first list holds that has no other in it.
fn first_inner_list(line: &Line, body: Range<usize>) -> Option<Range<usize>> {
    let text = &line.text[body.clone()];
    let end = text.find([']', '}'])?;
    let start = text[..end].rfind(['[', '{'])? + 1;
    Some(body.start + start..body.start + end)
}

/// `body` up to the bracket that closes after its last cell.
fn before_closing_bracket(line: &Line, body: Range<usize>) -> Range<usize> {
    let is_content =
        |at: &usize| !line.classes[*at].separates() || line.classes[*at] == Class::Open;
    let last = body.clone().rfind(is_content).unwrap_or(body.start);
    body.start..(last..body.end).find(|&at| line.classes[at] == Class::Close).unwrap_or(body.end)
}

fn fields(line: &Line, body: Range<usize>, delimiter: Delimiter, wanted: usize) -> Vec<Token> {
    let (mut fields, mut start) = (Vec::with_capacity(wanted + 2), body.start);
    for (_, bytes) in Delimiter::all(line, body.clone()).filter(|(found, _)| *found == delimiter) {
        fields.push(start..bytes.start.max(start));
        start = bytes.end;
    }
    if !delimiter.ends_field() {
        fields.push(start..body.end);
    }
    if delimiter == Delimiter::Bar && fields.len() > 1 {
        drop_frame(line, &mut fields, wanted);
    }
    fields.into_iter().map(|field| field_token(line, field)).collect()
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
    // A blank cell is where its digit would go: after what opens it, amid the spaces there.
    let opens = |at: &usize| line.classes[*at] == Class::Open || line.text.as_bytes()[*at] == b'>';
    let quote = line.characters(field.clone()).find(|(.., class)| *class == Class::Quote);
    let after_opener = field.clone().rfind(opens).map_or(field.start, |at| at + 1);
    let start = quote.map_or(after_opener, |(at, quote, _)| at + quote.len_utf8());
    // Tabs are indentation.
    let start =
        (start..field.end).find(|&at| line.text.as_bytes()[at] != b'\t').unwrap_or(field.end);
    let spaces = line.characters(start..field.end).take_while(|(.., class)| *class == Class::Space);
    let count = spaces.clone().count();
    // The one space after a comma is no cell.
    let bytes = match spaces.clone().nth(count / 2) {
        Some((at, space, _)) if count == 1 && line.text[..at].ends_with(',') => {
            at + space.len_utf8()..at + space.len_utf8()
        }
        Some((at, space, _)) => at..at + space.len_utf8(),
        None => start..start,
    };
    Token::new(bytes, Value::Empty)
}
