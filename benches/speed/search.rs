//! A search of a repository without puzzles beside `rg -c`.

use std::path::Path;
use std::time::Instant;

use fastrand::Rng;
use itertools::Itertools;

use crate::table::{medians, time_row};
use crate::{OURS, RUNS, quietly, run_time};

const PACKAGES: usize = 2000;
const MEASUREMENTS: usize = 10;
const KINDS_OF_MEASUREMENTS: usize = 6;

pub fn run() {
    let made = tempfile::tempdir().expect("a folder can be made");
    let rng = &mut Rng::with_seed(1);
    (0..PACKAGES).for_each(|number| {
        write_package(&made.path().join(format!("{}/{number}", number % 40)), rng)
    });
    beside_ripgrep(&format!("{PACKAGES} packages without puzzles"), made.path());
    let numbers = tempfile::tempdir().expect("a folder can be made");
    (0..MEASUREMENTS).for_each(|number| write_measurements(numbers.path(), number, rng));
    beside_ripgrep(
        &format!("{} large files of numbers and records", KINDS_OF_MEASUREMENTS * MEASUREMENTS),
        numbers.path(),
    );
    let modules = Path::new(env!("CARGO_MANIFEST_DIR")).join("editors/vscode/node_modules");
    if modules.is_dir() {
        beside_ripgrep("the extension's `node_modules`", &modules);
    }
}

fn beside_ripgrep(name: &str, folder: &Path) {
    let ripgrep =
        ["rg", "-c", "--hidden", "-g", "*.{txt,md,json,jsonl,yaml,yml,csv,tsv}", "sudoku"];
    let search = || {
        let start = Instant::now();
        let status = quietly(&[OURS, "check"], folder).status().expect("the program runs");
        assert_eq!(status.code(), Some(2), "it has found a board");
        start.elapsed()
    };
    let [ours, theirs] = medians(RUNS, search, || run_time(&ripgrep, folder));
    time_row(&format!("`check` in {name}"), ours, "`rg -c`", theirs);
}

/// Prose, versions, checksums and measurements, as a package has them.
fn write_package(folder: &Path, rng: &mut Rng) {
    let version = |rng: &mut Rng| format!("{}.{}.{}", rng.u8(..6), rng.u8(..25), rng.u8(..12));
    let release = |_| {
        let (version, day, change) = (version(rng), rng.u8(10..29), rng.u16(..5000));
        format!(
            "## {version} (2024-03-{day})\n\n- Fix a crash when the list is empty (#{change}).\n"
        )
    };
    let changes = (0..60).map(release).join("\n");
    let dependency = |number: usize| {
        let checksum: String = (0..86).map(|_| rng.alphanumeric()).collect();
        format!(
            "  \"part-{number}\": {{\n    \"version\": \"{}\",\n    \"integrity\": \"sha512-{checksum}\"\n  }}",
            version(rng)
        )
    };
    let lock = format!("{{\n{}\n}}\n", (0..40).map(dependency).join(",\n"));
    let times = (0..50).map(|run| format!("{run},{:.4},{}", rng.f64(), rng.u16(..))).join("\n");
    let edges = (0..40).map(|_| format!("{} {}", rng.u8(1..20), rng.u8(1..99))).join("\n");
    let files = [
        ("LICENSE.txt", include_str!("../../LICENSE").repeat(4)),
        ("CHANGELOG.md", changes),
        ("lock.json", lock),
        ("times.csv", format!("run,seconds,bytes\n{times}\n")),
        ("edges.txt", edges),
        ("ci.yml", "on: push\njobs:\n  test:\n    python: [3.11, 3.12, 3.13]\n".to_owned()),
        ("index.js", "export default 1;\n".to_owned()),
    ];
    std::fs::create_dir_all(folder).expect("a folder can be made");
    for (name, text) in files {
        std::fs::write(folder.join(name), text).expect("the input can be written");
    }
}

/// Decimals, lists of integers, a log, a survey, a table and settings, of about half a megabyte each.
fn write_measurements(folder: &Path, number: usize, rng: &mut Rng) {
    let mut lines =
        |count: usize, line: fn(&mut Rng) -> String| (0..count).map(|_| line(rng)).join("\n");
    let files: [(&str, String); KINDS_OF_MEASUREMENTS] = [
        ("decimals.txt", lines(8000, |rng| (0..8).map(|_| format!("{:.6}", rng.f64())).join(" "))),
        (
            "tokens.jsonl",
            lines(800, |rng| {
                format!("{{\"ids\": [{}]}}", (0..100).map(|_| rng.u16(..)).join(", "))
            }),
        ),
        (
            "log.txt",
            lines(9000, |rng| {
                let (minute, host, time) = (rng.u8(10..60), rng.u8(..), rng.u16(..900));
                format!("2024-03-17 12:{minute}:07 10.0.0.{host} was served in {time} ms")
            }),
        ),
        (
            "survey.csv",
            lines(12_000, |rng| format!("west,{}", (0..20).map(|_| rng.u8(1..6)).join(","))),
        ),
        (
            "prices.md",
            lines(16_000, |rng| {
                format!("| item {} | {:.2} | yes |", rng.u16(..), rng.f64() * 90.0)
            }),
        ),
        (
            "options.json",
            format!(
                "[{}\n{{}}]",
                lines(16_000, |rng| format!(
                    "{{\"name\": \"o{}\", \"value\": {}}},",
                    rng.u16(..),
                    rng.u8(..10)
                ))
            ),
        ),
    ];
    for (name, text) in files {
        std::fs::write(folder.join(format!("{number}-{name}")), text)
            .expect("the input can be written");
    }
}
