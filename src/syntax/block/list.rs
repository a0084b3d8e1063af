//! A bracketed list of a board's worth of cells is a board, wherever its lines break.

use std::sync::Arc;

use itertools::Itertools;

use super::one_line::of_run;
use super::window::Window;
use crate::board::MAX_SIDE;
use crate::syntax::grid::{Form, Grid, Row};
use crate::syntax::line::cut::{Cut, Delimiter};
use crate::syntax::line::symbol::{Class, commonest};

/// How many cells a list may be off by, and still be taken for a board.
const MOST_SLIPS: usize = 3;

/// The board in a list that opens on line `start` and goes on below it, unless each row has a line.
pub(super) fn read(window: &mut Window<'_>, start: usize) -> Option<Grid> {
    let first = window.line(start)?;
    let mut open = Vec::new();
    for at in first.code() {
        match first.classes[at] {
            Class::Open => open.push(at),
            Class::Close => _ = open.pop(),
            _ => {}
        }
    }
    // A board is a list, or a list of rows.
    open.iter().rev().take(2).find_map(|&bracket| read_from(window, start, bracket))
}

fn read_from(window: &mut Window<'_>, start: usize, bracket: usize) -> Option<Grid> {
    let (mut parts, mut depth) = (Vec::new(), 0);
    // How many atoms each inner list has.
    let mut inner: Vec<usize> = Vec::new();
    for number in start.. {
        let line = window.line(number)?;
        let from = if number == start { bracket } else { 0 };
        let mut end = line.classes.len();
        for at in from..line.classes.len() {
            match line.classes[at] {
                Class::Open if depth == 2 => return None,
                Class::Open => {
                    depth += 1;
                    inner.extend((depth == 2).then_some(0));
                }
                Class::Close if depth == 1 => {
                    (depth, end) = (0, at);
                    break;
                }
                Class::Close => depth -= 1,
                class
                    if depth == 2
                        && !class.separates()
                        && (at == 0 || line.classes[at - 1].separates()) =>
                {
                    *inner.last_mut()? += 1;
                }
                _ => {}
            }
        }
        let atoms = line.atoms(from..end).collect_vec();
        let is_prose = |atom: &std::ops::Range<usize>| {
            atom.len() > MAX_SIDE || atom.len() > 3 && line.is_word(atom.clone())
        };
        let is_row = atoms.len() == 9 && atoms.iter().all(|atom| atom.len() < 9);
        if atoms.iter().any(is_prose) || parts.is_empty() && is_row {
            return None;
        }
        if !atoms.is_empty() {
            parts.push((number, line, from..end, atoms));
        }
        if depth == 0 {
            break;
        }
    }

    let atoms = || parts.iter().flat_map(|(.., atoms)| atoms);
    let is_packed = commonest(atoms().map(|atom| atom.len()))?.0 == atoms().count();
    let cut = if is_packed { Cut::Characters } else { Cut::Atoms };
    let (mut rows, mut cells_before) = (Vec::new(), 0);
    for (number, line, body, _) in &parts {
        let tokens = line
            .atoms(body.clone())
            .flat_map(|atom| cut.apply(line, atom, Delimiter::COMMA, 1))
            .flatten()
            .collect_vec();
        let (text, length) = (Arc::clone(&line.text), tokens.len());
        rows.push(Row {
            line: *number,
            text,
            body: body.clone(),
            index: rows.len(),
            cells_before,
            tokens,
        });
        cells_before += length;
    }
    let (usual_width, _) = commonest(rows.iter().map(|row| row.tokens.len()))?;
    let (_, grid) = of_run(Form::Wrapped, rows, cut, Delimiter::COMMA)?;
    let (side, slips) = (grid.side(), cells_before.abs_diff(grid.width()));
    // Rows of the wrong lengths that add up would put cells in the wrong places.
    let uneven = inner.iter().map(|&length| length.abs_diff(side)).sum::<usize>();
    let is_by_rows = usual_width == side || usual_width == 9;
    (!is_by_rows && slips <= MOST_SLIPS && (uneven == slips || inner.is_empty())).then_some(grid)
}
