//! A search of a repository without puzzles beside `rg -c`.

use std::path::Path;
use std::time::Instant;

use fastrand::Rng;
use itertools::Itertools;

use crate::table::{medians, time_row};
use crate::{OURS, RUNS, quietly, run_time};

const PACKAGES: usize = 2000;
const MEASUREMENTS: usize = 20;

pub fn run() {
    let made = tempfile::tempdir().expect("a folder can be made");
    let rng = &mut Rng::with_seed(1);
    (0..PACKAGES).for_each(|number| {
        write_package(&made.path().join(format!("{}/{number}", number % 40)), rng)
    });
    beside_ripgrep(&format!("{PACKAGES} packages without puzzles"), made.path());
    let numbers = tempfile::tempdir().expect("a folder can be made");
    (0..MEASUREMENTS).for_each(|number| write_measurements(numbers.path(), number, rng));
    beside_ripgrep(&format!("{} large files of numbers", 2 * MEASUREMENTS), numbers.path());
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
    let files = [
        ("LICENSE.txt", include_str!("../../LICENSE").repeat(4)),
        ("CHANGELOG.md", changes),
        ("lock.json", lock),
        ("times.csv", format!("run,seconds,bytes\n{times}\n")),
        ("ci.yml", "on: push\njobs:\n  test:\n    python: [3.11, 3.12, 3.13]\n".to_owned()),
        ("index.js", "export default 1;\n".to_owned()),
    ];
    std::fs::create_dir_all(folder).expect("a folder can be made");
    for (name, text) in files {
        std::fs::write(folder.join(name), text).expect("the input can be written");
    }
}

/// Decimals as text, and lists of integers as JSONL.
fn write_measurements(folder: &Path, number: usize, rng: &mut Rng) {
    let decimals =
        (0..10_000).map(|_| (0..8).map(|_| format!("{:.6}", rng.f64())).join(" ")).join("\n");
    let record = |_| format!("{{\"tokens\": [{}]}}", (0..400).map(|_| rng.u16(..)).join(", "));
    for (extension, text) in [("txt", decimals), ("jsonl", (0..300).map(record).join("\n"))] {
        std::fs::write(folder.join(format!("{number}.{extension}")), text)
            .expect("the input can be written");
    }
}
