//! A small drawing of a board.

use itertools::Itertools;

use crate::board::{Boxes, Place, PlaceSet, Puzzle};
use crate::syntax::Alphabet;

/// The board in rows, with lines between its boxes and the `marked` cells in brackets.
pub(crate) fn drawing(puzzle: &Puzzle, alphabet: Alphabet, marked: PlaceSet) -> String {
    let (side, rules) = (puzzle.side(), puzzle.rules());
    let boxes = rules.boxes.filter(|_| rules.regions.is_none());
    let boxes = boxes.unwrap_or(Boxes { rows: side, columns: side });
    let width = alphabet.width(side);
    let cell = |place: Place| {
        let symbol = puzzle.get(place).map_or(".".to_owned(), |digit| alphabet.name(digit));
        let [open, close] = if marked.contains(place) { ['[', ']'] } else { [' ', ' '] };
        format!("{open}{symbol:>width$}{close}")
    };
    let cells = puzzle.places().map(cell).collect_vec();
    let row = |row: &[String]| {
        row.chunks(boxes.columns).map(<[String]>::concat).join("|").trim_end().to_owned()
    };
    let rule = vec!["-".repeat(boxes.columns * (width + 2)); side / boxes.columns].join("+");
    let mut bands =
        cells.chunks(side * boxes.rows).map(|band| band.chunks(side).map(row).join("\n"));
    bands.join(&format!("\n{rule}\n"))
}
