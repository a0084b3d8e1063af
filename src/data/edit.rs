//! The two changes to a file's structure that a fix makes: a record goes, or gets its solution.

use std::iter::once;
use std::ops::Range;

use itertools::Itertools;

use super::group::Record;
use super::name::{Name, NameId, Role};
use super::records::Records;
use super::tokens::Spelling;
use super::tree::{Node, NodeId, Shape};
use crate::syntax::{Format, Point};

const SOLUTION: &str = "solution";

/// Some text, and what takes its place.
pub(crate) type Change = (Range<Point>, String);

/// Where a solution goes, and how it is written there.
pub(crate) struct Addition {
    pub(crate) changes: Vec<Change>,
    /// What its field says so far, unless that is blank.
    pub(crate) replaced: Option<String>,
}

impl Records {
    /// The text that goes with the record at `index`, and with its comma or its lines. One that is stored by
    /// columns has none, since they would no longer line up.
    pub(crate) fn removal(&self, index: usize) -> Option<Range<Point>> {
        let (text, record) = (&*self.file.text, self.get(index).ok()?);
        let mut whole = &self.tree.nodes[record.whole()?];
        let is_in = |list: &Range<usize>| list.contains(&whole.bytes().start);
        if self.tree.aligned_lists.iter().any(is_in) {
            return None;
        }
        // The settings of a program can hold a puzzle without being its record.
        if let Ok(only) = self.fields(record).exactly_one()
            && whole.key().is_some()
            && only.name.role == Role::None
        {
            whole = only;
        }
        let own = whole.key().map_or(whole.bytes().start, |key| key.start)..whole.bytes().end;
        let (before, after) = (text[..own.start].trim_end(), text[own.end..].trim_start());
        let is_bracketed = self.table.is_none()
            && (self.format != Format::Yaml || before.ends_with(['[', '{', ',']));
        let bytes = match (before.strip_suffix(','), after.strip_prefix(',')) {
            (_, Some(next)) if is_bracketed => own.start..text.len() - next.trim_start().len(),
            (Some(previous), _) if is_bracketed => previous.len()..own.end,
            _ if is_bracketed && before.ends_with(['[', '{']) => own,
            _ => return self.whole_lines(index, own),
        };
        Some(self.file.points(bytes))
    }

    /// The lines of the `own` bytes of a record, with its comments to us and the `---` of its document.
    fn whole_lines(&self, index: usize, own: Range<usize>) -> Option<Range<Point>> {
        let Range { start, end } = self.file.points(own);
        let text_of = |line: usize| self.file.shared_line(line);
        if !text_of(start.line)[..start.byte].chars().all(|c| matches!(c, ' ' | '-')) {
            return None;
        }
        let mut first = start.line;
        let comments = self.comments(index).iter().map(|it| self.file.point(it.start).line).rev();
        for line in comments {
            first -= usize::from(line + 1 == first);
        }
        first -= usize::from(first > 0 && matches!(text_of(first - 1).trim(), "---" | "-"));
        Some(Point { line: first, byte: 0 }..Point { line: end.line + 1, byte: 0 })
    }

    /// Gives the record at `index` a solution. Its puzzle is the value at `puzzle`, and `value` is the solution
    /// as that would be written.
    pub(crate) fn addition(
        &self,
        index: usize,
        puzzle: &Range<Point>,
        value: &str,
    ) -> Option<Addition> {
        let record = self.get(index).ok()?;
        let puzzle =
            self.fields(record).find(|it| it.bytes().start == self.file.offset(puzzle.start))?;
        let value = self.quoted_if_needed(puzzle, value);
        let Some(slot) = self.slot(record, puzzle) else {
            return Some(Addition {
                changes: self.new_field(record, puzzle, &value)?,
                replaced: None,
            });
        };
        let change = match (slot.key(), puzzle.key(), &self.table) {
            // The colon, and in YAML the line break, are written as the puzzle's are.
            (Some(key), Some(_), _) => {
                (key.end..slot.bytes().end, self.after_key(puzzle)? + &value)
            }
            (.., Some(table)) => {
                let column = table.names.iter().position(|name| name.id == slot.name.id)?;
                (slot.bytes(), self.delimiters_before(record, column)? + &value)
            }
            _ if slot.bytes().is_empty() => (slot.bytes(), format!(" {value}")),
            _ => (slot.bytes(), value),
        };
        let replaced = (!slot.is_blank()).then(|| self.values().text(slot).into_owned());
        Some(Addition { changes: vec![(self.file.points(change.0), change.1)], replaced })
    }

    /// YAML would take 81 digits for a number.
    fn quoted_if_needed(&self, puzzle: &Node, value: &str) -> String {
        let is_plain =
            puzzle.spelling() == Some(Spelling::Bare) && !value.starts_with([' ', '"', '\'']);
        if self.format == Format::Yaml && is_plain {
            format!("'{value}'")
        } else {
            value.to_owned()
        }
    }

