//! Times the text reader on collections that no template fits, for each board, beside its fastest path.

use std::path::Path;
use std::time::Duration;

use fastrand::Rng;
use itertools::Itertools;

use crate::RUNS;
use crate::processor::processor_time;
use crate::table::{medians, time_row};

const BOARDS: usize = 20_000;
/// The fastest path needs more boards for a time that can be measured.
const BASE_BOARDS: usize = 400_000;
const WORDS: [&str; 14] = [
    "Morning",
    "harbour",
    "puzzle",
    "for",
    "a",
    "rainy",
    "Sunday",
    "gentle",
    "fiendish",
    "from",
    "the",
    "archive",
    "weekly",
    "challenge",
];

struct Work {
    name: &'static str,
    command: &'static str,
    extension: &'static str,
    /// How many times 81 cells a board has.
    size: f64,
    write: fn(&mut Rng) -> String,
}

const fn check(name: &'static str, extension: &'static str, write: fn(&mut Rng) -> String) -> Work {
    Work { name, command: "check", extension, size: 1.0, write }
}

const fn format(name: &'static str, write: fn(&mut Rng) -> String) -> Work {
    Work { command: "format --check", ..check(name, "sudoku", write) }
}

const WORKS: [Work; 11] = [
    check("plain titles", "sudoku", tidy),
    check("fences in Markdown", "md", fenced),
    check("Markdown tables", "md", table),
    check("pencil marks", "sudoku", marked),
    check("games", "sudoku", game),
    check("jigsaws", "sudoku", jigsaw),
    check("a typo in each", "sudoku", mistyped),
    Work { size: 256.0 / 81.0, ..check("16x16, for 81 cells", "sudoku", large) },
    format("tidy boards", tidy),
    format("a drifted row in each", drifted),
    format("pencil marks", marked),
];

pub fn run() {
    let folder = tempfile::tempdir().expect("a folder can be made");
    let file = |name: &str, boards: usize, write: fn(&mut Rng) -> String| {
        let (path, mut rng) = (folder.path().join(name), Rng::with_seed(1));
        let text: String = (0..boards).map(|_| write(&mut rng)).collect();
        std::fs::write(&path, text).expect("the input can be written");
        path
    };
    let base = file("base.sudoku", BASE_BOARDS, |rng| format!("# {}", tidy(rng)));
    for Work { name, command, extension, size, write } in WORKS {
        let path = file(&format!("boards.{extension}"), BOARDS, write);
        let [own, fastest] = medians(
            RUNS / 2,
            || time(command, &path).div_f64(BOARDS as f64 * size),
            || time("check", &base).div_f64(BASE_BOARDS as f64),
        );
        time_row(&format!("`{command}`: {name}"), own, "a framed board under `# Title`", fastest);
    }
}

/// The shell's clock is coarse, so the command runs several times. Status 1 is that of findings.
fn time(command: &str, path: &Path) -> Duration {
    const TIMES: u32 = 3;
    let run = format!("\"$0\" {command} '{}' 2>&1 || [ $? = 1 ]", path.display());
    processor_time(&vec![run; TIMES as usize].join(" && ")) / TIMES
}

fn title(rng: &mut Rng) -> String {
    let words = (0..rng.usize(1..5)).map(|_| WORDS[rng.usize(..WORDS.len())]).join(" ");
    format!("{words} {}", rng.u16(1..2000))
}

fn sentence(rng: &mut Rng) -> String {
    (0..rng.usize(6..16)).map(|_| WORDS[rng.usize(..WORDS.len())]).join(" ") + "."
}

/// The digits of a full board whose boxes have this side.
fn solution(rng: &mut Rng, boxes: usize) -> Vec<usize> {
    let side = boxes * boxes;
    let mut digits = (1..=side).collect_vec();
    rng.shuffle(&mut digits);
    let cell = |(row, column): (usize, usize)| digits[(row * boxes + row / boxes + column) % side];
    (0..side).cartesian_product(0..side).map(cell).collect()
}

/// About a third of the digits, and dots.
fn clues(rng: &mut Rng, solution: &[usize]) -> Vec<String> {
    solution
        .iter()
        .map(|digit| if rng.u8(..3) == 0 { digit.to_string() } else { ".".to_owned() })
        .collect()
}

