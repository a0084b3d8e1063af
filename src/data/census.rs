//! Which puzzles a list or an object holds. That tells a record from a collection of them.

use itertools::Itertools;

use super::name::Role;
use super::titles::Title;
use super::tree::{Node, NodeId, Shape, Tree};
use super::values::{Holding, Values};
use crate::board::Fingerprint;

/// A chat or a prompt with examples quotes puzzles in so many values at most. A collection may have more.
const MAX_QUOTES: usize = 8;

/// How many different puzzles a value holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Puzzles {
    None,
    /// One that is lost has no fingerprint.
    One {
        puzzle: Option<Fingerprint>,
        is_named: bool,
    },
    Many,
}

pub(super) struct Census<'a> {
    tree: &'a Tree,
    values: Values<'a>,
    /// The nodes that belong to a set of columns. It is empty until one does.
    is_left_out: Vec<bool>,
}

impl<'a> Census<'a> {
    pub(super) fn new(tree: &'a Tree, values: Values<'a>) -> Census<'a> {
        Census { tree, values, is_left_out: Vec::new() }
    }

    fn node(&self, id: NodeId) -> &'a Node {
        &self.tree.nodes[id]
    }

    pub(super) fn leave_out(&mut self, id: NodeId) {
        self.is_left_out.resize(self.tree.nodes.len(), false);
        self.is_left_out[id] = true;
    }

    pub(super) fn is_left_out(&self, id: NodeId) -> bool {
        self.is_left_out.get(id) == Some(&true)
    }

    /// Its name is a puzzle's, and holds boards in this file. So `"clues": 30` is none, and `"puzzle": null` is one.
    #[inline]
    pub(super) fn is_named_puzzle(&self, id: NodeId) -> bool {
        let node = self.node(id);
        let is_wrapper = || node.is_container() && self.has_board(id);
        node.name.role.is_puzzle() && self.values.schema.holds_boards(node.name) && !is_wrapper()
    }

    fn has_board(&self, id: NodeId) -> bool {
        self.tree.nodes[id..self.tree.after(id)].iter().any(Node::may_be_board)
    }

    /// It is blank or cut short, where other values of its name are puzzles.
    pub(super) fn is_lost_puzzle(&self, node: &Node) -> bool {
        (node.is_blank() || node.may_be_board()) && self.values.schema.holds_puzzles(node.name)
    }

    /// The first among its own fields.
    fn named_puzzle_of(&self, container: NodeId) -> Option<NodeId> {
        let mut fields = self.tree.children(container);
        fields.find(|&id| !self.node(id).name.is_one_of_many && self.is_named_puzzle(id))
    }

    pub(super) fn has_named_puzzle(&self, container: NodeId) -> bool {
        self.named_puzzle_of(container).is_some()
    }

    /// As `{"doc": {"puzzle": P}}` does.
    pub(super) fn leads_to_named_puzzle(&self, id: NodeId) -> bool {
        self.node(id).shape == Shape::Object
            && (self.has_named_puzzle(id)
                || self.tree.children(id).any(|it| self.leads_to_named_puzzle(it)))
    }

    /// `{"easy": {"puzzle": P}, "hard": {"puzzle": Q}}`, or an object with a great many boards.
    pub(super) fn is_keyed_collection(&self, object: NodeId) -> bool {
        let fields = || self.tree.children(object);
        let has_several_named =
            || fields().filter(|&it| self.leads_to_named_puzzle(it)).count() > 1;
        let has_many = || fields().filter(|&it| self.has_board(it)).count() > MAX_QUOTES;
        (has_several_named() || has_many()) && self.count_within(object) == Puzzles::Many
    }

    /// `"more": [{"puzzle": P}]` or `"puzzles": [P, Q]`. In `"puzzle": [P]`, the list is only a wrapper.
    #[inline]
    pub(super) fn is_list_of_records(&self, id: NodeId) -> bool {
        let is_puzzle =
            |it: NodeId| self.node(it).name.role == Role::Puzzle && self.is_named_puzzle(it);
        let is_long = || self.tree.children(id).nth(1).is_some();
        let is_record =
            |item: NodeId| is_puzzle(item) && is_long() || self.tree.children(item).any(is_puzzle);
        self.node(id).shape == Shape::List
            && !self.is_named_puzzle(id)
            && self.tree.children(id).any(is_record)
    }

    /// `[P, Q]` or `[{"id": 1, "sudoku": P}]`, but not the messages of a chat.
    pub(super) fn is_list_of_puzzles(&self, id: NodeId) -> bool {
        if self.node(id).shape != Shape::List {
            return false;
        }
        let is_object = |&item: &NodeId| self.node(item).shape == Shape::Object;
        let holders = self.tree.children(id).filter(|&it| self.count(it, false) != Puzzles::None);
        let holders = holders.take(MAX_QUOTES + 1).collect_vec();
        let (objects, bare): (Vec<_>, Vec<_>) = holders.iter().copied().partition(is_object);
        holders.len() > MAX_QUOTES
            || bare.len() > 1
            || objects.into_iter().any(|it| self.stands_alone(it))
    }

    /// Whether an item of a list is a record by itself, which nothing beside it can join. A message is not.
    fn stands_alone(&self, item: NodeId) -> bool {
        let fields = || self.tree.children(item).map(|it| self.node(it));
        let count_boards =
            || fields().filter(|it| self.values.schema.holds_boards(it.name)).count();
        self.node(item).shape == Shape::List
            || self.has_named_puzzle(item)
            || Title::of(self.tree, item) != Title::None
            || fields().any(|it| it.name.role == Role::Solution)
            || count_boards() > 1
    }

    /// Whether one of its fields is a list with boards in several items.
    fn has_chat(&self, object: NodeId) -> bool {
        let lists = self.tree.children(object).filter(|&it| self.node(it).shape == Shape::List);
        lists
            .map(|list| self.tree.children(list).filter(|&it| self.has_board(it)))
            .any(|mut it| it.nth(1).is_some())
    }

    /// The puzzles of all that is within a container.
    pub(super) fn count_within(&self, id: NodeId) -> Puzzles {
        let is_list = self.node(id).shape == Shape::List;
        // In a chat, each message may quote the puzzle. In a list of puzzles, a second copy is a repeat.
        let may_quote = |item: NodeId| match self.node(item).shape {
            Shape::Object => !is_list || self.node(id).key().is_some(),
            _ => !self.node(item).name.is_one_of_many && !is_list,
        };
        let mut all = Puzzles::None;
        for item in self.tree.children(id).filter(|&it| !self.is_left_out(it)) {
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

    /// The puzzles of a value. As an item of a list, a record counts as many, since its list is then a collection.
    pub(super) fn count(&self, id: NodeId, is_item: bool) -> Puzzles {
        if !self.node(id).is_container() || self.is_named_puzzle(id) {
            return self.count_in_value(id);
        }
        let within = match self.named_puzzle_of(id) {
            Some(_) if is_item => return Puzzles::Many,
            Some(puzzle) => self.count_in_value(puzzle),
            None => self.count_within(id),
        };
        let is_record =
            is_item && within != Puzzles::None && (self.stands_alone(id) || self.has_chat(id));
        if is_record { Puzzles::Many } else { within }
    }

    fn count_in_value(&self, id: NodeId) -> Puzzles {
        let (node, is_named) = (self.node(id), self.is_named_puzzle(id));
        if node.name.role == Role::Solution {
            return Puzzles::None;
        }
        match self.values.holding(node) {
            Holding::Puzzle(puzzle) => Puzzles::One { puzzle: Some(puzzle), is_named },
            Holding::Full if !is_named => Puzzles::None,
            _ if is_named || self.is_lost_puzzle(node) => Puzzles::One { puzzle: None, is_named },
            _ => Puzzles::None,
        }
    }
}
