//! `convert`, which prints boards in another form.

use std::io;

use super::boards::{Duplicates, EachBoard};
use super::console::Console;
use super::printer::{Printer, Target};
use super::site::Surroundings;
use super::source::Source;
use crate::analysis::picture::{Figure, page};
use crate::syntax::{Grid, Transcript};

pub(super) fn convert(
    console: &mut Console,
    sources: &[Source],
    to: Target,
    page: &page::Options,
) -> io::Result<bool> {
    let work = |grid: &Grid, around: Surroundings<'_>| {
        to.render(Transcript::of_grid(grid), around.settings.checks.rules, page, || {
            Figure::of_grid(grid, around.title(grid))
        })
    };
    // A picture is far longer than its text, and a page rates its boards.
    let piece_bytes = match to {
        Target::Svg | Target::Html => 2 << 10,
        Target::Link(_) => 32 << 10,
        Target::Text(_) => 256 << 10,
    };
    let job = EachBoard { piece_bytes, duplicates: Duplicates::Pass, work };
    let mut printer = Printer::new(to, page);
    let has_board = job.run(console, sources, |console, origin, board| {
        printer.print(console, || origin.place() + ": ", board)
    })?;
    printer.finish(console)?;
    Ok(has_board)
}
