//! Keeps the boards with exactly one solution, and ranks them.

use itertools::Itertools;

use super::slip::{Origin, Slip, origins};
use super::symmetry;
use crate::board::{Place, PlaceSet, Puzzle};
use crate::cancel::IsCancelled;
use crate::solve::{budget::Budget, count::count_within, solutions::Solutions};

/// A repair is trusted when it is this many times as likely as all others together.
const DECISIVE_ODDS: f64 = 12.0;
/// Few published puzzles give more than this share of their cells: 36 of 81.
const MOST_CLUES: (usize, usize) = (4, 9);

/// What a ranking goes by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Basis {
    /// The model of copying slips.
    #[default]
    Model,
    /// That model, on a board so full that one of its digits may as well be a wrong entry.
    Doubt,
    /// The board's history.
    Edits,
    /// Its known clues.
    Clues,
    /// The solution that is written beside it.
    Solution,
}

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
    /// The likeliest first. Each leaves exactly one solution, unless the known clues or the solution allow none to.
    pub(crate) repairs: Vec<Repair>,
    /// Whether the first is far likelier than all the rest.
    pub(crate) is_sure: bool,
    pub(crate) basis: Basis,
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
        let is_well_filled =
            puzzle.filled().len() * MOST_CLUES.1 > puzzle.cells().len() * MOST_CLUES.0;
        if is_well_filled && ranking.suspects().next().is_some() && !ranking.finds_design() {
            ranking.basis = Basis::Doubt;
        }
        // A symmetric board with several solutions may as well be one that its setter has not finished.
        ranking.is_sure = ranking.has_clear_winner() && !(is_open && symmetry::is_designed(puzzle));
        ranking
    }

    /// The slips without which `puzzle` would agree with its written `solution`.
    pub(crate) fn against(
        puzzle: &Puzzle,
        solution: &Puzzle,
        is_cancelled: IsCancelled<'_>,
    ) -> Ranking {
        let agrees =
            |it: &Origin| it.puzzle.filled().iter().all(|at| it.puzzle.get(at) == solution.get(at));
        let mut judge = Judge::new(is_cancelled);
        let is_unique = |it: &Origin| matches!(judge.count(&it.puzzle), Solutions::One(_));
        let (unique, mut others): (Vec<_>, Vec<_>) =
            origins(puzzle).into_iter().filter(agrees).partition(is_unique);
        // Some sets have puzzles with several solutions. Taking a clue out is no way to keep those as they were.
        others.retain(|origin| !matches!(origin.slip, Slip::Clear(_)));
        let repair = |Origin { slip, puzzle, likelihood }: Origin| {
            let likelihood = likelihood * symmetry::evidence(&puzzle);
            Repair { slip, puzzle, solution: solution.clone(), likelihood }
        };
        let mut repairs =
            if unique.is_empty() { others } else { unique }.into_iter().map(repair).collect_vec();
        repairs.sort_by(|a, b| b.likelihood.total_cmp(&a.likelihood));

        let rivals = repairs.iter().skip(1).filter(|it| !matches!(it.slip, Slip::Clear(_)));
        let rivals: f64 = rivals.map(|rival| rival.likelihood).sum();
        let is_sure = repairs.first().is_some_and(|best| is_decisive(best.likelihood, rivals));
        Ranking { repairs, is_sure, basis: Basis::Solution, untried: 0.0 }
    }

    /// Takes out the wrong entries of a game: those that differ from the `solution` of its `clues`, or
    /// where they have no single one, those that clash with a clue.
    pub(crate) fn of_game(puzzle: &Puzzle, clues: &Puzzle, solution: Option<Puzzle>) -> Ranking {
        let is_wrong = |&place: &Place| match &solution {
            _ if clues.get(place).is_some() => false,
            Some(solution) => puzzle.get(place) != solution.get(place),
            None => clues.with(place, puzzle.get(place)).clashes(place).next().is_some(),
        };
        let wrong: PlaceSet = puzzle.filled().iter().filter(is_wrong).collect();
        let puzzle =
            puzzle.only(puzzle.filled().iter().filter(|&it| !wrong.contains(it)).collect());
        let solution = solution.unwrap_or_else(|| puzzle.clone());
        let repair = Repair { slip: Slip::Entries(wrong), puzzle, solution, likelihood: 1.0 };
        let repairs = if wrong.is_empty() { Vec::new() } else { vec![repair] };
        Ranking { repairs, is_sure: true, basis: Basis::Clues, untried: 0.0 }
    }

    /// Whether it rests on more than likelihood.
    pub(crate) fn is_exact(&self) -> bool {
        matches!(self.basis, Basis::Edits | Basis::Clues)
    }

    /// The digits that could be the one wrong entry of a game.
    fn suspects(&self) -> impl Iterator<Item = (Place, &Repair)> {
        self.repairs.iter().filter_map(|repair| match repair.slip {
            Slip::Clear(place) => Some((place, repair)),
            _ => None,
        })
    }

    /// Whether the likeliest repair makes the digits symmetric, which shows that none was entered.
    fn finds_design(&self) -> bool {
        let best = self.repairs.first();
        best.is_some_and(|it| {
            !matches!(it.slip, Slip::Clear(_)) && symmetry::is_designed(&it.puzzle)
        })
    }

    /// Whether `slip` touches no clue, should the board be a game.
    fn is_safe(&self, slip: Slip) -> bool {
        let is_sole_suspect =
            |place| self.untried == 0.0 && self.suspects().all(|it| it.0 == place);
        self.basis != Basis::Doubt
            || matches!(slip, Slip::Change(place, _) | Slip::Clear(place) if is_sole_suspect(place))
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
            && self.is_safe(best.slip)
    }

    /// Reads the board as one that is being solved. Gives each digit whose removal leaves one solution,
    /// the likeliest first, and whether it is far likelier than the rest. There are none where the
    /// clues are symmetric once mended, as then no digit has been entered.
    pub(crate) fn wrong_entries(&self) -> Vec<(Place, bool)> {
        if self.is_exact() || self.basis == Basis::Solution || self.finds_design() {
            return Vec::new();
        }
        let total: f64 = self.repairs.iter().map(|repair| repair.likelihood).sum();
        let entries = self.suspects().map(|(place, repair)| {
            let agreeing = self.repairs.iter().filter(|other| other.solution == repair.solution);
            let support: f64 = agreeing.map(|other| other.likelihood).sum();
            (place, symmetry::unpaired(&repair.puzzle), support)
        });
        // A clue has a partner, and an entry seldom has.
        let ranked = entries.sorted_by(|a, b| a.1.cmp(&b.1).then(b.2.total_cmp(&a.2)));
        let is_sure = |place: Place, support: f64| {
            is_decisive(support, total + self.untried - support) && self.is_safe(Slip::Clear(place))
        };
        ranked.map(|(place, _, support)| (place, is_sure(place, support))).collect()
    }
}
