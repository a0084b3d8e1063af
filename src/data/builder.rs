//! Builds a [`Tree`] from the tokens of JSON or YAML.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::name::{Name, NameCache, Role};
use super::prefilter;
use super::tokens::{Container, Scalar, Sink, Spelling};
use super::tree::{Failure, MIN_BOARD_ITEMS, Node, NodeId, Shape, Tree};
use crate::board::{MAX_SIDE, MIN_SIDE};

/// `undefined` is the longest cell, or else pencil marks for all nine digits.
const MAX_CELL_BYTES: usize = 9;
/// The largest board has so many lines with its borders, and each row so many characters of cells.
const MAX_ROW_ITEMS: usize = 64;
/// A longer list is no board. Of its items, those that are no boards either are not kept.
const MAX_BOARD_ITEMS: usize = MAX_SIDE * (MAX_SIDE + 1);

/// A list or an object that has not ended yet, and what its items have been.
#[derive(Clone, Copy, Default)]
struct Open {
    id: NodeId,
    /// It is a key and its value, which are read as a row because the key is a board.
    is_entry: bool,
    items: usize,
    /// The items that could be cells, and those of them that are objects or blank.
    cells: usize,
    objects: usize,
    blanks: usize,
    /// The items that could be rows or borders, and those of them that have enough cells for a row.
    lines: usize,
    rows: usize,
    /// Whether something in it may be a board.
    has_board: bool,
    /// Whether something in it has the name of one.
    has_board_name: bool,
}

/// A list that is a field of an object which has not ended yet.
struct ListField {
    object: NodeId,
    items: usize,
    /// Its bytes, if its items have boards.
    boards: Option<Range<usize>>,
}

pub(super) struct Builder<'a> {
    text: &'a str,
    tree: Tree,
    open: Vec<Open>,
    list_fields: Vec<ListField>,
    key: Option<(Name, Range<usize>)>,
    names: NameCache,
    /// What each anchor of YAML stands for, and the anchors whose lists have not ended.
    anchors: FxHashMap<usize, Node>,
    open_anchors: Vec<(usize, NodeId)>,
    /// The boards of each object that has an anchor, and those that an open object takes over by `<<: *anchor`.
    anchored_boards: FxHashMap<usize, Vec<Node>>,
    merged: Vec<(NodeId, Node)>,
    /// Whether a value is a board by itself. It tells 16 small boards from the rows of a large one.
    is_board: &'a dyn Fn(&Node) -> bool,
}

