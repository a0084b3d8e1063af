//! Which values make one record.
//!
//! An object with a named puzzle is a record. So is the outermost list or object that holds just one puzzle. Any
//! other is a collection, and each of its items is looked at in the same way.

use std::ops::Range;

use itertools::Itertools;

use super::columns::Table;
use super::name::{NameId, Role};
use super::tree::{Node, NodeId, Shape, Tree};
use super::values::{Glance, Values};
use crate::board::Fingerprint;

/// It is kept small, as a file can have millions.
#[derive(Clone, Debug)]
pub(super) struct Record {
    /// Its values, as a range of [`Groups::fields`].
    pub(super) fields: Range<u32>,
    /// The row, object or value that is all of it. A record that is stored by columns has none.
    whole: u32,
    pub(super) title: Title,
    /// The name of the list or object that it is in.
    pub(super) set: NameId,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Title {
    #[default]
    None,
    /// The value of this node, or its key.
    Value(u32),
    Key(u32),
}

impl Title {
    fn or(self, other: Title) -> Title {
        if self == Title::None { other } else { self }
    }

    pub(super) fn name(self, tree: &Tree) -> Option<NameId> {
        let Title::Value(id) = self else { return None };
        Some(tree.nodes[id as usize].name.id)
    }
}

impl Record {
    pub(super) fn whole(&self) -> Option<NodeId> {
        (self.whole != u32::MAX).then_some(self.whole as usize)
    }
}

#[derive(Default)]
pub(super) struct Groups {
    pub(super) records: Vec<Record>,
    pub(super) fields: Vec<u32>,
}

impl Groups {
    /// With `has_rows`, each value at the top is one row of the file.
    pub(super) fn find(tree: &Tree, values: Values<'_>, has_rows: bool) -> Groups {
        let mut finder = Finder { tree, values, groups: Groups::default(), is_taken: Vec::new() };
        for root in tree.roots() {
            finder.collect(root, Context { is_item: has_rows, ..Context::default() });
        }
        finder.groups
    }

    /// Makes a record of all the fields that have been added since the last.
    #[inline]
    pub(super) fn end_record(&mut self, whole: Option<NodeId>, title: Title, set: NameId) {
        let fields =
            self.records.last().map_or(0, |last| last.fields.end)..self.fields.len() as u32;
        let whole = whole.map_or(u32::MAX, |id| id as u32);
        self.records.push(Record { fields, whole, title, set });
    }

    #[inline]
    pub(super) fn fields_of(&self, record: &Record) -> &[u32] {
        &self.fields[record.fields.start as usize..record.fields.end as usize]
    }
}

/// Where a value stands.
#[derive(Clone, Copy, Default)]
struct Context {
    /// It is an item of a list, or a row of the file.
    is_item: bool,
    /// The name of its list or object.
    set: NameId,
    /// The title of a record there that has none of its own.
    title: Title,
}

/// How many different puzzles a value holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Puzzles {
    None,
    One { puzzle: Option<Fingerprint>, is_named: bool },
    Many,
}

struct Finder<'a> {
    tree: &'a Tree,
    values: Values<'a>,
    groups: Groups,
    /// Which nodes are in the row of a table. It is empty until one is.
    is_taken: Vec<bool>,
}

