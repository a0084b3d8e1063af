//! Finding equivalent puzzles, beside solving them.

use std::process::Command;

use fastrand::Rng;
use itertools::Itertools;

use crate::inputs::{Kind, collection};
use crate::table::{medians, memory_row, time_row};
use crate::{OURS, RUNS, file_with, peak_memory, run_time};

const PUZZLES: usize = 200_000;

pub fn run() {
    let words = [OURS, "check", "--enable=equivalent-puzzle"];
    let generated =
        Command::new(OURS).args(["generate", "--seed=1", &format!("--count={PUZZLES}")]).output();
    let different =
        String::from_utf8(generated.expect("the program runs").stdout).expect("it is text");
    let rng = &mut Rng::with_seed(1);
    let originals = different.lines().take(PUZZLES / 100).cycle().take(PUZZLES);
    let copies = originals.map(|it| disguised(it, rng) + "\n").collect();
    let pattern: String =
        (0..81).map(|cell| (cell / 9 % 3 * 3 + cell / 27 + cell % 9) % 9 + 1).join("");
    let shuffled = (0..PUZZLES).map(|_| disguised(&pattern, rng) + "\n").collect();
    for (name, text) in [
        ("different puzzles", different.clone()),
        ("disguises of 2000 puzzles", copies),
        ("shuffles of one full grid", shuffled),
    ] {
        let file = file_with(&text);
        let [check, solve] = medians(
            RUNS / 2,
            || run_time(&words, file.path()),
            || run_time(&[OURS, "solve"], file.path()),
        );
        time_row(&format!("`equivalent-puzzle` on {PUZZLES} {name}"), check, "`solve`", solve);
    }
    let [many, few] = [1_000_000, 250_000]
        .map(|it| peak_memory(&words, file_with(&collection(Kind::Line, it)).path()));
    memory_row("Its peak memory on 1000000 boards", many, "on a quarter of them", few);
}

/// With its digits renamed, and its bands, stacks and lines in another order.
fn disguised(board: &str, rng: &mut Rng) -> String {
    let mut order = || {
        let mut thirds = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        rng.shuffle(&mut thirds);
        thirds.iter_mut().for_each(|third| rng.shuffle(third));
        thirds.concat()
    };
    let (rows, columns, names) = (order(), order(), order());
    let cell = |(row, column): (&usize, &usize)| match board.as_bytes()[9 * row + column] {
        b'.' => '.',
        digit => char::from(b'1' + names[usize::from(digit - b'1')] as u8),
    };
    rows.iter().cartesian_product(&columns).map(cell).collect()
}
