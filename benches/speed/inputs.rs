//! Collections of boards that all differ.

use fastrand::Rng;
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Line,
    Rows,
    /// One-line boards that each have a duplicate.
    Duplicates,
    Pairs,
    /// One-line boards between an id and a rating.
    Rated,
    /// Nine rows under a numbered title.
    Titled,
    Framed,
    /// With blank fields, which the fast path leaves to the full reader.
    Csv,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Kind::Line => "one-line boards",
            Kind::Rows => "nine-row boards",
            Kind::Duplicates => "boards with duplicates",
            Kind::Pairs => "`puzzle,solution` lines",
            Kind::Rated => "lines of an id, a board and a rating",
            Kind::Titled => "nine-row boards under numbered titles",
            Kind::Framed => "framed grids",
            Kind::Csv => "boards in CSV",
        }
    }

    /// From the start of one board to the start of the next, for the kinds that are edited.
    pub fn lines(self) -> usize {
        if self == Kind::Rows { 10 } else { 1 }
    }
}

/// Every board has a 2 at r1c2, so that a 2 typed at r1c1 is a duplicate.
pub fn collection(kind: Kind, boards: usize) -> String {
    let mut rng = Rng::with_seed(1);
    let mut text = String::new();
    for number in 0..boards {
        let mut digits = ['1', '2', '3', '4', '5', '6', '7', '8', '9'];
        rng.shuffle(&mut digits[2..]);
        let solution: String =
            (0..81).map(|cell| digits[(cell / 9 * 3 + cell / 27 + cell) % 9]).collect();
        let clue = |(cell, digit): (usize, char)| match cell {
            0 if kind == Kind::Duplicates => '2',
            0 => '.',
            _ if cell == 1 || rng.u8(..3) == 0 => digit,
            _ => '.',
        };
        let puzzle: String = solution.char_indices().map(clue).collect();
        let rows = || (0..9).map(|row| &puzzle[row * 9..][..9]).join("\n");
        text += &match kind {
            Kind::Line | Kind::Duplicates => format!("{puzzle}\n"),
            Kind::Rows => format!("{}\n\n", rows()),
            Kind::Pairs => format!("{puzzle},{solution}\n"),
            Kind::Rated => {
                format!("{:012x} {puzzle} {}.{}\n", rng.u64(..1 << 48), rng.u8(1..12), rng.u8(..10))
            }
            Kind::Titled => format!("Grid {number}\n{}\n", rows()),
            Kind::Framed => framed(&puzzle),
            Kind::Csv => {
                rows().lines().map(|row| row.chars().join(",").replace('.', "") + "\n").join("")
                    + "\n"
            }
        };
    }
    text
}

/// Lines of nested elements, most without any text.
pub fn tags(bytes: usize) -> String {
    let mut rng = Rng::with_seed(1);
    let mut element = move || {
        let name = ["div", "span", "td", "li", "a"][rng.usize(..5)];
        let content = ["", "", "<br/>", "More", "7"][rng.usize(..5)];
        let end = if rng.u8(..6) == 0 { "\n" } else { "" };
        format!("<{name} class=\"c{}\">{content}</{name}>{end}", rng.u8(..))
    };
    fill(bytes, &mut element)
}

/// Tables of small and large numbers, each under a title. Some have a gap after each row.
pub fn number_tables(bytes: usize) -> String {
    let mut rng = Rng::with_seed(1);
    fill(bytes, &mut || {
        let (columns, top) = (rng.usize(5..=24), [20, 100, 1000, 100_000][rng.usize(..4)]);
        let (rows, gap) = (rng.usize(10..200), [" ", ",", " | "][rng.usize(..3)]);
        let end = ["\n", "\n", "\n\n", "\n-----\n"][rng.usize(..4)];
        let row = |_| (0..columns).map(|_| rng.u32(..top)).join(gap);
        format!("Results\n{}\n\n", (0..rows).map(row).join(end))
    })
}

fn fill(bytes: usize, part: &mut dyn FnMut() -> String) -> String {
    let mut text = String::new();
    while text.len() < bytes {
        text += &part();
    }
    text
}

fn framed(board: &str) -> String {
    let rule = "+-------+-------+-------+\n";
    let three = |cells: &[char]| cells.iter().join(" ");
    let row = |cells: &[char]| format!("| {} |\n", cells.chunks(3).map(three).join(" | "));
    let band = |cells: &[char]| cells.chunks(9).map(row).join("") + rule;
    format!("{rule}{}\n", board.chars().collect_vec().chunks(27).map(band).join(""))
}

/// Random cells of a solution. Such boards are hardest with a little under half of them.
pub fn hard_25x25() -> String {
    let mut rng = Rng::with_seed(1);
    let mut cell = |row: usize, column: usize| match rng.u8(..100) {
        ..45 => ((row * 5 + row / 5 + column) % 25 + 1).to_string(),
        _ => ".".to_owned(),
    };
    (0..25)
        .map(|row| (0..25).map(|column| format!("{:>2}", cell(row, column))).join(" ") + "\n")
        .collect()
}
