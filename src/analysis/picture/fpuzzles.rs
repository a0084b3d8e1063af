//! A board in the JSON of f-puzzles, which SudokuPad reads.

use std::ops::Not;

use serde::Serialize;

use super::figure::Figure;
use super::ruleset::ruleset;
use crate::analysis::words::printable;
use crate::board::{Boxes, Digit, DigitSet, HouseName, Place, Rules, Variant};

/// A rule that does not hold is left out, since SudokuPad draws a diagonal even for `false`.
#[derive(Serialize)]
struct Board {
    size: usize,
    title: String,
    ruleset: String,
    grid: Vec<Vec<Cell>>,
    #[serde(rename = "diagonal+", skip_serializing_if = "Not::not")]
    rising_diagonal: bool,
    #[serde(rename = "diagonal-", skip_serializing_if = "Not::not")]
    falling_diagonal: bool,
    #[serde(skip_serializing_if = "Not::not")]
    antiknight: bool,
    #[serde(skip_serializing_if = "Not::not")]
    antiking: bool,
    #[serde(skip_serializing_if = "Not::not")]
    disjointgroups: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    extraregion: Vec<ExtraRegion>,
}

#[derive(Serialize)]
struct Cell {
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<u8>,
    #[serde(skip_serializing_if = "Not::not")]
    given: bool,
    /// From 0. It is left out where it is the cell's usual box.
    #[serde(skip_serializing_if = "Option::is_none")]
    region: Option<usize>,
    #[serde(rename = "centerPencilMarks", skip_serializing_if = "Vec::is_empty")]
    marks: Vec<u8>,
}

#[derive(Serialize)]
struct ExtraRegion {
    cells: Vec<String>,
}

pub(super) fn json(figure: &Figure) -> String {
    let (rules, side) = (figure.puzzle.rules(), figure.puzzle.side());
    let has = |variant: Variant| rules.variants.contains(variant);
    // The format's groups go by a cell's place in its region, and ours by that in its box.
    let spells_out_groups = rules.regions.is_some();
    let extra_houses = rules.houses().iter().filter(|house| match house.name {
        HouseName::Window(_) => true,
        HouseName::Disjoint(_) => spells_out_groups,
        _ => false,
    });
    let names = |places: &[Place]| places.iter().map(|it| it.to_string().to_uppercase()).collect();
    let row = |row| (0..side).map(|column| cell(figure, Place::at(row, column))).collect();
    let board = Board {
        size: side,
        title: figure.title.as_deref().map_or_else(|| "Sudoku".to_owned(), printable),
        ruleset: ruleset(rules),
        grid: (0..side).map(row).collect(),
        rising_diagonal: has(Variant::Diagonal),
        falling_diagonal: has(Variant::Diagonal),
        antiknight: has(Variant::AntiKnight),
        antiking: has(Variant::AntiKing),
        disjointgroups: has(Variant::Disjoint) && !spells_out_groups,
        extraregion: extra_houses
            .map(|house| ExtraRegion { cells: names(&house.places) })
            .collect(),
    };
    serde_json::to_string(&board).expect("a board is plain data")
}

fn cell(figure: &Figure, place: Place) -> Cell {
    let digit = figure.puzzle.get(place);
    let given = digit.is_some() && digit == figure.given.get(place);
    // SudokuPad shows no value that is not given, so an entry is a mark as well.
    let marks = match figure.marks.iter().find(|(at, _)| *at == place) {
        Some(&(_, marks)) => marks,
        None if given => DigitSet::EMPTY,
        None => DigitSet::of(digit),
    };
    Cell {
        value: digit.map(Digit::get),
        given,
        region: unusual_region(figure.puzzle.rules(), place),
        marks: marks.iter().map(Digit::get).collect(),
    }
}

/// The format's usual boxes are ours, and at a prime size the rows.
fn unusual_region(rules: &Rules, place: Place) -> Option<usize> {
    let usual = Boxes::usual(rules.side).map_or(place.row(), |boxes| boxes.index_of(place));
    let name = rules.region_of(place)?;
    rules.houses().iter().position(|house| house.name == name).filter(|&own| own != usual)
}
