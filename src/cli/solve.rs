//! `solve`, which prints a solution of each board, and how many there are.

use std::io;

use super::boards::{Duplicates, EachBoard};
use super::console::Console;
use super::site::Surroundings;
use super::source::Source;
use crate::board::Puzzle;
use crate::solve::{self, Solutions, Tally};
use crate::syntax::{Grid, Transcript};

const UNKNOWN: &str = "unknown";

struct Answer {
    solution: Option<Puzzle>,
    /// What follows the cells.
    note: String,
    is_unsolvable: bool,
}

/// With a `limit`, the solutions are counted up to it.
pub(super) fn solve(
    console: &mut Console,
    sources: &[Source],
    limit: Option<u64>,
) -> io::Result<bool> {
    let work = |grid: &Grid, _: Surroundings<'_>| {
        let Answer { solution, note, is_unsolvable } = match limit {
            Some(limit) => as_number(grid, limit),
            None => as_word(&grid.puzzle),
        };
        let game = Transcript::of_grid(grid);
        let solved = Transcript { puzzle: solution.as_ref().unwrap_or(&grid.puzzle), ..game };
        (solved.one_line(&note), is_unsolvable && game.has_entries())
    };
    // A count can take long for each board, and all cores should have some.
    let piece_bytes = if limit.is_some() { 2 << 10 } else { 32 << 10 };
    let job = EachBoard { piece_bytes, duplicates: Duplicates::Report, work };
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

fn as_word(puzzle: &Puzzle) -> Answer {
    let solutions = solve::count(puzzle, &|| false);
    Answer {
        solution: solutions.first().cloned(),
        note: format!(" {}", verdict(&solutions)),
        is_unsolvable: solutions == Solutions::None,
    }
}

fn as_number(grid: &Grid, limit: u64) -> Answer {
    // One more tells `limit` solutions from more than that.
    let Tally { first, count, is_complete } =
        solve::count_up_to(&grid.puzzle, limit.saturating_add(1));
    let number = match count {
        _ if is_complete => count.to_string(),
        0 => UNKNOWN.to_owned(),
        _ => format!("{}+", count.min(limit)),
    };
    // After cells with spaces between them, a space would make the number one more cell.
    let gap = if grid.text.dialect.alphabet.width(grid.side()) > 1 { '\t' } else { ' ' };
    Answer {
        solution: first,
        note: format!("{gap}{number}"),
        is_unsolvable: is_complete && count == 0,
    }
}

pub(super) fn verdict(solutions: &Solutions<Puzzle>) -> &'static str {
    match solutions {
        Solutions::One(_) => "unique",
        Solutions::Several(..) => "multiple",
        Solutions::None => "none",
        Solutions::Unknown => UNKNOWN,
    }
}
