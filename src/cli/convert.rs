//! `convert` and `solve`, which print boards.

use std::io;

use super::boards::{Duplicates, EachBoard};
use super::console::Console;
use super::site::Surroundings;
use super::source::Source;
use crate::board::Puzzle;
use crate::solve::{self, Solutions};
use crate::syntax::{Declaration, Grid, Layout};

pub(super) fn convert(console: &mut Console, sources: &[Source], to: Layout) -> io::Result<()> {
    let work = |grid: &Grid, _: Surroundings<'_>| {
        let lines = to.write_with_rules(&grid.puzzle, grid.dialect.alphabet, &grid.region_names);
        // A board on each line, so that several are JSON Lines and one is plain JSON.
        let text = lines.join(if to == Layout::Json { "" } else { "\n" });
        (text, Declaration::of(grid.puzzle.rules()))
    };
    let job = EachBoard { piece_bytes: 256 << 10, duplicates: Duplicates::Pass, work };
    let (mut last_was_tall, mut lost) = (None, Vec::new());
    job.run(console, sources, |console, origin, (text, rules)| {
        if !to.has_comments() && !rules.is_empty() && !lost.contains(&rules) {
            lost.push(rules);
            console.warn(&format!(
                "{}: {} has no comments, so boards lose their rules ({rules})",
                origin.place(),
                to.description()
            ));
        }
        let is_tall = text.contains('\n');
        if last_was_tall.replace(is_tall).is_some_and(|was_tall| was_tall || is_tall) {
            console.print("")?;
        }
        console.print(&text)
    })
}

pub(super) fn solve(console: &mut Console, sources: &[Source]) -> io::Result<()> {
    let work = |grid: &Grid, _: Surroundings<'_>| {
        let solutions = solve::count(&grid.puzzle, &|| false);
        let board = match &solutions {
            Solutions::One(solution) | Solutions::Several(solution, _) => solution,
            Solutions::None | Solutions::Unknown => &grid.puzzle,
        };
        let cells = Layout::Line.write(board, grid.dialect.alphabet, Layout::EMPTY).swap_remove(0);
        format!("{cells} {}", verdict(&solutions))
    };
    let job = EachBoard { piece_bytes: 32 << 10, duplicates: Duplicates::Report, work };
    job.run(console, sources, |console, _, line| console.print(&line))
}

pub(super) fn verdict(solutions: &Solutions<Puzzle>) -> &'static str {
    match solutions {
        Solutions::One(_) => "unique",
        Solutions::Several(..) => "multiple",
        Solutions::None => "none",
        Solutions::Unknown => "unknown",
    }
}

/// The puzzle's line in `convert --to line`, which a jigsaw's map would follow.
pub(super) fn one_line(grid: &Grid) -> String {
    Layout::Line
        .write_with_rules(&grid.puzzle, grid.dialect.alphabet, &grid.region_names)
        .swap_remove(0)
}
