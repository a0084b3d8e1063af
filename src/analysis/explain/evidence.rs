//! The cells that a deduction rests on, for an editor to mark beside its words.

use crate::board::{Cell, Digit, DigitSet, HouseName, Place, Puzzle};
use crate::logic::classic::{self, Escape, Unit};
use crate::logic::general::{self, Candidate};

/// `placed` is what the step places, if anything.
pub(super) fn of_general(
    puzzle: &Puzzle,
    proof: &general::Proof,
    placed: Option<Candidate>,
) -> Vec<Place> {
    use general::Proof;
    match (proof, placed) {
        (Proof::LastCell(house), _) => places_in(puzzle, *house).collect(),
        (Proof::OnlyPlace(house), Some(placed)) => why_no_other_place(puzzle, *house, placed),
        (Proof::OnlyDigit, Some((place, _))) => why_no_other_digit(puzzle, place),
        (Proof::OnlyPlace(_) | Proof::OnlyDigit, None) => Vec::new(),
        (
            Proof::Locked { places, .. }
            | Proof::Seen { places, .. }
            | Proof::NakedSubset { places, .. }
            | Proof::HiddenSubset { places, .. },
            _,
        ) => places.clone(),
    }
}

pub(super) fn of_classic(
    puzzle: &Puzzle,
    proof: &classic::Proof,
    placed: Option<Candidate>,
) -> Vec<Place> {
    use classic::Proof;
    let single = |proof: general::Proof| of_general(puzzle, &proof, placed);
    let cells: Vec<Cell> = match proof {
        Proof::LastCell(house) => return single(general::Proof::LastCell((*house).into())),
        Proof::Single(Unit::House(house, _)) => {
            return single(general::Proof::OnlyPlace((*house).into()));
        }
        Proof::Single(Unit::Cell(_)) => return single(general::Proof::OnlyDigit),
        Proof::Locked { cells, .. }
        | Proof::NakedSubset { cells, .. }
        | Proof::HiddenSubset { cells, .. } => cells.iter().collect(),
        Proof::Fish { digit, bases, covers } => {
            let crossings = bases.iter().flat_map(|base| {
                covers.iter().flat_map(move |cover| (base.cells() & cover.cells()).iter())
            });
            crossings.filter(|&cell| could_hold(puzzle, cell.into(), *digit)).collect()
        }
        Proof::XyzWing { cells, .. } => cells.iter().map(|&(cell, _)| cell).collect(),
        Proof::Rectangle { corners, escape: Escape::Subset { cells, .. }, .. } => {
            (*corners | *cells).iter().collect()
        }
        Proof::Rectangle { corners, .. } => corners.iter().collect(),
        Proof::Grave(candidate) => vec![candidate.cell],
        Proof::Chain(links) => {
            links.iter().flat_map(|link| [link.off.cell, link.on.cell]).collect()
        }
        Proof::Contradiction { assumed, forced, emptied } => {
            let forced = forced.iter().map(|(candidate, _)| candidate.cell);
            let dead_end = match emptied {
                Unit::Cell(cell) => Some(*cell),
                Unit::House(..) => None,
            };
            forced.chain([assumed.cell]).chain(dead_end).collect()
        }
    };
    cells.into_iter().map(Place::from).collect()
}

/// For each other empty cell of the house, a copy of the digit that rules it out. Where only pencil
/// marks or an earlier step do, it is that cell itself.
fn why_no_other_place(puzzle: &Puzzle, house: HouseName, (own, digit): Candidate) -> Vec<Place> {
    let mut evidence = Vec::new();
    let others = places_in(puzzle, house).filter(|&it| it != own && puzzle.get(it).is_none());
    for other in others {
        let copies = || copies_seen(puzzle, other, digit);
        if !copies().any(|copy| evidence.contains(&copy)) {
            evidence.push(copies().next().unwrap_or(other));
        }
    }
    evidence
}

/// One copy of each digit that the cell sees.
fn why_no_other_digit(puzzle: &Puzzle, place: Place) -> Vec<Place> {
    let digits = DigitSet::up_to(puzzle.side()).iter();
    digits.filter_map(|digit| copies_seen(puzzle, place, digit).next()).collect()
}

fn copies_seen(puzzle: &Puzzle, from: Place, digit: Digit) -> impl Iterator<Item = Place> {
    puzzle.rules().peers(from).iter().copied().filter(move |&peer| puzzle.get(peer) == Some(digit))
}

fn could_hold(puzzle: &Puzzle, place: Place, digit: Digit) -> bool {
    puzzle.get(place).is_none() && puzzle.candidates(place).contains(digit)
}

fn places_in(puzzle: &Puzzle, name: HouseName) -> impl Iterator<Item = Place> {
    let house = puzzle.rules().houses().iter().filter(move |house| house.name == name);
    house.flat_map(|house| house.places.iter().copied())
}
