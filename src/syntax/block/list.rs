//! A bracketed list of a board's worth of cells is a board, wherever its lines break.

use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;

use super::one_line;
use super::reading::{Context, Reading};
use super::window::Window;
use crate::board::MIN_SIDE;
use crate::syntax::{Class, Cut, Form, Line, Row, commonest};

/// A board is a list, or a list of rows.
const DEEPEST: usize = 2;
/// A list of so many numbers is a cell's coordinates.
const PAIR: usize = 2;

/// The lists that are no deeper than a board's, the inner ones first, and where the others open that do
/// not close on this line.
pub(super) fn brackets(line: &Line) -> (Vec<Range<usize>>, Vec<usize>) {
    let (mut lists, mut open) = (Vec::new(), Vec::<(usize, usize)>::new());
    for (at, &class) in line.classes.iter().enumerate() {
        if class == Class::Open {
            open.push((at, 1));
        } else if class == Class::Close
            && let Some((start, depth)) = open.pop()
        {
            lists.extend((depth <= DEEPEST).then_some(start..at + 1));
            open.last_mut().into_iter().for_each(|outer| outer.1 = outer.1.max(depth + 1));
        }
    }
    (lists, open.into_iter().map(|(at, _)| at).collect())
}

/// The board in a list that opens on line `start` and goes on below it, unless each row has a line.
pub(super) fn read(window: &Window<'_>, start: usize, context: Context) -> Option<Reading> {
    let (_, open) = brackets(&*window.line(start).filter(|line| !line.is_all_cells())?);
    open.iter().rev().take(DEEPEST).find_map(|&bracket| {
        let parts = parts(window, start, bracket)?;
        let atoms = || parts.iter().flat_map(|(line, body)| line.atoms(body.clone()));
        let is_packed = commonest(atoms().map(|atom| atom.len()))?.0 == atoms().count();
        let cut = if is_packed { Cut::Characters } else { Cut::Atoms };
        let (mut rows, mut cells_before) = (Vec::new(), 0);
        for ((line, body), number) in parts.iter().zip(start..) {
            let cells = line.atoms(body.clone()).filter_map(|atom| cut.apply(line, atom, 1));
            let (tokens, text) = (cells.flatten().collect_vec(), line.text.clone());
            let row = Row {
                line: number,
                text,
                body: body.clone(),
                index: rows.len(),
                cells_before,
                tokens,
            };
            cells_before += row.tokens.len();
            rows.extend((!row.tokens.is_empty()).then_some(row));
        }
        let (width, _) = commonest(rows.iter().map(|row| row.tokens.len()))?;
        one_line::of_cells(Form::Wrapped, rows, cut, context).filter(|it| it.grid.side() != width)
    })
}

/// What each line has of the list that opens at byte `bracket`, if it closes and holds no code.
fn parts(
    window: &Window<'_>,
    start: usize,
    bracket: usize,
) -> Option<Vec<(Rc<Line>, Range<usize>)>> {
    let (mut parts, mut depth) = (Vec::new(), 0);
    while parts.is_empty() || depth > 0 {
        let line = window.line(start + parts.len())?;
        let from = if parts.is_empty() { bracket } else { 0 };
        let close = (from..line.classes.len()).find(|&at| {
            depth += usize::from(line.classes[at] == Class::Open);
            depth -= usize::from(line.classes[at] == Class::Close);
            depth == 0 || depth > DEEPEST
        });
        let body = from..close.unwrap_or(line.classes.len());
        let words = line.words().filter(|word| body.contains(&word.start));
        let closers = line.classes[body.clone()].iter().filter(|&&class| class == Class::Close);
        // The first row of a list of rows stands beside its bracket, or on the next line.
        let is_row = parts.len() <= 1 && closers.count() == 1 && line.tally.delimiters >= MIN_SIDE;
        if depth > DEEPEST || is_row || !words.map(|word| &line.text[word]).all_equal() {
            return None;
        }
        parts.push((line, body));
    }
    Some(parts)
}

/// How many of the inner lists hold neither one cell, a row of a box nor rows.
pub(super) fn count_uneven(rows: &[Row], side: usize) -> usize {
    let parted = rows.iter().filter(|row| !row.is_packed());
    let lists = parted.flat_map(|row| row.text[row.body.clone()].split(['[', '{', '(']).skip(1));
    let inner = lists.filter_map(|list| Some(list.split_once([']', '}', ')'])?.0));
    let lengths = inner.map(|list| list.split_terminator(',').count().max(1));
    lengths
        .filter(|&it| it == PAIR || !(side.is_multiple_of(it) || it.is_multiple_of(side)))
        .count()
}
