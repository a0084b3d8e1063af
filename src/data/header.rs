//! What the first rows of a CSV or TSV file show: its delimiter, its header and the names of its columns.

use std::cmp::Reverse;
use std::ops::{ControlFlow, Range};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::name::{Name, Role};
use super::table::Table;
use super::tokens::csv::{self, RowKind, each_row};
use super::tree::{Node, Shape};
use super::values::Values;
use crate::syntax::Format;

const DELIMITERS: [u8; 4] = *b",;\t|";

struct Row {
    bytes: Range<usize>,
    fields: Vec<Node>,
    is_comment: bool,
}

impl Row {
    fn count_filled(&self) -> usize {
        self.fields.iter().filter(|field| !field.is_blank()).count()
    }

    /// Up to its last field that is not empty.
    fn width(&self) -> usize {
        self.fields.iter().rposition(|field| !field.bytes().is_empty()).map_or(0, |last| last + 1)
    }

    fn has_word_in(&self, column: usize) -> bool {
        self.fields.get(column).is_some_and(|field| matches!(field.shape, Shape::Word(_)))
    }
}

/// The first rows, as one delimiter splits them.
struct Split<'a> {
    values: Values<'a>,
    delimiter: u8,
    rows: Vec<Row>,
    /// The index of the first row with a whole board in a field, and the columns of its boards. Without such a
    /// row, they are those of the first puzzle that is lost.
    first: usize,
    boards: Vec<usize>,
}

/// `None` unless a column of these first rows is one of boards. Then the fields are cells, or something else.
pub(super) fn find_table(values: Values<'_>) -> Option<Table> {
    let usual = if values.format == Format::Tsv { b'\t' } else { b',' };
    let text = values.file.text.as_bytes();
    let others = DELIMITERS.into_iter().filter(|&it| it != usual && text.contains(&it));
    let other_splits = others
        .filter_map(|it| Split::new(values, it))
        .filter(|it| it.first_record().fields.len() > 1);
    let best =
        Split::new(values, usual).into_iter().chain(other_splits).min_by_key(Split::misfit)?;
    Some(best.table())
}

