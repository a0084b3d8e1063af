//! The values of a data file that may matter, as a tree in one list. All others are dropped as they are read, so
//! the tree is smaller than the text.

use std::ops::Range;

use super::name::Name;
use super::prefilter;
use super::tokens::Spelling;
use crate::board::{MAX_SIDE, MIN_SIDE};
use crate::syntax::{Directive, Why};

/// A list of cells has at least so many, even if it has lost one.
pub(super) const MIN_BOARD_ITEMS: usize = MIN_SIDE * MIN_SIDE - 1;

/// A place in [`Tree::nodes`].
pub(super) type NodeId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// `null`, `NaN`, `[]` or nothing.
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

    pub(super) fn with_key(self, key: Option<Range<usize>>) -> Node {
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
        if is_expected && text.len() >= MAX_SIDE || prefilter::resembles_board(text) {
            Shape::Text(spelling)
        } else if prefilter::is_blank(text) {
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
    /// The lists of boards beside which stands another list of their length, such as one of ratings.
    pub(super) aligned_lists: Vec<Range<usize>>,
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
