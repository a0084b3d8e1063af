//! How far the techniques of a difficulty get. It takes their steps in the order that is quickest, which ends
//! where the order of the hints does.

use super::state::State;
use super::techniques::{TECHNIQUES, step_in};
use crate::board::{HouseSet, Place, Puzzle};
use crate::logic::Difficulty;

/// That of a puzzle with exactly one solution.
pub(crate) fn difficulty(puzzle: &Puzzle) -> Difficulty {
    let mut grader = Grader::new(puzzle);
    let suffices = |&limit: &Difficulty| {
        while grader.advance(limit) {}
        grader.state.puzzle().is_full()
    };
    let mut below_diabolical = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard].into_iter();
    below_diabolical.find(suffices).unwrap_or(Difficulty::Diabolical)
}

/// Whether the techniques up to `limit` find the digits of these `places`.
pub(crate) fn fills(puzzle: &Puzzle, places: &[Place], limit: Difficulty) -> bool {
    let mut grader = Grader::new(puzzle);
    while places.iter().any(|&place| grader.state.puzzle().get(place).is_none()) {
        if !grader.advance(limit) {
            return false;
        }
    }
    true
}

struct Grader {
    state: State,
    /// For each technique, the houses that have changed since it last found nothing there.
    unseen: [HouseSet; TECHNIQUES.len()],
}

impl Grader {
    fn new(puzzle: &Puzzle) -> Grader {
        Grader { state: State::new(puzzle), unseen: [HouseSet::EMPTY; TECHNIQUES.len()] }
    }

    /// Takes a step of the simplest technique that has one, and says whether any has.
    fn advance(&mut self, limit: Difficulty) -> bool {
        let touched = std::mem::take(&mut self.state.touched);
        self.unseen.iter_mut().for_each(|houses| *houses |= touched);
        for rank in (0..TECHNIQUES.len()).take_while(|&it| TECHNIQUES[it].difficulty <= limit) {
            for house in self.unseen[rank].iter() {
                if let Some(step) = step_in(&self.state, self.state.rules().house(house), rank) {
                    step.apply(&mut self.state);
                    return true;
                }
                self.unseen[rank].remove(house);
            }
        }
        false
    }
}
