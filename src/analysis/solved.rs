//! What the solver has found out about the last few puzzles. A hard 25x25 takes it a second, and the
//! status, the hover, the actions and the warnings all ask the same.
//!
//! The answers depend on nothing but the puzzle and its edits, so all documents share them.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};

use crate::board::{Fingerprint, Puzzle};
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::solve::slips::{Ranking, diagnose};
use crate::solve::{Solutions, count};
use crate::syntax::{Grid, trusted_solution};

/// More than a screen shows at once.
const MAX_PUZZLES: usize = 32;
/// How often someone who waits for another's answer looks whether it is still wanted.
const PATIENCE: Duration = Duration::from_millis(20);

/// Each is locked while it is worked out, so that requests that come together solve once.
#[derive(Default)]
struct Answers {
    solutions: Mutex<Option<Solutions<Puzzle>>>,
    slips: Mutex<Option<Slips>>,
}

struct Slips {
    ranking: Arc<Ranking>,
    /// The earlier states that it rests on. `None` is the end of the history.
    read: Vec<Option<Fingerprint>>,
}

pub(super) fn solutions(puzzle: &Puzzle, is_cancelled: IsCancelled<'_>) -> Solutions<Puzzle> {
    // A classic board is solved in microseconds, and would only push the others out.
    if puzzle.rules().is_classic() {
        return count(puzzle, is_cancelled);
    }
    let answers = answers_for(puzzle);
    let Some(mut known) = turn_at(&answers.solutions, is_cancelled) else {
        return Solutions::Unknown;
    };
    if known.is_none() {
        *known = Some(count(puzzle, is_cancelled)).filter(|_| !is_cancelled());
    }
    known.clone().unwrap_or(Solutions::Unknown)
}

pub(super) fn is_unique(puzzle: &Puzzle, is_cancelled: IsCancelled<'_>) -> bool {
    matches!(solutions(puzzle, is_cancelled), Solutions::One(_))
}

/// The slips that could explain a well-formed board. An open `document` knows its edits.
pub(super) fn slips(
    document: Option<&Document>,
    grid: &Grid,
    is_cancelled: IsCancelled<'_>,
) -> Arc<Ranking> {
    if let Some(clues) = &grid.clues {
        let solution = match solutions(clues, is_cancelled) {
            Solutions::One(solution) => Some(solution),
            _ => None,
        };
        return Arc::new(Ranking::of_game(&grid.puzzle, clues, solution));
    }
    let against_solution =
        trusted_solution(grid).map(|it| Ranking::against(&grid.puzzle, it, is_cancelled));
    if let Some(ranking) = against_solution.filter(|it| !it.repairs.is_empty()) {
        return Arc::new(ranking);
    }
    let earlier = || document.into_iter().flat_map(|it| it.earlier(grid)).map(Some).chain([None]);
    let print = |state: &Option<Puzzle>| state.as_ref().map(Puzzle::fingerprint);
    let answers = answers_for(&grid.puzzle);
    let Some(mut known) = turn_at(&answers.slips, is_cancelled) else { return Arc::default() };
    if let Some(Slips { ranking, read }) = &*known
        && read.iter().zip(earlier()).all(|(read, state)| *read == print(&state))
    {
        return Arc::clone(ranking);
    }
    let mut read = Vec::new();
    let states = earlier().inspect(|state| read.push(print(state))).flatten();
    let ranking = Arc::new(diagnose(&grid.puzzle, states, is_cancelled));
    *known = (!is_cancelled()).then(|| Slips { ranking: Arc::clone(&ranking), read });
    ranking
}

fn answers_for(puzzle: &Puzzle) -> Arc<Answers> {
    static RECENT: Mutex<VecDeque<(Puzzle, Arc<Answers>)>> = Mutex::new(VecDeque::new());
    let mut recent = RECENT.lock();
    let known =
        recent.iter().position(|(other, _)| other == puzzle).and_then(|at| recent.remove(at));
    let answers = known.map(|(_, answers)| answers).unwrap_or_default();
    recent.truncate(MAX_PUZZLES - 1);
    recent.push_front((puzzle.clone(), Arc::clone(&answers)));
    answers
}

fn turn_at<'a, T>(
    answer: &'a Mutex<T>,
    is_cancelled: IsCancelled<'_>,
) -> Option<MutexGuard<'a, T>> {
    std::iter::repeat(())
        .take_while(|()| !is_cancelled())
        .find_map(|()| answer.try_lock_for(PATIENCE))
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::board::{Digit, Place, Plan, Rules};

    #[test]
    fn a_puzzle_is_solved_once_but_a_cancelled_answer_is_not_kept() {
        let empty = Puzzle::empty(Rules::new(Plan::usual(20)));
        let puzzle = empty.with(Place::at(3, 7), Some(Digit::from_index(11)));
        // The solver asks whether to go on as it works.
        let asked = |cancels_after: usize| {
            let count = Cell::new(0);
            let answer = solutions(&puzzle, &|| count.replace(count.get() + 1) >= cancels_after);
            (matches!(answer, Solutions::Several(..)), count.get())
        };
        assert!(!asked(1).0);
        assert!(matches!(asked(usize::MAX), (true, 2..)));
        assert_eq!(asked(usize::MAX), (true, 1));
    }
}
