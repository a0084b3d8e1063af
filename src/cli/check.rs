//! `sudoku-lsp check`.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::io;

use itertools::Itertools;
use rayon::prelude::*;

use super::console::Console;
use super::pipeline::{self, Event, Summary};
use super::report::Format;
use super::scan::Job;
use super::settings::SourceSettings;
use super::site::{Site, Surroundings};
use super::source::Source;
use crate::analysis::actions::advice_on_boxes;
use crate::analysis::diagnostics::{Require, Shortfall, findings_of};
use crate::analysis::finding::{Code, Finding};
use crate::analysis::words::count_of;
use crate::board::Fingerprint;
use crate::syntax::{Block, Grid, Skimmed};

pub(super) fn check(
    console: &mut Console,
    sources: &[Source],
    format: Format,
    limit: usize,
) -> io::Result<()> {
    let mut reporter = Reporter { format, limit, total: 0, first_lines: HashMap::new() };
    let counts = pipeline::run(console, sources, &Check, |console, event| match event {
        Event::Output(site, checked) => reporter.block(console, site, checked),
        Event::NoBoard(site, finding) => match reporter.admit(console, 1) {
            0 => Ok(()),
            _ => format.print(console, site, None, &[finding]),
        },
        Event::EndOfSource => {
            reporter.first_lines = HashMap::new();
            Ok(())
        }
    })?;
    console.finish()?;
    console.remark(&summary(counts, sources, reporter.total, limit))
}

struct Check;

/// What a worker learnt of a block. Findings get their words only if they are printed.
#[derive(Default)]
struct Checked {
    problems: usize,
    /// The solver's, each with its board's index in the block.
    warnings: Vec<(usize, Shortfall)>,
    puzzles: Vec<Sighting>,
}

/// A puzzle that may repeat another.
struct Sighting {
    fingerprint: Fingerprint,
    /// Its index in the block.
    index: usize,
    /// Its first row's, in the piece.
    line: usize,
    is_silenced: bool,
}

impl Job for Check {
    type Output = Checked;

    fn piece_bytes(&self, settings: &SourceSettings) -> usize {
        if self.skims(settings) { 512 << 10 } else { 32 << 10 }
    }

    fn read(&self, block: &Block, Surroundings { settings, .. }: Surroundings) -> Option<Checked> {
        let SourceSettings { require, finds_repeats, .. } = *settings;
        let mut checked = Checked { problems: block.count_reported(), ..Checked::default() };
        if require != Require::Valid {
            let warning = |(index, grid)| Some((index, Shortfall::of(grid, require, &|| false)?));
            checked.warnings = block.grids().par_iter().enumerate().filter_map(warning).collect();
        }
        if finds_repeats {
            checked.puzzles = block.grids().iter().enumerate().filter_map(sighting).collect();
        }
        (checked.problems + checked.warnings.len() + checked.puzzles.len() > 0).then_some(checked)
    }

    fn skims(&self, settings: &SourceSettings) -> bool {
        settings.require == Require::Valid
    }

    #[inline]
    fn skim(&self, skimmed: &Skimmed<'_>, settings: &SourceSettings) -> Option<Checked> {
        if !settings.finds_repeats {
            return None;
        }
        let puzzles = skimmed.fingerprints().map(|(index, fingerprint)| Sighting {
            fingerprint,
            index,
            line: skimmed.line_of(index),
            is_silenced: false,
        });
        Some(Checked { puzzles: puzzles.collect(), ..Checked::default() })
    }
}

fn sighting((index, grid): (usize, &Grid)) -> Option<Sighting> {
    let (fingerprint, line) = (grid.fingerprint()?, grid.first_row().line);
    Some(Sighting { fingerprint, index, line, is_silenced: grid.silenced })
}

/// Counts the findings, and prints those within the limit.
struct Reporter {
    format: Format,
    limit: usize,
    total: usize,
    /// Where each puzzle of the present source first stood. An entry has 16 bytes.
    first_lines: HashMap<Fingerprint, u32>,
}

