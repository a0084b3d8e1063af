//! Random puzzles of any size and rules, for tests.

use fastrand::Rng;

use super::search::count;
use crate::board::{Boxes, Digit, Place, Plan, Puzzle, RegionName, Rules, Variant};
use crate::solve::budget::Budget;
use crate::solve::solutions::Solutions;

/// Any shape of box, often a variant or two, and now and then regions. No board need satisfy them.
pub(crate) fn random_rules(rng: &mut Rng, side: usize) -> Rules {
    let mut plan = Plan::usual(side);
    plan.boxes = rng.choice(Boxes::all(side).collect::<Vec<_>>());
    for variant in Variant::CHECKED {
        if rng.usize(..5) == 0 && (plan.boxes.is_some() || !variant.needs_boxes()) {
            plan.variants = plan.variants.with(variant);
        }
    }
    if plan.boxes.is_none() || rng.usize(..4) == 0 {
        plan.regions = Some(random_regions(rng, side).into());
    }
    Rules::new(plan)
}

/// Rows that have traded cells with the same digit of a Latin square, which therefore still fits them.
fn random_regions(rng: &mut Rng, side: usize) -> Vec<RegionName> {
    let mut regions: Vec<usize> = Place::all(side).map(Place::row).collect();
    for _ in 0..2 * side {
        let digit = rng.usize(..side);
        let [one, other] =
            [(); 2].map(|()| rng.usize(..side)).map(|row| row * side + (row + digit) % side);
        regions.swap(one, other);
    }
    regions.into_iter().map(RegionName::letter).collect()
}

pub(crate) fn shuffled_places(rng: &mut Rng, side: usize) -> Vec<Place> {
    let mut places: Vec<Place> = Place::all(side).collect();
    rng.shuffle(&mut places);
    places
}

/// A valid board with up to `clues` digits. It need not have a solution.
pub(crate) fn scattered(rng: &mut Rng, rules: Rules, clues: usize) -> Puzzle {
    let mut puzzle = Puzzle::empty(rules);
    for place in shuffled_places(rng, puzzle.side()).into_iter().take(clues) {
        let digits: Vec<Digit> = puzzle.candidates(place).iter().collect();
        puzzle.set(place, rng.choice(digits));
    }
    puzzle
}

/// A puzzle with one solution and few needless clues, and that solution.
pub(crate) fn random_variant(rng: &mut Rng, side: usize) -> (Puzzle, Puzzle) {
    let steps = Budget::FULL.share(1_000_000 / side.pow(3) as u64);
    let quickly = |puzzle: &Puzzle| count(puzzle, &mut { steps }, &|| false);
    let solution = loop {
        let rules = random_rules(rng, side);
        if let Solutions::Several(solution, _) = quickly(&scattered(rng, rules, side / 2)) {
            break solution;
        }
    };
    let puzzle = shuffled_places(rng, side).into_iter().fold(solution.clone(), |puzzle, place| {
        let fewer = puzzle.with(place, None);
        if matches!(quickly(&fewer), Solutions::One(_)) { fewer } else { puzzle }
    });
    (puzzle, solution)
}
