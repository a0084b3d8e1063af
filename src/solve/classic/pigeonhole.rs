//! Finds houses in which some digits have fewer cells between them than they need.
//!
//! Three digits confined to two cells is a contradiction that no single and no locked candidate
//! shows. A search that misses it tries every filling of the unrelated rest of the board before it
//! gives up, which is what makes sparse impossible boards slow for most solvers.

use super::planes::Planes;
use crate::board::{Digit, DigitSet, House};

/// Whether some house cannot give each of its cells a different digit.
pub(super) fn has_crowded_house(planes: &Planes) -> bool {
    House::all().any(|house| {
        let mut holders = [DigitSet::EMPTY; 9];
        !house
            .cells()
            .iter()
            .all(|cell| assign(planes.candidates(cell), &mut holders, &mut DigitSet::default()))
    })
}

/// One step of bipartite matching: gives a cell one of its `candidates`, and moves the cell that
/// held that digit on to another. `holders` has the candidates of each digit's present cell.
fn assign(candidates: DigitSet, holders: &mut [DigitSet; 9], tried: &mut DigitSet) -> bool {
    let free = |digit: &Digit| holders[digit.index()].is_empty();
    let digit = candidates.iter().find(free).or_else(|| {
        let untried = candidates - *tried;
        *tried |= untried;
        untried.iter().find(|digit| assign(holders[digit.index()], holders, tried))
    });
    digit.map(|digit| holders[digit.index()] = candidates).is_some()
}
