//! The fields that stand beside a board: in an object, a YAML item or a line of a table.

use std::iter::once;
use std::ops::Range;

use itertools::Itertools;

use super::nesting::{Item, Key, Role, depth, enclosing};
use crate::syntax::{Form, Grid, Lines, MAX_ROW_BYTES, Point, Row, Span, WINDOW, comment_start};

const DELIMITERS: [u8; 4] = *b",\t;|";
/// What programs write for no value, in any case.
const BLANKS: [&str; 12] =
    ["", "nan", ".nan", "<na>", "null", "none", "nil", "na", "n/a", "#n/a", "~", "[]"];

pub(super) struct Field {
    /// Its key or the head of its column. It is empty if there is neither.
    pub(super) name: String,
    /// The value, without its quotes and escapes.
    pub(super) text: String,
    /// The value as it is written.
    pub(super) span: Span,
    /// Whether the value is a list, an object or a block of lines.
    pub(super) is_nested: bool,
}

impl Field {
    fn new(name: &str, line: usize, text: &str, bytes: Range<usize>) -> Field {
        let written = text[bytes.clone()].trim_start();
        let span = Span::new(line, bytes.end - written.len()..bytes.end);
        let written = written.trim_end();
        let bare = || written.trim_matches(['"', '\'']).replace("\"\"", "\"");
        let text = if written.starts_with('"') { serde_json::from_str(written).ok() } else { None };
        let span = Span { end: span.start + written.len(), ..span };
        let is_nested = written.starts_with(['[', '{', '|', '>']) && written != "[]";
        Field { name: name.to_owned(), text: text.unwrap_or_else(bare), span, is_nested }
    }

    /// The field that these bytes are, if they have a key.
    fn keyed(line: usize, text: &str, bytes: Range<usize>) -> Option<Field> {
        let key = Key::parse(&text[bytes.clone()])?;
        Some(Field::new(key.name, line, text, bytes.start + key.end..bytes.end))
    }

    pub(super) fn is_blank(&self) -> bool {
        BLANKS.iter().any(|blank| self.text.trim().eq_ignore_ascii_case(blank))
    }
}

pub(super) struct Fields {
    pub(super) all: Vec<Field>,
    /// The index of the board's own.
    pub(super) own: usize,
    pub(super) source: Source,
}

pub(super) enum Source {
    /// An object or an item, which may itself be the value of a key.
    Keys(Option<String>),
    /// A line with this delimiter.
    Table(u8),
}

impl Fields {
    /// `header` is the first line of the text.
    pub(super) fn of(lines: &dyn Lines, grid: &Grid, header: &str) -> Option<Fields> {
        let (row, is_one_line) = (grid.first_row(), grid.form == Form::OneLine);
        let (all, source) = (is_one_line.then(|| in_object(row)).flatten())
            .or_else(|| in_item(lines, grid))
            .or_else(|| is_one_line.then(|| in_table(row, header))?)?;
        let start = row.cells_span().start_point();
        let own = all.iter().rposition(|field| field.span.start_point() <= start)?;
        Some(Fields { all, own, source })
    }
}

fn in_object(row: &Row) -> Option<(Vec<Field>, Source)> {
    let cells = row.cells_span().bytes();
    let (mut inner, mut object, mut name) = (cells.clone(), None, None);
    // In `"input": {"grid": ...}`, the record is further out.
    while (object.is_none() || name.is_some_and(|it| Role::of(it).is_some()))
        && let Some(outer) = enclosing(&row.text, inner, *b"{}")
    {
        let lead = row.text[..outer.start].trim_end().strip_suffix("\":");
        name = lead.and_then(|it| Some(it.rsplit_once('"')?.1));
        (inner, object) = (outer.clone(), Some(outer));
    }
    let parts = object.map(|it| split(&row.text, it.start + 1..it.end - 1, b',', &cells))?;
    let all = parts.filter_map(|part| Field::keyed(row.line, &row.text, part)).collect_vec();
    (!all.is_empty()).then_some((all, Source::Keys(name.map(String::from))))
}

fn in_item(lines: &dyn Lines, grid: &Grid) -> Option<(Vec<Field>, Source)> {
    let first = grid.first_row().line;
    let Item { lines: numbers, name, field } = Item::of(lines, grid, first)?;
    let numbers = numbers.start..numbers.end.min(first + WINDOW);
    let own = numbers.filter_map(|at| {
        Some((at, lines.line(at).filter(|it| column(it) == column(&field.head))?))
    });
    let all = own.flat_map(|(number, text)| fields_of_line(number, &text));
    Some((all.collect(), Source::Keys(name)))
}

/// In JSON, commas part them. In YAML, there is one.
fn fields_of_line(number: usize, text: &str) -> Vec<Field> {
    let Some(key) = Key::parse(text) else { return Vec::new() };
    let (start, value) = (column(text), key.end);
    if text[start..].starts_with('"') {
        let parts = split(text, start..text.len(), b',', &(0..0));
        return parts.filter_map(|part| Field::keyed(number, text, part)).collect();
    }
    // Within quotes, a marker starts no comment.
    let quote = text[value..].trim_start().chars().next().filter(|c| matches!(c, '"' | '\''));
    let quotes = text[value..].match_indices(|c| Some(c) == quote).map(|(at, _)| value + at);
    let is_escaped =
        |&at: &usize| text[..at].ends_with(['\\', '\'']) || text[at + 1..].starts_with('\'');
    let from = quotes.skip(1).find(|at| !is_escaped(at)).unwrap_or(value);
    let code = text[..from + comment_start(&text[from..])].trim_end().trim_end_matches(',');
    Vec::from_iter(Field::keyed(number, text, 0..code.len()))
}

