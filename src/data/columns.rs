//! Data that is stored by columns, as pandas writes it: the names of their values, and the tables that they make.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::name::{Name, NameId, Role};
use super::tree::{NodeId, Shape, Tree};
use super::values::Values;
use crate::syntax::{Grid, Likeness};

/// An object with more lists than this is a collection of sets, and no table.
const MAX_COLUMNS: usize = 64;

/// Gives each value the name that it has from where it stands. With `has_rows`, each value at the top is one
/// row of the file.
pub(super) fn name_values(tree: &mut Tree, values: Values<'_>, has_rows: bool) {
    let root = tree.roots().next().filter(|&it| !has_rows && tree.nodes[it].is_container());
    if let Some(root) = root
        && (tree.nodes[root].shape == Shape::List || is_keyed_by_numbers(tree, root, values))
    {
        pass_name_down(tree, root);
    }
    for id in 0..tree.nodes.len() {
        let has_containers = || tree.children(id).any(|child| tree.nodes[child].is_container());
        if tree.nodes[id].shape == Shape::Object && has_containers() {
            name_within(tree, id, values);
        }
    }
}

/// For the lists and objects that are fields of this `object`.
fn name_within(tree: &mut Tree, object: NodeId, values: Values<'_>) {
    let fields = tree.children(object).filter(|&it| tree.nodes[it].is_container()).collect_vec();
    if let Some((header, rows)) = split_table(tree, object) {
        let names =
            tree.children(header).map(|it| Name::new(&values.text(&tree.nodes[it]))).collect_vec();
        for row in tree.children(rows).collect_vec() {
            for (field, &name) in tree.children(row).collect_vec().into_iter().zip(&names) {
                tree.nodes[field].name = name;
            }
        }
    }
    let columns = fields.iter().filter(|&&field| is_column(tree, field, &fields, values));
    for column in columns.copied().collect_vec() {
        pass_name_down(tree, column);
    }
    for field in fields {
        // In `"target": {"grid": ...}`, the grid is the solution.
        let outer = tree.nodes[field].name;
        let is_weak = |&inner: &NodeId| match tree.nodes[inner].name.role {
            Role::Board => true,
            Role::None => tree.nodes[inner].may_be_board(),
            _ => false,
        };
        let weak = tree.children(field).filter(|_| outer.role == Role::Solution).filter(is_weak);
        for inner in weak.collect_vec() {
            let name = &mut tree.nodes[inner].name;
            (name.id, name.role) = (NameId::of((outer.id, name.id)), Role::Solution);
        }
    }
}

fn pass_name_down(tree: &mut Tree, container: NodeId) {
    let name = tree.nodes[container].name.of_item();
    let (mut item, end) = (container + 1, tree.after(container));
    while item < end {
        if !tree.nodes[item].is_container() {
            tree.nodes[item].name = name;
        }
        item = tree.after(item);
    }
}

/// Whether the items of this field are all of one kind, which the field names. `fields` are it and its siblings.
fn is_column(tree: &Tree, field: NodeId, fields: &[NodeId], values: Values<'_>) -> bool {
    if tree.nodes[field].shape == Shape::List || is_keyed_by_numbers(tree, field, values) {
        return true;
    }
    let (name, items) = (tree.nodes[field].name, || tree.children(field).map(|it| &tree.nodes[it]));
    if items().any(|item| item.name.role != Role::None && !item.name.is_one_of_many) {
        return false;
    }
    let boards = items().filter(|item| item.may_be_board() || item.is_blank()).count();
    let first_key = |object: NodeId| values.key(&tree.nodes[tree.children(object).next()?]);
    let is_like = |&other: &NodeId| {
        let has_role = name.role.is_board() || tree.nodes[other].name.role.is_board();
        other != field && has_role && first_key(other) == first_key(field)
    };
    let has_twin = || fields.len() <= MAX_COLUMNS && fields.iter().any(is_like);
    let is_series = name.role.is_board() && name.is_plural;
    (2 * boards > items().count() || name.role.is_title()) && (is_series || has_twin())
}

fn is_keyed_by_numbers(tree: &Tree, object: NodeId, values: Values<'_>) -> bool {
    let is_number =
        |item: NodeId| values.key(&tree.nodes[item]).is_some_and(|key| key.parse::<i64>().is_ok());
    tree.children(object).all(is_number)
}

/// The names under `columns`, and the list of rows beside them.
fn split_table(tree: &Tree, object: NodeId) -> Option<(NodeId, NodeId)> {
    let lists = || tree.children(object).filter(|&it| tree.nodes[it].shape == Shape::List);
    let has_rows = |list: NodeId| tree.children(list).any(|it| tree.nodes[it].shape == Shape::List);
    let header = lists().find(|&it| tree.nodes[it].name.role == Role::Columns)?;
    Some((
        header,
        lists()
            .find(|&it| it != header && tree.nodes[it].name.role == Role::None && has_rows(it))?,
    ))
}

