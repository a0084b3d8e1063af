//! Which values make one record. In the examples, `P` and `Q` are puzzles, and `S` is a solution.
//!
//! An object is a record if it has a named puzzle, or is an item of a list. So is the outermost list or object that
//! holds just one puzzle. Any other is a collection, and each of its items is looked at in the same way.

use super::census::{Census, Puzzles};
use super::columns::ColumnSet;
use super::group::Groups;
use super::name::{NameId, Role};
use super::titles::Title;
use super::tree::{MIN_BOARD_ITEMS, Node, NodeId, Shape, Tree};
use super::values::{Holding, Values};

/// With `has_rows`, each value at the top is one row of the file.
pub(super) fn find_records(tree: &Tree, values: Values<'_>, has_rows: bool) -> Groups {
    let census = Census::new(tree, values);
    let mut finder = Finder { tree, values, census, groups: Groups::default() };
    for root in tree.roots() {
        finder.collect(root, Context { is_item: has_rows, ..Context::default() });
    }
    finder.groups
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

/// The lists within a record that are no part of it.
#[derive(Default)]
struct Apart {
    lists: Vec<NodeId>,
    /// Beside a named puzzle, bare boards are its steps or copies. Without one, they are a collection.
    takes_bare_puzzles: bool,
}

struct Finder<'a> {
    tree: &'a Tree,
    values: Values<'a>,
    census: Census<'a>,
    groups: Groups,
}

