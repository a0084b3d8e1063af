//! The columns of a CSV or TSV file, and its rows as records.

use std::cmp::Reverse;
use std::ops::{ControlFlow, Range};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::group::{Groups, Title};
use super::name::{Name, NameId, Role};
use super::tokens::csv::{self, Content, each_row};
use super::tree::{Failure, Node, Shape, Tree};
use super::values::Values;
use crate::syntax::{Format, Why};

const DELIMITERS: [u8; 4] = *b",;\t|";

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Table {
    pub(super) delimiter: u8,
    /// One for each column.
    pub(super) names: Vec<Name>,
    /// The line that has those names, and its text.
    pub(super) header: Option<(usize, Box<str>)>,
    /// The line of the first record. Above it are the header, a title or nothing.
    pub(super) first_line: usize,
}

/// The first row with a whole board in a field.
struct FirstRecord {
    start: usize,
    fields: Vec<Node>,
    boards: Vec<usize>,
}

impl Table {
    /// `None` unless a field of these first rows holds a whole board. Then the fields are cells, or something else.
    pub(super) fn find(values: Values<'_>) -> Option<Table> {
        let (text, usual) =
            (values.file.text.as_bytes(), if values.format == Format::Tsv { b'\t' } else { b',' });
        let others = DELIMITERS.into_iter().filter(|&it| it != usual && text.contains(&it));
        let found = [usual].into_iter().chain(others).filter_map(|delimiter| {
            Some((
                delimiter,
                first_record(values, delimiter)
                    .filter(|it| delimiter == usual || it.fields.len() > 1)?,
            ))
        });
        // Under a wrong delimiter, a board's field takes in its neighbours.
        let (delimiter, first) = found.min_by_key(|(_, first)| {
            let bytes: usize =
                first.boards.iter().map(|&column| first.fields[column].bytes().len()).sum();
            (first.start, Reverse(first.boards.len()), bytes)
        })?;

        let mut rows_above = Vec::new();
        each_row(&text[..first.start], delimiter, |row| {
            if let Content::Fields(fields) = row.content {
                rows_above.push((
                    row.bytes,
                    fields.iter().map(|it| node_of(values, it, Name::default())).collect_vec(),
                ));
            }
            ControlFlow::Continue(())
        });
        let line_of = |offset: usize| values.file.point(offset).line;
        let names_of =
            |row: &[Node]| row.iter().map(|field| Name::new(&values.text(field))).collect_vec();
        let names_board = |row: &[Node]| {
            row.get(first.boards[0]).is_some_and(|it| matches!(it.shape, Shape::Word(_)))
        };
        let header =
            rows_above.iter().filter(|(_, row)| names_board(row)).rev().max_by_key(|(_, row)| {
                let with_roles =
                    names_of(row).iter().filter(|name| name.role != Role::None).count();
                (
                    row.iter().filter(|field| !field.is_blank()).count() >= first.boards.len(),
                    with_roles,
                    row.iter().filter(|field| !field.is_blank()).count(),
                )
            });

        let mut table = match header {
            Some((bytes, row)) => Table {
                delimiter,
                names: names_of(row),
                header: Some((line_of(bytes.start), values.file.text[bytes.clone()].into())),
                first_line: line_of(bytes.end) + 1,
            },
            None => {
                let is_record = |(_, row): &&(_, Vec<Node>)| {
                    row.len() == first.fields.len()
                        && row.iter().filter(|it| !it.is_blank()).count() > 1
                };
                let start =
                    rows_above.iter().find(is_record).map_or(first.start, |(bytes, _)| bytes.start);
                let names = (0..first.fields.len()).map(Name::of_place).collect();
                Table { delimiter, names, header: None, first_line: line_of(start) }
            }
        };
        table.settle_names(&first);
        Some(table)
    }

    fn settle_names(&mut self, first: &FirstRecord) {
        let mut ids = FxHashSet::default();
        for (column, name) in self.names.iter_mut().enumerate() {
            // No column is one of a series, and two with one head are still two.
            name.is_one_of_many = false;
            if !ids.insert(name.id) {
                name.id = Name::of_place(column).id;
            }
        }
        // Without an id, the first field will do.
        let is_spare = |&column: &usize| {
            let is_word =
                first.fields.get(column).is_some_and(|it| matches!(it.shape, Shape::Word(_)));
            is_word && self.names.get(column).is_some_and(|it| it.role == Role::None)
        };
        if let Some(column) = (0..first.boards[0]).find(is_spare) {
            self.names[column].role = Role::Index;
        }
    }

