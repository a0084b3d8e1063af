//! `explain` and `rate`, which solve boards as a person would.

use std::io;

use clap::ValueEnum;
use itertools::Itertools;
use serde::Serialize;

use super::boards::{Duplicates, EachBoard};
use super::console::Console;
use super::convert::verdict;
use super::site::Surroundings;
use super::source::Source;
use crate::analysis::explain::{Deduction, Grade, Walkthrough, grade, walkthrough};
use crate::analysis::words::{board_name, printable};
use crate::board::{Digit, Place};
use crate::solve::{self, Solutions};
use crate::syntax::{Grid, Transcript};

/// A hard board takes milliseconds.
const PIECE_BYTES: usize = 2 << 10;
const UNRATED: &str = "unrated";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum BoardFormat {
    /// For people to read
    Text,
    /// A JSON object on a line for each board
    Json,
}

pub(super) fn explain(
    console: &mut Console,
    sources: &[Source],
    format: BoardFormat,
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
        if format == BoardFormat::Text {
            let gap = if std::mem::take(&mut is_first) { "" } else { "\n" };
            let text =
                explained.map_or_else(|why| format!("not explained, because {why}."), as_text);
            return console.print(&format!("{gap}{name}: {text}"));
        }
        if let Err(why) = &explained {
            console.remark(&format!("{name} is not explained: {why}"))?;
        }
        let explained = explained.as_ref().ok();
        let (rating, difficulty) = in_fields(explained.and_then(|found| found.rating.ok()));
        let record = BoardRecord {
            path: origin.source.name(),
            line: origin.line,
            title,
            puzzle,
            solved: explained.is_some_and(|found| found.is_solved),
            rating,
            difficulty,
            steps: explained.iter().flat_map(|found| &found.steps).map(StepRecord::new).collect(),
        };
        console.print(&serde_json::to_string(&record).expect("a record is plain data"))
    })
}

pub(super) fn rate(
    console: &mut Console,
    sources: &[Source],
    format: BoardFormat,
) -> io::Result<bool> {
    let work = |grid: &Grid, around: Surroundings<'_>| {
        let puzzle = grid.given();
        // A large board can take a second to count, and the text has no use for it.
        let is_counted = format == BoardFormat::Json || puzzle.rules().is_classic();
        let solutions =
            if is_counted { solve::count(puzzle, &|| false) } else { Solutions::Unknown };
        let is_rated = matches!(solutions, Solutions::One(_));
        let (rating, difficulty) =
            in_fields(if is_rated { grade(puzzle, &|| false) } else { None });
        RatingRecord {
            path: String::new(),
            line: 0,
            title: around.title(grid),
            puzzle: Transcript::of_puzzle(puzzle, grid.text.dialect.alphabet).one_line(""),
            rating,
            difficulty,
            digits: puzzle.filled().len(),
            solutions: verdict(&solutions),
        }
    };
    let job = EachBoard { piece_bytes: PIECE_BYTES, duplicates: Duplicates::Report, work };
    job.run(console, sources, |console, origin, record| {
        if format == BoardFormat::Json {
            let record = RatingRecord { path: origin.source.name(), line: origin.line, ..record };
            return console.print(&serde_json::to_string(&record).expect("a record is plain data"));
        }
        let RatingRecord { puzzle, rating, difficulty, title, .. } = record;
        let (place, title) = (origin.place(), printable(&title.unwrap_or_default()));
        console.print(&format!("{puzzle}\t{rating:.1}\t{difficulty}\t{place}\t{title}"))
    })
}

fn in_fields(grade: Option<Grade>) -> (f64, &'static str) {
    grade.map_or((0.0, UNRATED), |it| (it.rating.number(), it.rating.difficulty()))
}

fn as_text(Walkthrough { steps, is_solved, rating }: Walkthrough) -> String {
    let numbered = steps
        .iter()
        .zip(1..)
        .map(|(step, number)| format!("\n{number:3}. [{}] {}", step.technique, step.text));
    let end = if is_solved { "Solved." } else { "The known techniques run out here." };
    let heading = match rating {
        Ok(Grade { rating, is_exact }) => {
            let bound = if is_exact { "" } else { "at least " };
            format!("{}, rating {bound}{rating}", rating.difficulty())
        }
        Err(why) => format!("{UNRATED}, as {why}"),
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
    rating: f64,
    difficulty: &'static str,
    steps: Vec<StepRecord<'a>>,
}

#[derive(Serialize)]
struct RatingRecord {
    path: String,
    line: usize,
    title: Option<String>,
    puzzle: String,
    rating: f64,
    difficulty: &'static str,
    digits: usize,
    solutions: &'static str,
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
