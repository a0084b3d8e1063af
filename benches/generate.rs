//! Times `generate` beside qqwing, which also confirms that the puzzles have one solution each.
//!
//! It needs `qqwing` and `sh` on `PATH`. The times are processor times, of all cores together.
#![expect(clippy::print_stdout, reason = "the table is the result")]

#[expect(dead_code, reason = "it has no use for the rows on memory")]
#[path = "speed/table.rs"]
mod table;

use std::process::Command;
use std::time::Duration;

use table::{medians, time_row};

const OURS: &str = env!("CARGO_BIN_EXE_sudoku-lsp");
const PUZZLES: u32 = 1000;
const RUNS: usize = 3;

fn main() {
    let counts = shell(&format!(
        "\"$0\" generate --count {PUZZLES} | qqwing --solve --count-solutions --nosolution --one-line"
    ));
    let unique = counts.lines().filter(|line| line.contains("is unique")).count();
    assert_eq!(unique, PUZZLES as usize, "qqwing finds puzzles without exactly one solution");
    println!("qqwing finds one solution for each of {unique} puzzles.\n");

    println!("| One puzzle | Ours | Compared with | Ratio |\n|---|--:|---|--:|");
    let peer = || time_of_one("qqwing --symmetry rotate180 --generate", PUZZLES);
    let kinds = ["any", "easy", "medium", "hard", "diabolical"]
        .map(|it| (format!("--difficulty {it}"), PUZZLES));
    for (flags, count) in kinds.into_iter().chain([("--size 16".to_owned(), 20)]) {
        let ours = || time_of_one(&format!("\"$0\" generate {flags} --count"), count);
        let [ours, theirs] = medians(RUNS, ours, peer);
        time_row(&format!("`{flags}`"), ours, "qqwing's 9x9", theirs);
    }
}

/// `$0` is our binary.
fn shell(script: &str) -> String {
    let output = Command::new("sh").args(["-c", script, OURS]).output().expect("sh runs");
    assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// The last line of `times` has the user and system time of the shell's children: `0m1.25s 0m0.01s`.
fn time_of_one(command: &str, count: u32) -> Duration {
    let times = shell(&format!("{command} {count} >/dev/null && times"));
    let seconds = times.split_whitespace().skip(2).map(|time| {
        let (minutes, seconds) = time.trim_end_matches('s').split_once('m').expect("it is a time");
        let [minutes, seconds] =
            [minutes, seconds].map(|it| it.parse::<f64>().expect("it is a number"));
        60.0 * minutes + seconds
    });
    Duration::from_secs_f64(seconds.sum()) / count
}
