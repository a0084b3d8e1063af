//! A bracketed list of a board's worth of cells is a board, wherever its lines break.

use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;

use super::context::Context;
use super::judged::Judged;
use super::one_line::{self, MAX_LIST_DEPTH};
use super::window::Window;
use crate::board::MIN_SIDE;
use crate::syntax::{Class, Cut, Form, Line, Row, commonest};

/// A line, and what it has of a list.
type Part = (Rc<Line>, Range<usize>);

/// The board in a list that opens on line `start` and goes on below it, unless each row has a line.
pub(super) fn read(window: &Window<'_>, start: usize, context: Context) -> Option<Judged> {
    let line = window.line(start).filter(|line| line.has(line.code(), Class::Open))?;
    let innermost = one_line::lists(&line).open.into_iter().rev().take(MAX_LIST_DEPTH);
    innermost.filter_map(|bracket| parts(window, start, bracket)).find_map(|parts| {
        let atoms = || parts.iter().flat_map(|(line, body)| line.atoms(body.clone()));
        // Nine strings of nine characters.
        let is_packed = commonest(atoms().map(|atom| atom.len()))?.0 == atoms().count();
        let cut = if is_packed { Cut::Characters } else { Cut::Atoms };
        let rows = rows(&parts, start, cut);
        let (width, _) = commonest(rows.iter().map(|row| row.tokens.len()))?;
        one_line::of_cells(Form::Wrapped, rows, cut, context)
            .filter(|it| it.reading.side() != width)
    })
}

fn rows(parts: &[Part], start: usize, cut: Cut) -> Vec<Row> {
    let (mut rows, mut cells_before) = (Vec::new(), 0);
    for ((line, body), number) in parts.iter().zip(start..) {
        let cells = line.atoms(body.clone()).filter_map(|atom| cut.apply(line, atom, 1));
        let tokens = cells.flatten().collect_vec();
        if !tokens.is_empty() {
            let (text, body, count) = (line.text.clone(), body.clone(), tokens.len());
            rows.push(Row { line: number, text, body, index: rows.len(), cells_before, tokens });
            cells_before += count;
        }
    }
    rows
}

/// What each line has of the list that opens at byte `bracket`, if it closes and holds no code.
fn parts(window: &Window<'_>, start: usize, bracket: usize) -> Option<Vec<Part>> {
    let (mut parts, mut depth) = (Vec::new(), 0);
    while parts.is_empty() || depth > 0 {
        let line = window.line(start + parts.len())?;
        let from = if parts.is_empty() { bracket } else { 0 };
        let close = (from..line.classes.len()).find(|&at| {
            depth += usize::from(line.classes[at] == Class::Open);
            depth -= usize::from(line.classes[at] == Class::Close);
            depth == 0 || depth > MAX_LIST_DEPTH
        });
        let body = from..close.unwrap_or(line.classes.len());
        // One word may be its empty cell.
        let words = line.words.iter().filter(|word| body.contains(&word.start));
        let has_code = !words.map(|word| &line.text[word.clone()]).all_equal();
        // The first row of a list of rows stands beside its bracket, or on the next line.
        let closers = line.classes[body.clone()].iter().filter(|&&class| class == Class::Close);
        let is_first_row =
            parts.len() <= 1 && closers.count() == 1 && line.tally.delimiters >= MIN_SIDE;
        if depth > MAX_LIST_DEPTH || is_first_row || has_code {
            return None;
        }
        parts.push((line, body));
    }
    Some(parts)
}