impl<'a> Builder<'a> {
    pub(super) fn new(text: &'a str, is_board: &'a dyn Fn(&Node) -> bool) -> Builder<'a> {
        Builder {
            text,
            tree: Tree::default(),
            open: Vec::new(),
            list_fields: Vec::new(),
            key: None,
            names: NameCache::default(),
            anchors: FxHashMap::default(),
            open_anchors: Vec::new(),
            anchored_boards: FxHashMap::default(),
            merged: Vec::new(),
            is_board,
        }
    }

    pub(super) fn finish(self) -> Tree {
        self.tree
    }

    /// Takes back all that has been read from the `failed` bytes on.
    pub(super) fn fail(&mut self, failed: Range<usize>, failure: Failure) {
        let Tree { nodes, comments, failures, .. } = &mut self.tree;
        while nodes.pop_if(|node| node.bytes().start >= failed.start).is_some() {}
        comments.retain(|comment| comment.start < failed.start);
        failures.push(failure);
        self.open.clear();
        self.list_fields.clear();
        self.key = None;
    }

    /// A node for the next value, under its key or its place in a list.
    #[inline]
    fn node(&mut self, shape: impl FnOnce(Role) -> Shape, bytes: Range<usize>) -> Node {
        let place = || self.open.last().map_or(Name::default(), |it| Name::of_place(it.items));
        match self.key.take() {
            Some((name, key)) => Node::new(shape(name.role), name, bytes).with_key(Some(key)),
            None => Node::new(shape(Role::None), place(), bytes),
        }
    }

    /// Counts the finished value at `id` in its container, and drops it unless it may matter.
    #[inline]
    fn settle(&mut self, id: NodeId, has_board: bool, has_board_name: bool) {
        let node = self.tree.nodes[id];
        if let Some((anchor, _)) = self.open_anchors.pop_if(|(_, anchored)| *anchored == id) {
            self.anchors.insert(anchor, node);
            let fields = self.tree.children(id).map(|it| self.tree.nodes[it]);
            self.anchored_boards.insert(anchor, fields.filter(Node::may_be_board).collect());
        }
        let Some(parent) = self.open.last_mut() else { return };
        let has_board_name = has_board_name || node.name.role.is_board();
        parent.items += 1;
        parent.has_board |= has_board;
        parent.has_board_name |= has_board_name;

        let container = &self.tree.nodes[parent.id];
        // An item is known by its place, so those beside a board stay.
        let is_item =
            container.shape == Shape::List && (parent.has_board || parent.items <= MAX_BOARD_ITEMS);
        let is_named = node.name.role != Role::None || container.name.role != Role::None;
        if !(has_board || has_board_name || is_item || is_named || node.is_blank()) {
            self.tree.nodes.truncate(id);
        }
        if parent.is_entry && parent.items == 2 {
            self.close(node.bytes().end);
        }
    }

    /// Starts the row that a board makes with its value, as in `{"53..7": "53467"}`. Says whether the key is one.
    #[cold]
    fn open_entry(&mut self, key: &Scalar<'_>) -> bool {
        let shape = Shape::Text(key.spelling);
        if !(self.is_board)(&Node::new(shape, Name::default(), key.bytes.clone())) {
            return false;
        }
        self.open(Container::List, key.bytes.start);
        if let Some(entry) = self.open.last_mut() {
            entry.is_entry = true;
        }
        self.scalar(Scalar { bytes: key.bytes.clone(), ..*key });
        true
    }

    /// Adds the boards that the innermost object takes over, but for those whose keys it has itself.
    fn merge(&mut self, end: usize) {
        let Some(object) = self.open.last().map(|it| it.id) else { return };
        while let Some((_, board)) = self.merged.pop_if(|(taker, _)| *taker == object) {
            self.tree.end(object, end);
            if self.tree.children(object).all(|it| self.tree.nodes[it].name != board.name) {
                self.tree.nodes.push(board);
                self.settle(self.tree.nodes.len() - 1, true, false);
            }
        }
    }

    /// Notes which lists of boards in an `object` that has ended are as long as a list of something else.
    fn note_aligned_lists(&mut self, object: NodeId) {
        let own = self.list_fields.iter().rev().take_while(|it| it.object == object).count();
        let first = self.list_fields.len() - own;
        let fields = &self.list_fields[first..];
        if fields.iter().any(|it| it.boards.is_some()) {
            let others = fields.iter().filter(|it| it.boards.is_none());
            let lengths: FxHashSet<usize> = others.map(|it| it.items).collect();
            let aligned = fields.iter().filter(|it| lengths.contains(&it.items));
            self.tree.aligned_lists.extend(aligned.filter_map(|it| it.boards.clone()));
        }
        self.list_fields.truncate(first);
    }

    /// Whether a list is the cells of a board, or its rows.
    fn is_one_board(&self, list: &Open) -> bool {
        let Open { id, items, cells, objects, blanks, lines, rows, .. } = *list;
        let role = self.tree.nodes[id].name.role;
        if role.is_title() || role == Role::Columns {
            return false;
        }
        let is_flat = cells == items && objects == 0 && blanks < items;
        if is_flat && (MIN_BOARD_ITEMS..=MAX_BOARD_ITEMS).contains(&items) {
            return true;
        }
        let is_rows =
            lines == items && items <= MAX_ROW_ITEMS && rows + 1 >= MIN_SIDE && 2 * rows >= items;
        let boards = || {
            let items = self.tree.children(id).map(|item| &self.tree.nodes[item]);
            items.filter(|item| item.may_be_board() && (self.is_board)(item)).count()
        };
        is_rows && 2 * boards() < items
    }
}

