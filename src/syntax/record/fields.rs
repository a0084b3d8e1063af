//! The fields that stand beside a board: in an object, a YAML item or a line of a table.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;

use super::nesting::{Item, Key, depth, enclosing};
use crate::syntax::{Form, Grid, Lines, MAX_ROW_BYTES, Point, Row, Span, WINDOW, comment_start};

const DELIMITERS: [u8; 4] = *b",\t;|";
/// What programs write for no value, in any case.
const BLANKS: [&str; 10] = ["", "nan", "null", "none", "nil", "na", "n/a", "#n/a", "~", "[]"];
/// Parts of the names of a field for a solution.
const SOLUTION_NAMES: [&str; 4] = ["solution", "solved", "answer", "output"];

pub(super) struct Field {
    /// Its key or the head of its column. It is empty if there is neither.
    pub(super) name: String,
    /// The value, without its quotes and escapes.
    pub(super) text: String,
    /// The value as it is written.
    pub(super) span: Span,
}

impl Field {
    fn new(name: &str, line: usize, text: &str, bytes: Range<usize>) -> Field {
        let written = text[bytes.clone()].trim_start();
        let span = Span::new(line, bytes.end - written.len()..bytes.end);
        let written = written.trim_end();
        let bare = || written.trim_matches(['"', '\'']).replace("\"\"", "\"");
        let text = if written.starts_with('"') { serde_json::from_str(written).ok() } else { None };
        let span = Span { end: span.start + written.len(), ..span };
        Field { name: name.to_owned(), text: text.unwrap_or_else(bare), span }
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
    let object = enclosing(&row.text, row.body.clone(), *b"{}")?;
    let parts = split(&row.text, object.start + 1..object.end - 1, b',', &row.body);
    let all = parts.filter_map(|part| Field::keyed(row.line, &row.text, part)).collect_vec();
    let lead = row.text[..object.start].trim_end();
    let name = lead.strip_suffix("\":").and_then(|it| Some(it.rsplit_once('"')?.1.to_owned()));
    (!all.is_empty()).then_some((all, Source::Keys(name)))
}

fn in_item(lines: &dyn Lines, grid: &Grid) -> Option<(Vec<Field>, Source)> {
    let first = grid.first_row().line;
    let Item { field, whole } = Item::of(lines, grid, first)?;
    let is_alone = field.lines.start == whole.lines.start;
    let named = Key::parse(&whole.head)
        .filter(|_| !is_alone && whole.head.trim_end().ends_with([':', '{']));
    let numbers = whole.lines.start..whole.lines.end.min(first + WINDOW);
    let numbered = numbers.filter_map(|number| Some((number, lines.line(number)?))).collect_vec();
    let own_depth = numbered.iter().skip(1).find_map(|(_, text)| depth(text));
    let is_field = |&(number, ref text): &(usize, Cow<'_, str>)| {
        if number == whole.lines.start { named.is_none() } else { depth(text) == own_depth }
    };
    let all = numbered.into_iter().filter(is_field).filter_map(|(number, text)| {
        let code = if text.contains(['"', '\'']) { &text } else { &text[..comment_start(&text)] };
        Field::keyed(number, &text, 0..code.trim_end().trim_end_matches(',').len())
    });
    Some((all.collect(), Source::Keys(named.map(|key| key.name.to_owned()))))
}

/// The board has to fill one of several fields.
fn in_table(row: &Row, header: &str) -> Option<(Vec<Field>, Source)> {
    if row.text.len() > MAX_ROW_BYTES {
        return None;
    }
    let (text, code) = (&*row.text, comment_start(&row.text).max(row.body.end));
    let is_padding = |text: &str| text.chars().all(|c| matches!(c, ' ' | '"'));
    let is_board = |part: &Range<usize>| {
        [part.start..row.body.start, row.body.end..part.end]
            .into_iter()
            .all(|beside| text.get(beside).is_some_and(is_padding))
    };
    DELIMITERS.into_iter().find_map(|delimiter| {
        let parts = split(text, 0..code, delimiter, &row.body).collect_vec();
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

/// Cuts at each delimiter that is neither in quotes nor in the `board`.
fn split(
    text: &str,
    whole: Range<usize>,
    delimiter: u8,
    board: &Range<usize>,
) -> impl Iterator<Item = Range<usize>> {
    let (bytes, board, mut is_quoted) = (text.as_bytes(), board.clone(), false);
    let cuts = whole.clone().filter(move |&at| {
        is_quoted ^= bytes[at] == b'"' && !bytes[..at].ends_with(b"\\");
        bytes[at] == delimiter && !is_quoted && !board.contains(&at)
    });
    let mut start = whole.start;
    cuts.chain([whole.end]).map(move |end| std::mem::replace(&mut start, end + 1)..end)
}

/// The blank field that is kept for a puzzle's solution, which is one that is named so or else the next.
/// With it comes the puzzle's own value, with its quotes or brackets.
pub(crate) fn room_for_solution(lines: &dyn Lines, puzzle: &Grid) -> Option<(Span, Range<Point>)> {
    let Fields { all, own, .. } = Fields::of(lines, puzzle, &lines.line(0)?)?;
    let is_named =
        |field: &&Field| SOLUTION_NAMES.iter().any(|name| field.name.to_lowercase().contains(name));
    let next = all.get(own + 1).filter(|field| field.name.is_empty());
    let room = all.iter().filter(is_named).chain(next).find(|field| field.is_blank())?.span;
    let value = all[own].span;
    let last = match Item::of(lines, puzzle, puzzle.last_row().line) {
        Some(item) if puzzle.last_row().line > value.line => item.field.lines.end - 1,
        _ => return Some((room, value.start_point()..value.end_point())),
    };
    let byte = lines.line(last)?.trim_end().trim_end_matches(',').len();
    Some((room, value.start_point()..Point { line: last, byte }))
}