/// Columns that stand side by side. The first has the puzzles, or whole rows.
pub(super) struct ColumnSet {
    pub(super) columns: Vec<NodeId>,
}

impl ColumnSet {
    /// Those among the fields of `object`.
    pub(super) fn all_in(tree: &Tree, object: NodeId, values: Values<'_>) -> Vec<ColumnSet> {
        let name = |id: NodeId| tree.nodes[id].name;
        let fields = tree.children(object).filter(|&it| tree.nodes[it].is_container());
        if let Some((_, rows)) = split_table(tree, object) {
            let index = fields.filter(|&it| name(it).role == Role::Index);
            return index.map(|index| ColumnSet { columns: vec![rows, index] }).take(1).collect();
        }
        let is_column = |&field: &NodeId| {
            let has_own_name = tree.children(field).any(|item| name(item).id == name(field).id);
            has_own_name
                || is_keyed_by_numbers(tree, field, values) && tree.children(field).count() > 0
        };
        let columns = fields.filter(is_column).take(MAX_COLUMNS + 1).collect_vec();
        if !(2..=MAX_COLUMNS).contains(&columns.len()) {
            return Vec::new();
        }
        let holds_puzzles = |id: NodeId| values.schema.holds_puzzles(name(id));
        let is_named =
            |id: NodeId| name(id).role.is_puzzle() && values.schema.holds_boards(name(id));
        let has_named = columns.iter().any(|&it| is_named(it));
        let (firsts, others): (Vec<_>, Vec<_>) = columns
            .into_iter()
            .partition(|&it| if has_named { is_named(it) } else { holds_puzzles(it) });

        // Each set has the first board of its first column, by which its solutions find it.
        let mut sets: Vec<(ColumnSet, Option<Grid>)> = Vec::new();
        for column in firsts.iter().copied().chain(others) {
            let has_puzzles = firsts.contains(&column);
            let board = first_board(tree, column, values);
            let likeness = |first: &Option<Grid>| Likeness::of(first.as_ref()?, board.as_ref()?);
            // A second column of puzzles belongs to a set only if they are the same puzzles.
            let may_join = |first: &Option<Grid>| {
                !has_puzzles || likeness(first).is_some_and(Likeness::agrees)
            };
            let fitting =
                sets.iter_mut().filter(|(set, first)| set.fits(tree, column) && may_join(first));
            match fitting.rev().max_by_key(|(_, first)| likeness(first).map(|it| it.shared)) {
                Some((set, _)) => set.columns.push(column),
                None if has_puzzles => sets.push((ColumnSet { columns: vec![column] }, board)),
                None => {}
            }
        }
        sets.into_iter().map(|(set, _)| set).filter(|it| it.columns.len() > 1).collect()
    }

    /// Objects meet by their keys. Lists have to be as long, but for the solutions: a lost one must show.
    fn fits(&self, tree: &Tree, column: NodeId) -> bool {
        let (own, other) = (&tree.nodes[self.columns[0]], &tree.nodes[column]);
        let is_as_long = || tree.children(self.columns[0]).count() == tree.children(column).count();
        own.shape == other.shape
            && (own.shape == Shape::Object || other.name.role == Role::Solution || is_as_long())
    }

    /// Visits the items of each row, the one in the first column first.
    pub(super) fn each_row(
        &self,
        tree: &Tree,
        values: Values<'_>,
        mut visit: impl FnMut(&[NodeId]),
    ) {
        let key = |item: NodeId| tree.nodes[item].key().map(|key| &values.file.text[key]);
        let mut columns = self.columns[1..]
            .iter()
            .map(|&column| (column, tree.children(column).peekable(), None))
            .collect_vec();
        let mut row = Vec::new();
        for first in tree.children(self.columns[0]) {
            row.clear();
            row.push(first);
            for (column, items, by_key) in &mut columns {
                // Keys nearly always come in the same order.
                row.extend(items.next_if(|&item| key(item) == key(first)).or_else(|| {
                    let all =
                        || tree.children(*column).filter_map(|it| Some((key(it)?, it))).collect();
                    let by_key: &mut FxHashMap<&str, NodeId> = by_key.get_or_insert_with(all);
                    by_key.get(key(first)?).copied()
                }));
            }
            visit(&row);
        }
    }
}

fn first_board(tree: &Tree, column: NodeId, values: Values<'_>) -> Option<Grid> {
    let first = tree.children(column).map(|it| &tree.nodes[it]).find(|it| it.may_be_board())?;
    values.read(first, &[]).grids.pop()
}
