//! `sudoku-lsp check`.

use std::io;
use std::path::PathBuf;

use super::console::Console;
use super::pipeline::{self, Counts, Event};
use super::report::Format;
use super::scan::Job;
use super::walk::find_sources;
use crate::analysis::diagnostics::Require;
use crate::analysis::diagnostics::Warning;
use crate::analysis::diagnostics::findings;
use crate::analysis::finding::Finding;
use crate::analysis::words::count_of;
use crate::analysis::words::printable;
use crate::syntax::Block;

pub(super) fn check(
    console: &mut Console,
    paths: &[PathBuf],
    format: Format,
    require: Require,
    limit: usize,
) -> io::Result<()> {
    let sources = find_sources(paths, |error| console.fail(&printable(&error.to_string())));
    let count_findings = |block: &Block| {
        let warnings = block.grids().iter().filter_map(|grid| Warning::of(grid, require));
        let count =
            block.count_reported() + warnings.map(|warning| warning.cells().len()).sum::<usize>();
        (count > 0).then_some(count)
    };
    let needs_solver = require != Require::Valid;
    let job = Job {
        work: &count_findings,
        piece_bytes: if needs_solver { 32 << 10 } else { 512 << 10 },
        skips_valid_boards: !needs_solver,
    };

    let mut total = 0;
    let counts = pipeline::run(console, &sources, &job, |console, event| {
        console.note_findings();
        let mut room = limit.saturating_sub(total);
        let (site, count, lone) = match event {
            Event::Output(site, count) => (site, count, None),
            Event::NoBoard(site, finding) => (site, 1, Some(finding)),
        };
        total += count;
        if room == 0 {
            return Ok(());
        }
        let block = lone.is_none().then(|| site.block()).flatten();
        let long_line = block.as_ref().and_then(Block::unread);
        if let Some(finding) = lone.or(long_line.map(Finding::of_unread)) {
            return format.print(console, site, None, &[finding]);
        }
        for (index, grid) in block.iter().flat_map(Block::grids).enumerate() {
            let shown: Vec<Finding> =
                findings(grid, Warning::of(grid, require)).take(room).collect();
            format.print(console, site, Some((site.board_number(index), grid)), &shown)?;
            room -= shown.len();
            if room == 0 {
                break;
            }
        }
        Ok(())
    })?;
    console.finish()?;
    console.remark(&summary(counts, total, limit))
}

fn summary(counts: Counts, problems: usize, limit: usize) -> String {
    let checked = format!(
        "Checked {} in {}",
        count_of(counts.boards, "board"),
        count_of(counts.files, "file")
    );
    let found = count_of(problems, "problem");
    match problems {
        0 if counts.boards == 0 => format!("{checked}."),
        0 => format!("{checked}: no duplicates."),
        _ if problems <= limit => format!("{checked}: {found}."),
        _ => format!(
            "{checked}: {found}, {} not shown (--max-problems 0 shows all).",
            problems - limit
        ),
    }
}