    /// The field that is there for the solution, though it has none.
    fn slot(&self, record: &Record, puzzle: &Node) -> Option<&Node> {
        let free = self
            .fields(record)
            .filter(|it| it.name != puzzle.name && it.spelling().is_some() && !it.may_be_board());
        let is_known =
            |it: &Node| self.schema.holds_boards(it.name) && !self.schema.holds_puzzles(it.name);
        let is_for_solution = |it: &&Node| match it.name.role {
            Role::Solution => {
                is_known(it) || is_plain_name(it.name) || it.is_blank() && !is_vague_name(it.name)
            }
            _ => is_known(it) && !self.schema.names_solutions,
        };
        free.filter(is_for_solution).min_by_key(|it| !is_known(it))
    }

    /// What stands between a value's key and the value.
    fn after_key(&self, node: &Node) -> Option<String> {
        Some(self.file.text[node.key()?.end..node.bytes().start].to_owned())
    }

    /// Those that a short row needs to reach this column.
    fn delimiters_before(&self, record: &Record, column: usize) -> Option<String> {
        let (table, row) = (self.table.as_ref()?, self.tree.nodes[record.whole()?].bytes());
        let fields = table.count_fields(&self.file.text[row]);
        Some(char::from(table.delimiter).to_string().repeat((column + 1).saturating_sub(fields)))
    }

    /// A new key after the puzzle's, or a new field at the end of its row.
    fn new_field(&self, record: &Record, puzzle: &Node, value: &str) -> Option<Vec<Change>> {
        let (text, whole) = (&*self.file.text, &self.tree.nodes[record.whole()?]);
        let insertion = |at: usize, new: String| (self.file.points(at..at), new);
        if let Some(table) = &self.table {
            let field = self.delimiters_before(record, table.names.len())? + value;
            let Some((line, _)) = table.header else {
                return Some(vec![insertion(whole.bytes().end, field)]);
            };
            if table.names.iter().any(|&name| is_plain_name(name)) {
                return None;
            }
            // The header gets one more column, and so every row does.
            let head = format!("{}{SOLUTION}", char::from(table.delimiter));
            let rows = self.groups.records.iter().map(|row| {
                let new = match row.whole() == record.whole() {
                    true => field.clone(),
                    false => self.delimiters_before(row, table.names.len())?,
                };
                Some(insertion(self.tree.nodes[row.whole()?].bytes().end, new))
            });
            return once(Some(insertion(self.file.line_bytes(line)?.end, head)))
                .chain(rows)
                .collect();
        }

        // In a chat, the puzzle is within a message, which is no place for a key of the record.
        let is_puzzle = |id: NodeId| self.tree.nodes[id].bytes() == puzzle.bytes();
        let is_own_field =
            whole.shape == Shape::Object && self.tree.children(record.whole()?).any(is_puzzle);
        let key = puzzle.key().filter(|_| is_own_field && !puzzle.name.is_one_of_many)?;
        let quote = if text[key.clone()].starts_with('"') { "\"" } else { "" };
        let name = self
            .schema
            .solution_key
            .as_deref()
            .map_or(format!("{quote}{SOLUTION}{quote}"), String::from);
        let is_taken = |id: NodeId| self.tree.nodes[id].key().is_some_and(|key| text[key] == name);
        if self.tree.children(record.whole()?).any(is_taken) {
            return None;
        }
        let (after_key, start) = (self.after_key(puzzle)?, self.file.point(key.start));
        let field = format!("{name}{after_key}{value}");
        let lead = &text[key.start - start.byte..key.start];
        if !text[whole.bytes()].starts_with('{') {
            // In YAML, a comment may follow the puzzle on its line.
            let end = self.file.line_bytes(self.file.point(puzzle.bytes().end).line)?.end;
            return Some(vec![insertion(end, format!("\n{}{field}", " ".repeat(lead.len())))]);
        }
        let gap = match lead.trim().is_empty() {
            true => format!("\n{lead}"),
            false => after_key.trim_start_matches(':').to_owned(),
        };
        Some(vec![insertion(puzzle.bytes().end, format!(",{gap}{field}"))])
    }
}

/// Whether it can mean nothing but a solution.
fn is_plain_name(name: Name) -> bool {
    [SOLUTION, "Solution", "answer", "Answer"].map(NameId::of).contains(&name.id)
}

/// A `label` may well be for something else, such as `easy`, and so may `num_solutions`.
fn is_vague_name(name: Name) -> bool {
    !name.is_one_word() || ["label", "output", "target"].map(NameId::of).contains(&name.id)
}
