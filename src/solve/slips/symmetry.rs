//! Most published puzzles have symmetric clues, so a repair that restores a symmetry is likely right.

use itertools::Itertools;

use crate::board::{Place, PlaceSet, Puzzle};

/// The most that symmetry multiplies the odds by.
const MAX_EVIDENCE: f64 = 1000.0;
/// One more slip leaves about so many clues without a partner.
const NEARLY: usize = 4;

/// A half turn, two mirrors and two diagonals.
fn images(place: Place, side: usize) -> [Place; 5] {
    let (row, column) = (place.row(), place.column());
    let (up, back) = (side - 1 - row, side - 1 - column);
    [(up, back), (up, column), (row, back), (column, row), (back, up)]
        .map(|(row, column)| Place::at(row, column))
}

/// How many digits lack a partner, under the symmetry that fits best.
pub(crate) fn unpaired(puzzle: &Puzzle) -> usize {
    let mut counts = [0; 5];
    for place in puzzle.filled().iter() {
        for (count, image) in counts.iter_mut().zip(images(place, puzzle.side())) {
            *count += usize::from(puzzle.get(image).is_none());
        }
    }
    counts.into_iter().min().unwrap_or(0)
}

/// The empty cells, each with its partner under the first symmetry that the board has. Those that need
/// none come first.
pub(crate) fn partners(puzzle: &Puzzle) -> Vec<PlaceSet> {
    let (side, filled) = (puzzle.side(), puzzle.filled());
    let kept = (0..5).find(|&it| filled.iter().all(|at| filled.contains(images(at, side)[it])));
    let pair = |place: Place| [place, kept.map_or(place, |it| images(place, side)[it])];
    let empty = puzzle.places().filter(|&place| !filled.contains(place));
    empty.map(pair).map(PlaceSet::from_iter).unique().sorted_by_key(PlaceSet::len).collect()
}

/// How much likelier the board is for its pattern: 1 without a symmetry.
pub(super) fn evidence(puzzle: &Puzzle) -> f64 {
    if unpaired(puzzle) == 0 { surprise(puzzle) } else { 1.0 }
}

/// Whether it is symmetric, and hardly by chance.
pub(super) fn is_designed(puzzle: &Puzzle) -> bool {
    evidence(puzzle) >= MAX_EVIDENCE
}

/// Whether it just misses a symmetry, as it would with another slip in it.
pub(super) fn is_nearly_designed(puzzle: &Puzzle) -> bool {
    let allowed = NEARLY.min(puzzle.filled().len() / 8);
    (1..=allowed).contains(&unpaired(puzzle)) && surprise(puzzle) >= MAX_EVIDENCE
}

/// The odds against a symmetry by chance. They are short on a small or a nearly full board.
fn surprise(puzzle: &Puzzle) -> f64 {
    let (cells, filled) = (puzzle.cells().len(), puzzle.filled().len());
    let fewer = filled.min(cells - filled) as f64;
    let chance = 5.0 * (fewer / cells as f64).powf(fewer / 2.0);
    chance.recip().clamp(1.0, MAX_EVIDENCE)
}
