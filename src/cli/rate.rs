//! `rate`, which says how hard each puzzle is.

use std::borrow::Cow;
use std::io;

use clap::ValueEnum;
use serde::Serialize;

use super::boards::{Duplicates, EachBoard};
use super::console::Console;
use super::site::Surroundings;
use super::solve::verdict;
use super::source::Source;
use crate::analysis::grading::{Assessment, assess};
use crate::analysis::stated::{MISFIT, Stated};
use crate::analysis::words::printable;
use crate::board::Puzzle;
use crate::solve::{self, Solutions};
use crate::syntax::{Grid, Transcript};

/// A hard board takes milliseconds, and most far less.
const PIECE_BYTES: usize = 16 << 10;
const CSV_HEADER: &str = "title,puzzle,solution,difficulty,rating,digits";
pub(super) const UNRATED: &str = "unrated";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum RateFormat {
    /// A line for each board, with tabs between its fields
    Text,
    /// A JSON object on a line for each board
    Json,
    /// A data set of puzzles and their solutions, with a header
    Csv,
}

#[derive(Serialize)]
struct RatingRecord {
    path: String,
    line: usize,
    title: Option<String>,
    puzzle: String,
    /// The only one. A row of CSV also keeps that of its pair, so that a killer does not lose it.
    solution: Option<String>,
    #[serde(flatten)]
    rated: RatingFields,
    digits: usize,
    solutions: &'static str,
}

/// An [`Assessment`] as fields of a record.
#[derive(Serialize)]
pub(super) struct RatingFields {
    /// 0 where there is none.
    rating: f64,
    difficulty: &'static str,
}

impl RatingFields {
    pub(super) fn of(assessment: Option<Assessment>) -> RatingFields {
        RatingFields {
            rating: assessment.and_then(|it| it.score).map_or(0.0, |it| it.rating.number()),
            difficulty: assessment.map_or(UNRATED, |it| it.difficulty.name()),
        }
    }

    fn rating_or(&self, absent: &str) -> String {
        if self.rating > 0.0 { format!("{:.1}", self.rating) } else { absent.to_owned() }
    }
}

pub(super) fn rate(
    console: &mut Console,
    sources: &[Source],
    format: RateFormat,
) -> io::Result<bool> {
    let work = |grid: &Grid, around: Surroundings<'_>| {
        let puzzle = grid.given();
        let one_line =
            |it: &Puzzle| Transcript::of_puzzle(it, grid.text.dialect.alphabet).one_line("");
        let solutions = solve::count(puzzle, &|| false);
        let solution = solutions.first().filter(|_| matches!(solutions, Solutions::One(_)));
        let stated = if format == RateFormat::Csv { Stated::of(grid) } else { Stated::Nothing };
        let record = RatingRecord {
            path: String::new(),
            line: 0,
            title: around.title(grid),
            puzzle: one_line(puzzle),
            solution: solution
                .or(stated.solution())
                .filter(|_| format != RateFormat::Text)
                .map(one_line),
            rated: RatingFields::of(solution.map(|_| assess(puzzle, &|| false))),
            digits: puzzle.filled().len(),
            solutions: verdict(&solutions),
        };
        (record, stated == Stated::Misfit)
    };
    let job = EachBoard { piece_bytes: PIECE_BYTES, duplicates: Duplicates::Report, work };
    let mut header = (format == RateFormat::Csv).then_some(CSV_HEADER);
    job.run(console, sources, |console, origin, (record, has_misfit)| {
        if has_misfit {
            console.warn(&format!("{}: {MISFIT}", origin.place()));
        }
        header.take().into_iter().try_for_each(|header| console.print(header))?;
        console.print(&match format {
            RateFormat::Text => record.text(&origin.place()),
            RateFormat::Csv => record.csv(),
            RateFormat::Json => {
                let record =
                    RatingRecord { path: origin.source.name(), line: origin.line, ..record };
                serde_json::to_string(&record).expect("a record is plain data")
            }
        })
    })
}

impl RatingRecord {
    fn text(&self, place: &str) -> String {
        let RatingRecord { puzzle, rated, .. } = self;
        let title = printable(self.title.as_deref().unwrap_or_default());
        format!("{puzzle}\t{}\t{}\t{place}\t{title}", rated.rating_or("-"), rated.difficulty)
    }

    fn csv(&self) -> String {
        let mut title = printable(self.title.as_deref().unwrap_or_default());
        // A spreadsheet would take it for a formula.
        if title.trim_start().starts_with(['=', '+', '-', '@']) {
            title.insert(0, '\'');
        }
        let solution = self.solution.as_deref().unwrap_or_default();
        let (rating, digits) = (self.rated.rating_or(""), self.digits.to_string());
        [&title, &self.puzzle, solution, self.rated.difficulty, &rating, &digits]
            .map(csv_field)
            .join(",")
    }
}

/// Quotes also keep it whole where another character parts the fields, or starts a comment.
fn csv_field(text: &str) -> Cow<'_, str> {
    if text.contains([',', '"', ';', '|', '#']) {
        format!("\"{}\"", text.replace('"', "\"\"")).into()
    } else {
        text.into()
    }
}
