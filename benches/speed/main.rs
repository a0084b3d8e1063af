//! Times the release binary beside `ruff server` and `wc -l`, on inputs that it makes.
//!
//! Each figure is a ratio of medians from this one run. It needs `ruff`, `rg`, `sh` and `wc` on `PATH`, and Linux
//! for the figures on memory.
#![expect(clippy::print_stdout, reason = "the table is the result")]

mod data;
mod equivalence;
mod inputs;
mod processor;
mod reader;
mod search;
mod server;
mod stalls;
mod table;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use fastrand::Rng;
use inputs::{Kind, collection, number_tables, tags};
use itertools::Itertools;
use server::{Server, kilobytes};
use table::{medians, memory_row, time_row};

const OURS: &str = env!("CARGO_BIN_EXE_sudoku-lsp");
const EDITS: usize = 1000;
const RUNS: usize = 11;
const PYTHON: &str = "a = 1\nb = 2\nc = 3\nd = 4\ne = 5\nf = 6\ng = 7\nh = 8\ni = 9\n";

fn main() {
    println!("| Measure | Ours | Compared with | Ratio |\n|---|--:|---|--:|");
    let parts: [(&str, fn()); 15] = [
        ("ruff", beside_ruff),
        ("edits", edits_in_collections),
        ("check", checking),
        ("reader", reader::run),
        ("data", data::run),
        ("across-files", across_files),
        ("search", search::run),
        ("equivalence", equivalence::run),
        ("open-boards", open_boards),
        ("other-text", other_text),
        ("opening", opening),
        ("explain", explaining),
        ("writing", writing),
        ("page", page),
        ("stalls", stalls::run),
    ];
    // Cargo adds the flag `--bench`.
    let wanted = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    for (name, run) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            run();
        }
    }
}

fn ours() -> Server {
    Server::start(Command::new(OURS).arg("--stdio"), "sudoku")
}

fn ruff() -> Server {
    Server::start(Command::new("ruff").arg("server"), "py")
}

fn with_nine_rows() -> Server {
    let mut server = ours();
    server.open(&collection(Kind::Rows, 1));
    server
}

fn beside_ruff() {
    let (mut server, mut peer) = (with_nine_rows(), ruff());
    peer.open(PYTHON);
    let [edit, peer_edit] = medians(EDITS, || server.type_at(0), || peer.type_at(0));
    time_row("Edit to diagnostics, nine rows", edit, "ruff", peer_edit);
    let [start, peer_start] = medians(15 * RUNS, || ours().startup, || ruff().startup);
    time_row("Start to the `initialize` reply", start, "ruff", peer_start);
    memory_row("Memory", server.resident(), "ruff", peer.resident());
}

fn edits_in_collections() {
    let mut small = with_nine_rows();
    for (kind, boards) in [(Kind::Rows, 100_000), (Kind::Line, 1_000_000)] {
        let (text, mut large) = (collection(kind, boards), ours());
        large.open(&text);
        let name = format!("{boards} {}", kind.name());
        let middle = boards / 2 * kind.lines();
        let [edit, base] = medians(EDITS, || large.type_at(middle), || small.type_at(0));
        time_row(&format!("Edit among {name}"), edit, "nine rows", base);
        let [edit, base] = medians(EDITS, || large.add_line_at(kind.lines()), || small.type_at(0));
        time_row(&format!("Add or remove a line above {name}"), edit, "nine rows", base);
        if boards == 1_000_000 {
            memory_row(
                &format!("Memory with {name}"),
                large.resident(),
                "the text",
                Some(text.len() / 1024),
            );
        }
    }
}

fn file_of(kind: Kind, boards: usize) -> tempfile::NamedTempFile {
    file_with(&collection(kind, boards))
}

fn file_with(text: &str) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().expect("a temporary file can be made");
    std::fs::write(&file, text).expect("the input can be written");
    file
}

fn quietly(words: &[&str], path: &Path) -> Command {
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).arg(path).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn run_time(words: &[&str], path: &Path) -> Duration {
    let start = Instant::now();
    let status = quietly(words, path).status().expect("the program runs");
    assert!(matches!(status.code(), Some(0 | 1)), "{words:?} failed");
    start.elapsed()
}

fn peak_memory(words: &[&str], path: &Path) -> Option<usize> {
    let mut child = quietly(words, path).spawn().expect("the program runs");
    let peak = std::iter::from_fn(|| kilobytes(child.id(), "VmHWM")).max();
    child.wait().expect("the program ends");
    peak
}

