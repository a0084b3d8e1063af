//! `sudoku-lsp check`.

use std::collections::BTreeMap;
use std::io;

use itertools::{Either, Itertools};
use rayon::prelude::*;

use super::console::Console;
use super::pipeline::{self, Event};
use super::repeats::{FirstCopies, FirstCopy, Tables};
use super::report::Format;
use super::scan::{Job, Run};
use super::settings::SourceSettings;
use super::site::{Position, Site, Surroundings};
use super::source::Source;
use crate::analysis::actions::advice_on_boxes;
use crate::analysis::diagnostics::{Checks, Require, Shortfall, brief, count_brief, findings_of};
use crate::analysis::finding::{Code, Finding};
use crate::board::{Identity, RepeatKinds};
use crate::syntax::{Content, Grid, count_problems};

/// Says whether there was a board.
pub(super) fn check(
    console: &mut Console,
    sources: &[Source],
    format: Format,
    limit: usize,
) -> io::Result<bool> {
    let (mut reporter, mut tables) = (Reporter { format, limit, total: 0 }, Tables::new(sources));
    let counts =
        pipeline::run(console, sources, &Check { format }, |console, event| match event {
            Event::Outputs(site, blocks) => {
                reporter.piece(console, site, blocks, tables.of(site.source))
            }
            Event::NoBoard(site, finding) => match reporter.admit(console, 1) {
                0 => Ok(()),
                _ => format.print(console, site, None, None, &[finding]),
            },
            Event::EndOfSource => {
                tables.end_source();
                Ok(())
            }
        })?;
    console.finish()?;
    if counts.boards > 0 || reporter.total > 0 {
        console.remark(&counts.last_line(sources, reporter.total, limit))?;
    }
    Ok(counts.boards > 0)
}

struct Check {
    format: Format,
}

/// What a worker learnt of a block. Findings get their words only if they are printed.
#[derive(Default)]
struct Checked {
    problems: usize,
    /// The solver's, each with its board's index in the block.
    warnings: Vec<(usize, Shortfall)>,
    puzzles: Vec<Sighting>,
    /// As [`Run::stride`], if this is about a run of blocks that were skimmed.
    stride: (usize, usize),
}

/// A puzzle that may repeat another.
struct Sighting {
    identity: Identity,
    /// Which block of the run it is in, and its index there.
    unit: u32,
    index: u32,
    /// Its first row's, in the piece.
    line: u32,
    is_silenced: bool,
}

impl Job for Check {
    type Output = Checked;

    fn piece_bytes(&self, settings: &SourceSettings) -> usize {
        if self.skims(settings) { 512 << 10 } else { 32 << 10 }
    }

    fn read(
        &self,
        block: &Content,
        Surroundings { settings, .. }: Surroundings,
    ) -> Option<Checked> {
        let Checks { require, enable, .. } = settings.checks;
        let count = if self.format.is_brief() { count_brief } else { count_problems };
        let problems =
            block.unread().iter().count() + block.grids().iter().map(count).sum::<usize>();
        let mut checked = Checked { problems, ..Checked::default() };
        if require != Require::Valid {
            let warning = |(index, grid)| Some((index, Shortfall::of(grid, require, &|| false)?));
            checked.warnings = block.grids().par_iter().enumerate().filter_map(warning).collect();
        }
        if enable.repeats.any() {
            let grids = block.grids().iter().zip(0..);
            checked.puzzles =
                grids.filter_map(|(grid, index)| sighting(grid, index, enable.repeats)).collect();
        }
        (checked.problems + checked.warnings.len() + checked.puzzles.len() > 0).then_some(checked)
    }

    fn skims(&self, settings: &SourceSettings) -> bool {
        settings.checks.require == Require::Valid
    }