    /// Each row is a record.
    pub(super) fn read(&self, values: Values<'_>) -> (Tree, Groups) {
        let (text, mut tree, mut groups) = (&*values.file.text, Tree::default(), Groups::default());
        let body = values.file.start_of_line(self.first_line);
        let holds_boards =
            self.names.iter().map(|&name| values.schema.holds_boards(name)).collect_vec();
        each_row(text.as_bytes(), self.delimiter, |row| {
            match row.content {
                Content::Comment => tree.note_comment(text, row.bytes),
                // A spreadsheet puts quotes around a comment that has a comma.
                Content::Fields(_) if text[row.bytes.clone()].starts_with("\"# sudoku:") => {
                    tree.note_comment(text, row.bytes);
                }
                _ if row.bytes.start < body || self.is_no_record(&text[row.bytes.clone()]) => {}
                Content::Fields(fields) => {
                    let id = tree.nodes.len();
                    tree.nodes.push(Node::new(Shape::List, Name::default(), row.bytes.clone()));
                    let title =
                        self.read_fields(text, fields, &holds_boards, &mut tree, &mut groups);
                    tree.end(id, row.bytes.end);
                    groups.end_record(Some(id), title, NameId::default());
                }
                Content::OpenQuote(quote) => tree.failures.push(Failure {
                    bytes: quote..quote + 1,
                    why: Why::Syntax(values.format),
                    detail: Some("This quote opens a field that is never closed".to_owned()),
                }),
            }
            ControlFlow::Continue(())
        });
        (tree, groups)
    }

    pub(super) fn count_fields(&self, row: &str) -> usize {
        let mut count = 0;
        each_row(row.as_bytes(), self.delimiter, |row| {
            if let Content::Fields(fields) = row.content {
                count = fields.len();
            }
            ControlFlow::Break(())
        });
        count
    }

    /// It is a spreadsheet's empty row, or the header again where files were joined.
    #[inline]
    fn is_no_record(&self, row: &str) -> bool {
        row.bytes().all(|byte| byte == self.delimiter || matches!(byte, b' ' | b'"'))
            || self.header.as_ref().is_some_and(|(_, header)| **header == *row)
    }

    /// Adds those fields that may matter to the tree and the record, and gives the title.
    #[inline]
    fn read_fields(
        &self,
        text: &str,
        fields: &[Range<usize>],
        holds_boards: &[bool],
        tree: &mut Tree,
        groups: &mut Groups,
    ) -> Title {
        // With a field too many, as after a comma without quotes, the names do not fit.
        let is_named = fields.iter().skip(self.names.len()).all(Range::is_empty);
        let (end, mut title) = (fields[fields.len() - 1].end, None::<Node>);
        for column in 0..fields.len().max(self.names.len()) {
            let (name, is_known) = match self.names.get(column).filter(|_| is_named) {
                Some(&name) => (name, holds_boards.get(column) == Some(&true)),
                None => (Name::of_place(usize::MAX), false),
            };
            let (bytes, spelling) =
                csv::trimmed(text, fields.get(column).cloned().unwrap_or(end..end));
            let is_expected = is_known || name.role.is_board();
            let node = Node::new(
                Shape::of(csv::inside(text, &bytes, spelling), spelling, is_expected),
                name,
                bytes,
            );
            if name.role.is_title()
                && !node.is_blank()
                && title.is_none_or(|it| name.rank() < it.name.rank())
            {
                title = Some(node);
            }
            if is_expected || node.may_be_board() {
                groups.fields.push(tree.nodes.len() as u32);
                tree.nodes.push(node);
            }
        }
        let Some(title) = title else { return Title::None };
        tree.nodes.push(title);
        Title::Value(tree.nodes.len() as u32 - 1)
    }
}

fn node_of(values: Values<'_>, field: &Range<usize>, name: Name) -> Node {
    let text = &values.file.text;
    let (bytes, spelling) = csv::trimmed(text, field.clone());
    Node::new(Shape::of(csv::inside(text, &bytes, spelling), spelling, false), name, bytes)
}

fn first_record(values: Values<'_>, delimiter: u8) -> Option<FirstRecord> {
    let is_whole = |node: &Node| values.has_whole_board(node);
    let mut first = None;
    each_row(values.file.text.as_bytes(), delimiter, |row| {
        let Content::Fields(fields) = row.content else { return ControlFlow::Continue(()) };
        let fields = fields
            .iter()
            .enumerate()
            .map(|(column, it)| node_of(values, it, Name::of_place(column)))
            .collect_vec();
        let boards = fields.iter().positions(is_whole).collect_vec();
        if boards.is_empty() {
            return ControlFlow::Continue(());
        }
        first = Some(FirstRecord { start: row.bytes.start, fields, boards });
        ControlFlow::Break(())
    });
    first
}
