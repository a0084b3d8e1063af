//! Boards back to text.

use itertools::Itertools;

use super::{Alphabet, Declaration};
use crate::board::{Boxes, Digit, Puzzle};

/// The layouts that boards are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Rows,
    Spaced,
    Grid,
    Line,
    Csv,
    Json,
    Markdown,
}

impl Layout {
    pub(crate) const ALL: [Layout; 7] = [
        Layout::Rows,
        Layout::Spaced,
        Layout::Grid,
        Layout::Line,
        Layout::Csv,
        Layout::Json,
        Layout::Markdown,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Layout::Rows => "rows",
            Layout::Spaced => "spaced",
            Layout::Grid => "grid",
            Layout::Line => "line",
            Layout::Csv => "csv",
            Layout::Json => "json",
            Layout::Markdown => "markdown",
        }
    }

    pub(crate) fn description(self) -> &'static str {
        match self {
            Layout::Rows => "packed rows",
            Layout::Spaced => "spaced rows",
            Layout::Grid => "a grid with borders",
            Layout::Line => "one line",
            Layout::Csv => "CSV",
            Layout::Json => "JSON",
            Layout::Markdown => "a Markdown table",
        }
    }

    /// Whether rules can be declared in it.
    pub(crate) fn has_comments(self) -> bool {
        !matches!(self, Layout::Csv | Layout::Json)
    }

    /// The lines of the cells and their frame. CSV, JSON and Markdown have their own empty cells, and
    /// JSON has each digit's rank. Numbers of two digits get spaces between them in every layout.
    pub(crate) fn write(self, puzzle: &Puzzle, alphabet: Alphabet, empty: char) -> Vec<String> {
        let side = puzzle.side();
        let (alphabet, empty) = match self {
            Layout::Json => (Alphabet::Numbers, "0".to_owned()),
            Layout::Csv | Layout::Markdown => (alphabet, String::new()),
            _ => (alphabet, empty.to_string()),
        };
        let is_aligned = !matches!(self, Layout::Csv | Layout::Json | Layout::Line);
        let width = if is_aligned { alphabet.width(side) } else { 0 };
        let text = |cell: &Option<Digit>| {
            format!("{:>width$}", cell.map_or_else(|| empty.clone(), |digit| alphabet.name(digit)))
        };
        let cells = puzzle.cells().iter().map(text).collect_vec();
        let rows = |separator: &'static str| cells.chunks(side).map(|row| row.join(separator));
        let least = if alphabet.width(side) > 1 { " " } else { "" };
        match self {
            Layout::Rows => rows(least).collect(),
            Layout::Spaced => rows(" ").collect(),
            Layout::Csv => rows(",").collect(),
            Layout::Line => vec![cells.join(least)],
            Layout::Json => rows(", ")
                .enumerate()
                .map(|(index, row)| match index {
                    0 => format!("[[{row}],"),
                    _ if index + 1 == side => format!(" [{row}]]"),
                    _ => format!(" [{row}],"),
                })
                .collect(),
            Layout::Markdown => {
                let header = |fill: &str| format!("|{}", format!("{fill}|").repeat(side));
                let top = [" ", "-"].map(|fill| header(&fill.repeat(width + 2)));
                top.into_iter().chain(rows(" | ").map(|row| format!("| {row} |"))).collect()
            }
            Layout::Grid => {
                let boxes = puzzle.rules().boxes.filter(|_| puzzle.rules().regions.is_none());
                framed(&cells, side, boxes.unwrap_or(Boxes { rows: side, columns: side }))
            }
        }
    }

    /// As [`Layout::write`], with the declaration of its rules and its region map, where it needs them
    /// and the layout has comments.
    pub(crate) fn write_with_rules(
        self,
        puzzle: &Puzzle,
        alphabet: Alphabet,
        empty: char,
    ) -> Vec<String> {
        let mut lines = self.write(puzzle, alphabet, empty);
        let declaration = Declaration::of(puzzle.rules());
        if declaration.is_empty() || !self.has_comments() {
            return lines;
        }
        match self {
            Layout::Line => lines[0] += &format!(" {}", declaration.comment()),
            Layout::Markdown => lines.insert(0, format!("<!-- sudoku: {declaration} -->\n")),
            _ => lines.insert(0, declaration.comment()),
        }
        if let Some(regions) = &puzzle.rules().regions {
            let mut map = Puzzle::empty(puzzle.rules().clone());
            for (place, &region) in puzzle.places().zip(regions.iter()) {
                map.set(place, Some(Digit::from_index(region.into())));
            }
            lines.push(String::new());
            lines.extend(self.write(
                &map,
                Alphabet::Characters { first: 'A', is_lower: false },
                empty,
            ));
        }
        lines.iter().flat_map(|line| line.split('\n')).map(str::to_owned).collect()
    }
}

fn framed(cells: &[String], side: usize, boxes: Boxes) -> Vec<String> {
    let dashes = "-".repeat(boxes.columns * (cells[0].chars().count() + 1) + 1);
    let rule = format!("+{}", format!("{dashes}+").repeat(side / boxes.columns));
    let mut lines = vec![rule.clone()];
    for band in cells.chunks(side * boxes.rows) {
        let parts =
            |row: &[String]| row.chunks(boxes.columns).map(|part| part.join(" ")).join(" | ");
        lines.extend(band.chunks(side).map(|row| format!("| {} |", parts(row))));
        lines.push(rule.clone());
    }
    lines
}
