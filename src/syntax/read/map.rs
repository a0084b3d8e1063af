//! A jigsaw's region map: a letter or a number for each cell.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::title_line::is_labels;
use super::window::Window;
use crate::board::{Place, RegionName};
use crate::syntax::alphabet::WIDEST_DIGIT;
use crate::syntax::directive::regions::RegionComment;
use crate::syntax::{Class, Line, LineKind, Problem, RuleFault, Span};

/// How many lines can stand between a board and its map.
const MAP_REACH: usize = 6;
/// A row of a map that is being drawn may have a few dots. With more, it is a row of a board.
const MAX_PLACEHOLDERS: usize = 2;
/// At most one cell in so many has no neighbour in its region.
const CELLS_FOR_A_LONE_ONE: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct MapCell {
    pub(crate) place: Place,
    pub(crate) span: Span,
    pub(crate) region: RegionName,
}

#[derive(Clone, Copy)]
struct Name {
    span: Span,
    region: RegionName,
}

pub(in crate::syntax) struct Map {
    side: usize,
    /// How many rows it should have: one for a map on one line.
    height: usize,
    /// In reading order.
    names: Vec<Name>,
    /// How many cells have each name.
    sizes: FxHashMap<RegionName, usize>,
    /// How many cells are missing, or in a region that has too many.
    misfit: usize,
    pub(in crate::syntax) is_in_comment: bool,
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
        let map = if is_apart { read(window, start, &line, side, is_declared) } else { None };
        match map {
            Some(map) if map.misfit == 0 && map.starts_with_runs() => {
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
        .min_by_key(|map| (map.misfit, !map.starts_with_runs()))
        .filter(|map| map.misfit <= most_misfit && map.has_regions(is_declared))
}

/// The map whose first row is `first`, on line `start`, if it may be one.
fn read(
    window: &Window<'_>,
    start: usize,
    first: &Line,
    side: usize,
    is_declared: bool,
) -> Option<Map> {
    let placeholders = if is_declared { MAX_PLACEHOLDERS } else { 0 };
    let mut names = Vec::new();
    if !add_names(&mut names, first, start, side, placeholders) || !is_declared && !has_runs(&names)
    {
        return None;
    }
    let height = if names.len() > side + 1 { 1 } else { side };
    names.reserve(side * side);
    let mut rows = 1;
    for (line, number) in window.lines_from(start + 1).take(2 * (height - 1)).zip(start + 1..) {
        if add_names(&mut names, &line, number, side, placeholders) {
            rows += 1;
        } else if !line.is_bare && line.kind != LineKind::Blank {
            break;
        }
        if rows == height {
            break;
        }
    }

    let map = Map::new(names, side, height);
    let is_nearly_sound = || map.misfit <= side && map.has_regions(is_declared);
    (map.starts_with_runs() || is_nearly_sound()).then_some(map)
}

/// Adds those of a line that has about a row of them or a board of them, and nothing else but so many
/// `placeholders`. Says whether it has.
fn add_names(
    names: &mut Vec<Name>,
    line: &Line,
    number: usize,
    side: usize,
    placeholders: usize,
) -> bool {
    // Code before a list is no part of it.
    let sign = memchr::memchr(b'=', line.text[line.code()].as_bytes());
    let own = sign.map_or(0, |sign| sign + 1)..line.code().end;
    let is_near =
        |count: usize| count.abs_diff(side) <= 1 || count.abs_diff(side * side) <= side / 2;
    let tally = if sign.is_some() { line.count(own.clone()) } else { line.code_tally };
    let (atoms, characters) = (line.count_atoms(own.clone()), tally.cells + tally.others);
    if !is_near(atoms) && !is_near(characters) {
        return false;
    }
    let bytes = line.text.as_bytes()[own.clone()].iter().zip(&line.classes[own.clone()]);
    let mut others =
        bytes.filter(|(byte, class)| !class.separates() && !byte.is_ascii_alphanumeric());
    let is_placeholder = |(byte, class): (&u8, &Class)| byte.is_ascii() && *class == Class::Empty;
    if !others.by_ref().take(placeholders).all(is_placeholder) || others.next().is_some() {
        return false;
    }

    let name = |bytes: Range<usize>| Name {
        span: Span::new(number, bytes.clone()),
        region: RegionName::new(&line.text[bytes]),
    };
    let are_short =
        || atoms == characters || line.atoms(own.clone()).all(|it| it.len() <= WIDEST_DIGIT);
    if is_near(atoms) && are_short() {
        names.extend(line.atoms(own).map(name));
    } else if is_near(characters) {
        names.extend(line.atoms(own).flatten().map(|at| name(at..at + 1)));
    } else {
        return false;
    }
    true
}

/// Whether two neighbours have the same name, as in nearly every row of a map and no valid row of a board.
/// A few zeros are empty cells.
fn has_runs(names: &[Name]) -> bool {
    let mut runs = names.iter().map(|name| name.region).dedup_with_count();
    runs.any(|(count, name)| count > 1 && name != RegionName::new("0") || count + 1 >= names.len())
}

impl Map {
    fn new(names: Vec<Name>, side: usize, height: usize) -> Map {
        let mut sizes = FxHashMap::with_capacity_and_hasher(side, Default::default());
        for run in names.chunk_by(|one, next| one.region == next.region) {
            *sizes.entry(run[0].region).or_default() += run.len();
        }
        let largest = sizes.values().sorted_unstable().rev().take(side);
        let placed: usize = largest.map(|&size| side.min(size)).sum();
        let misfit = names.len().max(side * side) - placed;
        Map { side, height, names, sizes, misfit, is_in_comment: false }
    }

    pub(in crate::syntax) fn of_comment(comment: &RegionComment, side: usize) -> Map {
        let name = |text: &String| Name { span: comment.span, region: RegionName::new(text) };
        Map { is_in_comment: true, ..Map::new(comment.names.iter().map(name).collect(), side, 1) }
    }

    fn rows(&self) -> impl Iterator<Item = &[Name]> {
        self.names.chunk_by(|one, next| one.span.line == next.span.line)
    }

    /// How many cells a row should have.
    fn width(&self) -> usize {
        self.side * self.side / self.height
    }

    fn starts_with_runs(&self) -> bool {
        self.rows().next().is_some_and(has_runs)
    }

    /// Declared regions may be in any number of pieces. Unlike a solution, they then repeat within a row.
    fn has_regions(&self, is_declared: bool) -> bool {
        let repeats = |row: &&[Name]| !row.iter().map(|name| name.region).all_unique();
        let mut rows_with_repeats =
            self.rows().flat_map(|row| row.chunks(self.side)).filter(repeats);
        self.is_patchy() || is_declared && self.misfit == 0 && rows_with_repeats.nth(1).is_some()
    }

    /// Whether most cells have a neighbour of the same name.
    fn is_patchy(&self) -> bool {
        let region = |at: usize| self.names.get(at).map(|name| name.region);
        let is_alone = |&at: &usize| {
            let others = [at + 1, at.wrapping_sub(1), at + self.side, at.wrapping_sub(self.side)];
            others.into_iter().fold(true, |all, other| all & (region(other) != region(at)))
        };
        (0..self.names.len()).filter(is_alone).count() * CELLS_FOR_A_LONE_ONE <= self.names.len()
    }

    pub(in crate::syntax) fn lines(&self) -> RangeInclusive<usize> {
        self.names[0].span.line..=self.names[self.names.len() - 1].span.line
    }

    /// Its cells, but for those that a long row has too many.
    pub(in crate::syntax) fn placed_cells(&self) -> Arc<[MapCell]> {
        let mut cells = Vec::with_capacity(self.side * self.side);
        for (index, row) in self.rows().enumerate() {
            // A map on one line has all the rows of the board.
            for (part, row) in row.chunks(self.side).take(self.side / self.height).zip(index..) {
                cells.extend(part.iter().enumerate().map(|(column, &Name { span, region })| {
                    MapCell { place: Place::at(row, column), span, region }
                }));
            }
        }
        cells.into()
    }

    pub(in crate::syntax) fn span_of_first_row(&self) -> Span {
        self.rows().next().map_or(self.names[0].span, span_of)
    }

    /// Each cell's region.
    pub(in crate::syntax) fn regions(&self) -> Result<Arc<[RegionName]>, Vec<Problem>> {
        let mut problems = self.problems_of_shape();
        if problems.is_empty() && self.misfit > 0 {
            problems = self.problems_of_sizes();
        }
        if !problems.is_empty() {
            return Err(problems);
        }
        Ok(self.names.iter().map(|name| name.region).collect())
    }

    fn problems_of_shape(&self) -> Vec<Problem> {
        let (rows, expected) = (self.rows().collect_vec(), self.width());
        let mut problems = Vec::new();
        for row in rows.iter().filter(|row| row.len() != expected) {
            problems.push(RuleFault::MapRowLength { cells: row.len(), expected }.at(span_of(row)));
        }
        if rows.len() != self.height {
            problems.push(RuleFault::MapRowCount(rows.len()).at(span_of(rows[rows.len() - 1])));
        }
        problems
    }

    /// Each is at the first cell of its region.
    fn problems_of_sizes(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for &Name { span, region } in self.names.iter().unique_by(|name| name.region) {
            let cells = self.sizes[&region];
            if cells != self.side {
                problems.push(RuleFault::RegionSize { name: region, cells }.at(span));
            }
        }
        problems
    }
}

fn span_of(row: &[Name]) -> Span {
    Span { end: row[row.len() - 1].span.end, ..row[0].span }
}
