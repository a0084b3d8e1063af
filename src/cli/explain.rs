//! `explain`, which solves boards as a person would.

use std::io;

use clap::ValueEnum;
use itertools::Itertools;
use serde::Serialize;

use super::boards::{Duplicates, EachBoard};
use super::console::Console;
use super::rate::{RatingFields, UNRATED};
use super::site::Surroundings;
use super::source::Source;
use crate::analysis::explain::{Deduction, Walkthrough, walkthrough};
use crate::analysis::grading::Assessment;
use crate::analysis::words::{board_name, printable};
use crate::board::{Digit, Place};
use crate::logic::classic::Score;
use crate::syntax::{Grid, Transcript};

/// A hard board takes milliseconds.
const PIECE_BYTES: usize = 2 << 10;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum ExplainFormat {
    /// For people to read
    Text,
    /// A JSON object on a line for each board
    Json,
}

pub(super) fn explain(
    console: &mut Console,
    sources: &[Source],
    format: ExplainFormat,
) -> io::Result<bool> {
    let work = |grid: &Grid, around: Surroundings<'_>| {
        (walkthrough(grid, &|| false), around.title(grid), Transcript::of_grid(grid).one_line(""))
    };
    let job = EachBoard { piece_bytes: PIECE_BYTES, duplicates: Duplicates::Report, work };
    let mut is_first = true;
    job.run(console, sources, |console, origin, (explained, title, puzzle)| {
        let mut name = board_name(origin.number, title.as_deref().map(printable));
        if sources.len() > 1 {
            name = format!("{}: {name}", origin.place());
        }
        if format == ExplainFormat::Text {
            let gap = if std::mem::take(&mut is_first) { "" } else { "\n" };
            let text =
                explained.map_or_else(|why| format!("not explained, because {why}."), as_text);
            return console.print(&format!("{gap}{name}: {text}"));
        }
        if let Err(why) = &explained {
            console.remark(&format!("{name} is not explained: {why}"))?;
        }
        let explained = explained.as_ref().ok();
        let record = BoardRecord {
            path: origin.source.name(),
            line: origin.line,
            title,
            puzzle,
            solved: explained.is_some_and(|found| found.is_solved),
            rated: RatingFields::of(explained.and_then(|found| found.assessment)),
            steps: explained.iter().flat_map(|found| &found.steps).map(StepRecord::new).collect(),
        };
        console.print(&serde_json::to_string(&record).expect("a record is plain data"))
    })
}

fn as_text(Walkthrough { steps, is_solved, assessment }: Walkthrough) -> String {
    let numbered = steps
        .iter()
        .zip(1..)
        .map(|(step, number)| format!("\n{number:3}. [{}] {}", step.technique, step.text));
    let end = if is_solved { "Solved." } else { "The known techniques run out here." };
    let heading = match assessment {
        Some(Assessment { difficulty, score: Some(Score { rating, is_exact }) }) => {
            let bound = if is_exact { "" } else { "at least " };
            format!("{difficulty}, rating {bound}{rating}")
        }
        Some(Assessment { difficulty, score: None }) => difficulty.to_string(),
        None => format!("{UNRATED}, as its clues do not have exactly one solution"),
    };
    format!("{heading}{}\n{end}", numbered.format(""))
}

#[derive(Serialize)]
struct BoardRecord<'a> {
    path: String,
    line: usize,
    title: Option<String>,
    puzzle: String,
    solved: bool,
    #[serde(flatten)]
    rated: RatingFields,
    steps: Vec<StepRecord<'a>>,
}

#[derive(Serialize)]
struct StepRecord<'a> {
    technique: &'static str,
    text: &'a str,
    place: Vec<CandidateRecord>,
    eliminate: Vec<CandidateRecord>,
}

#[derive(Serialize)]
struct CandidateRecord {
    cell: String,
    digit: u8,
}

impl StepRecord<'_> {
    fn new(step: &Deduction) -> StepRecord<'_> {
        let candidate = |&(place, digit): &(Place, Digit)| CandidateRecord {
            cell: place.to_string(),
            digit: digit.get(),
        };
        StepRecord {
            technique: step.technique,
            text: &step.text,
            place: step.placed.iter().map(candidate).collect(),
            eliminate: step.eliminated.iter().map(candidate).collect(),
        }
    }
}
