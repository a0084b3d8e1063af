//! The fewest clues that show a contradiction, and the fewest that settle an open board.

use super::budget::Budget;
use super::count::count_within;
use super::slips::unpaired;
use super::solutions::Solutions;
use crate::board::{PlaceSet, Puzzle};
use crate::cancel::IsCancelled;

/// Some of `clues` that have no solution together, and would have one without any of them. The digits
/// in `clues` must have no solution to begin with. If the budget runs out, or the work is cancelled,
/// some may be needless.
pub(crate) fn contradiction(
    puzzle: &Puzzle,
    clues: PlaceSet,
    is_cancelled: IsCancelled<'_>,
) -> PlaceSet {
    // Each clue gets its own share, so that one hard count does not leave the others untried.
    let share = Budget::FULL.share(clues.len().max(1) as u64);
    clues.iter().take_while(|_| !is_cancelled()).fold(clues, |needed, place| {
        let fewer = needed.without(place);
        let solutions = count_within(&puzzle.only(fewer), &mut { share }, is_cancelled);
        if solutions == Solutions::None { fewer } else { needed }
    })
}

/// The puzzle with clues from `solution` that leave it as the only one, none of them needless. Where
/// there is a choice, they keep the clues symmetric.
pub(crate) fn pinned(
    puzzle: &Puzzle,
    solution: &Puzzle,
    is_cancelled: IsCancelled<'_>,
) -> Option<Puzzle> {
    let mut budget = Budget::FULL.share(2);
    let mut count = |clues: PlaceSet| {
        (!is_cancelled()).then(|| count_within(&solution.only(clues), &mut budget, is_cancelled))
    };
    let (mut clues, mut added) = (puzzle.filled(), Vec::new());
    loop {
        match count(clues)? {
            Solutions::Several(first, second) => {
                let open = first.differences(&second).iter();
                let place =
                    open.min_by_key(|&place| unpaired(&solution.only(clues.with(place))))?;
                clues.insert(place);
                added.push(place);
            }
            Solutions::One(_) => break,
            Solutions::None | Solutions::Unknown => return None,
        }
    }
    for place in added {
        if matches!(count(clues.without(place))?, Solutions::One(_)) {
            clues = clues.without(place);
        }
    }
    Some(solution.only(clues))
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use proptest::prelude::*;

    use super::*;
    use crate::solve::count::count;
    use crate::testing::{random_clues, seeded};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn contradictions_and_added_clues_are_minimal(seed: u64) {
            let puzzle = Puzzle::from(random_clues(&mut Rng::with_seed(seed), 26));
            let count = |puzzle: Puzzle| count(&puzzle, &|| false);
            match count(puzzle.clone()) {
                Solutions::Several(solution, _) => {
                    let pinned = pinned(&puzzle, &solution, &|| false).unwrap();
                    prop_assert_eq!(count(pinned.clone()), Solutions::One(solution));
                    for place in pinned.differences(&puzzle).iter() {
                        prop_assert!(matches!(count(pinned.with(place, None)), Solutions::Several(..)));
                    }
                }
                Solutions::None => {
                    let core = contradiction(&puzzle, puzzle.filled(), &|| false);
                    let is_impossible = |clues| count(puzzle.only(clues)) == Solutions::None;
                    prop_assert!(is_impossible(core) && core.iter().all(|place| !is_impossible(core.without(place))));
                    prop_assert_eq!(contradiction(&puzzle, puzzle.filled(), &|| true), puzzle.filled());
                }
                other => prop_assert!(matches!(other, Solutions::One(_))),
            }
        }
    }
}
