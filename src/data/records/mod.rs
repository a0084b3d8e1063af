//! The records of a data file, or of some of its rows. They are found at once, and read when they are asked for.

use std::ops::Range;
use std::sync::Arc;

use bytestring::ByteString;
use fearless_simd::Level;
use itertools::Itertools;

use crate::data::flat_text::FlatText;
use crate::data::group::{Groups, Record};
use crate::data::schema::Schema;
use crate::data::table::Table;
use crate::data::tree::{Failure, Node, Tree};
use crate::data::values::Values;
use crate::syntax::{Format, Lines, Options, Point, Why};

mod building;
mod comments;
mod reading;

pub(crate) struct Records {
    pub(super) file: FlatText,
    pub(super) format: Format,
    pub(super) options: Options,
    pub(super) schema: Arc<Schema>,
    /// `None` unless it is CSV or TSV.
    pub(super) table: Option<Arc<Table>>,
    pub(super) tree: Tree,
    pub(super) groups: Groups,
    /// For each of the tree's failures, its index among the records. It counts as one.
    failure_indices: Vec<usize>,
    level: Level,
}

impl Records {
    #[inline]
    pub(super) fn values(&self) -> Values<'_> {
        let (format, rules, level) = (self.format, self.options.rules, self.level);
        Values { file: &self.file, format, schema: &self.schema, rules, level }
    }

    pub(crate) fn len(&self) -> usize {
        self.groups.records.len() + self.failure_indices.len()
    }

    pub(crate) fn has_syntax_error(&self) -> bool {
        self.tree.failures.iter().any(|it| matches!(it.why, Why::Syntax(_)))
    }

    pub(crate) fn lines(&self) -> &(dyn Lines + Sync) {
        &self.file
    }

    pub(crate) fn text(&self) -> &ByteString {
        &self.file.text
    }

    /// The record at `index`, or the text that failed there.
    #[inline]
    pub(super) fn get(&self, index: usize) -> Result<&Record, &Failure> {
        match self.failure_indices.binary_search(&index) {
            Ok(failure) => Err(&self.tree.failures[failure]),
            Err(failures_before) => Ok(&self.groups.records[index - failures_before]),
        }
    }

    #[inline]
    pub(super) fn fields(&self, record: &Record) -> impl DoubleEndedIterator<Item = &Node> + Clone {
        self.groups.fields_of(record).iter().map(|&id| &self.tree.nodes[id as usize])
    }

    fn start_of(&self, record: &Record) -> usize {
        self.parts_of(record).next().map_or(0, |bytes| bytes.start)
    }

    fn parts_of(&self, record: &Record) -> impl Iterator<Item = Range<usize>> {
        let whole = record.whole().map(|id| &self.tree.nodes[id]);
        let fields = self.fields(record).filter(move |_| whole.is_none());
        whole.into_iter().chain(fields).map(Node::bytes)
    }

    /// The stretches of text that a record takes: one, unless it is stored by columns.
    pub(crate) fn parts(&self, index: usize) -> Vec<Range<Point>> {
        let parts = match self.get(index) {
            Ok(record) => self.parts_of(record).collect_vec(),
            Err(failure) => vec![failure.bytes.clone()],
        };
        parts.into_iter().map(|bytes| self.file.points(bytes)).collect()
    }
}
