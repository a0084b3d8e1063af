//! A bracketed list of a board's worth of cells is a board, wherever its lines break.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::one_line::of_run;
use super::reading::{Context, Reading};
use super::window::Window;
use crate::board::{CLASSIC_SIDE, MAX_SIDE, MIN_SIDE};
use crate::syntax::dialect::Dialect;
use crate::syntax::grid::{Form, Row};
use crate::syntax::line::cut::{Cut, Delimiter};
use crate::syntax::line::lexed::Line;
use crate::syntax::line::symbol::{Class, commonest};

/// A board is a list, or a list of rows.
const DEEPEST: usize = 2;

/// The lists that are no deeper than a board's, the inner ones first, and where the others open that do
/// not close on this line.
fn brackets(line: &Line) -> (Vec<Range<usize>>, Vec<usize>) {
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

pub(super) fn on_line(line: &Line) -> Vec<Range<usize>> {
    brackets(line).0
}

/// The board in a list that opens on line `start` and goes on below it, unless each row has a line.
pub(super) fn read(window: &mut Window<'_>, start: usize, context: Context) -> Option<Reading> {
    let (_, open) = brackets(&*window.line(start)?);
    open.iter().rev().take(DEEPEST).find_map(|&bracket| read_from(window, start, bracket, context))
}

fn read_from(
    window: &mut Window<'_>,
    start: usize,
    bracket: usize,
    context: Context,
) -> Option<Reading> {
    let (mut parts, mut depth, mut atoms) = (Vec::new(), 0, Vec::new());
    while parts.is_empty() || depth > 0 {
        let line = window.line(start + parts.len())?;
        let from = if parts.is_empty() { bracket } else { 0 };
        let close = (from..line.classes.len()).find(|&at| {
            depth += usize::from(line.classes[at] == Class::Open);
            depth -= usize::from(line.classes[at] == Class::Close);
            depth == 0 || depth > DEEPEST
        });
        let body = from..close.unwrap_or(line.classes.len());
        let before = atoms.len();
        atoms.extend(line.atoms(body.clone()).map(|atom| atom.len()));
        let is_row = before == 0
            && (atoms.len() == CLASSIC_SIDE && atoms[0] < CLASSIC_SIDE
                || line.count(body.clone()).delimiters >= MIN_SIDE
                    && line.classes[body.clone()].iter().filter(|&&it| it == Class::Close).count()
                        == 1);
        let is_prose = line
            .words()
            .filter(|word| body.contains(&word.start))
            .map(|word| &line.text[word])
            .dedup()
            .count()
            > 1;
        if depth > DEEPEST || is_row || is_prose || atoms.len() > MAX_SIDE * (MAX_SIDE + 1) {
            return None;
        }
        parts.push((line, body));
    }

    let is_packed = commonest(atoms.iter().copied())?.0 == atoms.len();
    let cut = if is_packed { Cut::Characters } else { Cut::Atoms };
    let (mut rows, mut cells_before) = (Vec::new(), 0);
    for ((line, body), number) in parts.iter().zip(start..) {
        let cells = line.atoms(body.clone()).map(|atom| cut.apply(line, atom, Delimiter::COMMA, 1));
        let (tokens, text) = (cells.flatten().flatten().collect_vec(), Arc::clone(&line.text));
        let row =
            Row { line: number, text, body: body.clone(), index: rows.len(), cells_before, tokens };
        cells_before += row.tokens.len();
        rows.extend((!row.tokens.is_empty()).then_some(row));
    }
    let (width, _) = commonest(rows.iter().map(|row| row.tokens.len()))?;
    let texts = parts.iter().map(|(line, body)| &line.text[body.clone()]).collect_vec();
    let dialect = Dialect::new(CLASSIC_SIDE, cut, Delimiter::COMMA);
    of_run(Form::Wrapped, rows, dialect, &texts, context)
        .filter(|it| ![it.grid.side(), CLASSIC_SIDE].contains(&width))
}

/// How many of the inner lists in `texts` hold neither one cell, a row of a box nor a row. Pairs are
/// coordinates.
pub(super) fn count_uneven<'a>(texts: impl Iterator<Item = &'a str>, side: usize) -> usize {
    let (mut uneven, mut length, mut last) = (0, None::<usize>, b' ');
    for byte in texts.flat_map(str::bytes).filter(|byte| !byte.is_ascii_whitespace()) {
        match Class::of(byte.into()) {
            Class::Open => length = Some(1),
            Class::Close => {
                let cells = length.take().map_or(1, |cells| cells - usize::from(last == b','));
                let fits = side.is_multiple_of(cells) && cells != MIN_SIDE / 2
                    || cells.is_multiple_of(side);
                uneven += usize::from(!fits);
            }
            _ => length = length.map(|cells| cells + usize::from(byte == b',')),
        }
        last = byte;
    }
    uneven
}