impl<'a> Finder<'a> {
    fn node(&self, id: NodeId) -> &'a Node {
        &self.tree.nodes[id]
    }

    fn collect(&mut self, id: NodeId, context: Context) {
        if !self.node(id).is_container() {
            return self.collect_series([id].into_iter(), context);
        }
        if self.has_named_puzzle(id) {
            return self.take_record(id, context);
        }
        let has_tables = self.node(id).shape == Shape::Object && self.take_tables(id);
        match self.count_within(id) {
            Puzzles::One { .. } if !has_tables => self.take_record(id, context),
            Puzzles::None if !has_tables && self.is_record_without_puzzle(id, context) => {
                self.take_record(id, context);
            }
            _ => {
                let is_item = self.node(id).shape == Shape::List;
                let context = Context { is_item, set: self.node(id).name.id, title: Title::None };
                self.collect_series(self.tree.children(id), context);
            }
        }
    }

    /// Each item is a record or holds some, but a full board belongs to the puzzle just before it.
    fn collect_series(&mut self, items: impl Iterator<Item = NodeId>, context: Context) {
        let mut follows_puzzle = false;
        for id in items {
            let node = self.node(id);
            let has_own_key =
                node.key().is_some() && (node.name.role == Role::None || node.name.is_one_of_many);
            let title = if has_own_key { Title::Key(id as u32) } else { context.title };
            if self.is_taken.get(id) == Some(&true) {
                continue;
            } else if node.is_container() && !self.is_empty_puzzle(id) {
                self.collect(id, Context { title, ..context });
                follows_puzzle = false;
                continue;
            }
            let is_puzzle = self.is_named_puzzle(node) || self.is_empty_puzzle(id);
            let glance = if is_puzzle { None } else { Some(self.values.glance(node)) };
            if glance == Some(Glance::NoBoard) && !self.is_lost_puzzle(node) {
                continue;
            }
            let is_solution = glance == Some(Glance::Full) || node.name.role == Role::Solution;
            self.groups.fields.push(id as u32);
            match self.groups.records.last_mut().filter(|_| follows_puzzle && is_solution) {
                Some(last) => (last.fields.end, last.whole) = (last.fields.end + 1, u32::MAX),
                None => self.groups.end_record(Some(id), title, context.set),
            }
            follows_puzzle = !is_solution;
        }
    }

    /// Makes a record of each row of the columns that `object` has side by side. Says whether it has any.
    fn take_tables(&mut self, object: NodeId) -> bool {
        let (tree, values) = (self.tree, self.values);
        let tables = Table::all_in(tree, object, values);
        for table in &tables {
            self.is_taken.resize(tree.nodes.len(), false);
            let (first, rows) = (table.columns[0], tree.children(table.columns[0]).count());
            let own_title = if rows == 1 { self.own_title(object) } else { Title::None };
            table.each_row(tree, values, |row| {
                let mut title = self.best_title(row.iter().copied());
                for &item in row {
                    self.is_taken[item] = true;
                    let inner = self.gather(item, &mut Vec::new());
                    title = self.better(title, inner);
                }
                let key =
                    self.node(row[0]).key().map_or(Title::None, |_| Title::Key(row[0] as u32));
                self.groups.end_record(None, title.or(own_title).or(key), self.node(first).name.id);
            });
            // A column of small numbers may be as long as a board by chance.
            for id in tree.children(object).filter(|&it| tree.nodes[it].shape == Shape::Cells) {
                self.is_taken[id] = !values.schema.holds_puzzles(tree.nodes[id].name) && rows > 1;
            }
        }
        !tables.is_empty()
    }

    fn take_record(&mut self, id: NodeId, context: Context) {
        let (node, first_field) = (self.node(id), self.groups.fields.len());
        let mut apart = Vec::new();
        let title = self.gather(id, &mut apart);
        let is_alone = self.groups.fields.len() == first_field;
        if !is_alone || title != Title::None {
            let first = self.tree.children(id).next().filter(|_| !is_alone);
            let title = title
                .or(context.title)
                .or(first.map_or(Title::None, |it| self.implied_title(node, it, context)));
            self.groups.end_record(apart.is_empty().then_some(id), title, context.set);
        }
        for list in apart {
            self.collect(list, Context::default());
        }
    }

    /// The first field of a row, or the key in a file of the form `{"monday": ...}`.
    fn implied_title(&self, record: &Node, first: NodeId, context: Context) -> Title {
        let field = self.node(first);
        match (record.shape, field.shape) {
            (Shape::List, Shape::Word(_)) => Title::Value(first as u32),
            (Shape::Object, _)
                if !context.is_item && field.name.role == Role::None && !field.is_blank() =>
            {
                Title::Key(first as u32)
            }
            _ => Title::None,
        }
    }

    /// Adds the values at or within `id` to the record that is being made, and gives the best title among them.
    /// Lists of other records go to `apart`.
    fn gather(&mut self, id: NodeId, apart: &mut Vec<NodeId>) -> Title {
        let node = self.node(id);
        if !node.is_container() || self.is_empty_puzzle(id) {
            if node.may_be_board()
                || node.name.role.is_board()
                || self.values.schema.holds_boards(node.name)
            {
                self.groups.fields.push(id as u32);
            }
            return Title::None;
        }
        let mut title = self.own_title(id);
        for child in self.tree.children(id) {
            let count = self.groups.fields.len();
            if self.is_list_of_records(child) && !self.is_empty_puzzle(child) {
                apart.push(child);
                continue;
            }
            let inner = self.gather(child, apart);
            if node.shape == Shape::Object && self.groups.fields.len() > count {
                title = self.better(title, inner);
            }
        }
        title
    }

    fn is_list_of_records(&self, id: NodeId) -> bool {
        let is_puzzle = |it: NodeId| {
            self.node(it).name.role == Role::Puzzle && self.is_named_puzzle(self.node(it))
        };
        // In `"puzzle": ["..."]`, the list is only a wrapper.
        let is_long = || self.tree.children(id).nth(1).is_some();
        let is_record =
            |item: NodeId| is_puzzle(item) && is_long() || self.tree.children(item).any(is_puzzle);
        self.node(id).shape == Shape::List && self.tree.children(id).any(is_record)
    }

    fn own_title(&self, container: NodeId) -> Title {
        self.best_title(
            self.tree.children(container).filter(|&it| !self.node(it).name.is_one_of_many),
        )
    }

    fn best_title(&self, fields: impl Iterator<Item = NodeId>) -> Title {
        let is_title = |node: &Node| {
            node.name.role.is_title() && matches!(node.shape, Shape::Word(_) | Shape::Text(_))
        };
        let best = fields
            .filter(|&it| is_title(self.node(it)))
            .min_by_key(|&it| self.node(it).name.rank());
        best.map_or(Title::None, |id| Title::Value(id as u32))
    }

    fn better(&self, first: Title, second: Title) -> Title {
        let rank = |id: u32| self.node(id as usize).name.rank();
        match (first, second) {
            (Title::Value(one), Title::Value(other)) if rank(other) < rank(one) => second,
            _ => first.or(second),
        }
    }

    /// Its name is a puzzle's, and holds boards in this file. So `"clues": 30` is none.
    fn is_named_puzzle(&self, node: &Node) -> bool {
        node.name.role.is_puzzle()
            && !node.is_container()
            && self.values.schema.holds_boards(node.name)
    }

    /// It is a list or an object without a board, where other records have their puzzle.
    fn is_empty_puzzle(&self, id: NodeId) -> bool {
        let node = self.node(id);
        let has_board = || self.tree.nodes[id..self.tree.after(id)].iter().any(Node::may_be_board);
        node.is_container()
            && node.name.role.is_puzzle()
            && self.values.schema.holds_boards(node.name)
            && !has_board()
    }

    /// It has no name, and is blank or cut short where other values are puzzles.
    fn is_lost_puzzle(&self, node: &Node) -> bool {
        (node.is_blank() || node.may_be_board()) && self.values.schema.holds_puzzles(node.name)
    }

    fn has_named_puzzle(&self, container: NodeId) -> bool {
        self.tree.children(container).any(|id| {
            let node = self.node(id);
            !node.name.is_one_of_many && (self.is_named_puzzle(node) || self.is_empty_puzzle(id))
        })
    }

    /// It is one all the same if it has a solution or a title, and only so can its loss be reported.
    fn is_record_without_puzzle(&self, id: NodeId, context: Context) -> bool {
        let fields = || self.tree.children(id).map(|it| self.node(it));
        let has_solution =
            fields().any(|it| it.name.role == Role::Solution && !it.name.is_one_of_many);
        let has_lists = self.tree.nodes[id + 1..self.tree.after(id)].iter().any(Node::may_be_board)
            && fields().any(Node::is_container);
        let is_record = match self.node(id).shape {
            Shape::Object => context.is_item || has_solution,
            _ => context.is_item && fields().any(|it| self.values.schema.holds_puzzles(it.name)),
        };
        is_record && !has_lists
    }

    /// The puzzles of all that is within a container.
    fn count_within(&self, id: NodeId) -> Puzzles {
        let is_list = self.node(id).shape == Shape::List;
        // In a chat, each message may quote the puzzle. In a list of puzzles, a second copy is a repeat.
        let may_quote = |item: NodeId| match self.node(item).shape {
            Shape::Object => !is_list || self.node(id).key().is_some(),
            _ => !self.node(item).name.is_one_of_many && !is_list,
        };
        let mut all = Puzzles::None;
        for item in self.tree.children(id).filter(|&it| self.is_taken.get(it) != Some(&true)) {
            all = match (all, self.count(item, is_list)) {
                (Puzzles::None, other) | (other, Puzzles::None) => other,
                (
                    Puzzles::One { puzzle: Some(first), is_named },
                    Puzzles::One { puzzle: Some(second), is_named: is_also_named },
                ) if first == second && may_quote(item) && !(is_named && is_also_named) => {
                    Puzzles::One { puzzle: Some(first), is_named: is_named || is_also_named }
                }
                _ => Puzzles::Many,
            };
            if all == Puzzles::Many {
                break;
            }
        }
        all
    }

    fn count(&self, id: NodeId, is_item: bool) -> Puzzles {
        let node = self.node(id);
        if !node.is_container() {
            let is_named = self.is_named_puzzle(node);
            return match self.values.glance(node) {
                _ if node.name.role == Role::Solution => Puzzles::None,
                Glance::Puzzle(puzzle) => Puzzles::One { puzzle: Some(puzzle), is_named },
                Glance::Full if !is_named => Puzzles::None,
                _ if is_named || self.is_lost_puzzle(node) => {
                    Puzzles::One { puzzle: None, is_named }
                }
                _ => Puzzles::None,
            };
        }
        if self.has_named_puzzle(id) {
            let puzzle =
                self.tree.children(id).find_or_first(|&it| self.is_named_puzzle(self.node(it)));
            // An item with a named puzzle is a record by itself, which nothing beside it can join.
            return puzzle.filter(|_| !is_item).map_or(Puzzles::Many, |it| self.count(it, false));
        }
        let within = self.count_within(id);
        let is_row = node.shape == Shape::List || self.own_title(id) != Title::None;
        if is_item && is_row && within != Puzzles::None { Puzzles::Many } else { within }
    }
}
