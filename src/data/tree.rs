//! The values of a data file that may matter, as a tree in one list. All others are dropped as they are read, so
//! the tree is smaller than the text.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::name::{Name, NameCache, Role};
use super::sieve;
use super::tokens::{Container, Scalar, Sink, Spelling};
use crate::board::{MAX_SIDE, MIN_SIDE};
use crate::syntax::{Directive, Why};

/// `undefined` is the longest cell, or else pencil marks for all nine digits.
const MAX_CELL_BYTES: usize = 9;
/// The largest board has so many lines with its borders, and each row so many characters of cells.
const MAX_ROW_ITEMS: usize = 64;
/// A longer list is no board. Of its items, those that are no boards either are not kept.
const MAX_BOARD_ITEMS: usize = MAX_SIDE * (MAX_SIDE + 1);

/// A place in [`Tree::nodes`].
pub(super) type NodeId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// `null`, `NaN` or nothing.
    Blank(Spelling),
    /// Any other scalar that is no board.
    Word(Spelling),
    /// A string that may hold boards.
    Text(Spelling),
    /// A list that may be a board. Its items have no nodes.
    Cells,
    List,
    Object,
}

/// Each node is followed by all that are within it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    start: u32,
    end: u32,
    descendants: u32,
    pub(super) name: Name,
    /// How far before the value its key starts, and how long that is. Both are 0 if it has none.
    key_distance: u16,
    key_length: u8,
    pub(super) shape: Shape,
}

impl Node {
    #[inline]
    pub(super) fn new(shape: Shape, name: Name, bytes: Range<usize>) -> Node {
        let (start, end) = (bytes.start as u32, bytes.end as u32);
        Node { start, end, descendants: 0, name, key_distance: 0, key_length: 0, shape }
    }

    pub(super) fn bytes(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// With its quotes.
    pub(super) fn key(&self) -> Option<Range<usize>> {
        let start = self.start as usize - usize::from(self.key_distance);
        (self.key_length > 0).then(|| start..start + usize::from(self.key_length))
    }

    fn with_key(self, key: Option<Range<usize>>) -> Node {
        let sizes = key.and_then(|key| {
            let distance = (self.start as usize).checked_sub(key.start)?;
            u16::try_from(distance).ok().zip(u8::try_from(key.len()).ok())
        });
        let (key_distance, key_length) = sizes.unwrap_or_default();
        Node { key_distance, key_length, ..self }
    }

    pub(super) fn is_container(&self) -> bool {
        matches!(self.shape, Shape::List | Shape::Object)
    }

    pub(super) fn may_be_board(&self) -> bool {
        matches!(self.shape, Shape::Text(_) | Shape::Cells)
    }

    pub(super) fn is_blank(&self) -> bool {
        matches!(self.shape, Shape::Blank(_))
    }

    /// `None` unless it is a scalar.
    pub(super) fn spelling(&self) -> Option<Spelling> {
        match self.shape {
            Shape::Blank(spelling) | Shape::Word(spelling) | Shape::Text(spelling) => {
                Some(spelling)
            }
            Shape::Cells | Shape::List | Shape::Object => None,
        }
    }
}

impl Shape {
    /// That of a scalar. Under the name of a board, anything long enough is read.
    #[inline]
    pub(super) fn of(text: &str, spelling: Spelling, is_expected: bool) -> Shape {
        if is_expected && text.len() >= MAX_SIDE || sieve::resembles_board(text) {
            Shape::Text(spelling)
        } else if sieve::is_blank(text) {
            Shape::Blank(spelling)
        } else {
            Shape::Word(spelling)
        }
    }
}

/// Text that was not parsed.
pub(super) struct Failure {
    pub(super) bytes: Range<usize>,
    pub(super) why: Why,
    pub(super) detail: Option<String>,
}

#[derive(Default)]
pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    /// The comments that speak to us, such as `# sudoku: diagonal`.
    pub(super) comments: Vec<Range<usize>>,
    pub(super) failures: Vec<Failure>,
}

impl Tree {
    /// The values at the top.
    pub(super) fn roots(&self) -> impl Iterator<Item = NodeId> + Clone {
        self.siblings(0..self.nodes.len())
    }

    pub(super) fn children(&self, parent: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        self.siblings(parent + 1..self.after(parent))
    }

    fn siblings(
        &self,
        Range { start, end }: Range<NodeId>,
    ) -> impl Iterator<Item = NodeId> + Clone {
        let within = move |id: NodeId| (id < end).then_some(id);
        std::iter::successors(within(start), move |&id| within(self.after(id)))
    }

