//! A jigsaw's region map: a letter or a number for each cell.

use std::iter::once;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::title_line::is_labels;
use super::window::Window;
use crate::board::{Place, RegionName};
use crate::syntax::alphabet::WIDEST_DIGIT;
use crate::syntax::{Line, LineKind, Problem, RuleFault, Span};

/// How many lines can stand between a board and its map.
const MAP_REACH: usize = 6;
/// At most one cell in so many has no neighbour in its region.
const CELLS_FOR_A_LONE_ONE: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct MapCell {
    pub(crate) place: Place,
    pub(crate) span: Span,
    pub(crate) region: RegionName,
}

type Name = (Span, RegionName);

pub(in crate::syntax) struct Map {
    side: usize,
    /// How many rows it should have: one for a map on one line.
    height: usize,
    rows: Vec<Vec<Name>>,
    /// How many cells have each name.
    sizes: FxHashMap<RegionName, usize>,
    /// How many cells are missing, or in a region that has too many.
    misfit: usize,
}

/// The lines below a board that could be its map. Unless it `is_declared`, a map has to be set apart and
/// has to look like one.
pub(in crate::syntax) fn find(
    window: &Window<'_>,
    after: usize,
    side: usize,
    is_declared: bool,
) -> Option<Map> {
    let (mut is_apart, mut maps) = (is_declared, Vec::new());
    for (line, start) in window.lines_from(after).zip(after..=after + MAP_REACH) {
        // A title can look like the first row, so the next lines are tried too.
        let first = is_apart.then(|| names(&line, start, side)).flatten();
        let map = first.filter(|it| is_declared || has_runs(it)).map(|it| read(window, it, side));
        match map
            .filter(|it| has_runs(&it.rows[0]) || it.misfit <= side && it.has_regions(is_declared))
        {
            Some(map) if map.misfit == 0 && has_runs(&map.rows[0]) => {
                maps = vec![map];
                break;
            }
            Some(map) => maps.push(map),
            None if line.tally.cells >= side && !is_labels(&line) => break,
            None => is_apart |= line.kind != LineKind::Border,
        }
    }
    let most_misfit = if is_declared { side * side / 2 } else { side / 2 };
    maps.into_iter()
        .min_by_key(|map| (map.misfit, !has_runs(&map.rows[0])))
        .filter(|map| map.misfit <= most_misfit && map.has_regions(is_declared))
}

/// The names on a line that has about a row of them or a board of them, and nothing else.
fn names(line: &Line, number: usize, side: usize) -> Option<Vec<Name>> {
    // Code before a list is no part of it.
    let sign = memchr::memchr(b'=', line.text[line.code()].as_bytes());
    let own = sign.map_or(0, |sign| sign + 1)..line.code().end;
    let is_near =
        |count: usize| count.abs_diff(side) <= 1 || count.abs_diff(side * side) <= side / 2;
    let tally = if sign.is_some() { line.count(own.clone()) } else { line.count_code() };
    let (atoms, characters) = (line.count_atoms(own.clone()), tally.cells + tally.others);
    if !is_near(atoms) && !is_near(characters) {
        return None;
    }
    let bytes = line.text.as_bytes();
    if !own.clone().all(|at| line.classes[at].separates() || bytes[at].is_ascii_alphanumeric()) {
        return None;
    }

    let name = |it: Range<usize>| (Span::new(number, it.clone()), RegionName::new(&line.text[it]));
    let mut names = Vec::with_capacity(characters);
    if is_near(atoms) && line.atoms(own.clone()).all(|atom| atom.len() <= WIDEST_DIGIT) {
        names.extend(line.atoms(own).map(name));
    } else if is_near(characters) {
        names.extend(line.atoms(own).flatten().map(|at| name(at..at + 1)));
    }
    (!names.is_empty()).then_some(names)
}

/// Whether two neighbours have the same name, as in nearly every row of a map and no valid row of a board.
/// A few zeros are empty cells.
fn has_runs(names: &[Name]) -> bool {
    let mut runs = names.iter().map(|&(_, name)| name).dedup_with_count();
    runs.any(|(count, name)| count > 1 && name != RegionName::new("0") || count + 1 >= names.len())
}

