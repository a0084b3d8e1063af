//! Writes cells into columns that are just wide enough, and stretches the frame to match.

use std::collections::HashMap;

use itertools::Itertools;

use super::margins::{border, framed_lines};
use super::pieces::Pieces;
use crate::analysis::edit::Edit;
use crate::board::Place;
use crate::document::Text;
use crate::syntax::{self, Class, Form, Grid, Lines};

/// The most spaces that set boxes apart where no bars do.
const MAX_BOX_GAP: usize = 3;

/// The edits that put `texts` in the cells of a well-formed board.
pub(super) fn realigned(text: &Text, grid: &Grid, texts: Vec<(Place, String)>) -> Vec<Edit> {
    let rows = grid.rows.iter().map(Pieces::of_all).collect_vec();
    let has_columns = !rows[0].gaps.iter().any(|gap| gap.contains([',', ';', '\t']));
    if grid.form != Form::Rows || !has_columns {
        return Edit::of_texts(grid, texts);
    }
    let cells = new_cells(grid, &rows, texts.into_iter().collect());
    let widths =
        (0..grid.side()).map(|at| cells.iter().map(|row| width(&row[at])).max().unwrap_or(1));
    let table = Table { widths: widths.collect(), spacings: spacings(grid, &rows) };

    // The frame was drawn for the rows that agree on where their bars are.
    let bars = |row: &Pieces<'_>| table.write(row, &cells[0]).1.bars;
    let usual = rows.iter().map(bars).counts();
    let model = rows.iter().rev().max_by_key(|row| usual[&bars(row)]).unwrap_or(&rows[0]);
    let anchors = table.write(model, &cells[0]).1.columns;

    let mut edits = Vec::new();
    for number in framed_lines(text, grid) {
        let old = text.line(number).unwrap_or_default();
        let new = match grid.rows.iter().position(|row| row.line == number) {
            Some(index) => table.write(&rows[index], &cells[index]).0,
            None if syntax::is_frame(&old) || syntax::is_frame(border(&old)) => {
                stretched(&old, &anchors)
            }
            None => continue,
        };
        if new != old {
            edits.push(Edit::between(number, &old, &new));
        }
    }
    edits
}

fn width(text: &str) -> usize {
    text.chars().count()
}

fn new_cells(grid: &Grid, rows: &[Pieces<'_>], texts: HashMap<Place, String>) -> Vec<Vec<String>> {
    // Beside pencil marks, a blank is a cell only if it has bars of its own.
    let is_boxed = rows[0].gaps.iter().all(|gap| !gap.trim().is_empty());
    let mut cells = vec![Vec::new(); rows.len()];
    for ((row, pieces), cells) in grid.rows.iter().zip(rows).zip(&mut cells) {
        for (offset, (token, whole)) in row.tokens.iter().zip(&pieces.bytes).enumerate() {
            let own =
                texts.get(&row.place(offset, grid.side())).map_or(row.text_of(token), |new| new);
            let own = if own.trim().is_empty() && !is_boxed { "." } else { own };
            let bytes = token.bytes();
            cells.push(
                [&row.text[whole.start..bytes.start], own, &row.text[bytes.end..whole.end]]
                    .concat(),
            );
        }
    }
    cells
}

/// What stands before, between or after cells: spaces, then bars or anything else, then spaces.
fn parted(gap: &str) -> (usize, &str, usize) {
    let rest = gap.trim_start_matches(' ');
    let core = rest.trim_end_matches(' ');
    (gap.len() - rest.len(), core, rest.len() - core.len())
}

impl Pieces<'_> {
    fn around(&self) -> impl Iterator<Item = &str> {
        [self.lead].into_iter().chain(self.gaps.iter().copied()).chain([self.tail])
    }
}

