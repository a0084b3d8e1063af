//! The fewest clues that show a contradiction, and the fewest that settle an open board.

use std::iter::once;

use itertools::Itertools;

use super::budget::Budget;
use super::count::count_within;
use super::slips::{partners, unpaired};
use super::solutions::Solutions;
use crate::board::{PlaceSet, Puzzle};
use crate::cancel::IsCancelled;

/// Where one clue or pair is not enough, the fewest are looked for among so many solutions.
const SOLUTIONS_TRIED: usize = 64;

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

/// The puzzle with more clues that leave one solution. They come in pairs where that keeps a symmetry,
/// and no clue or pair is needless. `solution` is one of its several.
pub(crate) fn pinned(
    puzzle: &Puzzle,
    solution: &Puzzle,
    is_cancelled: IsCancelled<'_>,
) -> Option<Puzzle> {
    let groups = partners(puzzle);
    let seen = match pinned_by_one_group(puzzle, &groups, is_cancelled) {
        Ok(pinned) => return Some(pinned),
        Err(seen) => seen,
    };
    // Some solutions need far fewer clues than others.
    let tried = once(solution).chain(seen.iter().step_by(seen.len() / SOLUTIONS_TRIED + 1));
    let mut budget = Budget::FULL.share(2);
    let mut count = |puzzle: &Puzzle| count_within(puzzle, &mut budget, is_cancelled);
    let found = tried.map_while(|it| pinned_to(it, puzzle.filled(), &groups, &mut count));
    found.min_by_key(|pinned| pinned.filled().len())
}

/// If none of the `groups` will do, the error has the different solutions that it came across.
fn pinned_by_one_group(
    puzzle: &Puzzle,
    groups: &[PlaceSet],
    is_cancelled: IsCancelled<'_>,
) -> Result<Puzzle, Vec<Puzzle>> {
    let (mut budget, mut seen) = (Budget::FULL.share(16), Vec::new());
    let mut count = |puzzle: &Puzzle| {
        let solutions = count_within(puzzle, &mut budget, is_cancelled);
        if let Solutions::Several(_, other) = &solutions {
            seen.push(other.clone());
        }
        solutions
    };
    let pinned = groups.iter().find_map(|&group| {
        let solution = only_solution_with(puzzle, group, &mut count)?;
        Some(solution.only(puzzle.filled().iter().chain(group.iter()).collect()))
    });
    pinned.ok_or_else(|| seen.into_iter().unique().collect())
}

/// Tries the digits that fit `places` until some leave one solution, and gives that.
fn only_solution_with(
    puzzle: &Puzzle,
    places: PlaceSet,
    count: &mut impl FnMut(&Puzzle) -> Solutions<Puzzle>,
) -> Option<Puzzle> {
    let place = places.iter().next()?;
    puzzle.candidates(place).iter().find_map(|digit| {
        let more = puzzle.with(place, Some(digit));
        match count(&more) {
            Solutions::One(solution) => Some(solution),
            Solutions::Several(..) => only_solution_with(&more, places.without(place), count),
            Solutions::None | Solutions::Unknown => None,
        }
    })
}

/// Adds `groups` to the `clues` until `solution` is the only one, and takes back those that later ones
/// have made needless.
fn pinned_to(
    solution: &Puzzle,
    clues: PlaceSet,
    groups: &[PlaceSet],
    count: &mut impl FnMut(&Puzzle) -> Solutions<Puzzle>,
) -> Option<Puzzle> {
    let with = |added: &[PlaceSet]| {
        solution.only(added.iter().chain([&clues]).flat_map(|it| it.iter()).collect())
    };
    let mut added = Vec::new();
    loop {
        match count(&with(&added)) {
            Solutions::Several(first, second) => {
                let open = first.differences(&second);
                let useful = groups.iter().filter(|group| group.iter().any(|at| open.contains(at)));
                // A board that has no symmetry may have nearly one.
                added.push(
                    *useful.min_by_key(|&&it| unpaired(&with(&[&added[..], &[it]].concat())))?,
                );
            }
            Solutions::One(_) => break,
            Solutions::None | Solutions::Unknown => return None,
        }
    }
    for group in added.clone() {
        let fewer = added.iter().copied().filter(|&other| other != group).collect_vec();
        if matches!(count(&with(&fewer)), Solutions::One(_)) {
            added = fewer;
        }
    }
    Some(with(&added))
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
                    prop_assert!(matches!(count(pinned.clone()), Solutions::One(_)));
                    prop_assert_eq!(&pinned.only(puzzle.filled()), &puzzle);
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
