//! Times `generate` beside qqwing, which also confirms that the puzzles have one solution each.
//!
//! It needs `qqwing` and `sh` on `PATH`. The times are processor times, of all cores together.
#![expect(clippy::print_stdout, reason = "the table is the result")]

#[path = "speed/processor.rs"]
mod processor;
#[expect(dead_code, reason = "it has no use for the rows on memory")]
#[path = "speed/table.rs"]
mod table;

use std::time::Duration;

use processor::{processor_time, shell};
use table::{medians, time_row};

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

fn time_of_one(command: &str, count: u32) -> Duration {
    processor_time(&format!("{command} {count}")) / count
}
