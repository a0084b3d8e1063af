//! Where a row, or a board on one line, lost or gained cells.

use itertools::Itertools;

use super::rank::{Judge, is_decisive};
use super::symmetry;
use crate::board::{Digit, Place, Puzzle};
use crate::cancel::IsCancelled;
use crate::solve::solutions::Solutions;

/// How likely it is that a certain digit was lost or gained, and not an empty cell.
const DIGIT: f64 = 0.02;
/// So many other cells may have changed since an earlier state, for it to show the place.
const MAX_LATER_CHANGES: usize = 3;

/// A run of cells of the wrong length.
pub(crate) struct Miscount<'a> {
    /// The rest of the board.
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) clues: Option<&'a Puzzle>,
    /// Whether it is a solution, which has no empty cell to lose.
    pub(crate) is_full: bool,
    /// Whether the rest is all known.
    pub(crate) is_alone: bool,
    /// The index of the run's first cell on the board.
    pub(crate) start: usize,
    pub(crate) cells: Vec<Option<Digit>>,
    /// How many cells it should have.
    pub(crate) width: usize,
}

/// Cells go in at `offset`, or else those too many come out there.
#[derive(Clone, Debug)]
pub(crate) struct Splice {
    pub(crate) offset: usize,
    pub(crate) inserted: Vec<Option<Digit>>,
    /// Whether it is far likelier than all the rest.
    pub(crate) is_sure: bool,
    puzzle: Puzzle,
    likelihood: f64,
}

impl Miscount<'_> {
    /// The likeliest first, each at one of `offsets`, and none with a duplicate in the run. `before` is
    /// the last well-formed state, or what the board should be. Where nothing speaks for a place, the later one comes first.
    pub(crate) fn splices(
        &self,
        offsets: &[usize],
        before: Option<&Puzzle>,
        is_cancelled: IsCancelled<'_>,
    ) -> Vec<Splice> {
        let recalled = before.map_or_else(Vec::new, |before| self.recalled(offsets, before));
        if let [only] = recalled.as_slice() {
            return vec![Splice { is_sure: true, ..only.clone() }];
        }
        let mut splices = if recalled.is_empty() { self.guessed(offsets) } else { recalled };
        let unique = self.with_one_solution(&splices, is_cancelled);
        if !unique.is_empty() {
            return unique;
        }
        // Without the solver's word, no digit is made up.
        splices.retain(|splice| {
            let mut inserted = splice.inserted.iter().zip(self.start + splice.offset..);
            inserted.all(|(digit, index)| digit.is_none() || *digit == self.clue(index))
        });
        splices
    }

    fn with_one_solution(&self, splices: &[Splice], is_cancelled: IsCancelled<'_>) -> Vec<Splice> {
        if !self.is_alone {
            return Vec::new();
        }
        let weighed = splices.iter().map(|splice| Splice {
            likelihood: splice.likelihood * symmetry::evidence(&splice.puzzle),
            ..splice.clone()
        });
        let (mut judge, mut unique, mut total) = (Judge::new(is_cancelled), Vec::new(), 0.0);
        for splice in weighed.sorted_by(|a, b| b.likelihood.total_cmp(&a.likelihood)) {
            match judge.count(&splice.puzzle) {
                Solutions::One(_) => {
                    total += splice.likelihood;
                    unique.push(splice);
                }
                Solutions::Unknown => total += splice.likelihood,
                Solutions::None | Solutions::Several(..) => {}
            }
        }
        if let Some(best) = unique.first_mut() {
            best.is_sure = is_decisive(best.likelihood, total - best.likelihood);
        }
        if unique.first().is_some_and(|best| best.is_sure) {
            // The others would only give digits of the solution away.
            unique.retain(|splice| splice.is_sure || splice.inserted.iter().all(Option::is_none));
        }
        unique
    }

    /// Those that come closest to the earlier state, if that is close.
    fn recalled(&self, offsets: &[usize], before: &Puzzle) -> Vec<Splice> {
        if before.side() != self.puzzle.side() {
            return Vec::new();
        }
        let run = self.start..self.start + self.width;
        let old = &before.cells()[run.clone()];
        let changes = |splice: &Splice| {
            splice.puzzle.cells()[run.clone()].iter().zip(old).filter(|(a, b)| a != b).count()
        };
        let splices = offsets.iter().rev().map(|&at| self.splice(at, &old[at..][..self.missing()]));
        let mut closest = splices.min_set_by_key(changes);
        // In a short run, a chance likeness is never far.
        let allowed = MAX_LATER_CHANGES.min(old.iter().flatten().count() / 3);
        closest.retain(|splice| changes(splice) <= allowed);
        self.merged(closest)
    }

    fn guessed(&self, offsets: &[usize]) -> Vec<Splice> {
        let digits = (0..self.puzzle.side()).map(|index| vec![Some(Digit::from_index(index))]);
        let blanks = Some(vec![None; self.missing()]).filter(|it| !self.is_full || it.is_empty());
        let fillings = digits.filter(|_| self.missing() == 1).chain(blanks);
        let choices = offsets.iter().rev().cartesian_product(fillings);
        self.merged(choices.map(|(&offset, inserted)| self.splice(offset, &inserted)))
    }

    /// Splices with the same effect add up.
    fn merged(&self, splices: impl IntoIterator<Item = Splice>) -> Vec<Splice> {
        let known = self.puzzle.repeated();
        let mut merged: Vec<Splice> = Vec::new();
        let is_sound = |splice: &Splice| {
            let keeps_clue =
                |at| self.clue(at).is_none_or(|it| splice.puzzle.cells()[at] == Some(it));
            splice.puzzle.repeated() == known
                && (self.start..self.start + self.width).all(keeps_clue)
        };
        for splice in splices.into_iter().filter(is_sound) {
            match merged.iter_mut().find(|other| other.puzzle == splice.puzzle) {
                Some(other) => other.likelihood += splice.likelihood,
                None => merged.push(splice),
            }
        }
        merged.sort_by_key(|splice| splice.likelihood < 1.0);
        merged
    }

    fn clue(&self, index: usize) -> Option<Digit> {
        self.clues?.cells()[index]
    }

    fn missing(&self) -> usize {
        self.width.saturating_sub(self.cells.len())
    }

    fn splice(&self, offset: usize, inserted: &[Option<Digit>]) -> Splice {
        let surplus = self.cells.len().saturating_sub(self.width);
        let mut cells = self.cells.clone();
        let removed = cells.splice(offset..offset + surplus, inserted.to_vec()).collect_vec();
        // A key that was struck twice is as likely as an empty cell too many.
        let is_doubled = offset > 0 && removed == [cells[offset - 1]];
        let has_digit = removed.iter().chain(inserted).any(Option::is_some);
        let mut puzzle = self.puzzle.clone();
        for (index, digit) in (self.start..).zip(cells) {
            puzzle.set(Place::from_index(index, puzzle.side()), digit);
        }
        let likelihood = if has_digit && !is_doubled { DIGIT } else { 1.0 };
        Splice { offset, inserted: inserted.to_vec(), is_sure: false, puzzle, likelihood }
    }
}