    #[inline]
    fn skim(
        &self,
        Run { stride, unit }: Run,
        puzzles: impl Iterator<Item = (usize, usize, Identity)>,
        settings: &SourceSettings,
        run: &mut Option<Checked>,
    ) {
        if !settings.checks.enable.repeats.any() {
            return;
        }
        let run = run.get_or_insert_with(|| Checked { stride, ..Checked::default() });
        for (index, line, identity) in puzzles {
            let [unit, index, line] = [unit, index, line].map(|it| it as u32);
            run.puzzles.push(Sighting { identity, unit, index, line, is_silenced: false });
        }
    }
}

fn sighting(grid: &Grid, index: u32, kinds: RepeatKinds) -> Option<Sighting> {
    let (identity, line) = (grid.identity(kinds), grid.text.first_row().line as u32);
    identity.widest().map(|_| Sighting {
        identity,
        unit: 0,
        index,
        line,
        is_silenced: grid.silenced,
    })
}

/// Counts the findings, and prints those within the limit.
struct Reporter {
    format: Format,
    limit: usize,
    total: usize,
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

    fn piece(
        &mut self,
        console: &mut Console,
        site: &mut Site<'_>,
        blocks: Vec<(Position, Checked)>,
        first_copies: &mut FirstCopies,
    ) -> io::Result<()> {
        first_copies.enter(site.source);
        for (position, mut found) in blocks {
            let puzzles = std::mem::take(&mut found.puzzles);
            first_copies.prepare(puzzles.iter().map(|it| it.identity));
            let mut repeats: BTreeMap<usize, BTreeMap<usize, FirstCopy>> = BTreeMap::new();
            for Sighting { identity, unit, index, line, is_silenced } in puzzles {
                let first = first_copies.note(site.line_number(line as usize), identity);
                if let Some(first) = first.filter(|_| !is_silenced) {
                    repeats.entry(unit as usize).or_default().insert(index as usize, first);
                }
            }
            let (lines, boards) = found.stride;
            site.position = position;
            self.block(console, site, found, repeats.remove(&0).unwrap_or_default(), first_copies)?;
            for (unit, repeats) in repeats {
                site.position = position.after(unit * lines, unit * boards);
                self.block(console, site, Checked::default(), repeats, first_copies)?;
            }
        }
        Ok(())
    }

    /// `repeats` are by their boards' indices in the block.
    fn block(
        &mut self,
        console: &mut Console,
        site: &Site<'_>,
        found: Checked,
        repeats: BTreeMap<usize, FirstCopy>,
        first_copies: &FirstCopies,
    ) -> io::Result<()> {
        let most_cells = if self.format.is_brief() { 1 } else { usize::MAX };
        let mut warnings = BTreeMap::from_iter(found.warnings);
        let warned: usize = warnings.values().map(|own| own.count_findings().min(most_cells)).sum();
        let mut room = self.admit(console, found.problems + warned + repeats.len());
        if room == 0 {
            return Ok(());
        }

        let Some(block) = site.content() else { return Ok(()) };
        if let Some(unread) = block.unread() {
            let (title, finding) = (unread.title.as_deref(), Finding::of_unread(unread));
            return self.format.print(console, site, None, title, &[finding]);
        }
        for (index, grid) in block.grids().iter().enumerate() {
            let repeat = repeats.get(&index).map(|&first| first_copies.finding(grid, first));
            let warning = warnings.remove(&index).into_iter();
            let warned = warning.flat_map(|warning| warning.findings(grid)).take(most_cells);
            let own = findings_of(grid, None);
            let own = if self.format.is_brief() {
                Either::Left(brief(grid, own))
            } else {
                Either::Right(own)
            };
            let all = own.chain(warned).chain(repeat);
            let mut shown = all.take(room).collect_vec();
            if let Some(first) = shown.iter_mut().find(|it| it.code == Code::DuplicateDigit)
                && let Some(advice) = advice_on_boxes(grid)
            {
                first.message += &format!(". {advice}");
            }
            let title = shown.first().and_then(|_| site.title(grid));
            let board = Some((site.board_number(index), grid));
            self.format.print(console, site, board, title.as_deref(), &shown)?;
            room -= shown.len();
            if room == 0 {
                break;
            }
        }
        Ok(())
    }
}