    /// The first node that is not within this one.
    pub(super) fn after(&self, id: NodeId) -> NodeId {
        id + 1 + self.nodes[id].descendants as usize
    }

    /// Ends a container with all the nodes that have been added since.
    #[inline]
    pub(super) fn end(&mut self, id: NodeId, end: usize) {
        let descendants = (self.nodes.len() - id - 1) as u32;
        let node = &mut self.nodes[id];
        (node.descendants, node.end) = (descendants, (end as u32).max(node.start));
    }

    pub(super) fn note_comment(&mut self, text: &str, bytes: Range<usize>) {
        if Directive::parse(0, &text[bytes.clone()]).asks_anything() {
            self.comments.push(bytes);
        }
    }
}

/// A list or an object that has not ended yet, and what its items have been.
struct Open {
    id: NodeId,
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

/// Builds a [`Tree`] from JSON or YAML.
pub(super) struct Builder<'a> {
    text: &'a str,
    tree: Tree,
    open: Vec<Open>,
    key: Option<(Name, Range<usize>)>,
    names: NameCache,
    /// What each anchor of YAML stands for, and the anchors whose lists have not ended.
    anchors: FxHashMap<usize, Node>,
    open_anchors: Vec<(usize, NodeId)>,
    /// Whether a value is a board by itself. It tells 16 small boards from the rows of a large one.
    is_board: &'a dyn Fn(&Node) -> bool,
}

impl<'a> Builder<'a> {
    pub(super) fn new(text: &'a str, is_board: &'a dyn Fn(&Node) -> bool) -> Builder<'a> {
        let (tree, open, key, names, anchors, open_anchors) = Default::default();
        Builder { text, tree, open, key, names, anchors, open_anchors, is_board }
    }

    pub(super) fn finish(self) -> Tree {
        self.tree
    }

    /// Takes back all that has been read from the `failed` bytes on.
    pub(super) fn fail(&mut self, failed: Range<usize>, failure: Failure) {
        let Tree { nodes, comments, failures } = &mut self.tree;
        while nodes.pop_if(|node| node.bytes().start >= failed.start).is_some() {}
        comments.retain(|comment| comment.start < failed.start);
        failures.push(failure);
        self.open.clear();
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
    }

    /// Whether a list is the cells of a board, or its rows.
    fn is_one_board(&self, list: &Open) -> bool {
        let Open { id, items, cells, objects, blanks, lines, rows, .. } = *list;
        let role = self.tree.nodes[id].name.role;
        if role.is_title() || role == Role::Columns {
            return false;
        }
        let is_flat = cells == items && objects == 0 && blanks < items;
        if is_flat && (MIN_SIDE * MIN_SIDE - 1..=MAX_BOARD_ITEMS).contains(&items) {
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
        self.key = Some((self.names.get(key.text), key.bytes));
    }

    #[inline]
    fn scalar(&mut self, Scalar { text, bytes, spelling }: Scalar<'_>) {
        let node = self.node(|role| Shape::of(text, spelling, role.is_board()), bytes);
        if let Some(list) = self.open.last_mut().filter(|_| node.key_length == 0) {
            let is_line =
                || text.len() <= MAX_ROW_ITEMS || sieve::count_cells(text) <= MAX_ROW_ITEMS;
            list.cells += usize::from(text.len() <= MAX_CELL_BYTES);
            list.blanks += usize::from(node.is_blank());
            if list.items < MAX_ROW_ITEMS {
                list.lines += usize::from(is_line());
                list.rows += usize::from(text.len() >= MIN_SIDE && sieve::is_like_row(text));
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
        let (items, cells, objects, blanks, lines, rows, has_board, has_board_name) =
            Default::default();
        self.open.push(Open {
            id,
            items,
            cells,
            objects,
            blanks,
            lines,
            rows,
            has_board,
            has_board_name,
        });
    }

    fn close(&mut self, end: usize) {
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
        if is_list && self.is_one_board(&closed) {
            self.tree.nodes.truncate(id + 1);
            self.tree.end(id, end);
            self.tree.nodes[id].shape = Shape::Cells;
            (closed.has_board, closed.has_board_name) = (true, false);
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
        let Some(target) = self.anchors.get(&number).copied().filter(|it| !it.is_container())
        else {
            return self.scalar(written);
        };
        let node = self.node(|_| target.shape, target.bytes());
        self.tree.nodes.push(node);
        self.settle(self.tree.nodes.len() - 1, node.may_be_board(), false);
    }
}