impl Reporter {
    /// Counts more findings, and says how many of them may be printed.
    fn admit(&mut self, console: &mut Console, count: usize) -> usize {
        if count > 0 {
            console.note_findings();
        }
        let room = self.limit.saturating_sub(self.total);
        self.total += count;
        room.min(count)
    }

    /// Notes a puzzle, and gives the line of its first copy if it is a later one.
    fn first_copy(&mut self, site: &Site<'_>, puzzle: &Sighting) -> Option<usize> {
        match self.first_lines.entry(puzzle.fingerprint) {
            Entry::Occupied(first) if !puzzle.is_silenced => return Some(*first.get() as usize),
            Entry::Occupied(_) => {}
            Entry::Vacant(entry) => {
                entry.insert(u32::try_from(site.line_number(puzzle.line)).unwrap_or(u32::MAX));
            }
        }
        None
    }

    fn block(&mut self, console: &mut Console, site: &Site<'_>, found: Checked) -> io::Result<()> {
        let most_cells = self.format.cells_of_a_warning();
        let repeat = |puzzle: &Sighting| Some((puzzle.index, self.first_copy(site, puzzle)?));
        let repeats: BTreeMap<usize, usize> = found.puzzles.iter().filter_map(repeat).collect();
        let mut warnings = BTreeMap::from_iter(found.warnings);
        let warned: usize = warnings.values().map(|own| own.count_findings().min(most_cells)).sum();
        let mut room = self.admit(console, found.problems + warned + repeats.len());
        if room == 0 {
            return Ok(());
        }

        let Some(block) = site.block() else { return Ok(()) };
        if let Some(unread) = block.unread() {
            return self.format.print(console, site, None, &[Finding::of_unread(unread)]);
        }
        for (index, grid) in block.grids().iter().enumerate() {
            let repeat = repeats.get(&index).map(|&first| Finding::repeated(grid, first));
            let warning = warnings.remove(&index).into_iter();
            let warned = warning.flat_map(|warning| warning.findings(grid)).take(most_cells);
            let all = findings_of(grid, None).chain(warned).chain(repeat);
            let mut shown = all.take(room).collect_vec();
            if let Some(first) = shown.iter_mut().find(|it| it.code == Code::DuplicateDigit)
                && let Some(advice) = advice_on_boxes(grid)
            {
                first.message += &format!(". {advice}");
            }
            self.format.print(console, site, Some((site.board_number(index), grid)), &shown)?;
            room -= shown.len();
            if room == 0 {
                break;
            }
        }
        Ok(())
    }
}

fn summary(counts: Summary, sources: &[Source], problems: usize, limit: usize) -> String {
    let Summary { boards, ignored, files } = counts;

    let mut checked =
        format!("Checked {} in {}", count_of(boards, "board"), count_of(files, "file"));
    if ignored > 0 {
        checked += &format!(" ({ignored} ignored)");
    }
    let found = count_of(problems, "problem");
    match problems {
        0 if boards == ignored => format!("{checked}."),
        0 => format!("{checked}: {}.", assurances(sources)),
        _ if problems <= limit => format!("{checked}: {found}."),
        _ => format!(
            "{checked}: {found}, {} not shown (--max-problems 0 shows all).",
            problems - limit
        ),
    }
}

/// What a run without findings has shown to hold of all its sources.
fn assurances(sources: &[Source]) -> String {
    let all =
        |asks: fn(&SourceSettings) -> bool| sources.iter().all(|source| asks(&source.settings));
    let is_unique = all(|own| own.require == Require::Unique);
    let claims = [
        (true, "no repeated digits"),
        (all(|own| own.finds_repeats), "no repeated puzzles"),
        (all(|own| own.options.checks_solutions), "no wrong solutions"),
        (all(|own| own.require != Require::Valid) && !is_unique, "all solvable"),
        (is_unique, "one solution each"),
    ];
    claims.into_iter().filter_map(|(holds, claim)| holds.then_some(claim)).join(", ")
}
