//! What could hold up an editor: large files, odd layouts, other sizes and many problems.

use std::process::Command;
use std::time::Duration;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::inputs::{Kind, collection, hard_25x25};
use crate::server::Server;
use crate::table::{medians, time_row};

const EDITS: usize = 1000;
const RUNS: usize = 7;

pub fn run() {
    beside_an_opening();
    on_one_line();
    views_after_a_key();
    above_touching_boards();
    many_problems();
    other_edits();
    second_hover();
}

fn with(settings: Value, text: &str) -> Server {
    let mut server = Server::start(&mut Command::new(env!("CARGO_BIN_EXE_sudoku-lsp")), "sudoku");
    server.configure(settings);
    server.open(text);
    server
}

fn showing(text: &str) -> Server {
    with(json!({}), text)
}

fn beside_an_opening() {
    let (small, large) = (collection(Kind::Rows, 1), collection(Kind::Line, 1_250_000));
    let [edit, open] =
        medians(RUNS, || showing(&small).type_while_opening(&large), || showing("").open(&large));
    time_row("Edit to nine rows while 100 MB are opened", edit, "that opening", open);
}

fn on_one_line() {
    let lines = collection(Kind::Line, 4000);
    let line = json!(lines.lines().collect_vec()).to_string();
    let outline = |text: &str| showing(text).ask(&["documentSymbol", "foldingRange"], 0);
    let [ours, base] = medians(RUNS, || outline(&line), || outline(&lines));
    time_row("Outline and folding of 4000 boards on one line", ours, "a line each", base);
}

fn views_after_a_key() {
    let text = collection(Kind::Framed, 10_000);
    let views = ["documentSymbol", "foldingRange", "semanticTokens/range"];
    let mut server = showing(&text);
    server.ask(&views, 0);
    let after_key = || server.change((1, 2), (1, 3), ".") + server.ask(&views, 0);
    let [ours, base] = medians(RUNS, after_key, || showing(&text).ask(&views, 0));
    time_row("Symbols, folding and colours after a key among 10000 grids", ours, "at first", base);
}

fn above_touching_boards() {
    let touching = |boards: usize| collection(Kind::Rows, boards).replace("\n\n", "\n");
    let (many, few) = (touching(40_000), touching(400));
    // The typed 5 makes the row too long, so typing over has to try the row of nine out.
    let add_row = |text: &str| {
        let mut server = showing(text);
        server.change((0, 0), (0, 0), ".2.......\n")
            + server.change((0, 0), (0, 0), "5")
            + server.ask(&["onTypeFormatting"], 1)
    };
    let [ours, base] = medians(RUNS, || add_row(&many), || add_row(&few));
    time_row("Add a row above 40000 touching boards, and type in it", ours, "above 400", base);
}

fn many_problems() {
    let text = collection(Kind::Duplicates, 25_000);
    let [mut one, mut other] = [(); 2].map(|()| with(json!({ "maxProblems": 0 }), &text));
    let [ours, base] = medians(RUNS, || one.burst(20), || other.burst(1));
    time_row("20 edits at once with 50000 problems", ours, "one edit", base);
}

fn other_edits() {
    let mut small = showing(&collection(Kind::Rows, 1));
    let mut beside_nine_rows = |measure: &str, edit: &mut dyn FnMut() -> Duration| {
        let [ours, base] = medians(EDITS, edit, || small.type_at(0));
        time_row(measure, ours, "nine rows", base);
    };

    let both = json!({ "enable": ["wrong-solution", "repeated-puzzle"] });
    let mut large = with(both, &collection(Kind::Line, 100_000));
    beside_nine_rows("Edit among 100000 boards, with both checks enabled", &mut || {
        large.type_at(50_000)
    });

    // A full board but for r1c1, with a 2 at r1c2.
    let cell = |row: usize, column: usize| match (row, column) {
        (0, 0) => ".".to_owned(),
        _ => ((row * 4 + row / 4 + column) % 16 + 1).to_string(),
    };
    let rows = (0..16).map(|row| (0..16).map(|column| cell(row, column)).join(" "));
    let mut sixteen = showing(&rows.map(|row| row + "\n").collect::<String>());
    beside_nine_rows("Edit to a 16x16", &mut || sixteen.type_at(0));
}

fn second_hover() {
    let text = hard_25x25();
    let mut server = showing(&text);
    server.ask(&["hover"], 1);
    let [second, first] =
        medians(RUNS, || server.ask(&["hover"], 4), || showing(&text).ask(&["hover"], 1));
    time_row("A second hover on a hard 25x25", second, "the first", first);
}
