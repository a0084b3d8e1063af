//! Names the files of a folder that two builds read differently, by their findings and their boards.
//!
//! `cargo run --example compare -- OLD NEW FOLDER`. The exit status is 1 if there are any.
#![expect(clippy::print_stdout, reason = "the list is the result")]

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use clap::Parser;
use ignore::WalkBuilder;
use itertools::Itertools;
use serde::Deserialize;

/// Most files are read alike, so they go through the builds many at a time.
const BATCH: usize = 64;
const SHOWN_LINES: usize = 3;
const SHOWN_CHARACTERS: usize = 160;

#[derive(Parser)]
struct Arguments {
    old: PathBuf,
    new: PathBuf,
    folder: PathBuf,
}

/// All that one build says of some files.
#[derive(PartialEq)]
struct Reading {
    findings: BTreeSet<Finding>,
    /// The whole boards as JSON, each with how often it comes.
    boards: HashMap<String, usize>,
    /// The commands that neither passed nor had findings.
    failures: BTreeSet<String>,
}

/// Its message is left out, since a build may word the same finding better.
#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
struct Finding {
    path: String,
    line: usize,
    column: usize,
    severity: String,
    code: String,
}

/// Counts of files.
#[derive(Default)]
struct Totals {
    differing: usize,
    with_lost_boards: usize,
    with_new_errors: usize,
}

fn main() -> io::Result<ExitCode> {
    let Arguments { old, new, folder } = Arguments::parse();
    let walk = WalkBuilder::new(folder).standard_filters(false).sort_by_file_name(Ord::cmp).build();
    let paths: Vec<PathBuf> =
        walk.map_ok(|entry| entry.into_path()).try_collect().map_err(io::Error::other)?;
    let files = paths.into_iter().filter(|path| path.is_file()).collect_vec();

    let mut totals = Totals::default();
    for batch in files.chunks(BATCH) {
        compare([&old, &new], batch, &mut totals)?;
    }
    let Totals { differing, with_lost_boards, with_new_errors } = totals;
    println!("{differing} of {} files are read differently.", files.len());
    println!(
        "{with_lost_boards} have lost a whole board, and {with_new_errors} have their first error."
    );
    Ok(ExitCode::from(u8::from(differing > 0)))
}

/// Halves a batch that differs until it has found the files.
fn compare(builds: [&Path; 2], files: &[PathBuf], totals: &mut Totals) -> io::Result<()> {
    let (old, new) = (Reading::of(builds[0], files)?, Reading::of(builds[1], files)?);
    if old == new {
        return Ok(());
    }
    let [file] = files else {
        let (first, second) = files.split_at(files.len() / 2);
        compare(builds, first, totals)?;
        return compare(builds, second, totals);
    };

    let has_lost_board = old.boards_not_in(&new).next().is_some();
    let has_new_error = new.has_error() && !old.has_error();
    totals.differing += 1;
    totals.with_lost_boards += usize::from(has_lost_board);
    totals.with_new_errors += usize::from(has_new_error);

    let lost = if has_lost_board { " (lost a board)" } else { "" };
    let error = if has_new_error { " (first error)" } else { "" };
    println!("{}{lost}{error}", file.display());
    print_lines('-', &old.lines_not_in(&new));
    print_lines('+', &new.lines_not_in(&old));
    Ok(())
}

fn print_lines(sign: char, lines: &[String]) {
    for line in lines.iter().take(SHOWN_LINES) {
        println!("  {sign} {line:.SHOWN_CHARACTERS$}");
    }
    if lines.len() > SHOWN_LINES {
        println!("  {sign} and {} more", lines.len() - SHOWN_LINES);
    }
}

impl Reading {
    fn of(build: &Path, files: &[PathBuf]) -> io::Result<Reading> {
        let mut failures = BTreeSet::new();
        let mut run = |command: &str| -> io::Result<String> {
            let output =
                Command::new(build).args(command.split(' ')).arg("--").args(files).output()?;
            if !matches!(output.status.code(), Some(0 | 1)) {
                failures.insert(format!("`{command}` ended with {}", output.status));
            }
            Ok(String::from_utf8_lossy(&output.stdout).into_owned())
        };
        let findings = run("check --format json --max-problems 0")?;
        let findings = findings.lines().map(serde_json::from_str).try_collect()?;
        let boards = run("convert --to json")?;
        let boards =
            boards.lines().filter(|line| line.starts_with('[')).map(str::to_owned).counts();
        Ok(Reading { findings, boards, failures })
    }

    fn has_error(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity == "error")
    }

    fn boards_not_in(&self, other: &Reading) -> impl Iterator<Item = &String> {
        let is_missing =
            |&(board, count): &(&String, &usize)| other.boards.get(board) < Some(count);
        self.boards.iter().filter(is_missing).map(|(board, _)| board).sorted()
    }

    fn lines_not_in(&self, other: &Reading) -> Vec<String> {
        let findings = self.findings.difference(&other.findings).map(|finding| {
            let Finding { line, column, severity, code, .. } = finding;
            format!("{line}:{column}: {severity}[{code}]")
        });
        let failures = self.failures.difference(&other.failures);
        failures.chain(self.boards_not_in(other)).cloned().chain(findings).collect()
    }
}