/// Where a line's first key starts.
fn column(text: &str) -> usize {
    text.len() - text.trim_start_matches([' ', '\t', '-', '{']).len()
}

/// The board has to fill one of several fields of its line, or of its list.
fn in_table(row: &Row, header: &str) -> Option<(Vec<Field>, Source)> {
    if row.text.len() > MAX_ROW_BYTES {
        return None;
    }
    let (text, code) = (&*row.text, comment_start(&row.text).max(row.body.end));
    let list = enclosing(text, row.body.clone(), *b"[]").map(|it| it.start + 1..it.end - 1);
    let is_padding = |text: &str| text.chars().all(|c| matches!(c, ' ' | '"'));
    let is_board = |part: &Range<usize>| {
        [part.start..row.body.start, row.body.end..part.end]
            .into_iter()
            .all(|beside| text.get(beside).is_some_and(is_padding))
    };
    DELIMITERS.into_iter().find_map(|delimiter| {
        let parts =
            split(text, list.clone().unwrap_or(0..code), delimiter, &row.body).collect_vec();
        let own = parts.iter().position(is_board).filter(|_| parts.len() > 1)?;
        let names = columns(header, delimiter).collect_vec();
        let has_header = names.len() == parts.len() && is_name(names[own]);
        let name = |index: usize| if has_header { names[index] } else { "" };
        let field = |(index, part)| Field::new(name(index), row.line, text, part);
        Some((parts.iter().cloned().enumerate().map(field).collect(), Source::Table(delimiter)))
    })
}

/// Whether the text is mostly letters, and so no board.
fn is_name(text: &str) -> bool {
    2 * text.matches(|c: char| c.is_alphabetic() && !matches!(c, 'x' | 'X')).count()
        > text.chars().count()
}

/// The fields of a line, as the heads of columns.
pub(super) fn columns(line: &str, delimiter: u8) -> impl Iterator<Item = &str> {
    let end = if line.len() <= MAX_ROW_BYTES { line.len() } else { 0 };
    split(line, 0..end, delimiter, &(0..0)).map(|part| line[part].trim_matches([' ', '"']))
}

/// Cuts at each delimiter that is not in quotes, in brackets or in the `board`.
fn split(
    text: &str,
    whole: Range<usize>,
    delimiter: u8,
    board: &Range<usize>,
) -> impl Iterator<Item = Range<usize>> + use<> {
    let (bytes, mut is_quoted, mut level) = (text.as_bytes(), false, 0_usize);
    let (mut parts, mut start) = (Vec::new(), whole.start);
    for at in whole.clone() {
        match bytes[at] {
            b'"' if !bytes[..at].ends_with(b"\\") => is_quoted = !is_quoted,
            _ if is_quoted => {}
            b'[' | b'{' => level += 1,
            b']' | b'}' => level = level.saturating_sub(1),
            byte if byte == delimiter && level == 0 && !board.contains(&at) => {
                parts.push(std::mem::replace(&mut start, at + 1)..at);
            }
            _ => {}
        }
    }
    parts.into_iter().chain(once(start..whole.end))
}

/// The field of a record that is there for its solution, though it holds none.
pub(crate) enum Room {
    /// Its value, what that says unless it is blank, and the puzzle's own value with its quotes or brackets.
    Field { span: Span, stray: Option<String>, puzzle: Range<Point> },
    /// It holds more than a word.
    Taken,
}

impl Room {
    /// It is the field in which the `model` has its solution, or else one that is named so.
    pub(crate) fn of(lines: &dyn Lines, puzzle: &Grid, model: Option<&Grid>) -> Option<Room> {
        let header = lines.line(0)?;
        let Fields { all, own, .. } = Fields::of(lines, puzzle, &header)?;
        let model = model.and_then(|solution| Fields::of(lines, solution, &header));
        let is_alike = |(index, field): &(usize, &Field)| match &model {
            Some(model) if field.name.is_empty() => {
                (*index, all.len()) == (model.own, model.all.len())
            }
            Some(model) => field.name == model.all[model.own].name,
            None if field.name.is_empty() => *index == own + 1 && field.is_blank(),
            None => Role::of(&field.name) == Some(Role::Solution),
        };
        let (_, field) = all.iter().enumerate().filter(|it| it.0 != own).find(is_alike)?;
        let [here, below] =
            [0, 1].map(|down| lines.line(field.span.line + down).and_then(|it| depth(&it)));
        let has_lines =
            field.span.line != all[own].span.line && field.span.bytes().is_empty() && below > here;
        if field.is_nested || has_lines {
            return Some(Room::Taken);
        }

        let (value, last) = (all[own].span, puzzle.last_row().line);
        let mut end = value.end_point();
        if last > value.line {
            end.line = Item::of(lines, puzzle, last)?.field.lines.end - 1;
            end.byte = lines.line(end.line)?.trim_end().trim_end_matches(',').len();
        }
        let stray = (!field.is_blank()).then(|| field.text.clone());
        Some(Room::Field { span: field.span, stray, puzzle: value.start_point()..end })
    }
}
