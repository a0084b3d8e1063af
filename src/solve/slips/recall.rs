//! Where the board had one solution before it was edited, that names the mistakes exactly.

use super::rank::{Basis, Judge, Ranking, Repair};
use super::slip::{Slip, origins};
use super::symmetry::is_designed;
use crate::board::{PlaceSet, Puzzle};
use crate::cancel::IsCancelled;
use crate::solve::solutions::Solutions;

/// The repairs of a board that does not have exactly one solution, and none for one that has.
/// `earlier` are its states before edits, the latest first. They are read only as far as needed.
pub(crate) fn diagnose(
    puzzle: &Puzzle,
    earlier: impl IntoIterator<Item = Puzzle>,
    is_cancelled: IsCancelled<'_>,
) -> Ranking {
    let judge = &mut Judge::new(is_cancelled);
    let is_open = match judge.count(puzzle) {
        Solutions::One(_) | Solutions::Unknown => return Ranking::default(),
        Solutions::None => false,
        Solutions::Several(..) => true,
    };
    let states = earlier.into_iter().take_while(|_| !is_cancelled());
    let sound = Sound::last(states.filter(|state| is_same_puzzle(state, puzzle)), judge);
    let modelled = || Ranking::of(puzzle, is_open, &mut Judge::new(is_cancelled));
    let Some(sound) = sound else { return modelled() };
    let Some(repair) = sound.repair(puzzle, judge) else { return modelled() };

    // Clues that changed in no way that a slip explains may have been changed on purpose.
    let keeps_clues = puzzle.only(repair.puzzle.filled()) == repair.puzzle;
    let is_explained = keeps_clues || !matches!(repair.slip, Slip::Entries(_));
    if sound.is_typed_in || !is_explained {
        let mut ranking = modelled();
        if sound.is_by_chance(puzzle, &ranking) || !is_explained && !ranking.repairs.is_empty() {
            if ranking.repairs.iter().all(|other| other.puzzle != repair.puzzle) {
                ranking.repairs.push(repair);
            }
            return ranking;
        }
    }
    Ranking { repairs: vec![repair], is_sure: true, basis: Basis::Edits, ..Ranking::default() }
}

/// Slips cost a board a few digits. One that lost more has been replaced by another.
fn is_same_puzzle(earlier: &Puzzle, now: &Puzzle) -> bool {
    if earlier.rules() != now.rules() {
        return false;
    }
    let filled = earlier.filled();
    let lost = filled.iter().filter(|&place| now.get(place) != earlier.get(place)).count();
    lost <= now.side().min(filled.len().div_ceil(3))
}

/// The last state with one solution.
struct Sound {
    puzzle: Puzzle,
    solution: Puzzle,
    /// Whether the digits just before it were typed into a board with several solutions.
    is_typed_in: bool,
}

impl Sound {
    fn last(mut states: impl Iterator<Item = Puzzle>, judge: &mut Judge<'_>) -> Option<Sound> {
        let (puzzle, solution) = loop {
            let state = states.next()?;
            match judge.count(&state) {
                Solutions::One(solution) => break (state, solution),
                Solutions::Unknown => return None,
                Solutions::None | Solutions::Several(..) => {}
            }
        };
        // A puzzle that was pasted in or opened has no such past.
        let filled = puzzle.filled().len();
        let is_part = |state: &Puzzle| *state == puzzle.only(state.filled());
        let mut parts = states.take(2 * puzzle.side()).filter(is_part);
        let is_typed_in = parts.any(|state| {
            filled - state.filled().len() <= puzzle.side()
                && matches!(judge.count(&state), Solutions::Several(..))
        });
        Some(Sound { puzzle, solution, is_typed_in })
    }

    /// Takes back the wrong digits and keeps the right ones. Digits that were erased come back only if
    /// one solution needs them.
    fn repair(&self, now: &Puzzle, judge: &mut Judge<'_>) -> Option<Repair> {
        let is_wrong = |&place: &_| now.get(place) != self.solution.get(place);
        let wrong: PlaceSet = now.filled().iter().filter(is_wrong).collect();
        let mut puzzle = now.clone();
        wrong.iter().for_each(|place| puzzle.set(place, self.puzzle.get(place)));
        let mut restored = puzzle.clone();
        self.puzzle.filled().iter().for_each(|place| restored.set(place, self.puzzle.get(place)));

        let origins = origins(now);
        let slip_from = |mended: &Puzzle| {
            origins.iter().find(|origin| origin.puzzle == *mended).map(|origin| origin.slip)
        };
        if slip_from(&restored).is_some() || !matches!(judge.count(&puzzle), Solutions::One(_)) {
            puzzle = restored;
        }
        let slip = slip_from(&puzzle).or((!wrong.is_empty()).then_some(Slip::Entries(wrong)))?;
        Some(Repair { slip, puzzle, solution: self.solution.clone(), likelihood: 0.0 })
    }

    /// A puzzle that is typed in with a slip can have one solution on the way, which its last clues then
    /// contradict. Those are not to blame.
    fn is_by_chance(&self, now: &Puzzle, ranking: &Ranking) -> bool {
        if !self.is_typed_in || is_designed(&self.puzzle) {
            return false;
        }
        let last_clue = self.puzzle.filled().iter().last();
        let goes_on = self.puzzle.differences(now).iter().all(|place| Some(place) > last_clue);
        goes_on || ranking.repairs.first().is_some_and(|best| is_designed(&best.puzzle))
    }
}
