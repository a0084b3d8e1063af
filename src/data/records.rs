//! The records of a data file, or of some of its rows. They are found at once, and read when they are asked for.

use std::ops::Range;
use std::sync::Arc;

use bytestring::ByteString;
use fearless_simd::Level;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::columns;
use super::flat_text::FlatText;
use super::group::{Groups, Record, Title};
use super::name::Role;
use super::reader::Head;
use super::roles::{self, Board};
use super::schema::Schema;
use super::table::Table;
use super::tokens::{SyntaxError, json, yaml};
use super::tree::{Builder, Failure, Node, Shape, Tree};
use super::values::{Glance, Values};
use crate::syntax::{
    Content, Directive, Fault, Format, InRecord, Lines, MAX_LINE_BYTES, Options, Point, Problem,
    Unread, Why, line_ranges,
};

/// A title is cut off here.
const MAX_TITLE_CHARS: usize = 200;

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
    /// All of a text in JSON or YAML.
    pub(crate) fn of_document(text: ByteString, format: Format, options: Options) -> Records {
        let mut records = Records::empty(FlatText::new(text, 0), format, options);
        let tree = records.build_tree(|text, builder| {
            let parsed = match format {
                Format::Yaml => yaml::tokenize(text, builder),
                _ => json::tokenize(text, 0..text.len(), builder),
            };
            parsed.unwrap_or_else(|error| builder.fail(0..text.len(), failure(format, error)));
        });
        let has_rows = tree.roots().nth(1).is_some();
        records.name(tree, has_rows);
        records.learn_names();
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
    pub(super) fn schema_of_rows(
        text: ByteString,
        format: Format,
        table: Option<Arc<Table>>,
        options: Options,
    ) -> (Arc<Schema>, bool) {
        let mut records =
            Records { table, ..Records::empty(FlatText::new(text, 0), format, options) };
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

    pub(super) fn empty(file: FlatText, format: Format, options: Options) -> Records {
        let (schema, table, tree, groups, failure_indices) = Default::default();
        Records {
            file,
            format,
            options,
            schema,
            table,
            tree,
            groups,
            failure_indices,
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
            |node: &Node| matches!(self.values().glance(node), Glance::Full | Glance::Puzzle(_));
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
        self.groups = Groups::find(&self.tree, self.values(), has_rows);
    }

    /// Notes which lists have records with a named puzzle.
    fn learn_sets(&mut self) {
        let is_puzzle =
            |node: &Node| node.name.role.is_puzzle() && self.schema.holds_boards(node.name);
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

        let end = self.groups.records.last().filter(|_| !self.tree.comments.is_empty());
        let end = end.map_or(0, |last| self.comment_reach(last));
        let is_stray =
            |it: &&Range<usize>| it.start >= end && !self.ignores(std::slice::from_ref(it));
        if let Some(comment) =
            self.tree.comments.iter().find(is_stray).filter(|_| self.tree.failures.is_empty())
        {
            self.tree.failures.push(Failure {
                bytes: comment.clone(),
                why: Why::StrayRules,
                detail: None,
            });
        }

        let before = |it: &Failure| {
            self.groups.records.partition_point(|record| self.start_of(record) < it.bytes.start)
        };
        let indices = self.tree.failures.iter().enumerate().map(|(count, it)| count + before(it));
        self.failure_indices = indices.collect();
        self
    }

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

    /// The comments above a record hold for it, and so does one after its last value.
    pub(super) fn comments(&self, index: usize) -> &[Range<usize>] {
        let comments = &self.tree.comments;
        if comments.is_empty() {
            return comments;
        }
        let before = |index: usize| {
            let reach = match self.get(index) {
                Ok(record) => self.comment_reach(record),
                Err(failure) => failure.bytes.end,
            };
            comments.partition_point(|comment| comment.start < reach)
        };
        let first = index.checked_sub(1).map_or(0, before);
        &comments[first..before(index).max(first)]
    }

    fn comment_reach(&self, record: &Record) -> usize {
        let end = self.parts_of(record).next().map_or(0, |bytes| bytes.end);
        self.file.line_bytes(self.file.point(end).line).map_or(end, |line| line.end)
    }

    fn ignores(&self, comments: &[Range<usize>]) -> bool {
        comments.iter().any(|it| Directive::parse(0, &self.file.text[it.clone()]).ignores)
    }

    /// The boards of the record at `index`, in the order of its values.
    pub(crate) fn read(&self, index: usize) -> Content {
        let record = match self.get(index) {
            Ok(record) => record,
            Err(Failure { bytes, why, detail }) => {
                let detail = detail.as_deref().map(Arc::from);
                return Content::Unread(Unread {
                    detail,
                    ..Unread::new(self.file.span(bytes.clone()), *why)
                });
            }
        };
        let (comments, title) = (self.comments(index), self.title(record));
        let (mut boards, unread) = self.read_values(record, comments, &title);
        share_comments(&mut boards);
        let pairing = self.options.pairing.unwrap_or_default();
        let has_puzzle = roles::assign(&mut boards, &self.schema, pairing);
        let unread = self
            .lost_puzzle(record, &boards, has_puzzle, unread)
            .filter(|_| !self.ignores(comments));

        let mut grids = boards.into_iter().map(|board| board.grid).collect_vec();
        if grids.is_empty() {
            return unread
                .map_or(Content::Filler, |unread| Content::Unread(Unread { title, ..unread }));
        }
        if let Some(Unread { span, why, .. }) = unread {
            let bearer = grids.iter().position(|grid| grid.is_puzzle()).unwrap_or(0);
            grids[bearer].beside.push(Problem { span, fault: Fault::Unread(why) });
        }
        for grid in grids.iter_mut().filter(|_| pairing.needs_solutions) {
            grid.lacks_solution = has_puzzle && grid.has_no_solution();
        }
        Content::Grids(grids)
    }

    /// The boards, and the first value that should have had one.
    fn read_values(
        &self,
        record: &Record,
        comments: &[Range<usize>],
        title: &Option<Arc<str>>,
    ) -> (Vec<Board>, Option<Unread>) {
        let (mut boards, mut first_unread) = (Vec::new(), None);
        for node in self.fields(record) {
            let found = self.values().read(node, if boards.is_empty() { comments } else { &[] });
            first_unread = first_unread.or(found.unread);
            let count = found.grids.len();
            for (mut grid, number) in found.grids.into_iter().zip(1..) {
                let value = self.file.points(node.bytes());
                grid.in_record = Some(InRecord {
                    title: title.clone(),
                    value,
                    is_extra: false,
                    is_full_puzzle: false,
                });
                boards.push(Board { grid, name: node.name, is_followed: number < count });
            }
        }
        (boards, first_unread)
    }

    /// What to report of the record's values that were not read. A lost puzzle comes before any `other`.
    fn lost_puzzle(
        &self,
        record: &Record,
        boards: &[Board],
        has_puzzle: bool,
        other: Option<Unread>,
    ) -> Option<Unread> {
        let has_board = |node: &Node| boards.iter().any(|board| board.name == node.name);
        let is_expected = |node: &&Node| match node.name.role {
            Role::Puzzle => self.schema.holds_boards(node.name),
            _ => !has_puzzle && self.schema.holds_puzzles(node.name),
        };
        if let Some(node) = self.fields(record).filter(is_expected).find(|it| !has_board(it)) {
            let span = self.file.span(node.bytes());
            let is_own = |it: &Unread| {
                it.why != Why::Layout
                    && self.file.points(node.bytes()).contains(&it.span.start_point())
            };
            let is_empty = node.is_blank() || node.shape == Shape::Object;
            let why = if is_empty { Why::NoPuzzle } else { Why::BrokenPuzzle };
            return other.filter(is_own).or(Some(Unread::new(span, why)));
        }
        // The puzzle's key is missing altogether.
        let has_solution = boards.iter().any(|board| board.name.role == Role::Solution);
        let title = record.title.name(&self.tree);
        let is_like_others = has_solution && self.schema.has_puzzles_in(record.set, None)
            || title.is_some() && self.schema.has_puzzles_in(record.set, title);
        let span = self.file.span(self.parts_of(record).next()?);
        other.or((!has_puzzle && is_like_others).then(|| Unread::new(span, Why::NoPuzzle)))
    }

    fn title(&self, record: &Record) -> Option<Arc<str>> {
        let text = match record.title {
            Title::None => return None,
            Title::Value(id) => self.values().text(&self.tree.nodes[id as usize]),
            Title::Key(id) => self.values().key(&self.tree.nodes[id as usize])?,
        };
        Some(text.trim().chars().take(MAX_TITLE_CHARS).collect::<String>().into())
    }
}

/// What a comment says of one board of a record holds for all.
fn share_comments(boards: &mut [Board]) {
    let is_silenced = boards.iter().any(|board| board.grid.silenced);
    let declaring =
        boards.iter().find(|board| board.grid.declared.is_some()).map(|it| it.grid.clone());
    for Board { grid, .. } in boards {
        grid.silenced = is_silenced;
        if let Some(declaring) = declaring.as_ref().filter(|it| it.side() == grid.side()) {
            grid.take_rules_of(declaring);
        }
    }
}

fn failure(format: Format, SyntaxError { bytes, message }: SyntaxError) -> Failure {
    Failure { bytes, why: Why::Syntax(format), detail: Some(message) }
}
