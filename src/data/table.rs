//! The columns of a CSV or TSV file, and its rows as records.

use std::ops::{ControlFlow, Range};

use itertools::Itertools;

use super::group::Groups;
use super::name::{Name, NameId};
use super::titles::Title;
use super::tokens::csv::{self, RowKind, each_row};
use super::tree::{Failure, Node, Shape, Tree};
use super::values::Values;
use crate::syntax::Why;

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

impl Table {
    /// Each row is a record.
    pub(super) fn read(&self, values: Values<'_>) -> (Tree, Groups) {
        let (text, mut tree, mut groups) = (&*values.file.text, Tree::default(), Groups::default());
        let body = values.file.start_of_line(self.first_line);
        let holds_boards =
            self.names.iter().map(|&name| values.schema.holds_boards(name)).collect_vec();
        each_row(text.as_bytes(), self.delimiter, |row| {
            match row.kind {
                RowKind::Comment(_) => tree.note_comment(text, row.bytes),
                // A spreadsheet puts quotes around a comment that has a comma.
                RowKind::Fields(_) if text[row.bytes.clone()].starts_with("\"# sudoku:") => {
                    tree.note_comment(text, row.bytes);
                }
                _ if row.bytes.start < body || self.is_no_record(&text[row.bytes.clone()]) => {}
                // After a comma without quotes, no field is under its own name.
                RowKind::Fields(fields) if self.header.is_some() && self.is_too_wide(fields) => {
                    let (own, named) = (fields.len(), self.names.len());
                    tree.failures.push(Failure {
                        bytes: row.bytes,
                        why: Why::Syntax(values.format),
                        detail: Some(format!("It has {own} fields, and the header has {named}")),
                    });
                }
                RowKind::Fields(fields) => {
                    let id = tree.nodes.len();
                    tree.nodes.push(Node::new(Shape::List, Name::default(), row.bytes.clone()));
                    let title =
                        self.read_fields(text, fields, &holds_boards, &mut tree, &mut groups);
                    tree.end(id, row.bytes.end);
                    groups.end_record(Some(id), title, NameId::default());
                }
                RowKind::OpenQuote(quote) => tree.failures.push(Failure {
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
            if let RowKind::Fields(fields) = row.kind {
                count = fields.len();
            }
            ControlFlow::Break(())
        });
        count
    }

    /// Empty fields at the end do not count.
    #[inline]
    fn is_too_wide(&self, fields: &[Range<usize>]) -> bool {
        fields.iter().skip(self.names.len()).any(|field| !field.is_empty())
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
        // Without a header, rows may differ. A wider one is read without what the columns have shown.
        let is_named = !self.is_too_wide(fields);
        let (end, mut title) = (fields[fields.len() - 1].end, None::<Node>);
        for column in 0..fields.len().max(self.names.len()) {
            let (name, is_known) = match self.names.get(column).filter(|_| is_named) {
                Some(&name) => (name, holds_boards.get(column) == Some(&true)),
                None => (Name::UNKNOWN, false),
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
                groups.push_field(tree.nodes.len());
                tree.nodes.push(node);
            }
        }
        let Some(title) = title else { return Title::None };
        tree.nodes.push(title);
        Title::Value(tree.nodes.len() as u32 - 1)
    }
}