impl Sink for Builder<'_> {
    #[inline]
    fn key(&mut self, key: Scalar<'_>) {
        if !(prefilter::resembles_board(key.text) && self.open_entry(&key)) {
            self.key = Some((self.names.get(key.text), key.bytes));
        }
    }

    #[inline]
    fn scalar(&mut self, Scalar { text, bytes, spelling }: Scalar<'_>) {
        let node = self.node(|role| Shape::of(text, spelling, role.is_board()), bytes);
        if let Some(list) = self.open.last_mut().filter(|_| node.key().is_none()) {
            let is_line =
                || text.len() <= MAX_ROW_ITEMS || prefilter::count_cells(text) <= MAX_ROW_ITEMS;
            list.cells += usize::from(text.len() <= MAX_CELL_BYTES);
            list.blanks += usize::from(node.is_blank());
            if list.items < MAX_ROW_ITEMS {
                list.lines += usize::from(is_line());
                list.rows += usize::from(text.len() >= MIN_SIDE && prefilter::is_like_row(text));
            }
        }
        self.tree.nodes.push(node);
        self.settle(self.tree.nodes.len() - 1, node.may_be_board(), false);
    }

    #[inline]
    fn open(&mut self, container: Container, start: usize) {
        let shape = if container == Container::List { Shape::List } else { Shape::Object };
        let (id, node) = (self.tree.nodes.len(), self.node(|_| shape, start..start));
        self.tree.nodes.push(node);
        self.open.push(Open { id, ..Open::default() });
    }

    fn close(&mut self, end: usize) {
        self.merge(end);
        let Some(mut closed) = self.open.pop() else { return };
        let (id, is_list) = (closed.id, self.tree.nodes[closed.id].shape == Shape::List);
        self.tree.end(id, end);
        if let Some(parent) = self.open.last_mut() {
            let is_cell = !is_list && !closed.has_board;
            let is_row = is_list && closed.cells == closed.items && closed.items <= MAX_ROW_ITEMS;
            parent.cells += usize::from(is_cell);
            parent.objects += usize::from(is_cell);
            parent.lines += usize::from(is_row);
            parent.rows += usize::from(is_row && closed.items + 1 >= MIN_SIDE);
        }
        if closed.items == 0 {
            self.tree.nodes[id].shape = Shape::Blank(Spelling::Bare);
        } else if is_list && self.is_one_board(&closed) {
            self.tree.nodes.truncate(id + 1);
            self.tree.end(id, end);
            self.tree.nodes[id].shape = Shape::Cells;
            (closed.has_board, closed.has_board_name) = (true, false);
        }

        let node = self.tree.nodes[id];
        if !is_list {
            self.note_aligned_lists(id);
        } else if let Some(object) = self.open.last().filter(|_| node.key().is_some()) {
            let boards = (node.shape == Shape::List && closed.has_board).then(|| node.bytes());
            self.list_fields.push(ListField { object: object.id, items: closed.items, boards });
        }
        self.settle(id, closed.has_board, closed.has_board_name);
    }

    fn comment(&mut self, bytes: Range<usize>) {
        self.tree.note_comment(self.text, bytes);
    }

    fn anchor(&mut self, number: usize) {
        self.open_anchors.push((number, self.tree.nodes.len()));
    }

    fn alias(&mut self, number: usize, written: Scalar<'_>) {
        let is_merge = self.key.as_ref().is_some_and(|(_, key)| &self.text[key.clone()] == "<<");
        if let Some(object) = self.open.last().filter(|_| is_merge) {
            let boards = self.anchored_boards.get(&number).into_iter().flatten();
            self.merged.extend(boards.map(|&board| (object.id, board)));
        }
        let Some(target) = self.anchors.get(&number).copied().filter(|it| !it.is_container())
        else {
            return self.scalar(written);
        };
        let node = self.node(|_| target.shape, target.bytes());
        self.tree.nodes.push(node);
        self.settle(self.tree.nodes.len() - 1, node.may_be_board(), false);
    }
}
