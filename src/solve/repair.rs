//! What the solver can say about a board that is wrong: which cell, and what would mend it.

use super::classic::solve;
use super::solutions::Solutions;
use crate::board::{Board, Cell, CellSet, Digit};

/// The single changes that take all duplicates off a board and leave exactly one solution.
#[derive(Debug, Default)]
pub(crate) struct Repairs {
    /// The likeliest first; `None` clears the cell.
    pub(crate) changes: Vec<(Cell, Option<Digit>)>,
    /// The only cell that such a change can be made in, if that is certain.
    pub(crate) culprit: Option<Cell>,
}

pub(crate) fn repairs(board: &Board) -> Repairs {
    let mut found = Vec::new();
    let mut is_certain = true;
    for cell in board.repeated_cells().iter() {
        let cleared = board.with(cell, None);
        if !cleared.is_valid() {
            continue;
        }
        let digits = cleared.candidates(cell).iter().map(Some);
        let unique = digits.chain([None]).filter(|&digit| {
            let solutions = solve(&cleared.with(cell, digit));
            is_certain &= solutions != Solutions::Unknown;
            matches!(solutions, Solutions::One(_))
        });
        found.push(unique.map(|digit| (cell, digit)).collect::<Vec<_>>());
    }
    found.retain(|changes| !changes.is_empty());
    let culprit = (is_certain && found.len() == 1).then(|| found[0][0].0);

    // Each digit that mends a cell is one more way in which it can be the typo.
    found.sort_by_key(|changes| std::cmp::Reverse(changes.iter().flat_map(|c| c.1).count()));
    let mut changes = found.concat();
    changes.sort_by_key(|(_, digit)| digit.is_none());
    Repairs { changes, culprit }
}

/// Some of `clues` that have no solution together, and would have one without any of them. The digits
/// in `clues` must have no solution to begin with.
pub(crate) fn minimal_contradiction(board: &Board, clues: CellSet) -> CellSet {
    clues.iter().fold(clues, |needed, cell| {
        let fewer = needed.without(cell);
        if solve(&board.only(fewer)) == Solutions::None { fewer } else { needed }
    })
}

/// Clues from `solution` that leave it as the only one, none of them needless.
pub(crate) fn clues_to_pin(board: &Board, solution: &Board) -> Option<CellSet> {
    let given = board.filled();
    let mut added = CellSet::EMPTY;
    loop {
        match solve(&solution.only(given | added)) {
            Solutions::Several(first, second) => {
                added = added.with(first.differences(&second).first()?)
            }
            Solutions::One(_) => break,
            Solutions::None | Solutions::Unknown => return None,
        }
    }
    Some(added.iter().fold(added, |needed, cell| {
        let fewer = needed.without(cell);
        if matches!(solve(&solution.only(given | fewer)), Solutions::One(_)) {
            fewer
        } else {
            needed
        }
    }))
}