fn puzzle(rng: &mut Rng) -> Vec<String> {
    let solution = solution(rng, 3);
    clues(rng, &solution)
}

/// Each column is as wide as its widest cell.
fn framed(cells: &[String]) -> String {
    let side = cells.len().isqrt();
    let boxes = side.isqrt();
    let width =
        |column: usize| cells[column..].iter().step_by(side).map(String::len).max().unwrap_or(1);
    let widths = (0..side).map(width).collect_vec();
    let row = |row: &[String]| {
        let padded =
            row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).collect_vec();
        format!("| {} |\n", padded.chunks(boxes).map(|part| part.join(" ")).join(" | "))
    };
    let rows = cells.chunks(side).map(row).collect_vec();
    let border = rows[0].replace(|c| c != '|' && c != '\n', "-").replace('|', "+");
    format!("{border}{}", rows.chunks(boxes).map(|band| band.concat() + &border).join(""))
}

fn titled(rng: &mut Rng, cells: &[String]) -> String {
    format!("{}\n{}\n", title(rng), framed(cells))
}

fn tidy(rng: &mut Rng) -> String {
    let cells = puzzle(rng);
    titled(rng, &cells)
}

fn fenced(rng: &mut Rng) -> String {
    format!("## {}\n\n{}\n\n```sudoku\n{}```\n\n", title(rng), sentence(rng), framed(&puzzle(rng)))
}

fn table(rng: &mut Rng) -> String {
    let row = |cells: &[String]| format!("| {} |\n", cells.join(" | ").replace('.', " "));
    let (header, rule) = ("|   ".repeat(9), "|---".repeat(9));
    format!(
        "## {}\n\n{header}|\n{rule}|\n{}\n",
        title(rng),
        puzzle(rng).chunks(9).map(row).join("")
    )
}

fn marked(rng: &mut Rng) -> String {
    let mut cells = puzzle(rng);
    for cell in cells.iter_mut().filter(|cell| *cell == ".") {
        let count = rng.usize(2..6);
        *cell = rng.choose_multiple(1..=9, count).iter().sorted().join("");
    }
    titled(rng, &cells)
}

fn game(rng: &mut Rng) -> String {
    let solution = solution(rng, 3);
    let (given, entries) = (clues(rng, &solution), clues(rng, &solution));
    let cells =
        given.iter().zip(entries).map(|(clue, entry)| entry.max(clue.clone())).collect_vec();
    format!("{}\n# sudoku: clues {}\n{}\n", title(rng), given.concat(), framed(&cells))
}

/// Boxes that have traded some cells with the same digit.
fn jigsaw(rng: &mut Rng) -> String {
    let solution = solution(rng, 3);
    let mut regions =
        (0..81).map(|cell| char::from(b'A' + cell / 27 * 3 + cell % 9 / 3)).collect_vec();
    for _ in 0..3 {
        let digit = rng.usize(1..=9);
        let pair = rng.choose_multiple(solution.iter().positions(|&it| it == digit), 2);
        regions.swap(pair[0], pair[1]);
    }
    let map = regions.chunks(9).map(|row| row.iter().join(" ")).join("\n");
    let rows = clues(rng, &solution).chunks(9).map(|row| row.join(" ")).join("\n");
    format!("{}\n# sudoku: jigsaw\n{rows}\n\n{map}\n\n", title(rng))
}

fn mistyped(rng: &mut Rng) -> String {
    let (mut cells, row) = (puzzle(rng), rng.usize(..9));
    let digit = rng.u8(1..=9).to_string();
    cells[row * 9 + rng.usize(..4)] = digit.clone();
    cells[row * 9 + rng.usize(4..9)] = digit;
    titled(rng, &cells)
}

fn large(rng: &mut Rng) -> String {
    let solution = solution(rng, 4);
    let cells = clues(rng, &solution).iter().map(|cell| format!("{cell:>2}")).collect_vec();
    titled(rng, &cells)
}

fn drifted(rng: &mut Rng) -> String {
    let mut lines = tidy(rng).lines().map(str::to_owned).collect_vec();
    lines[[2, 3, 4, 6, 7, 8][rng.usize(..6)]].insert(rng.usize(1..4) * 2 + 1, ' ');
    lines.join("\n") + "\n"
}