fn read(window: &Window<'_>, first: Vec<Name>, side: usize) -> Map {
    let (start, height) = (first[0].0.line + 1, if first.len() > side + 1 { 1 } else { side });
    let lines = window.lines_from(start).zip(start..start + 2 * (height - 1));
    let rows = lines
        .map(|(line, at)| (names(&line, at, side), line.is_bare || line.kind == LineKind::Blank));
    let rows = rows.take_while(|(row, is_gap)| row.is_some() || *is_gap).filter_map(|(row, _)| row);
    let rows = once(first).chain(rows).take(height).collect_vec();
    let mut sizes = FxHashMap::with_capacity_and_hasher(side, Default::default());
    for &(_, name) in rows.iter().flatten() {
        *sizes.entry(name).or_default() += 1;
    }
    let largest = sizes.values().sorted_unstable().rev().take(side);
    let placed: usize = largest.map(|&size| side.min(size)).sum();
    let misfit = sizes.values().sum::<usize>().max(side * side) - placed;
    Map { side, height, rows, sizes, misfit }
}

impl Map {
    fn cells(&self) -> impl Iterator<Item = &Name> {
        self.rows.iter().flatten()
    }

    fn names(&self) -> Vec<RegionName> {
        let mut names = Vec::with_capacity(self.side * self.side);
        self.cells().for_each(|&(_, name)| names.push(name));
        names
    }

    /// Declared regions may be in any number of pieces. Unlike a solution, they then repeat within a row.
    fn has_regions(&self, is_declared: bool) -> bool {
        let repeats = |row: &[Name]| !row.iter().map(|(_, name)| name).all_unique();
        let rows_with_repeats = || {
            self.rows
                .iter()
                .flat_map(|row| row.chunks(self.side))
                .filter(|row| repeats(row))
                .count()
        };
        self.is_patchy() || is_declared && self.misfit == 0 && rows_with_repeats() > 1
    }

    /// Whether most cells have a neighbour of the same name.
    fn is_patchy(&self) -> bool {
        let names = self.names();
        let is_alone = |&at: &usize| {
            let others = [at + 1, at.wrapping_sub(1), at + self.side, at.wrapping_sub(self.side)];
            others.iter().all(|&other| names.get(other) != Some(&names[at]))
        };
        (0..names.len()).filter(is_alone).count() * CELLS_FOR_A_LONE_ONE <= names.len()
    }

    pub(in crate::syntax) fn lines(&self) -> std::ops::RangeInclusive<usize> {
        self.rows[0][0].0.line..=self.rows[self.rows.len() - 1][0].0.line
    }

    /// Its cells, but for those that a long row has too many.
    pub(in crate::syntax) fn placed_cells(&self) -> Arc<[MapCell]> {
        let mut cells = Vec::with_capacity(self.side * self.side);
        let mut places = Place::all(self.side);
        for row in &self.rows {
            for (index, place) in places.by_ref().take(self.width()).enumerate() {
                cells.extend(row.get(index).map(|&(span, region)| MapCell { place, span, region }));
            }
        }
        cells.into()
    }

    /// How many cells a row should have.
    fn width(&self) -> usize {
        self.side * self.side / self.height
    }

    pub(in crate::syntax) fn span_of_row(&self, index: usize) -> Span {
        let row = &self.rows[index];
        Span { end: row[row.len() - 1].0.end, ..row[0].0 }
    }

    /// Each cell's region.
    pub(in crate::syntax) fn regions(&self) -> Result<Arc<[RegionName]>, Vec<Problem>> {
        let (height, width) = (self.height, self.width());
        let uneven = self.rows.iter().positions(|row| row.len() != width).map(|index| {
            RuleFault::MapRowLength { cells: self.rows[index].len(), expected: width }
                .at(self.span_of_row(index))
        });
        let short = (self.rows.len() != height).then(|| {
            RuleFault::MapRowCount(self.rows.len()).at(self.span_of_row(self.rows.len() - 1))
        });
        let mut problems = uneven.chain(short).collect_vec();
        let sizes = &self.sizes;
        if problems.is_empty() && sizes.values().any(|&size| size != self.side) {
            for &(span, name) in self.cells().unique_by(|(_, name)| name) {
                let fault = RuleFault::RegionSize { name, cells: sizes[&name] };
                problems.extend((sizes[&name] != self.side).then(|| fault.at(span)));
            }
        }
        if problems.is_empty() { Ok(self.names().into()) } else { Err(problems) }
    }
}
