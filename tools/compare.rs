//! Names the files of a folder that two builds read differently, by their findings and their boards.
//!
//! `cargo run --example compare -- OLD NEW FOLDER`. The exit status is 1 if there are any.
#![expect(clippy::print_stdout, reason = "the list is the result")]

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use clap::Parser;
use ignore::WalkBuilder;
use itertools::Itertools;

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

fn main() -> io::Result<ExitCode> {
    let Arguments { old, new, folder } = Arguments::parse();
    let walk = WalkBuilder::new(folder).standard_filters(false).sort_by_file_name(Ord::cmp).build();
    let paths: Vec<PathBuf> =
        walk.map_ok(|entry| entry.into_path()).try_collect().map_err(io::Error::other)?;
    let files = paths.into_iter().filter(|path| path.is_file()).collect_vec();
    let mut differing = 0;
    for batch in files.chunks(BATCH) {
        differing += compare([&old, &new], batch)?;
    }
    println!("{differing} of {} files are read differently", files.len());
    Ok(ExitCode::from(u8::from(differing > 0)))
}

/// Prints what only one of the builds says of each file, and counts those files.
fn compare(builds: [&Path; 2], files: &[PathBuf]) -> io::Result<usize> {
    let (old, new) = (read(builds[0], files)?, read(builds[1], files)?);
    if old == new {
        return Ok(0);
    }
    let [file] = files else {
        let (first, second) = files.split_at(files.len() / 2);
        return Ok(compare(builds, first)? + compare(builds, second)?);
    };
    println!("{}", file.display());
    for (sign, own, other) in [('-', &old, &new), ('+', &new, &old)] {
        let others = other.iter().counts();
        let only = own.iter().filter(|line| !others.contains_key(line)).collect_vec();
        for line in only.iter().take(SHOWN_LINES) {
            let line = line.trim_start_matches(&*file.to_string_lossy());
            println!("  {sign} {line:.SHOWN_CHARACTERS$}");
        }
        if only.len() > SHOWN_LINES {
            println!("  {sign} and {} more", only.len() - SHOWN_LINES);
        }
    }
    Ok(1)
}

/// A line for each finding, each board and each command that failed.
fn read(build: &Path, files: &[PathBuf]) -> io::Result<Vec<String>> {
    let mut lines = Vec::new();
    for command in ["check --format concise --max-problems 0", "convert --to json"] {
        let output = Command::new(build).args(command.split(' ')).arg("--").args(files).output()?;
        lines.extend(String::from_utf8_lossy(&output.stdout).lines().map(str::to_owned));
        if !matches!(output.status.code(), Some(0 | 1)) {
            lines.push(format!("`{command}` ended with {}", output.status));
        }
    }
    Ok(lines)
}
