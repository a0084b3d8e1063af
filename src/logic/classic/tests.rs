use std::collections::BTreeSet;

use fastrand::Rng;

use super::reasoner::SEARCHES;
use super::state::CandidateSet;
use super::*;
use crate::board::Board;
use crate::logic::Difficulty;
use crate::testing::*;

fn reasoner(state: State) -> Reasoner<'static> {
    Reasoner::for_unique_puzzle(state, &|| false)
}

fn assert_sound(step: &Step, solution: &Board) {
    let is_right = |candidate: Candidate| solution.get(candidate.cell) == Some(candidate.digit);
    assert!(
        step.place.is_none_or(is_right) && !step.eliminate.iter().any(is_right),
        "{solution}: {step:?}"
    );
}

/// Replays steps, and checks that each relies only on what the board and the steps before it show.
fn replay(steps: &[Step], state: &mut State, solution: &Board) {
    for step in steps {
        assert!(
            (step.premises & state.candidates()).is_empty(),
            "{solution}: {step:?} skips a step"
        );
        assert_sound(step, solution);
        step.apply(state);
    }
}

#[test]
fn no_use_of_any_technique_is_wrong() {
    let rng = &mut Rng::with_seed(6);
    let mut seen = BTreeSet::new();
    for _ in 0..200 {
        let (puzzle, solution) = random_puzzle(rng);
        let mut reasoner = reasoner(State::new(&puzzle));
        loop {
            if singles::singles(&reasoner.state).next().is_none() {
                for step in SEARCHES.iter().flat_map(|(_, search)| search(&reasoner.state)) {
                    assert_sound(&step, &solution);
                    seen.insert(step.technique);
                }
            }
            let Some(step) = reasoner.advance() else { break };
            assert_sound(&step, &solution);
            seen.insert(step.technique);
        }
    }
    // The manual's table names exactly the techniques that this has exercised.
    let table = include_str!("../../../docs/hints.md")
        .split("\n\n")
        .find(|part| part.starts_with("| Technique"))
        .unwrap();
    let documented: BTreeSet<_> =
        table.lines().flat_map(|row| row.split('`').skip(1).step_by(2)).collect();
    assert_eq!(seen, documented);
}

#[test]
fn a_path_and_each_hint_on_it_hold_all_that_they_rely_on() {
    let rng = &mut Rng::with_seed(7);
    for _ in 0..100 {
        let (mut board, solution) = random_puzzle(rng);
        let path = reasoner(State::new(&board)).path();
        let mut state = State::new(&board);
        replay(&path.steps, &mut state, &solution);
        assert!(path.score.is_exact && state.open_cells().is_empty());
        assert_eq!(reasoner(State::new(&board)).score(), path.score);
        assert_eq!(reasoner(State::new(&board)).difficulty(), path.score.rating.difficulty());

        while let Some(steps) = reasoner(State::new(&board)).hint() {
            replay(&steps, &mut State::new(&board), &solution);
            let (last, eliminations) = steps.split_last().unwrap();
            for (index, step) in eliminations.iter().enumerate() {
                let needed = steps[index + 1..]
                    .iter()
                    .fold(CandidateSet::default(), |all, later| all | later.premises);
                assert!(step.place.is_none() && (step.eliminate - needed).is_empty());
            }
            let placed = last.place.unwrap();
            board.set(placed.cell, Some(placed.digit));
        }
        assert_eq!(board, solution);
    }
}

#[test]
fn a_cancelled_search_stops() {
    let rng = &mut Rng::with_seed(8);
    let mut puzzles = std::iter::repeat_with(|| State::new(&random_puzzle(rng).0));
    let hard = puzzles
        .find(|state| reasoner(state.clone()).difficulty() == Difficulty::Diabolical)
        .unwrap();
    assert!(!Reasoner::for_unique_puzzle(hard, &|| true).path().score.is_exact);
}
