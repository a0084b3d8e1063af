//! What the records of a file have in common, so that one which lacks it is noticed.

use rustc_hash::{FxHashMap, FxHashSet};

use super::name::{Name, NameId, Role};
use super::tree::Tree;
use super::values::{Holding, Values};

/// A name whose first values have shown nothing is given up on. That of a board gets longer.
const MAX_TRIES: usize = 16;
const MAX_TRIES_OF_BOARD: usize = 256;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Schema {
    /// The names under which a board was found, each with whether it is a puzzle's.
    boards: FxHashMap<NameId, bool>,
    /// Whether one of them is named as a solution.
    pub(super) names_solutions: bool,
    /// The first key that holds solutions, as it is written.
    pub(super) solution_key: Option<Box<str>>,
    /// The lists and objects whose records have a puzzle, each also with the name of their titles.
    puzzle_sets: FxHashSet<(NameId, Option<NameId>)>,
}

impl Schema {
    /// Reads the first values under each name. `values` has an empty schema.
    pub(super) fn learn(tree: &Tree, values: Values<'_>) -> Schema {
        let mut schema = Schema::default();
        let mut tries_left: FxHashMap<NameId, usize> = FxHashMap::default();
        for node in tree.nodes.iter().filter(|it| it.may_be_board() || it.name.role.is_board()) {
            let name = node.name;
            let most = if name.role.is_board() { MAX_TRIES_OF_BOARD } else { MAX_TRIES };
            let left = tries_left.entry(name.id).or_insert(most);
            if *left == 0 || !node.may_be_board() && !values.should_be_board(node) {
                continue;
            }
            *left -= 1;
            let is_puzzle = match values.holding(node) {
                Holding::Puzzle(_) => name.role != Role::Solution,
                Holding::Full => name.role == Role::Puzzle,
                _ if values.should_be_board(node) => name.role.is_puzzle(),
                _ => continue,
            };
            *schema.boards.entry(name.id).or_default() |= is_puzzle;
            if is_puzzle || name.role == Role::Solution {
                *left = 0;
            }
            if name.role == Role::Solution && !schema.names_solutions {
                let key = node.key().filter(|_| !name.is_one_of_many);
                schema.solution_key = key.map(|key| values.file.text[key].into());
                schema.names_solutions = true;
            }
        }
        schema
    }

    #[inline]
    pub(super) fn holds_boards(&self, name: Name) -> bool {
        self.boards.contains_key(&name.id)
    }

    pub(super) fn holds_puzzles(&self, name: Name) -> bool {
        self.boards.get(&name.id) == Some(&true)
    }

    pub(super) fn has_puzzles(&self) -> bool {
        self.boards.values().any(|&is_puzzle| is_puzzle)
    }

    pub(super) fn has_boards(&self) -> bool {
        !self.boards.is_empty()
    }

    /// Where all records so far have lost their puzzles, a blank `puzzle` shows where they should be.
    pub(super) fn expect_puzzles(&mut self, tree: &Tree) {
        let blanks = tree
            .nodes
            .iter()
            .filter(|it| it.is_blank() && it.name.role == Role::Puzzle && it.name.is_one_word());
        self.boards.extend(blanks.map(|node| (node.name.id, true)));
    }

    pub(super) fn note_puzzle_in(&mut self, set: NameId, title: Option<NameId>) {
        self.puzzle_sets.extend([(set, None), (set, title)]);
    }

    /// Whether other records of this list have a puzzle, and if one is asked for, a title of this name.
    pub(super) fn has_puzzles_in(&self, set: NameId, title: Option<NameId>) -> bool {
        self.puzzle_sets.contains(&(set, title))
    }
}