impl<'a> Finder<'a> {
    fn node(&self, id: NodeId) -> &'a Node {
        &self.tree.nodes[id]
    }

    fn collect(&mut self, id: NodeId, context: Context) {
        let node = self.node(id);
        if !node.is_container() {
            return self.collect_series([id].into_iter(), context);
        }
        // `{"puzzle": P, "solution": S}`
        if self.census.has_named_puzzle(id) {
            return self.take_record(id, context, Apart::default());
        }
        // `{"puzzles": [P, Q], "solutions": [...]}`
        let has_columns = node.shape == Shape::Object && self.take_columns(id);
        if !has_columns && self.is_one_record(id, context) {
            let takes_bare_puzzles = !self.census.leads_to_named_puzzle(id);
            return self.take_record(id, context, Apart { takes_bare_puzzles, ..Apart::default() });
        }
        // `[P, Q]`, `{"monday": P, "tuesday": Q}`
        let is_item = node.shape == Shape::List;
        let context = Context { is_item, set: node.name.id, title: Title::None };
        self.collect_series(self.tree.children(id), context);
    }

    /// For a list or an object that has no named puzzle among its own fields.
    fn is_one_record(&self, id: NodeId, context: Context) -> bool {
        let is_object = self.node(id).shape == Shape::Object;
        // `{"messages": [...]}` as a line of JSONL, however many boards its messages quote.
        if is_object && context.is_item && !self.census.is_keyed_collection(id) {
            return true;
        }
        let mut fields = self.tree.children(id).map(|it| self.node(it));
        match self.census.count_within(id) {
            // `["monday", P, S]`, `{"data": {"puzzle": P}}`
            Puzzles::One { .. } => true,
            Puzzles::Many => false,
            // `{"solution": S}` is a record all the same, for only so can its loss be reported.
            Puzzles::None if is_object => {
                fields.any(|it| it.name.role == Role::Solution && !it.name.is_one_of_many)
            }
            // `["tuesday", "TBD"]`
            Puzzles::None => {
                context.is_item && fields.any(|it| self.values.schema.holds_puzzles(it.name))
            }
        }
    }

    /// Each item is a record or holds some, but a full board belongs to the puzzle just before it.
    fn collect_series(&mut self, items: impl Iterator<Item = NodeId>, context: Context) {
        let mut follows_puzzle = false;
        for id in items {
            if self.census.is_left_out(id) {
                continue;
            }
            let node = self.node(id);
            let has_own_key =
                node.key().is_some() && (node.name.role == Role::None || node.name.is_one_of_many);
            let title = if has_own_key { Title::Key(id as u32) } else { context.title };
            let is_puzzle = self.census.is_named_puzzle(id);
            if node.is_container() && !is_puzzle {
                self.collect(id, Context { title, ..context });
                follows_puzzle = false;
                continue;
            }

            let holding = (!is_puzzle).then(|| self.values.holding(node));
            // A `null` may stand where a record should. An empty document of YAML does not.
            let is_null_item = context.is_item && node.is_blank() && !node.bytes().is_empty();
            let is_missed = is_null_item || self.census.is_lost_puzzle(node);
            if holding == Some(Holding::NoBoard) && !is_missed {
                continue;
            }
            let is_solution = holding == Some(Holding::Full) || node.name.role == Role::Solution;
            self.groups.push_field(id);
            if follows_puzzle && is_solution {
                self.groups.extend_last();
            } else {
                self.groups.end_record(Some(id), title, context.set);
            }
            follows_puzzle = !is_solution;
        }
    }

    /// Makes a record of each row of the columns that `object` has side by side. Says whether it has any.
    fn take_columns(&mut self, object: NodeId) -> bool {
        let (tree, values) = (self.tree, self.values);
        let sets = ColumnSet::all_in(tree, object, values);
        for set in &sets {
            let first_column = set.columns[0];
            let rows = tree.children(first_column).count();
            let outer_title = if rows == 1 { Title::of(tree, object) } else { Title::None };
            set.each_row(tree, values, |row| {
                let mut title = Title::among(tree, row.iter().copied());
                for &item in row {
                    self.census.leave_out(item);
                    title = title.or_better(self.gather(item, &mut Apart::default()), tree);
                }
                let key =
                    self.node(row[0]).key().map_or(Title::None, |_| Title::Key(row[0] as u32));
                let set = self.node(first_column).name.id;
                self.groups.end_record(None, title.or(outer_title).or(key), set);
            });

            // A column of small numbers may be as long as a board by chance.
            for id in tree.children(object).filter(|_| rows >= MIN_BOARD_ITEMS) {
                let node = self.node(id);
                if node.shape == Shape::Cells && !values.schema.holds_puzzles(node.name) {
                    self.census.leave_out(id);
                }
            }
        }
        !sets.is_empty()
    }

    fn take_record(&mut self, id: NodeId, context: Context, mut apart: Apart) {
        let title = self.gather(id, &mut apart);
        let has_fields = !self.groups.open_fields().is_empty();
        // `{"name": "easy", "puzzles": [P, Q]}` has lost no puzzle, as `{"name": "easy"}` may have.
        if has_fields || title != Title::None && apart.lists.is_empty() {
            let title = match title.or(context.title) {
                Title::None => self.implied_title(id, context),
                title => title,
            };
            self.groups.end_record(apart.lists.is_empty().then_some(id), title, context.set);
        }
        for list in apart.lists {
            self.collect(list, Context::default());
        }
    }

    /// `monday` in `["monday", P]`, and in a file of the form `{"monday": P}`.
    fn implied_title(&self, record: NodeId, context: Context) -> Title {
        let Some(first) = self.tree.children(record).next() else { return Title::None };
        let field = self.node(first);
        let holds_puzzle = || self.census.count(first, false) != Puzzles::None;
        match (self.node(record).shape, field.shape) {
            (Shape::List, Shape::Word(_)) => Title::Value(first as u32),
            (Shape::Object, _)
                if !context.is_item && field.name.role == Role::None && holds_puzzle() =>
            {
                Title::Key(first as u32)
            }
            _ => Title::None,
        }
    }

    /// Adds the values at or within `id` to the record that is being made, and gives the best title among them.
    fn gather(&mut self, id: NodeId, apart: &mut Apart) -> Title {
        let node = self.node(id);
        if !node.is_container() || self.census.is_named_puzzle(id) {
            let has_board_name =
                || node.name.role.is_board() || self.values.schema.holds_boards(node.name);
            if node.may_be_board() || has_board_name() {
                self.groups.push_field(id);
            }
            return Title::None;
        }
        let mut title = Title::of(self.tree, id);
        for child in self.tree.children(id) {
            if self.census.is_list_of_records(child)
                || apart.takes_bare_puzzles && self.census.is_list_of_puzzles(child)
            {
                apart.lists.push(child);
                continue;
            }
            // The `name` of an `author` is no title, but that beside a board is.
            let fields_before = self.groups.open_fields().len();
            let inner = self.gather(child, apart);
            if node.shape == Shape::Object && self.groups.open_fields().len() > fields_before {
                title = title.or_better(inner, self.tree);
            }
        }
        title
    }
}
