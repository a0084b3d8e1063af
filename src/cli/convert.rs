//! `convert` and `solve`, which print boards.

use std::io;

use super::boards::{Duplicates, EachBoard};
use super::console::Console;
use super::printer::{Printer, Target};
use super::site::Surroundings;
use super::source::Source;
use crate::analysis::picture::Figure;
use crate::board::Puzzle;
use crate::solve::{self, Solutions};
use crate::syntax::{Grid, Transcript};

pub(super) fn convert(
    console: &mut Console,
    sources: &[Source],
    to: Target,
    with_solutions: bool,
) -> io::Result<bool> {
    let work = |grid: &Grid, around: Surroundings<'_>| {
        to.render(Transcript::of_grid(grid), around.settings.checks.rules, || {
            Figure::of_grid(grid, around.title(grid))
        })
    };
    // A picture is far longer than its text, and a page rates its boards.
    let piece_bytes = if matches!(to, Target::Svg | Target::Html) { 2 << 10 } else { 256 << 10 };
    let job = EachBoard { piece_bytes, duplicates: Duplicates::Pass, work };
    let mut printer = Printer::new(to, with_solutions);
    let has_board = job.run(console, sources, |console, origin, board| {
        printer.print(console, || origin.place() + ": ", board)
    })?;
    printer.finish(console)?;
    Ok(has_board)
}

pub(super) fn solve(console: &mut Console, sources: &[Source]) -> io::Result<bool> {
    let work = |grid: &Grid, _: Surroundings<'_>| {
        let solutions = solve::count(&grid.puzzle, &|| false);
        let board = match &solutions {
            Solutions::One(solution) | Solutions::Several(solution, _) => solution,
            Solutions::None | Solutions::Unknown => &grid.puzzle,
        };
        let note = format!(" {}", verdict(&solutions));
        let game = Transcript::of_grid(grid);
        let blames_entries = solutions == Solutions::None && game.has_entries();
        (Transcript { puzzle: board, ..game }.one_line(&note), blames_entries)
    };
    let job = EachBoard { piece_bytes: 32 << 10, duplicates: Duplicates::Report, work };
    job.run(console, sources, |console, origin, (line, blames_entries)| {
        if blames_entries {
            console.warn(&format!(
                "{}: this game's entries count here: add --puzzles to solve its clues alone",
                origin.place()
            ));
        }
        console.print(&line)
    })
}

pub(super) fn verdict(solutions: &Solutions<Puzzle>) -> &'static str {
    match solutions {
        Solutions::One(_) => "unique",
        Solutions::Several(..) => "multiple",
        Solutions::None => "none",
        Solutions::Unknown => "unknown",
    }
}
