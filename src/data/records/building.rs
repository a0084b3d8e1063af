//! Takes a text through each step, up to its records.

use std::ops::Range;
use std::sync::Arc;

use bytestring::ByteString;
use fearless_simd::Level;
use rustc_hash::FxHashSet;

use super::Records;
use crate::data::builder::Builder;
use crate::data::flat_text::FlatText;
use crate::data::group::Groups;
use crate::data::reader::Head;
use crate::data::schema::Schema;
use crate::data::table::Table;
use crate::data::tokens::within::Within;
use crate::data::tokens::{Sink, SyntaxError, json, tokenize};
use crate::data::tree::{Failure, Node, Tree};
use crate::data::values::Holding;
use crate::data::{columns, finder};
use crate::syntax::{Format, MAX_LINE_BYTES, Options, Why, line_ranges};

impl Records {
    /// All of a text in JSON or YAML.
    pub(crate) fn of_document(text: ByteString, format: Format, options: Options) -> Records {
        Records::of_tokens(text, format, options, |text, builder| tokenize(text, format, builder))
    }

    /// The same, as if the values outside these `stretches` of the text were blank.
    pub(crate) fn of_stretches(
        text: ByteString,
        format: Format,
        options: Options,
        stretches: &[Range<usize>],
    ) -> Records {
        Records::of_tokens(text, format, options, |text, sink| {
            tokenize(text, format, &mut Within { sink, stretches })
        })
    }

    fn of_tokens(
        text: ByteString,
        format: Format,
        options: Options,
        tokenize: impl FnOnce(&str, &mut Builder<'_>) -> Result<(), SyntaxError>,
    ) -> Records {
        let mut records = Records::empty(FlatText::new(text, 0), format, options);
        let tree = records.build_tree(|text, builder| {
            if let Err(error) = tokenize(text, builder) {
                builder.fail(0..text.len(), failure(format, error));
            }
        });
        let has_rows = tree.roots().nth(1).is_some();
        records.name(tree, has_rows);
        records.learn_names();
        if records.schema.has_boards() && !records.schema.has_puzzles() {
            Arc::make_mut(&mut records.schema).expect_puzzles(&records.tree);
        }
        records.group(has_rows);
        records.learn_sets();
        records.finish()
    }

    /// Whole rows of CSV or JSONL, the first of which is on `first_line` of its file.
    pub(crate) fn of_rows(
        text: ByteString,
        first_line: usize,
        head: &Head,
        options: Options,
    ) -> Records {
        let mut records = Records::empty(FlatText::new(text, first_line), head.format, options);
        (records.schema, records.table) = (Arc::clone(&head.schema), head.table.clone());
        records.find_rows();
        records.finish()
    }

    /// What the first rows of a file show of all its rows, and whether they have a puzzle.
    pub(in crate::data) fn schema_of_rows(
        file: FlatText,
        format: Format,
        table: Option<Arc<Table>>,
        options: Options,
    ) -> (Arc<Schema>, bool) {
        let mut records = Records { table, ..Records::empty(file, format, options) };
        records.find_rows();
        records.learn_names();
        let has_puzzles = records.schema.has_puzzles();
        if !has_puzzles {
            Arc::make_mut(&mut records.schema).expect_puzzles(&records.tree);
        }
        records.find_rows();
        records.learn_sets();
        (records.schema, has_puzzles)
    }

    fn empty(file: FlatText, format: Format, options: Options) -> Records {
        Records {
            file,
            format,
            options,
            schema: Arc::default(),
            table: None,
            tree: Tree::default(),
            groups: Groups::default(),
            failure_indices: Vec::new(),
            level: Level::new(),
        }
    }

    fn find_rows(&mut self) {
        if let Some(table) = &self.table {
            (self.tree, self.groups) = table.read(self.values());
            return;
        }
        let tree = self.build_tree(|text, builder| {
            for line in line_ranges(text) {
                if line.len() > MAX_LINE_BYTES {
                    let bytes = line.start..line.start;
                    builder.fail(line, Failure { bytes, why: Why::TooLong, detail: None });
                } else if text[line.clone()].starts_with('#') {
                    builder.comment(line);
                } else if let Err(error) = json::tokenize(text, line.clone(), builder) {
                    builder.fail(line, failure(Format::JsonLines, error));
                }
            }
        });
        self.name(tree, true);
        self.group(true);
    }

    fn build_tree(&self, tokenize: impl FnOnce(&str, &mut Builder<'_>)) -> Tree {
        let is_board =
            |node: &Node| matches!(self.values().holding(node), Holding::Full | Holding::Puzzle(_));
        let mut builder = Builder::new(&self.file.text, &is_board);
        tokenize(&self.file.text, &mut builder);
        builder.finish()
    }

    fn name(&mut self, mut tree: Tree, has_rows: bool) {
        columns::name_values(&mut tree, self.values(), has_rows);
        self.tree = tree;
    }

    fn learn_names(&mut self) {
        self.schema = Arc::new(Schema::learn(&self.tree, self.values()));
    }

    fn group(&mut self, has_rows: bool) {
        self.groups = finder::find_records(&self.tree, self.values(), has_rows);
    }

    /// Notes which lists have records with a puzzle.
    fn learn_sets(&mut self) {
        let is_puzzle = |node: &Node| self.schema.holds_puzzles(node.name);
        let mut sets = FxHashSet::default();
        for record in self.groups.records.iter().filter(|it| self.fields(it).any(is_puzzle)) {
            sets.insert((record.set, record.title.name(&self.tree)));
            // A list of solutions may be longer than that of the puzzles.
            let columns =
                self.fields(record).filter(|it| record.whole().is_none() && it.name.is_one_of_many);
            sets.extend(columns.map(|column| (column.name.id, None)));
        }
        for (set, title) in sets {
            Arc::make_mut(&mut self.schema).note_puzzle_in(set, title);
        }
    }

    /// Puts the records and the failures in the order of the text.
    fn finish(mut self) -> Records {
        let mut records = std::mem::take(&mut self.groups.records);
        if !records.is_sorted_by_key(|record| self.start_of(record)) {
            records.sort_by_key(|record| self.start_of(record));
        }
        self.groups.records = records;

        let stray = self.stray_comment();
        self.tree.failures.extend(stray);

        let before = |it: &Failure| {
            self.groups.records.partition_point(|record| self.start_of(record) < it.bytes.start)
        };
        let indices = self.tree.failures.iter().enumerate().map(|(count, it)| count + before(it));
        self.failure_indices = indices.collect();
        self
    }
}

fn failure(format: Format, SyntaxError { bytes, message }: SyntaxError) -> Failure {
    Failure { bytes, why: Why::Syntax(format), detail: Some(message) }
}
