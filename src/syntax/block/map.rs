//! A jigsaw's region map: a letter or a number for each cell.

use std::sync::Arc;

use itertools::Itertools;

use super::heading::counts_up;
use super::window::Window;
use crate::syntax::line::lexed::{Line, Sort};
use crate::syntax::problem::{Problem, RegionName, RuleFault};
use crate::syntax::span::Span;

/// How many lines can stand between a board and its map, and between two rows of the map.
const MAX_GAP: usize = 6;

pub(super) struct Map {
    side: usize,
    /// A row for each line, or one for a map on one line.
    rows: Vec<Vec<(Span, RegionName)>>,
}

/// The lines below a board that could be its map. Unless it `is_declared`, a map has to be set apart and
/// has to look like one.
pub(super) fn find(
    window: &mut Window<'_>,
    after: usize,
    side: usize,
    is_declared: bool,
) -> Option<Map> {
    let (mut is_apart, mut best) = (is_declared, None::<Map>);
    for start in after..=after + MAX_GAP {
        let Some(line) = window.line(start) else { break };
        let names = names(&line, start, side).filter(|names| has_runs(names));
        if is_apart && let Some(map) = names.map(|first| read(window, first, side)) {
            if best.as_ref().is_none_or(|best| map.misfit() < best.misfit()) {
                best = Some(map);
            }
            // A title can look like the first row.
            if best.as_ref().is_some_and(|best| best.misfit() == 0) {
                break;
            }
        } else if best.is_some()
            || line.tally.cells >= side && !line.is_bare && !counts_up(&line, side)
        {
            break;
        }
        is_apart |= line.sort != Sort::Rule;
    }
    best.filter(|map| {
        map.misfit() <= if is_declared { side * side / 2 } else { side / 2 } && map.is_patchy()
    })
}

/// The names on a line that has about a row of them or a board of them, and nothing else.
fn names(line: &Line, number: usize, side: usize) -> Option<Vec<(Span, RegionName)>> {
    // Code before a list is no part of it.
    let start = line.text[line.code()].find('=').map_or(0, |sign| sign + 1);
    let atoms = line.atoms(start..line.classes.len());
    if !atoms.clone().all(|atom| line.text[atom].bytes().all(|byte| byte.is_ascii_alphanumeric())) {
        return None;
    }
    let is_near =
        |count: usize| count.abs_diff(side) <= 1 || count.abs_diff(side * side) <= side / 2;
    let cells = match is_near(atoms.clone().count()) && atoms.clone().all(|atom| atom.len() <= 2) {
        true => atoms.collect_vec(),
        false => atoms.flatten().map(|at| at..at + 1).collect_vec(),
    };
    let name = |bytes: std::ops::Range<usize>| {
        (Span::new(number, bytes.clone()), RegionName::new(&line.text[bytes]))
    };
    is_near(cells.len()).then(|| cells.into_iter().map(name).collect())
}

/// Whether two neighbours have the same name, as in nearly every row of a map and no valid row of a board.
fn has_runs(names: &[(Span, RegionName)]) -> bool {
    let is_run = |pair: &[(Span, RegionName)]| pair[0].1 == pair[1].1;
    let zero = RegionName::new("0");
    let runs = names.windows(2).filter(|pair| is_run(pair));
    runs.clone().any(|pair| pair[0].1 != zero) || runs.count() + 2 >= names.len()
}

fn read(window: &mut Window<'_>, first: Vec<(Span, RegionName)>, side: usize) -> Map {
    let (mut number, is_one_line) = (first[0].0.line + 1, first.len() > side + 1);
    let mut rows = vec![first];
    while !is_one_line && rows.len() < side && number <= rows[rows.len() - 1][0].0.line + 2 {
        let Some(line) = window.line(number) else { break };
        match names(&line, number, side) {
            Some(row) => rows.push(row),
            None if line.is_bare || line.sort == Sort::Blank => {}
            None => break,
        }
        number += 1;
    }
    Map { side, rows }
}

impl Map {
    fn cells(&self) -> impl Iterator<Item = &(Span, RegionName)> {
        self.rows.iter().flatten()
    }

    /// How many cells are missing, or in a region that has too many.
    fn misfit(&self) -> usize {
        let sizes = self.cells().map(|(_, name)| name).counts();
        let placed: usize =
            sizes.values().sorted().rev().take(self.side).map(|&size| size.min(self.side)).sum();
        self.cells().count().max(self.side * self.side) - placed
    }

    /// Whether most cells have a neighbour of the same name.
    fn is_patchy(&self) -> bool {
        let names = self.cells().map(|(_, name)| name).collect_vec();
        let is_joined = |&at: &usize| {
            let others = [at + 1, at.wrapping_sub(1), at + self.side, at.wrapping_sub(self.side)];
            others.iter().any(|&other| names.get(other) == Some(&names[at]))
        };
        (0..names.len()).filter(is_joined).count() * 4 >= names.len() * 3
    }

    pub(super) fn lines(&self) -> std::ops::RangeInclusive<usize> {
        self.rows[0][0].0.line..=self.rows[self.rows.len() - 1][0].0.line
    }

    pub(super) fn span_of_row(&self, index: usize) -> Span {
        let row = &self.rows[index];
        Span { end: row[row.len() - 1].0.end, ..row[0].0 }
    }

    /// Each cell's region, numbered in the order of the names.
    pub(super) fn regions(&self) -> Result<Arc<[u8]>, Vec<Problem>> {
        let is_one_line = self.rows[0].len() > self.side + 1;
        let (height, width) =
            if is_one_line { (1, self.side * self.side) } else { (self.side, self.side) };
        let uneven = self.rows.iter().positions(|row| row.len() != width).map(|index| {
            RuleFault::MapRowLength { cells: self.rows[index].len(), expected: width }
                .at(self.span_of_row(index))
        });
        let short = (self.rows.len() != height).then(|| {
            RuleFault::MapRowCount(self.rows.len()).at(self.span_of_row(self.rows.len() - 1))
        });
        let mut problems = uneven.chain(short).collect_vec();
        let sizes = self.cells().map(|&(_, name)| name).counts();
        if problems.is_empty() {
            let wrong = self
                .cells()
                .unique_by(|(_, name)| name)
                .filter(|(_, name)| sizes[name] != self.side);
            problems.extend(
                wrong.map(|&(span, name)| {
                    RuleFault::RegionSize { name, cells: sizes[&name] }.at(span)
                }),
            );
        }
        let order = sizes.keys().sorted().collect_vec();
        let regions =
            self.cells().map(|(_, name)| order.partition_point(|other| *other < name) as u8);
        if problems.is_empty() { Ok(regions.collect()) } else { Err(problems) }
    }
}
