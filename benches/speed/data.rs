//! One data set in each format: `check` on it, and an edit in it.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use fastrand::Rng;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::inputs::{Kind, collection};
use crate::processor::processor_time;
use crate::server::Server;
use crate::table::{medians, memory_row, time_row};
use crate::{EDITS, OURS, RUNS, peak_memory, run_time, with_nine_rows};

const RECORDS: usize = 200_000;
const WORDS: [&str; 8] = ["from", "the", "morning", "paper,", "weekend", "book", "volume", "two"];

pub fn run() {
    let folder = tempfile::tempdir().expect("a folder can be made");
    let write = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).expect("the input can be written");
        folder.path().join(name)
    };
    let records = records();
    let files = [
        ("CSV", "set.csv", csv(&records)),
        ("JSONL", "set.jsonl", records.iter().map(|record| format!("{record}\n")).collect()),
        ("JSON on one line", "line.json", json!(records).to_string()),
        ("indented JSON", "set.json", format!("{:#}", json!(records))),
        ("YAML", "set.yaml", yaml(&records)),
    ];
    let table = write("base.csv", &files[0].2);
    for (format, name, text) in &files {
        let (file, words) = (write(name, text), [OURS, "check", "--enable=wrong-solution"]);
        let [check, count] = medians(
            RUNS / 2,
            || time_of_one("\"$0\" check --enable=wrong-solution", &file, 10),
            || time_of_one("wc -l", &table, 100),
        );
        time_row(
            &format!("`check` on {RECORDS} records in {format}"),
            check,
            "`wc -l` on the CSV",
            count,
        );
        memory_row(
            "Its peak memory",
            peak_memory(&words, &file),
            "the file",
            Some(text.len() / 1024),
        );
    }

    let pairs = collection(Kind::Pairs, 1_000_000);
    let [table, text] = ["pairs.csv", "pairs.txt"].map(|name| write(name, &pairs));
    let check = |file: &Path| run_time(&[OURS, "check"], file);
    let [as_table, as_text] = medians(2 * RUNS, || check(&table), || check(&text));
    time_row(
        "`check` on 1000000 `puzzle,solution` lines in CSV",
        as_table,
        "in a puzzle file",
        as_text,
    );

    let (mut small, mut large) =
        (with_nine_rows(), Server::start(Command::new(OURS).arg("--stdio"), "csv"));
    large.open(&collection(Kind::Pairs, RECORDS));
    let [edit, base] = medians(EDITS, || large.type_at(RECORDS / 2), || small.type_at(0));
    time_row(&format!("Edit among {RECORDS} records in CSV"), edit, "nine rows", base);
}

/// The shell's clock is coarse, so the command runs many times.
fn time_of_one(command: &str, file: &Path, times: u32) -> Duration {
    let run = format!("{command} '{}' 2>&1", file.display());
    processor_time(&vec![run; times as usize].join(" && ")) / times
}

/// Each has an id, a puzzle, a solution, a decimal and some words.
fn records() -> Vec<Value> {
    let mut rng = Rng::with_seed(1);
    let record = |(id, pair): (usize, &str)| {
        let (puzzle, solution) = pair.split_once(',').expect("it is a pair");
        let source = (0..rng.usize(2..7)).map(|_| WORDS[rng.usize(..WORDS.len())]).join(" ");
        json!({ "id": id, "puzzle": puzzle, "rating": 10.0 * rng.f64(), "solution": solution, "source": source })
    };
    collection(Kind::Pairs, RECORDS).lines().enumerate().map(record).collect()
}

fn fields(record: &Value) -> impl Iterator<Item = (&String, &Value)> {
    record.as_object().into_iter().flatten()
}

fn csv(records: &[Value]) -> String {
    let field = |(_, value): (_, &Value)| match value.as_str() {
        Some(text) if !text.contains(',') => text.to_owned(),
        _ => value.to_string(),
    };
    let header = fields(&records[0]).map(|(key, _)| key).join(",");
    [header]
        .into_iter()
        .chain(records.iter().map(|it| fields(it).map(field).join(",")))
        .join("\r\n")
}

fn yaml(records: &[Value]) -> String {
    let item = |record| fields(record).map(|(key, value)| format!("{key}: {value}")).join("\n  ");
    records.iter().map(|record| format!("- {}\n", item(record))).collect()
}
