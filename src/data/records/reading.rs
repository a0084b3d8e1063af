//! Reads one record: its boards, their roles, and what it has lost.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::Records;
use crate::data::group::Record;
use crate::data::name::{Name, Role};
use crate::data::roles::{self, Board};
use crate::data::titles::Title;
use crate::data::tree::{Failure, Node, Shape};
use crate::syntax::{Content, Fault, InRecord, Problem, Unread, Why};

/// A title is cut off here.
const MAX_TITLE_CHARS: usize = 200;

impl Records {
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
        let unread = unread.filter(|(node, _)| !has_puzzle || self.is_missed_beside_puzzle(node));
        let unread = self
            .lost_puzzle(record, &boards, has_puzzle, unread.map(|(_, unread)| unread))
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
            grid.pair.lacks_solution = has_puzzle && grid.is_puzzle() && grid.has_no_solution();
        }
        Content::Grids(grids)
    }

    /// The boards, and of the values that were not read, the one that is missed most.
    fn read_values(
        &self,
        record: &Record,
        comments: &[Range<usize>],
        title: &Option<Arc<str>>,
    ) -> (Vec<Board>, Option<(&Node, Unread)>) {
        let (mut boards, mut unread) = (Vec::new(), Vec::new());
        for node in self.fields(record) {
            let found = self.values().read(node, if boards.is_empty() { comments } else { &[] });
            unread.extend(found.unread.map(|it| (node, it)));
            let count = found.grids.len();
            for (mut grid, number) in found.grids.into_iter().zip(1..) {
                let value = self.file.points(node.bytes());
                grid.in_record = Some(InRecord {
                    title: title.clone(),
                    value,
                    is_extra: false,
                    is_full_puzzle: false,
                });
                let is_followed = number < count;
                boards.push(Board {
                    grid,
                    name: node.name,
                    is_followed,
                    is_in_prose: found.is_prose,
                });
            }
        }
        (boards, unread.into_iter().min_by_key(|(node, _)| !self.is_missed_beside_puzzle(node)))
    }

    /// Any other value that only looks somewhat like a board is something else, such as the places of the clues.
    fn is_missed_beside_puzzle(&self, node: &Node) -> bool {
        let is_solution = node.name.role == Role::Solution && node.name.promises_board();
        is_solution || self.values().should_be_board(node)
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
            Role::Puzzle => self.values().should_be_board(node),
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
        if other.is_some() || has_puzzle || !self.is_like_those_with_puzzles(record, boards) {
            return other;
        }
        Some(Unread::new(self.file.span(self.parts_of(record).next()?), Why::NoPuzzle))
    }

    /// For a record whose puzzle's key is missing altogether. A line of metadata is not like the others.
    fn is_like_those_with_puzzles(&self, record: &Record, boards: &[Board]) -> bool {
        let title = record.title.name(&self.tree);
        let is_null = record.whole().is_some_and(|id| self.tree.nodes[id].is_blank());
        // In `[P, S, T]` or `[{"sudoku": P}, {"sudoku": S}]`, a full board stands where puzzles do.
        let stands_for_puzzle = |board: &Board| {
            self.schema.holds_puzzles(board.name) && !self.is_nested(record, board.name)
        };
        if boards.iter().any(stands_for_puzzle) {
            return false;
        }
        (is_null || !boards.is_empty()) && self.schema.has_puzzles_in(record.set, None)
            || title.is_some() && self.schema.has_puzzles_in(record.set, title)
    }

    /// Whether the values of this name are deeper within the record than its own fields, as a chat's messages are.
    fn is_nested(&self, record: &Record, name: Name) -> bool {
        let container = record.whole().filter(|&id| self.tree.nodes[id].is_container());
        container
            .is_some_and(|id| self.tree.children(id).all(|it| self.tree.nodes[it].name != name))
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
    let declaring = boards
        .iter()
        .find(|board| board.grid.rule_text.declared.is_some())
        .map(|it| it.grid.clone());
    for Board { grid, .. } in boards {
        grid.silenced = is_silenced;
        if let Some(declaring) = declaring.as_ref().filter(|it| it.side() == grid.side()) {
            grid.take_rules_of(declaring);
        }
    }
}
