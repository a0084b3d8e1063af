//! Writes boards as people do, independently of the writer that the product has.

use fastrand::Rng;
use itertools::Itertools;

use crate::board::{Board, Cell};

/// In `row`, `@` is a cell, `N` the row's number and `L` its letter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Habit {
    pub(crate) row: &'static str,
    top: &'static [&'static str],
    /// What stands between two rows of a band, and between two bands.
    between: [Option<&'static str>; 2],
    bottom: &'static [&'static str],
    /// The ways to write an empty cell.
    pub(crate) empties: &'static [&'static str],
}

const SYMBOLS: &[&str] = &[".", "0", "_", "-", "*", "x", "X", "?", "·"];
const PLAIN: Habit =
    Habit { row: "", top: &[], between: [None, None], bottom: &[], empties: SYMBOLS };
const RULE: &str = "+-------+-------+-------+";
const TABLE: &str = "| @ | @ | @ | @ | @ | @ | @ | @ | @ |";
const FIELDS: &[&str] = &["", "0", "."];

const fn banded(row: &'static str, rule: &'static str) -> Habit {
    Habit { row, between: [None, Some(rule)], ..PLAIN }
}

pub(crate) const STYLES: &[Habit] = &[
    Habit { row: "@@@@@@@@@", ..PLAIN },
    Habit { row: "@ @ @ @ @ @ @ @ @", ..PLAIN },
    Habit { row: "@ @ @ @ @ @ @ @ @", empties: &["-1"], ..PLAIN },
    banded("@@@ @@@ @@@", ""),
    banded("@ @ @   @ @ @   @ @ @", ""),
    banded("@@@|@@@|@@@", "-----------"),
    banded("@@@!@@@!@@@", "---+---+---"),
    banded("@ @ @ |@ @ @ |@ @ @ ", "------+------+------"),
    Habit { top: &[RULE], bottom: &[RULE], ..banded("| @ @ @ | @ @ @ | @ @ @ |", RULE) },
    Habit {
        top: &[RULE],
        bottom: &[RULE],
        empties: &[" "],
        ..banded("| @ @ @ | @ @ @ | @ @ @ |", RULE)
    },
    Habit {
        top: &["*-----------*"],
        bottom: &["*-----------*"],
        ..banded("|@@@|@@@|@@@|", "|---+---+---|")
    },
    Habit { top: &["+---+---+---+"], empties: &[" "], ..banded("|@@@|@@@|@@@|", "+---+---+---+") },
    Habit {
        row: "║ @ │ @ │ @ ║ @ │ @ │ @ ║ @ │ @ │ @ ║",
        top: &["╔═══╤═══╤═══╦═══╤═══╤═══╦═══╤═══╤═══╗"],
        between: [
            Some("╟───┼───┼───╫───┼───┼───╫───┼───┼───╢"),
            Some("╠═══╪═══╪═══╬═══╪═══╪═══╬═══╪═══╪═══╣"),
        ],
        bottom: &["╚═══╧═══╧═══╩═══╧═══╧═══╩═══╧═══╧═══╝"],
        empties: &[" ", ".", "0"],
    },
    Habit { top: &["  abc def ghi"], ..banded("N @@@|@@@|@@@", "  -----------") },
    Habit {
        top: &["    1 2 3   4 5 6   7 8 9", "  +-------+-------+-------+"],
        ..banded("L | @ @ @ | @ @ @ | @ @ @ |", "  +-------+-------+-------+")
    },
    Habit { row: "@,@,@,@,@,@,@,@,@", empties: FIELDS, ..PLAIN },
    Habit { row: "@, @, @, @, @, @, @, @, @,", empties: &["0"], ..PLAIN },
    Habit { row: "@;@;@;@;@;@;@;@;@", empties: FIELDS, ..PLAIN },
    Habit { row: "@\t@\t@\t@\t@\t@\t@\t@\t@", empties: FIELDS, ..PLAIN },
    Habit { row: r#""@","@","@","@","@","@","@","@","@""#, empties: FIELDS, ..PLAIN },
    Habit { row: "N,@,@,@,@,@,@,@,@,@", top: &[",1,2,3,4,5,6,7,8,9"], empties: FIELDS, ..PLAIN },
    Habit {
        row: TABLE,
        top: &["| A | B | C | D | E | F | G | H | I |", "|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|"],
        empties: &[" ", "."],
        ..PLAIN
    },
    Habit {
        row: "  [@, @, @, @, @, @, @, @, @],",
        top: &["["],
        bottom: &["]"],
        empties: &["0", "-1", "null", "None"],
        ..PLAIN
    },
    Habit {
        row: "  {@,@,@, @,@,@, @,@,@},",
        top: &["int grid[9][9] = {"],
        bottom: &["};"],
        empties: &["0"],
        ..PLAIN
    },
    Habit { row: "  \"@@@@@@@@@\",", top: &["rows = ["], bottom: &["]"], ..PLAIN },
];

/// One-line boards: what stands before, between cells, between rows and after.
pub(crate) const ONE_LINE_STYLES: &[[&str; 4]] = &[
    ["", "", "", ""],
    ["a1b2c3 ", "", "", "  7.2 # rated"],
    ["17,", "", "", ",hard"],
    ["", " ", " ", ""],
    ["", ",", ",", ""],
    ["", "", "/", ""],
    ["", "", " ", ""],
    ["{\"id\": 4, \"grid\": [[", ", ", "], [", "]]}"],
];

pub(crate) fn symbols(board: &Board, empty: &str) -> Vec<String> {
    Cell::all()
        .map(|cell| board.get(cell).map_or(empty.to_owned(), |digit| digit.to_string()))
        .collect()
}

pub(crate) fn one_line([before, gap, row_gap, after]: [&str; 4], cells: &[String]) -> String {
    format!("{before}{}{after}", cells.chunks(9).map(|row| row.join(gap)).join(row_gap))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Slip {
    None,
    CellDeleted(Cell),
    CellAdded(Cell),
    LetterInserted(Cell),
    LetterInstead(Cell),
    RowDeleted(usize),
}

impl Habit {
    pub(crate) fn of_row(row: &'static str) -> Habit {
        Habit { row, ..PLAIN }
    }

    pub(crate) fn write(&self, cells: &[String], slip: Slip) -> Vec<String> {
        let mut lines = self.top.iter().map(ToString::to_string).collect_vec();
        for (index, row) in cells.chunks(9).enumerate() {
            if index > 0 {
                lines.extend(self.between[usize::from(index % 3 == 0)].map(str::to_owned));
            }
            if slip != Slip::RowDeleted(index) {
                lines.push(self.write_row(index, row, slip));
            }
        }
        lines.extend(self.bottom.iter().map(ToString::to_string));
        lines
    }

    fn write_row(&self, index: usize, cells: &[String], slip: Slip) -> String {
        let template = self
            .row
            .replace('N', &(index + 1).to_string())
            .replace('L', &"ABCDEFGHI"[index..=index]);
        let mut gaps = template.split('@').collect_vec();
        let (inner, mut cells) = (gaps[1], cells.to_vec());
        match slip {
            Slip::CellDeleted(cell) if cell.row() == index => {
                cells.remove(cell.column());
                gaps.remove(cell.column() + usize::from(cell.column() % 3 == 0));
            }
            Slip::CellAdded(cell) if cell.row() == index => {
                let absent = ('1'..='9').map(String::from).find(|digit| !cells.contains(digit));
                cells.insert(cell.column(), absent.unwrap_or(".".to_owned()));
                gaps.insert(cell.column() + 1, inner);
            }
            Slip::LetterInserted(cell) if cell.row() == index => cells[cell.column()].push('q'),
            Slip::LetterInstead(cell) if cell.row() == index => {
                cells[cell.column()] = "k".to_owned()
            }
            _ => {}
        }
        gaps.into_iter().interleave(cells.iter().map(String::as_str)).collect()
    }
}

pub(crate) fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

/// The lines of a board in any style, with the cells that `written` makes of an empty symbol.
pub(crate) fn any_style(rng: &mut Rng, written: impl Fn(&str) -> Vec<String>) -> Vec<String> {
    if rng.u8(..4) == 0 {
        let (style, empty) = (pick(rng, ONE_LINE_STYLES), pick(rng, SYMBOLS));
        return vec![one_line(style, &written(empty))];
    }
    let style = pick(rng, STYLES);
    let indent =
        if style.row.contains('\t') { "" } else { pick(rng, &["", "", "  ", "\t", "        "]) };
    let lines = style.write(&written(pick(rng, style.empties)), Slip::None);
    lines.iter().map(|line| format!("{indent}{line}")).collect()
}

/// What stands above a board in a collection.
pub(crate) const HEADINGS: &[&[&str]] = &[
    &[""],
    &["", ""],
    &["Grid 07"],
    &["# 2024-03-01, no. 123456789"],
    &["", "% hard", ""],
    &["[Puzzle]"],
    &["", "// é 😀 ; 1 2 3 4 5 6 7 8 9"],
    &["; a note"],
    &["", "Sunday's puzzle (rated 4.2), 26 clues"],
];
