//! Times the release binary beside `ruff server` and `wc -l`, on inputs that it makes.
//!
//! Each figure is a ratio of medians from this one run. It needs `ruff` and `wc` on `PATH`, and Linux
//! for the figures on memory.
#![expect(clippy::print_stdout, reason = "the table is the result")]

mod inputs;
mod server;
mod stalls;
mod table;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use inputs::{Kind, collection};
use server::{Server, kilobytes};
use table::{medians, memory_row, time_row};

const OURS: &str = env!("CARGO_BIN_EXE_sudoku-lsp");
const EDITS: usize = 1000;
const RUNS: usize = 11;
const PYTHON: &str = "a = 1\nb = 2\nc = 3\nd = 4\ne = 5\nf = 6\ng = 7\nh = 8\ni = 9\n";

fn main() {
    println!("| Measure | Ours | Compared with | Ratio |\n|---|--:|---|--:|");
    beside_ruff();
    edits_in_collections();
    checking();
    scaling();
    stalls::run();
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
    for (kind, boards) in [(Kind::Line, 100_000), (Kind::Rows, 100_000), (Kind::Line, 1_000_000)] {
        let (text, mut large) = (collection(kind, boards), ours());
        large.open(&text);
        let name = format!("{boards} {}", kind.name());
        for (place, board) in [("top", 0), ("middle", boards / 2), ("end", boards - 1)] {
            let [edit, base] =
                medians(EDITS, || large.type_at(board * kind.lines()), || small.type_at(0));
            time_row(&format!("Edit among {name}, {place}"), edit, "nine rows", base);
        }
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
    let file = tempfile::NamedTempFile::new().expect("a temporary file can be made");
    std::fs::write(&file, collection(kind, boards)).expect("the input can be written");
    file
}

fn quietly(program: &str, argument: &str, path: &Path) -> Command {
    let mut command = Command::new(program);
    command.arg(argument).arg(path).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn run_time(program: &str, argument: &str, path: &Path) -> Duration {
    let start = Instant::now();
    let status = quietly(program, argument, path).status().expect("the program runs");
    assert!(matches!(status.code(), Some(0 | 1)), "{program} failed");
    start.elapsed()
}

fn checking() {
    let file = file_of(Kind::Line, 1_000_000);
    let [check, count] = medians(
        3 * RUNS,
        || run_time(OURS, "check", file.path()),
        || run_time("wc", "-l", file.path()),
    );
    time_row("`check` on 1000000 one-line boards", check, "`wc -l`", count);

    let mut child = quietly(OURS, "check", file.path()).spawn().expect("the program runs");
    let peak = std::iter::from_fn(|| kilobytes(child.id(), "VmHWM")).max();
    child.wait().expect("the program ends");
    memory_row("Its peak memory", peak, "the allowance", Some(64_000_000 / 1024));
}

fn scaling() {
    for (kind, boards) in
        [(Kind::Line, 1_000_000), (Kind::Rows, 100_000), (Kind::Duplicates, 1_000_000)]
    {
        let name = format!("{boards} {}", kind.name());
        let [large, small] = [boards, boards / 10].map(|boards| collection(kind, boards));
        let [open, base] = medians(RUNS, || ours().open(&large), || ours().open(&small));
        time_row(&format!("Opening {name}"), open, "a tenth", base);

        let [large, small] = [boards, boards / 10].map(|boards| file_of(kind, boards));
        let [check, base] = medians(
            RUNS,
            || run_time(OURS, "check", large.path()),
            || run_time(OURS, "check", small.path()),
        );
        time_row(&format!("`check` on {name}"), check, "a tenth", base);
    }
}
