//! Keeps the boards with exactly one solution, and ranks them.

use itertools::Itertools;

use super::slip::{Origin, Slip, origins};
use super::symmetry;
use crate::board::{Place, Puzzle};
use crate::cancel::IsCancelled;
use crate::solve::{budget::Budget, count::count_within, solutions::Solutions};

/// A repair is trusted when it is this many times as likely as all others together.
const DECISIVE_ODDS: f64 = 12.0;

#[derive(Clone, Debug)]
pub(crate) struct Repair {
    pub(crate) slip: Slip,
    /// The mended board.
    pub(crate) puzzle: Puzzle,
    pub(super) solution: Puzzle,
    pub(super) likelihood: f64,
}

#[derive(Debug, Default)]
pub(crate) struct Ranking {
    /// The likeliest first. Each leaves exactly one solution.
    pub(crate) repairs: Vec<Repair>,
    /// Whether the first is far likelier than all the rest.
    pub(crate) is_sure: bool,
    /// Whether the first comes from the board's history, and not from the model.
    pub(crate) is_recalled: bool,
    /// The likelihood of the boards that the solver did not get to.
    pub(super) untried: f64,
}

/// Solves boards within one budget.
pub(super) struct Judge<'a> {
    budget: Budget,
    is_cancelled: IsCancelled<'a>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(is_cancelled: IsCancelled<'a>) -> Judge<'a> {
        // Someone is waiting for a hover or a menu.
        Judge { budget: Budget::FULL.share(2), is_cancelled }
    }

    pub(super) fn count(&mut self, puzzle: &Puzzle) -> Solutions<Puzzle> {
        if self.budget.is_spent() || (self.is_cancelled)() {
            return Solutions::Unknown;
        }
        count_within(puzzle, &mut self.budget, self.is_cancelled)
    }
}

pub(super) fn is_decisive(likelihood: f64, others: f64) -> bool {
    likelihood > DECISIVE_ODDS * others
}

impl Ranking {
    /// `puzzle` has several solutions if `is_open`, and otherwise none.
    pub(super) fn of(puzzle: &Puzzle, is_open: bool, judge: &mut Judge<'_>) -> Ranking {
        let mut origins = origins(puzzle);
        origins.retain(|origin| match origin.slip {
            Slip::Add(..) => is_open,
            Slip::Clear(_) => !is_open,
            _ => true,
        });
        for origin in &mut origins {
            origin.likelihood *= symmetry::evidence(&origin.puzzle);
        }
        // If the budget runs out, it has gone to the likeliest.
        origins.sort_by(|a, b| b.likelihood.total_cmp(&a.likelihood));

        let mut ranking = Ranking::default();
        for Origin { slip, puzzle, likelihood } in origins {
            match judge.count(&puzzle) {
                Solutions::One(solution) => {
                    ranking.repairs.push(Repair { slip, puzzle, solution, likelihood })
                }
                Solutions::Unknown => ranking.untried += likelihood,
                Solutions::None | Solutions::Several(..) => {}
            }
        }
        ranking.is_sure = ranking.has_clear_winner();
        ranking
    }

    fn has_clear_winner(&self) -> bool {
        let Some((best, others)) = self.repairs.split_first() else { return false };
        // To clear the cell is the same repair, less its digit.
        let is_rival = |other: &&Repair| match (best.slip, other.slip) {
            (Slip::Change(place, _), Slip::Clear(cleared)) => place != cleared,
            _ => true,
        };
        let rivals: f64 = others.iter().filter(is_rival).map(|other| other.likelihood).sum();
        is_decisive(best.likelihood, rivals + self.untried)
            && !symmetry::is_nearly_designed(&best.puzzle)
    }

    /// Reads the board as one that is being solved. Gives each digit whose removal leaves one solution,
    /// the likeliest first, and whether it is far likelier than the rest. There are none where the
    /// clues are symmetric once mended, as then no digit has been entered.
    pub(crate) fn wrong_entries(&self) -> Vec<(Place, bool)> {
        let Some(best) = self.repairs.first() else { return Vec::new() };
        let is_clue = !matches!(best.slip, Slip::Clear(_)) && symmetry::is_designed(&best.puzzle);
        if self.is_recalled || is_clue {
            return Vec::new();
        }
        let total: f64 = self.repairs.iter().map(|repair| repair.likelihood).sum();
        let entries = self.repairs.iter().filter_map(|repair| {
            let Slip::Clear(place) = repair.slip else { return None };
            let agreeing = self.repairs.iter().filter(|other| other.solution == repair.solution);
            let support: f64 = agreeing.map(|other| other.likelihood).sum();
            Some((place, symmetry::unpaired(&repair.puzzle), support))
        });
        // A clue has a partner, and an entry seldom has.
        let ranked = entries.sorted_by(|a, b| a.1.cmp(&b.1).then(b.2.total_cmp(&a.2)));
        let rest = |support: f64| total + self.untried - support;
        ranked.map(|(place, _, support)| (place, is_decisive(support, rest(support)))).collect()
    }
}