/// For the lead, each gap and the tail: the spaces before and after its bars, without any padding.
fn spacings(grid: &Grid, rows: &[Pieces<'_>]) -> Vec<(usize, usize)> {
    let side = grid.side();
    let parts = rows.iter().map(|row| row.around().map(parted).collect_vec()).collect_vec();
    let least = |at: usize| {
        let written =
            parts.iter().map(|row| row[at]).filter(|part| at < side || !part.1.is_empty());
        let spaces = written.map(|(before, _, after)| (before, after));
        spaces.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap_or_default()
    };
    let mut spacings = (0..=side).map(least).collect_vec();
    let is_plain = |at: usize| parts[0][at].1.is_empty();

    if (1..side).any(|at| is_plain(at) && spacings[at].0 == 0) {
        // Packed cells need parting.
        for (at, (before, after)) in spacings.iter_mut().enumerate() {
            *before += usize::from(at > 0 && (at < side || *before == 0));
            *after = (*after).max(usize::from(!is_plain(at) && at < side));
        }
    } else if grid.has_marks() {
        let columns = grid.puzzle.rules().boxes.map_or(side, |boxes| boxes.columns);
        let (outer, inner): (Vec<usize>, Vec<usize>) = (1..side).partition(|at| at % columns == 0);
        let between_boxes = outer.iter().map(|&at| spacings[at].0).min().unwrap_or(1);
        let is_meant = inner.iter().all(|&at| spacings[at].0 < between_boxes);
        for (at, (before, after)) in spacings.iter_mut().enumerate().skip(1) {
            let is_wide = is_meant && is_plain(at) && outer.contains(&at);
            *before = (*before).min(if is_wide { between_boxes.min(MAX_BOX_GAP) } else { 1 });
            *after = (*after).min(1);
        }
    }
    spacings
}

struct Table {
    widths: Vec<usize>,
    spacings: Vec<(usize, usize)>,
}

/// Where the parts of a row were, in characters.
#[derive(Default)]
struct Moves {
    bars: Vec<usize>,
    /// The old and the new column of each cell and each bar, and of the row's end.
    columns: Vec<(usize, usize)>,
}

impl Table {
    fn write(&self, row: &Pieces<'_>, cells: &[String]) -> (String, Moves) {
        let (mut line, mut moves, mut old) = (String::new(), Moves::default(), 0);
        for (at, gap) in row.around().enumerate() {
            let ((own_before, core, own_after), (before, after)) = (parted(gap), self.spacings[at]);
            let is_last = at == cells.len();
            if is_last && core.is_empty() {
                moves.columns.push((old, width(&line)));
                line.truncate(line.trim_end_matches(' ').len());
                break;
            }
            // A label keeps its own indentation.
            line += &" ".repeat(if at == 0 && !core.is_empty() { own_before } else { before });
            if !core.is_empty() {
                moves.bars.push(old + own_before);
                moves.columns.push((old + own_before, width(&line)));
                line += core;
                line += &" ".repeat(if is_last { own_after } else { after });
            }
            old += width(gap);
            if !is_last {
                moves.columns.push((old, width(&line)));
                line += &format!("{:1$}", cells[at], self.widths[at]);
                old += width(row.cells[at]);
            }
        }
        (line, moves)
    }
}

/// A border or a line of labels, with what stood in each old column moved to the new one.
fn stretched(line: &str, anchors: &[(usize, usize)]) -> String {
    let is_stroke = |c: char| matches!(c, '-' | '=' | '_' | '~' | '─' | '━' | '═' | '╌' | '┄');
    let is_rule = line.contains(is_stroke);
    let is_fill = |&c: &char| if is_rule { is_stroke(c) } else { Class::of(c) == Class::Space };
    let old = line.chars().collect_vec();
    let (mut new, mut passed) = (Vec::new(), 0);
    for &(from, to) in anchors {
        let end = from.clamp(passed, old.len());
        let mut piece = old[passed..end].to_vec();
        // Words are not taken apart: the next piece with a stroke makes up for one without.
        let wanted = to.saturating_sub(new.len() + from.saturating_sub(old.len()));
        while piece.len() > wanted.max(1)
            && let Some(at) = piece.iter().rposition(is_fill)
        {
            piece.remove(at);
        }
        let missing = wanted.saturating_sub(piece.len());
        match piece.iter().rposition(is_fill) {
            Some(at) => drop(piece.splice(at..at, vec![piece[at]; missing])),
            None if !is_rule => piece.extend(vec![' '; missing]),
            None => {}
        }
        new.extend(piece);
        passed = end;
    }
    let new: String = new.iter().chain(&old[passed..]).collect();
    if line.ends_with(' ') { new } else { new.trim_end().to_owned() }
}
