//! The stock styles. Each is a picture of a board, with `@` where its cells go.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use parking_lot::Mutex;

use super::{Align, Style};
use crate::board::{Boxes, Digit, Place, PlaceSet, Plan, Puzzle};
use crate::syntax::Alphabet;

/// The layouts that boards are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// The empty symbol of a board that has no author's to keep.
    pub(crate) const EMPTY: char = '.';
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

    /// The lines of the cells and their frame.
    pub(crate) fn write(self, puzzle: &Puzzle, alphabet: Alphabet, empty: char) -> Vec<String> {
        let (style, cells) = self.arrange(puzzle, alphabet, empty);
        style.render(&cells)
    }

    /// The region map, if it is a jigsaw.
    pub(crate) fn write_map(self, plan: &Plan) -> Option<Vec<String>> {
        let cells = plan.regions.as_ref()?.iter().map(ToString::to_string).collect_vec();
        Some(self.style(plan, cells.iter().map(String::len).max()?).render(&cells))
    }

    /// CSV, JSON and Markdown have their own empty cells, and JSON has each digit's rank.
    pub(super) fn arrange(
        self,
        puzzle: &Puzzle,
        alphabet: Alphabet,
        empty: char,
    ) -> (Arc<Style>, Vec<String>) {
        let (alphabet, empty) = match self {
            Layout::Json => (Alphabet::Numbers, "0".to_owned()),
            Layout::Csv | Layout::Markdown => (alphabet, String::new()),
            _ => (alphabet, empty.to_string()),
        };
        let text =
            |cell: &Option<Digit>| cell.map_or_else(|| empty.clone(), |it| alphabet.name(it));
        let style = self.style(puzzle.rules(), alphabet.width(puzzle.side()));
        (style, puzzle.cells().iter().map(text).collect())
    }

    /// For cells of at most `room` characters. There are few such styles, and each is drawn once.
    fn style(self, plan: &Plan, room: usize) -> Arc<Style> {
        type Drawn = HashMap<(Layout, usize, Boxes, usize), Arc<Style>>;
        static DRAWN: LazyLock<Mutex<Drawn>> = LazyLock::new(Mutex::default);
        let boxes = drawn_boxes(plan);
        let draw = || Arc::new(self.draw(plan.side, boxes, room));
        DRAWN.lock().entry((self, plan.side, boxes, room)).or_insert_with(draw).clone()
    }

    /// Cells of two characters get spaces between them in every layout.
    fn draw(self, side: usize, boxes: Boxes, room: usize) -> Style {
        let cell = "@".repeat(room);
        let run = |count: usize, gap: &str| vec![&*cell; count].join(gap);
        let least = if room > 1 { " " } else { "" };
        let picture = match self {
            Layout::Rows => vec![run(side, least); side],
            Layout::Spaced => vec![run(side, " "); side],
            Layout::Csv => vec![run(side, ","); side],
            Layout::Line => vec![run(side * side, least)],
            Layout::Json => {
                let row = run(side, ", ");
                let inner = vec![format!(" [{row}],"); side - 2];
                [vec![format!("[[{row}],")], inner, vec![format!(" [{row}]]")]].concat()
            }
            Layout::Markdown => {
                let row = format!("| {} |", run(side, " | "));
                [vec![row.replace('@', " "), row.replace(['@', ' '], "-")], vec![row; side]]
                    .concat()
            }
            Layout::Grid => {
                let row = format!(
                    "| {} |",
                    vec![run(boxes.columns, " "); side / boxes.columns].join(" | ")
                );
                let border = vec![border_of(&row)];
                [border.clone(), in_bands(row, side, boxes), border].concat()
            }
        };
        let is_loose = matches!(self, Layout::Csv | Layout::Json | Layout::Line);
        Style::of_picture(&picture, room, if is_loose { Align::Loose } else { Align::Right })
    }
}

/// A small drawing of a board, with lines between its boxes and the `marked` cells in brackets.
pub(crate) fn drawing(puzzle: &Puzzle, alphabet: Alphabet, marked: PlaceSet) -> String {
    let (plan, room) = (puzzle.rules(), alphabet.width(puzzle.side()));
    let cell = |place: Place| {
        let symbol = puzzle.get(place).map_or(Layout::EMPTY.into(), |digit| alphabet.name(digit));
        let [open, close] = if marked.contains(place) { ['[', ']'] } else { [' ', ' '] };
        format!("{open}{symbol:>room$}{close}")
    };
    let (room, boxes) = (room + "[]".len(), drawn_boxes(plan));
    let row = vec!["@".repeat(room * boxes.columns); plan.side / boxes.columns].join("|");
    let style = Style::of_picture(&in_bands(row, plan.side, boxes), room, Align::Right);
    style.render(&puzzle.places().map(cell).collect_vec()).iter().map(|it| it.trim_end()).join("\n")
}

/// A few rows of the [`drawing`], each with its name: those of the `marked` cells, or around a single
/// one those of its band.
pub(crate) fn excerpt(puzzle: &Puzzle, alphabet: Alphabet, marked: PlaceSet) -> String {
    const MOST_ROWS: usize = 3;
    let height = drawn_boxes(puzzle.rules()).rows;
    let is_shown = |row: &usize| {
        let is_near = |place: Place| marked.len() == 1 && place.row() / height == row / height;
        marked.iter().any(|place| place.row() == *row || is_near(place))
    };
    let distance = |row: &usize| marked.iter().map(|place| place.row().abs_diff(*row)).min();
    let rows = (0..puzzle.side()).filter(is_shown).sorted_by_key(distance).take(MOST_ROWS);
    let drawn = drawing(puzzle, alphabet, marked);
    let (lines, digits) = (drawn.lines().collect_vec(), puzzle.side().to_string().len());
    rows.sorted()
        .map(|row| format!("r{:<digits$} {}", row + 1, lines[row + row / height]))
        .join("\n")
}

/// A jigsaw is drawn as one box.
fn drawn_boxes(plan: &Plan) -> Boxes {
    let whole = Boxes { rows: plan.side, columns: plan.side };
    plan.boxes.filter(|_| plan.regions.is_none()).unwrap_or(whole)
}

/// The picture of all rows, with a border between each band and the next.
fn in_bands(row: String, side: usize, boxes: Boxes) -> Vec<String> {
    let border = border_of(&row);
    vec![vec![row; boxes.rows]; side / boxes.rows].join(&border)
}

fn border_of(row: &str) -> String {
    row.replace(['@', ' '], "-").replace('|', "+")
}
