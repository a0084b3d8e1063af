//! Times `generate` and `rate` beside qqwing, which also confirms that the puzzles have one solution each.
//!
//! It needs `qqwing` and `sh` on `PATH`. The times are processor times, of all cores together. Given the path of
//! another build, it also times that one's `rate`, and fails if their ratings differ.
#![expect(clippy::print_stdout, reason = "the table is the result")]

#[path = "speed/processor.rs"]
mod processor;
#[expect(dead_code, reason = "it has no use for the rows on memory")]
#[path = "speed/table.rs"]
mod table;

use std::time::Duration;

use processor::{processor_time, shell};
use table::{medians, time_row};

const PUZZLES: u32 = 2000;
const RUNS: usize = 5;

fn main() {
    let counts = shell(&format!(
        "\"$0\" generate --count {PUZZLES} | qqwing --solve --count-solutions --nosolution --one-line"
    ));
    let unique = counts.lines().filter(|line| line.contains("is unique")).count();
    assert_eq!(unique, PUZZLES as usize, "qqwing finds puzzles without exactly one solution");
    println!("qqwing finds one solution for each of {unique} puzzles.\n");

    println!("| One puzzle | Ours | Compared with | Ratio |\n|---|--:|---|--:|");
    generating();
    // Cargo adds the flag `--bench`.
    rating(std::env::args().skip(1).find(|word| !word.starts_with('-')));
}

fn generating() {
    let time_of_one =
        |command: &str, count: u32| processor_time(&format!("{command} {count}")) / count;
    let peer = || time_of_one("qqwing --symmetry rotate180 --generate", PUZZLES / 4);
    let classic = ["any", "easy", "medium", "hard", "diabolical"]
        .map(|it| (format!("--difficulty {it}"), PUZZLES));
    let larger = [("--size 16".to_owned(), 40), ("--size 25".to_owned(), 10)];
    for (flags, count) in classic.into_iter().chain(larger) {
        let ours = || time_of_one(&format!("\"$0\" generate {flags} --count"), count);
        let [ours, theirs] = medians(RUNS, ours, peer);
        time_row(&format!("`generate {flags}`"), ours, "qqwing's 9x9", theirs);
    }
}

fn rating(other_build: Option<String>) {
    let file = tempfile::NamedTempFile::new().expect("a temporary file can be made");
    let path = file.path().display();
    for difficulty in ["any", "diabolical"] {
        shell(&format!(
            "\"$0\" generate --seed 1 --count {PUZZLES} --difficulty {difficulty} > '{path}'"
        ));
        let timed = |command: &str| -> Duration {
            processor_time(&format!("{command} < '{path}'")) / PUZZLES
        };
        let (measure, ours) = (format!("`rate` on `{difficulty}`"), "\"$0\" rate -");
        let peer = "qqwing --solve --count-solutions --stats --nosolution";
        let [time, theirs] = medians(RUNS, || timed(ours), || timed(peer));
        time_row(&measure, time, "qqwing's grade", theirs);

        let Some(other) = other_build.as_ref().map(|it| format!("'{it}' rate -")) else { continue };
        let [own, others] = [ours, &other].map(|command| shell(&format!("{command} < '{path}'")));
        assert!(own == others, "the builds rate some puzzles differently");
        let [time, theirs] = medians(RUNS, || timed(ours), || timed(&other));
        time_row(&measure, time, "the other build", theirs);
    }
}
