use std::collections::BTreeSet;

use fastrand::Rng;

use super::*;
use crate::board::{Plan, Puzzle, Rules};
use crate::logic::Difficulty;
use crate::solve::general::samples::random_variant;

/// Checks that each step is right, and relies only on what the board and the steps before it show.
fn replay(steps: &[Step], puzzle: &Puzzle, solution: &Puzzle) -> State {
    let mut state = State::new(puzzle);
    let is_right = |&(place, digit): &Candidate| solution.get(place) == Some(digit);
    for step in steps {
        assert!(step.placed.iter().all(is_right), "{puzzle:?}: {step:?}");
        assert!(!step.eliminated.iter().any(is_right), "{puzzle:?}: {step:?}");
        let premises = step.premises(puzzle.rules());
        assert!(!premises.iter().any(|&premise| state.has(premise)), "{step:?} skips a step");
        step.apply(&mut state);
    }
    state
}

#[test]
fn no_step_of_a_path_or_a_hint_is_wrong_at_any_size_or_under_any_rules() {
    let rng = &mut Rng::with_seed(13);
    let mut seen = BTreeSet::new();
    for side in [4, 5, 6, 7, 8, 9].repeat(4).into_iter().chain([10, 12, 16]) {
        let (mut puzzle, solution) = random_variant(rng, side);
        let (steps, is_solved) = path(State::new(&puzzle), &|| false);
        let end = replay(&steps, &puzzle, &solution);
        assert_eq!(is_solved, *end.puzzle() == solution);
        assert!(techniques::steps(&end).next().is_none());
        seen.extend(steps.iter().map(|step| step.technique));
        let hardest = steps.iter().map(|step| techniques::TECHNIQUES[step.rank].difficulty).max();
        let expected = if is_solved { hardest.unwrap() } else { Difficulty::Diabolical };
        assert_eq!(difficulty(&puzzle), expected, "{puzzle:?}");
        // A path seldom needs the harder techniques, but they must hold where they are not needed too.
        for step in techniques::steps(&State::new(&puzzle)) {
            seen.insert(step.technique);
            replay(&[step], &puzzle, &solution);
        }

        while let Some(steps) = hint(State::new(&puzzle), &|| false) {
            puzzle = replay(&steps, &puzzle, &solution).puzzle().clone();
        }
        assert_eq!(puzzle, *end.puzzle(), "hints reach as far as the path");
    }
    let manual = include_str!("../../../docs/hints.md");
    let list = manual.split("\n\n").find(|part| part.starts_with("Under other")).unwrap();
    assert_eq!(seen, list.split('`').skip(1).step_by(2).collect());
}

#[test]
fn a_cancelled_search_stops() {
    let (puzzle, _) = random_variant(&mut Rng::with_seed(1), 6);
    assert!(hint(State::new(&puzzle), &|| false).is_some());
    assert!(hint(State::new(&puzzle), &|| true).is_none());
}

#[test]
fn nothing_follows_from_an_empty_board() {
    let (steps, is_solved) =
        path(State::new(&Puzzle::empty(Rules::new(Plan::usual(25)))), &|| false);
    assert!(steps.is_empty() && !is_solved);
}
