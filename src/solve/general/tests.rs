use std::cell::Cell;

use fastrand::Rng;
use proptest::prelude::*;

use super::clauses::Clauses;
use super::formula::Literal;
use super::samples::*;
use super::search::count;
use crate::board::{Digit, Plan, Puzzle, Rules, Variant};
use crate::solve::{self, Budget, Solutions};
use crate::testing::{random_clues, random_puzzle, seeded};

/// How many solutions are found, each of which is checked.
fn checked_count(puzzle: &Puzzle) -> usize {
    let solutions = match count(puzzle, &mut { Budget::FULL }, &|| false) {
        Solutions::None => vec![],
        Solutions::One(only) => vec![only],
        Solutions::Several(first, second) => vec![first, second],
        Solutions::Unknown => panic!("undecided: {puzzle:?}"),
    };
    assert!(solutions.len() < 2 || solutions[0] != solutions[1]);
    for solution in &solutions {
        assert!(solution.is_valid() && solution.is_full());
        assert_eq!(solution.only(puzzle.filled()), *puzzle);
    }
    solutions.len()
}

/// Plain backtracking on a valid board.
fn count_naively(puzzle: &Puzzle, limit: usize) -> usize {
    let empty = puzzle.places().filter(|&place| puzzle.get(place).is_none());
    let Some(place) = empty.min_by_key(|&place| puzzle.candidates(place).len()) else { return 1 };
    let branches = puzzle.candidates(place).iter().map(|digit| puzzle.with(place, Some(digit)));
    branches.fold(0, |found, branch| {
        if found < limit { found + count_naively(&branch, limit - found) } else { found }
    })
}

fn empty(side: usize, variant: Variant) -> Puzzle {
    let usual = Plan::usual(side);
    Puzzle::empty(Rules::new(Plan { variants: usual.variants.with(variant), ..usual }))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn counts_agree_with_plain_backtracking_under_any_rules(seed: u64, side in 4..=6usize) {
        let rng = &mut Rng::with_seed(seed);
        let (rules, clues) = (random_rules(rng, side), rng.usize(side..2 * side));
        let puzzle = scattered(rng, rules, clues);
        prop_assert_eq!(checked_count(&puzzle), count_naively(&puzzle, 2));
        let (tally, expected) = (solve::count_up_to(&puzzle, 60), count_naively(&puzzle, 60));
        prop_assert_eq!((tally.count as usize, tally.is_complete), (expected, expected < 60));
    }

    #[test]
    fn both_solvers_count_many_solutions_alike(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (puzzle, _) = random_puzzle(rng);
        let (clue, _) = puzzle.digits().next().unwrap();
        let open = Puzzle::from(puzzle.with(clue, None));
        let [fast, general] = [solve::count_up_to(&open, 200), super::count_up_to(&open, 200)];
        prop_assert_eq!((fast.count, fast.is_complete), (general.count, general.is_complete));
        prop_assert!(fast.count > 1);
    }

    #[test]
    fn counts_agree_with_the_fast_solver(seed: u64, clues in 16..26usize) {
        let rng = &mut Rng::with_seed(seed);
        let (unique, _) = random_puzzle(rng);
        let mut mistyped = Puzzle::from(unique);
        mistyped.set(shuffled_places(rng, 9)[0], Some(Digit::from_index(rng.usize(..9))));
        for puzzle in [unique.into(), mistyped, random_clues(rng, clues).into()] {
            let fast = solve::count(&puzzle, &|| false).map(|_| ());
            let answers = [Solutions::None, Solutions::One(()), Solutions::Several((), ())];
            prop_assert_eq!(answers[checked_count(&puzzle)], fast);
        }
    }
}

#[test]
fn empty_boards_have_several_solutions_if_their_rules_allow_any() {
    for variant in Variant::CHECKED {
        assert_eq!(checked_count(&empty(16, variant)), 2, "{variant:?}");
    }
    assert_eq!(checked_count(&empty(4, Variant::AntiKing)), 0);
}

/// At about this share of clues they are hardest.
#[test]
fn large_boards_with_two_clues_in_five_are_solved() {
    let rng = &mut Rng::with_seed(1);
    let start = scattered(rng, Rules::new(Plan::usual(25)), 50);
    let Solutions::Several(full, _) = solve::count(&start, &|| false) else { panic!("too few") };
    for _ in 0..4 {
        let clues = shuffled_places(rng, 25).into_iter().take(265).collect();
        assert_eq!(checked_count(&full.only(clues)), 2);
    }
}

#[test]
fn counts_share_a_budget_until_it_is_spent() {
    for puzzle in [empty(9, Variant::Diagonal), Puzzle::empty(Rules::classic())] {
        let mut budget = Budget::FULL.share(500);
        let answers = (0..1000).map(|_| solve::count_within(&puzzle, &mut budget, &|| false));
        let decided = answers.take_while(|answer| *answer != Solutions::Unknown).count();
        assert!((1..1000).contains(&decided), "{decided}");
        assert!(budget.is_spent());
    }
}

#[test]
fn a_cancelled_count_stops_at_once() {
    let asked = Cell::new(0);
    let is_cancelled = || asked.replace(asked.get() + 1) == 3;
    assert_eq!(solve::count(&empty(25, Variant::AntiKnight), &is_cancelled), Solutions::Unknown);
    assert_eq!(asked.get(), 4);
}

#[test]
fn only_the_worse_learnt_clauses_are_forgotten() {
    let clause = |first: usize| [Literal::new(first, true), Literal::new(5, false)];
    let mut clauses = Clauses::new(6);
    for (first, glue) in [9, 0, 3, 20, 5].into_iter().enumerate() {
        clauses.add(&clause(first), glue);
    }
    clauses.forget();
    let watches = &clauses.watches[Literal::new(5, false).index()];
    let kept: Vec<_> = watches.iter().map(|watch| clauses.get(watch.clause)).collect();
    assert_eq!(kept, [1, 2, 4].map(clause));
}
