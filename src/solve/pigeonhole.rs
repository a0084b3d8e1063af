//! Finds houses in which some digits have fewer cells between them than they need.
//!
//! Three digits confined to two cells is a contradiction that no single and no locked candidate
//! shows. A search that misses it tries every filling of the unrelated rest of the board before it
//! gives up, which is what makes sparse impossible boards slow for most solvers.

use crate::board::{Digit, DigitSet, MAX_SIDE};

/// Whether the cells of a house, given by their candidates, cannot each have a different digit.
pub(super) fn is_crowded(mut cells: impl Iterator<Item = DigitSet>) -> bool {
    let mut holders = [DigitSet::EMPTY; MAX_SIDE];
    !cells.all(|candidates| assign(candidates, &mut holders, &mut DigitSet::default()))
}

/// One step of bipartite matching: gives a cell one of its `candidates`, and moves the cell that
/// held that digit on to another. `holders` has the candidates of each digit's present cell.
fn assign(candidates: DigitSet, holders: &mut [DigitSet; MAX_SIDE], tried: &mut DigitSet) -> bool {
    let free = |digit: &Digit| holders[digit.index()].is_empty();
    let digit = candidates.iter().find(free).or_else(|| {
        let untried = candidates - *tried;
        *tried |= untried;
        untried.iter().find(|digit| assign(holders[digit.index()], holders, tried))
    });
    digit.map(|digit| holders[digit.index()] = candidates).is_some()
}
