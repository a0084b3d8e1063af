//! The commands that print something for each board: `convert`, `solve` and `explain`.

use std::io;
use std::path::PathBuf;

use clap::ValueEnum;
use itertools::Itertools;
use serde::Serialize;

use super::console::Console;
use super::pipeline::{self, Event};
use super::report::Record;
use super::scan::Job;
use super::site::Site;
use super::walk::Source;
use crate::analysis;
use crate::analysis::explain::narrate;
use crate::analysis::finding::Code;
use crate::analysis::finding::Finding;
use crate::analysis::words::board_name;
use crate::analysis::words::printable;
use crate::logic::{Candidate, Path};
use crate::solve::{self, Solutions};
use crate::syntax::{Block, Grid, Layout};

pub(super) fn convert(console: &mut Console, path: PathBuf, layout: Layout) -> io::Result<()> {
    let write = |grid: &Grid| {
        let lines = layout.write(&grid.puzzle, grid.dialect.alphabet, '.');
        // A board on each line, so that several are JSON Lines and one is plain JSON.
        lines.join(if layout == Layout::Json { "" } else { "\n" })
    };
    let mut is_first = true;
    for_each_board(console, path, 256 << 10, Duplicates::Pass, write, |console, _, text| {
        if !std::mem::take(&mut is_first) && text.contains('\n') {
            console.print("")?;
        }
        console.print(&text)
    })
}

pub(super) fn solve(console: &mut Console, path: PathBuf) -> io::Result<()> {
    let line = |grid: &Grid| match solve::solve(&grid.board9()) {
        Solutions::One(solution) => format!("{solution} unique"),
        Solutions::Several(solution, _) => format!("{solution} multiple"),
        Solutions::None => format!("{} none", grid.board9()),
        Solutions::Unknown => format!("{} unknown", grid.board9()),
    };
    for_each_board(console, path, 32 << 10, Duplicates::Report, line, |console, _, line| {
        console.print(&line)
    })
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum ExplainFormat {
    /// Numbered sentences
    Text,
    /// A JSON object on a line for each board
    Json,
}

pub(super) fn explain(
    console: &mut Console,
    path: PathBuf,
    format: ExplainFormat,
) -> io::Result<()> {
    let describe = |grid: &Grid| {
        let path = analysis::explain::explain(grid);
        let text = match format {
            ExplainFormat::Text => path_as_text(&path),
            ExplainFormat::Json => path_as_json(path.as_ref().ok()),
        };
        (text, path.err())
    };
    let mut is_first = true;
    for_each_board(
        console,
        path,
        2 << 10,
        Duplicates::Report,
        describe,
        |console, name, (text, refusal)| {
            if format == ExplainFormat::Text {
                let gap = if std::mem::take(&mut is_first) { "" } else { "\n" };
                return console.print(&format!("{gap}{}: {text}", name()));
            }
            refusal.iter().try_for_each(|reason| {
                console.remark(&format!("{} is not explained: {reason}", name()))
            })?;
            console.print(&text)
        },
    )
}

fn path_as_text(path: &Result<Path, String>) -> String {
    let Path { steps, is_solved, rating } = match path {
        Ok(path) => path,
        Err(reason) => return format!("not explained, because {reason}."),
    };
    let numbered = steps
        .iter()
        .zip(1..)
        .map(|(step, number)| format!("\n{number:3}. [{}] {}", step.technique, narrate(step)));
    let (bound, end) = if *is_solved {
        ("", "Solved.")
    } else {
        ("at least ", "The known techniques run out here.")
    };
    format!("{}, rating {bound}{rating}{}\n{end}", rating.difficulty(), numbered.format(""))
}

#[derive(Serialize)]
struct PathRecord {
    solved: bool,
    rating: f64,
    difficulty: &'static str,
    steps: Vec<StepRecord>,
}

#[derive(Serialize)]
struct StepRecord {
    technique: &'static str,
    text: String,
    place: Vec<CandidateRecord>,
    eliminate: Vec<CandidateRecord>,
}

#[derive(Serialize)]
struct CandidateRecord {
    cell: String,
    digit: u8,
}

fn path_as_json(path: Option<&Path>) -> String {
    let candidate =
        |Candidate { cell, digit }| CandidateRecord { cell: cell.to_string(), digit: digit.get() };
    let steps = path.iter().flat_map(|path| &path.steps).map(|step| StepRecord {
        technique: step.technique,
        text: narrate(step),
        place: step.place.into_iter().map(candidate).collect(),
        eliminate: step.eliminate.iter().map(candidate).collect(),
    });
    let record = PathRecord {
        solved: path.is_some_and(|path| path.is_solved),
        rating: path.map_or(0.0, |path| path.rating.number()),
        difficulty: path.map_or("unrated", |path| path.rating.difficulty()),
        steps: steps.collect(),
    };
    serde_json::to_string(&record).expect("a record is plain data")
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Duplicates {
    Pass,
    Report,
}

/// Has `print` put out what `work` gives for each well-formed board; it also gets a way to the board's
/// name. The others are reported on standard error even if they are silenced, as they are left out.
fn for_each_board<T: Send>(
    console: &mut Console,
    path: PathBuf,
    piece_bytes: usize,
    duplicates: Duplicates,
    work: impl Fn(&Grid) -> T + Sync,
    mut print: impl FnMut(&mut Console, &dyn Fn() -> String, T) -> io::Result<()>,
) -> io::Result<()> {
    let read = |block: &Block| {
        let mut findings = Vec::new();
        findings.extend(block.unread().map(Finding::of_unread));
        for grid in block.grids() {
            let reports_duplicates = duplicates == Duplicates::Report && !grid.silenced;
            if !grid.is_well_formed() || reports_duplicates {
                let found =
                    grid.problems().into_iter().map(|problem| Finding::of_problem(grid, problem));
                // One duplicate says why the board has no solution; `check` lists them all.
                let (repeats, others): (Vec<_>, Vec<_>) =
                    found.partition(|finding| finding.code == Code::DuplicateDigit);
                findings.extend(
                    others.into_iter().chain(repeats.into_iter().take(reports_duplicates.into())),
                );
            }
        }
        Some((
            findings,
            block
                .grids()
                .iter()
                .map(|grid| grid.is_well_formed().then(|| work(grid)))
                .collect_vec(),
        ))
    };
    let report = |console: &mut Console, site: &Site<'_>, finding: &Finding| {
        console.note_findings();
        console.remark(&Record::new(site, finding).concise())
    };

    let job = Job { work: &read, piece_bytes, skips_valid_boards: false };
    pipeline::run(console, &[Source(path)], &job, |console, event| {
        let (site, (findings, outputs)) = match event {
            Event::Output(site, output) => (site, output),
            Event::NoBoard(site, finding) => return report(console, site, &finding),
        };
        findings.iter().try_for_each(|finding| report(console, site, finding))?;
        for (index, output) in outputs.into_iter().enumerate() {
            let name = || {
                let title = site.block().and_then(|block| site.title(block.grids().get(index)?));
                board_name(site.board_number(index), title.map(|title| printable(&title)))
            };
            output.map_or(Ok(()), |output| print(console, &name, output))?;
        }
        Ok(())
    })?;
    Ok(())
}
