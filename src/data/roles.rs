//! Which boards of a record are its puzzle and its solution. Names decide, and where there are none, the cells.

use itertools::Itertools;

use super::name::{Name, Role};
use super::schema::Schema;
use crate::syntax::{Grid, Likeness, Nearness, Pairing, hold_against, pair_with};

/// A record nearly always has one puzzle. A board is compared with so many at most, to find its own.
const MAX_COMPARED: usize = 8;

/// A board with the name of its value.
pub(super) struct Board {
    pub(super) grid: Grid,
    pub(super) name: Name,
    /// Whether another follows in the same string, as in a prompt with an example.
    pub(super) is_followed: bool,
    pub(super) is_in_prose: bool,
}

impl Board {
    /// Of the boards in an answer, only the last is the solution.
    fn is_named_solution(&self) -> bool {
        self.name.role == Role::Solution && !self.is_followed
    }

    fn mark_as_extra(&mut self) {
        self.grid.in_record.iter_mut().for_each(|it| it.is_extra = true);
    }

    fn can_be_puzzle(&self) -> bool {
        self.name.role != Role::Solution && self.grid.text.has_empty_cell()
    }
}

/// Makes the pairs, and marks the boards that are in none and are no puzzles. Says whether there is a puzzle.
pub(super) fn assign(boards: &mut [Board], schema: &Schema, pairing: Pairing) -> bool {
    if let Some(solution) = unnamed_solution(boards) {
        let [puzzle, solution] =
            boards.get_disjoint_mut([1 - solution, solution]).expect("there are two");
        pair_with(&mut puzzle.grid, &mut solution.grid, pairing);
        return true;
    }
    let puzzles = find_puzzles(boards, schema);
    if puzzles.is_empty() {
        // Its first board stands for the record, so that it does not repeat itself.
        boards.iter_mut().skip(1).for_each(Board::mark_as_extra);
        return false;
    }
    // A named solution comes before any other full board.
    let others = (0..boards.len()).filter(|index| puzzles.binary_search(index).is_err());
    for index in others.sorted_by_key(|&index| !boards[index].is_named_solution()) {
        let own = puzzle_of(index, &puzzles, boards);
        let [puzzle, board] = boards.get_disjoint_mut([own, index]).expect("it is no puzzle");
        let is_named = board.is_named_solution();
        if board.grid.text.has_empty_cell() && !is_named {
            board.mark_as_extra();
            continue;
        }
        // Each cell of a full puzzle would be a clue to disagree with.
        let checks_solutions = pairing.checks_solutions && puzzle.grid.text.has_empty_cell();
        let pairing = Pairing { checks_solutions, ..pairing };
        if puzzle.grid.pair.solution.is_none() && (is_named || !schema.names_solutions) {
            pair_with(&mut puzzle.grid, &mut board.grid, pairing);
        } else {
            hold_against(&puzzle.grid, &mut board.grid, pairing);
        }
    }
    for &index in &puzzles {
        let grid = &mut boards[index].grid;
        let is_full =
            pairing.checks_solutions && grid.is_well_formed() && !grid.text.has_empty_cell();
        grid.in_record.iter_mut().for_each(|it| it.is_full_puzzle = is_full);
    }
    // The worked examples of a prompt come before its puzzle. They are checked, but are no repeats.
    for &index in puzzles.iter().rev().skip(1) {
        if boards[index].is_in_prose && boards[index].is_followed {
            boards[index].mark_as_extra();
        }
    }
    true
}

/// Two unfinished boards without names can be a puzzle and a solution with gaps, as on a line of text.
fn unnamed_solution(boards: &[Board]) -> Option<usize> {
    let [first, second] = boards else { return None };
    let is_open = |board: &Board| board.name.role == Role::None && board.can_be_puzzle();
    let differ = first.grid.puzzle != second.grid.puzzle;
    let likeness = Likeness::of(&first.grid, &second.grid)?;
    likeness.solution(Nearness::Beside).filter(|_| is_open(first) && is_open(second) && differ)
}

/// Their indices, in order. A second copy of a puzzle is none, nor is a half-solved one.
fn find_puzzles(boards: &[Board], schema: &Schema) -> Vec<usize> {
    let is_named = |board: &Board| board.name.role.is_puzzle() && board.can_be_puzzle();
    let has_named = boards.iter().any(is_named);
    if !has_named && let Some(full) = boards.iter().position(|it| it.name.role == Role::Puzzle) {
        return vec![full];
    }
    let candidates = boards.iter().positions(|board| {
        is_named(board) || board.can_be_puzzle() && (!has_named || board.is_followed)
    });
    let mut puzzles: Vec<usize> = Vec::new();
    for index in candidates.sorted_by_key(|&index| boards[index].name.role) {
        let is_known = |&known: &usize| {
            Likeness::of(&boards[known].grid, &boards[index].grid).is_some_and(Likeness::agrees)
        };
        if !puzzles.iter().take(MAX_COMPARED).any(is_known) {
            puzzles.push(index);
        }
    }
    let has_others = boards.len() > 1;
    let is_in_puzzle_column =
        |it: &Board| it.name.role == Role::Board || has_others && schema.holds_puzzles(it.name);
    if puzzles.is_empty() {
        puzzles.extend(boards.iter().position(is_in_puzzle_column));
    }
    puzzles.sort_unstable();
    puzzles
}

/// The puzzle that the board at `index` agrees with, or else the nearest before it.
fn puzzle_of(index: usize, puzzles: &[usize], boards: &[Board]) -> usize {
    let nearest = puzzles[puzzles.partition_point(|&it| it < index).saturating_sub(1)];
    let agrees = |&puzzle: &usize| {
        Likeness::of(&boards[puzzle].grid, &boards[index].grid).is_some_and(Likeness::agrees)
    };
    let candidates = [nearest].into_iter().chain(puzzles.iter().copied().take(MAX_COMPARED));
    candidates.into_iter().find(agrees).unwrap_or(nearest)
}
