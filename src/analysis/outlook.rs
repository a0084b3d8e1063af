//! A puzzle in a few words: how many solutions it has, and how hard it is.

use super::grading::difficulty;
use super::solved;
use super::words::unchecked_rules;
use crate::board::Puzzle;
use crate::cancel::IsCancelled;
use crate::solve::Solutions;

pub(super) fn outlook(puzzle: &Puzzle, is_cancelled: IsCancelled<'_>) -> String {
    if let Some(why) = unchecked_rules(puzzle.rules().variants) {
        return if puzzle.is_valid() { why } else { format!("duplicates, {why}") };
    }
    if !puzzle.is_valid() {
        return "duplicates, no solution".to_owned();
    }
    if puzzle.is_full() {
        return "solved".to_owned();
    }
    if let Err(flaw) = only_solution(solved::solutions(puzzle, is_cancelled)) {
        return flaw.to_owned();
    }
    format!("one solution, {}", difficulty(puzzle, is_cancelled))
}

/// The error says in a few words what there is instead.
pub(super) fn only_solution(solutions: Solutions<Puzzle>) -> Result<Puzzle, &'static str> {
    match solutions {
        Solutions::One(solution) => Ok(solution),
        Solutions::Several(..) => Err("several solutions"),
        Solutions::None => Err("no solution"),
        Solutions::Unknown => Err("solutions unknown"),
    }
}