impl<'a> Split<'a> {
    fn new(values: Values<'a>, delimiter: u8) -> Option<Split<'a>> {
        let rows = split_rows(values, delimiter);
        let mut records = rows.iter().enumerate().filter(|(_, row)| !row.is_comment);
        let (first, boards) = records
            .find_map(|(index, row)| {
                let boards =
                    row.fields.iter().positions(|it| values.has_whole_board(it)).collect_vec();
                (!boards.is_empty()).then_some((index, boards))
            })
            .or_else(|| Some((1, vec![blank_puzzle_column(values, &rows)?])))?;
        Some(Split { values, delimiter, rows, first, boards })
    }

    fn first_record(&self) -> &Row {
        &self.rows[self.first]
    }

    /// Under a wrong delimiter, boards come later, are fewer, or take in their neighbours.
    fn misfit(&self) -> (usize, Reverse<usize>, usize) {
        let Row { bytes, fields, .. } = self.first_record();
        let board_bytes = self.boards.iter().map(|&column| fields[column].bytes().len()).sum();
        (bytes.start, Reverse(self.boards.len()), board_bytes)
    }

    fn table(&self) -> Table {
        let (file, delimiter) = (self.values.file, self.delimiter);
        let line_of = |offset: usize| file.point(offset).line;
        let Some(header) = self.header() else {
            let names = (0..self.first_record().fields.len()).map(Name::of_place).collect();
            let first_line = line_of(self.first_of_its_width().bytes.start);
            return Table { delimiter, names: self.settled(names), header: None, first_line };
        };
        Table {
            delimiter,
            names: self.settled(self.widened(self.names_in(header))),
            header: Some((line_of(header.bytes.start), file.text[header.bytes.clone()].into())),
            first_line: line_of(header.bytes.end) + 1,
        }
    }

    fn names_in(&self, row: &Row) -> Vec<Name> {
        let name = |field: &Node| Name::new(self.values.text(field).trim_start_matches(['#', ' ']));
        row.fields.iter().map(name).collect()
    }

    /// Of the rows with a word above the first board, the one that names most. A title above it names less.
    fn header(&self) -> Option<&Row> {
        let column = self.boards[0];
        // NumPy writes its header as a comment, and `#` is a usual head for numbers.
        let names_board = |row: &Row| {
            let is_as_wide = row.fields.len() == self.first_record().fields.len();
            let name = self.names_in(row)[column];
            is_as_wide && name.is_one_word() && name.role.is_board()
        };
        let is_candidate =
            |row: &&Row| row.has_word_in(column) && (!row.is_comment || names_board(row));
        self.rows[..self.first].iter().filter(is_candidate).rev().max_by_key(|row| {
            let covers_boards = row.count_filled() >= self.boards.len();
            let roles = self.names_in(row).iter().filter(|name| name.role != Role::None).count();
            (covers_boards, roles, row.count_filled())
        })
    }

    /// Without a header, the records start here. Those above the first board have lost theirs.
    fn first_of_its_width(&self) -> &Row {
        let width = self.first_record().fields.len();
        let is_record =
            |row: &&Row| !row.is_comment && row.fields.len() == width && row.count_filled() > 1;
        self.rows[..self.first].iter().find(is_record).unwrap_or(self.first_record())
    }

    /// Adds a name for each column that all records have, and the header lacks.
    fn widened(&self, mut names: Vec<Name>) -> Vec<Name> {
        let records = self.rows[self.first..].iter().filter(|row| !row.is_comment);
        let width = records.map(Row::width).filter(|&width| width > 0).min().unwrap_or(0);
        // R writes no head above the names of its rows.
        let before_board = self.boards[0].checked_sub(1).and_then(|column| names.get(column));
        if width == names.len() + 1 && before_board.is_some_and(|name| name.role.is_board()) {
            names.insert(0, Name::of_place(0));
        }
        names.extend((names.len()..width).map(Name::of_place));
        names
    }

    fn settled(&self, mut names: Vec<Name>) -> Vec<Name> {
        let mut ids = FxHashSet::default();
        for (column, name) in names.iter_mut().enumerate() {
            // No column is one of a series, and two with one head are still two.
            name.is_one_of_many = false;
            if !ids.insert(name.id) {
                name.id = Name::of_place(column).id;
            }
        }
        // Without an id, the first field will do.
        let before_boards = names.iter_mut().take(self.boards[0]).enumerate();
        let mut words =
            before_boards.filter(|(column, _)| self.first_record().has_word_in(*column));
        if let Some((_, name)) = words.find(|(_, name)| name.role == Role::None) {
            name.role = Role::Index;
        }
        names
    }
}

/// The column that a full header calls `puzzle`, if all the rows below have lost theirs.
fn blank_puzzle_column(values: Values<'_>, rows: &[Row]) -> Option<usize> {
    let (header, records) = rows.split_first().filter(|(_, records)| !records.is_empty())?;
    let is_puzzle = |field: &Node| {
        let name = Name::new(&values.text(field));
        name.role == Role::Puzzle && name.is_one_word()
    };
    let column = header.fields.iter().position(is_puzzle)?;
    let is_lost = |row: &Row| row.fields.get(column).is_some_and(Node::is_blank);
    let is_full = header.count_filled() == header.fields.len();
    (is_full && records.iter().all(is_lost)).then_some(column)
}

fn split_rows(values: Values<'_>, delimiter: u8) -> Vec<Row> {
    let text = &*values.file.text;
    let node = |(column, field): (usize, &Range<usize>)| {
        let (bytes, spelling) = csv::trimmed(text, field.clone());
        let shape = Shape::of(csv::inside(text, &bytes, spelling), spelling, false);
        Node::new(shape, Name::of_place(column), bytes)
    };
    let mut rows = Vec::new();
    each_row(text.as_bytes(), delimiter, |row| {
        if let RowKind::Fields(fields) | RowKind::Comment(fields) = row.kind {
            let is_comment = matches!(row.kind, RowKind::Comment(_));
            let fields = fields.iter().enumerate().map(node).collect();
            rows.push(Row { bytes: row.bytes, fields, is_comment });
        }
        ControlFlow::Continue(())
    });
    rows
}
