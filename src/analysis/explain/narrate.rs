//! Puts a deduction into sentences that a person can check against the board.

use itertools::Itertools;

use crate::analysis::words::{all_of, any_of};
use crate::board::{CellSet, Digit, DigitSet};
use crate::logic::classic::{Candidate, CandidateSet, Escape, Link, Proof, Step, Unit};

pub(crate) fn narrate(step: &Step) -> String {
    if let Some(Candidate { cell, digit }) = step.place {
        return match step.proof {
            Proof::LastCell(house) => {
                format!("{cell} is the last empty cell of {house}, which lacks {digit}.")
            }
            Proof::Single(Unit::House(house, _)) => {
                format!("In {house}, only {cell} can hold {digit}.")
            }
            _ => format!("The only digit left for {cell} is {digit}."),
        };
    }
    format!("{} So {}.", argument(&step.proof), conclusion(step.eliminate))
}

fn argument(proof: &Proof) -> String {
    match proof {
        Proof::LastCell(_) | Proof::Single(_) => String::new(),
        Proof::Locked { digit, cells, base, cover } => {
            format!(
                "In {base}, the {digit} can only stand in {}, which puts it in {cover}.",
                any_of(cells.iter())
            )
        }
        Proof::NakedSubset { house, cells, digits } => format!(
            "{} can hold only {}, which uses up those digits in {house}.",
            all_of(cells.iter()),
            any_of(digits.iter())
        ),
        Proof::HiddenSubset { house, cells, digits } => format!(
            "In {house}, the digits {} can only stand in {}, which uses up those cells.",
            all_of(digits.iter()),
            all_of(cells.iter())
        ),
        Proof::Fish { digit, bases, covers } => format!(
            "In {}, the {digit} can only stand in {}, which uses up the {digit} of each of those.",
            all_of(bases),
            any_of(covers)
        ),
        Proof::XyzWing { digit, cells } => {
            let options =
                cells.iter().map(|(cell, digits)| format!("{cell} is {}", any_of(digits.iter())));
            format!(
                "{}. {} sees the other two, so whatever it is, one of the three is {digit}.",
                options.format("; "),
                cells[0].0
            )
        }
        Proof::Rectangle { corners, pair, bare, escape } => {
            rectangle(*corners, *pair, *bare, escape)
        }
        Proof::Grave(Candidate { cell, digit }) => format!(
            "Without the {digit} in {cell}, every empty cell would have two candidates and every missing digit two \
             places in each row, column and box. Such a board never has exactly one solution, and this one has, \
             which makes {cell} the {digit}."
        ),
        Proof::Chain(links) => chain(links),
        Proof::Contradiction { assumed, forced, emptied } => {
            let forced = forced.iter().map(|&(candidate, unit)| {
                format!(" Then {} ({}).", is(candidate), reason(unit, "last"))
            });
            format!(
                "Suppose {}.{} But then {}.",
                is(*assumed),
                forced.format(""),
                nothing_left(*emptied)
            )
        }
    }
}

fn rectangle(corners: CellSet, pair: DigitSet, bare: CellSet, escape: &Escape) -> String {
    let roof = corners - bare;
    let way_out = match escape {
        Escape::LastCorner => String::new(),
        Escape::ExtraDigit(digit) => {
            format!(
                " The only other candidate of {} is {digit}, so one of them holds it.",
                all_of(roof.iter())
            )
        }
        Escape::Subset { house, cells, digits } => format!(
            " That leaves {} for one of {}. {} can hold only those too, which uses them up in {house}.",
            any_of(digits.iter()),
            all_of(roof.iter()),
            all_of(cells.iter())
        ),
        Escape::Confined { digit, houses, cells, fatal } => format!(
            " In {}, the {digit} can only stand in those corners, so {fatal} in {} would force all four.",
            all_of(houses),
            any_of(cells.iter())
        ),
    };
    format!(
        "The corners {} cannot all be {pair}: the two digits could then be swapped, and the puzzle has only one \
         solution. {} can hold only {pair}.{way_out}",
        all_of(corners.iter()),
        all_of(bare.iter()),
        pair = any_of(pair.iter()),
    )
}

fn chain(links: &[Link]) -> String {
    let mut text = String::new();
    for (index, link) in links.iter().enumerate() {
        let (Candidate { cell, digit }, on, why) =
            (link.off, is(link.on), reason(link.unit, "only other"));
        text += &match index {
            0 => format!("If {cell} is not {digit}, then {on} ({why})."),
            _ => format!(" Then {cell} is not {digit}, so {on} ({why})."),
        };
    }
    let ends = links
        .first()
        .map(|link| is(link.off))
        .into_iter()
        .chain(links.last().map(|link| is(link.on)));
    format!("{text} Either {}.", any_of(ends))
}

fn is(Candidate { cell, digit }: Candidate) -> String {
    format!("{cell} is {digit}")
}

/// Why a unit's candidate is forced; `which` is "last" or "only other".
fn reason(unit: Unit, which: &str) -> String {
    match unit {
        Unit::Cell(_) => format!("its {which} candidate"),
        Unit::House(house, digit) => format!("the {which} place for {digit} in {house}"),
    }
}

/// Digits that leave the same cells share a clause.
fn conclusion(eliminated: CandidateSet) -> String {
    let places =
        Digit::all().map(|digit| eliminated.cells(digit)).filter(|cells| !cells.is_empty());
    let clauses = places.unique().map(|cells| {
        let digits = Digit::all().filter(|&digit| eliminated.cells(digit) == cells);
        format!("{} cannot hold {}", all_of(cells.iter()), any_of(digits))
    });
    clauses.format("; ").to_string()
}

fn nothing_left(unit: Unit) -> String {
    match unit {
        Unit::Cell(cell) => format!("{cell} has no digit left"),
        Unit::House(house, digit) => format!("{house} has no place left for {digit}"),
    }
}