/// Each file has 40 MB or more.
fn checking() {
    let (plain, both) =
        (&[OURS, "check"][..], &[OURS, "check", "--enable=wrong-solution,repeated-puzzle"][..]);
    let inputs = [
        (Kind::Line, 1_000_000, plain),
        (Kind::Pairs, 1_000_000, plain),
        (Kind::Rated, 500_000, plain),
        (Kind::Titled, 500_000, plain),
        (Kind::Framed, 150_000, plain),
        (Kind::Pairs, 1_000_000, both),
    ];
    for (kind, boards, words) in inputs {
        let file = file_of(kind, boards);
        let [check, count] = medians(
            2 * RUNS,
            || run_time(words, file.path()),
            || run_time(&["wc", "-l"], file.path()),
        );
        let options = if words == both { ", with both checks enabled" } else { "" };
        time_row(&format!("`check` on {boards} {}{options}", kind.name()), check, "`wc -l`", count);
        if kind == Kind::Line || words == both {
            let peak = peak_memory(words, file.path());
            let size = file.path().metadata().ok().map(|file| file.len() as usize / 1024);
            memory_row("Its peak memory", peak, "the file", size);
        }
    }
}

fn across_files() {
    let (text, folder) =
        (collection(Kind::Line, 1_000_000), tempfile::tempdir().expect("a folder can be made"));
    for (number, part) in text.as_bytes().chunks(text.len() / 100).enumerate() {
        std::fs::write(folder.path().join(format!("{number}.sdm")), part)
            .expect("the input can be written");
    }
    let (words, file) = (&[OURS, "check", "--across-files"], file_with(&text));
    let [many, one] =
        medians(2 * RUNS, || run_time(words, folder.path()), || run_time(words, file.path()));
    time_row("`check --across-files` on 1000000 boards in 100 files", many, "in one file", one);
    let [many, one] = [folder.path(), file.path()].map(|path| peak_memory(words, path));
    memory_row("Its peak memory", many, "in one file", one);
}

fn page() {
    let words = &[OURS, "convert", "--to", "html", "--solutions"];
    let [many, few] =
        [20_000, 2_000].map(|boards| peak_memory(words, file_of(Kind::Line, boards).path()));
    memory_row("Peak memory of a page of 20000 boards with answers", many, "a tenth of them", few);
}

fn other_text() {
    let boards = collection(Kind::Csv, 40_000);
    let (bytes, boards) = (boards.len(), file_with(&boards));
    for (name, text) in [("HTML tags", tags(bytes)), ("tables of numbers", number_tables(bytes))] {
        let check = |path: &Path| run_time(&[OURS, "check"], path);
        let file = file_with(&text);
        let [other, base] = medians(RUNS / 2, || check(file.path()), || check(boards.path()));
        time_row(&format!("`check` on {name}"), other, "as many bytes of boards in CSV", base);
    }
}

fn opening() {
    for (kind, boards) in
        [(Kind::Line, 1_000_000), (Kind::Rows, 500_000), (Kind::Duplicates, 100_000)]
    {
        let (text, file) = (collection(kind, boards), file_of(kind, boards));
        let [open, check] =
            medians(RUNS / 2, || ours().open(&text), || run_time(&[OURS, "check"], file.path()));
        time_row(&format!("Opening {boards} {}", kind.name()), open, "`check` on them", check);
    }
}

fn explaining() {
    let puzzle = include_str!("../../examples/typo.sudoku").replacen('8', "5", 1).replace('\n', "");
    let files =
        [",", "\n"].map(|separator| file_with(&vec![puzzle.as_str(); 4000].join(separator)));
    let explain = |index: usize| run_time(&[OURS, "explain"], files[index].path());
    let [one_line, lines] = medians(RUNS / 2, || explain(0), || explain(1));
    time_row("`explain` on 4000 boards on one line", one_line, "a line each", lines);
}

fn writing() {
    let file = file_of(Kind::Framed, 20_000);
    for command in ["format --check", "convert --to grid"] {
        let words = Vec::from_iter([OURS].into_iter().chain(command.split(' ')));
        let run = |words: &[&str]| run_time(words, file.path());
        let [write, check] = medians(RUNS / 2, || run(&words), || run(&[OURS, "check"]));
        time_row(&format!("`{command}` on 20000 framed grids"), write, "`check` on them", check);
    }
}

/// The default format shows the boards, and JSON only their findings.
fn open_boards() {
    let rng = &mut Rng::with_seed(1);
    let mut row = |row: usize| {
        let digit = |column: usize| ((row % 5 * 5 + row / 5 + column) % 25 + 1).to_string();
        (0..25).map(|column| if rng.u8(..5) < 3 { digit(column) } else { ".".to_owned() }).join(" ")
    };
    let file =
        file_with(&(0..40).map(|_| (0..25).map(&mut row).join("\n") + "\n\n").collect::<String>());
    let check = |format: &str| run_time(&[OURS, "check", "--require=unique", format], file.path());
    let [full, json] = medians(RUNS, || check("--format=full"), || check("--format=json"));
    time_row(
        "`check --require unique` on 40 25x25 boards with several solutions",
        full,
        "in JSON",
        json,
    );
}
