//! Gives a row, or a one-line board, the cells that it lost, or takes out those that it gained.

use std::ops::Range;

use itertools::Itertools;

use super::action::{ActionKind, Draft, Scope};
use super::solution;
use crate::analysis::edit::Edit;
use crate::analysis::explain::Wording;
use crate::analysis::words::{count_of, quoted};
use crate::board::{Digit, Place};
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::solve::slips::{Miscount, Splice};
use crate::syntax::{Form, Grid, Row, Span, Style, Value, commonest};

/// How many places are offered.
const MAX_SPLICES: usize = 3;

/// Takes out one invalid cell of the row at `index`, and the separator that it brought along.
pub(super) fn without_stray(document: &Document, grid: &Grid, index: usize, token: usize) -> Draft {
    let row = &grid.text.rows[index];
    let title = format!("Remove {}", quoted(row.text_of(&row.tokens[token])));
    spliced(document, grid, title, index, &[(token..token + 1, &[])])
}

/// The fixes for the row at `index`, which has the wrong length. The likeliest comes first.
pub(super) fn resized(
    document: &Document,
    grid: &Grid,
    index: usize,
    is_cancelled: IsCancelled<'_>,
) -> Vec<Draft> {
    let (row, side, width) = (&grid.text.rows[index], grid.side(), grid.text.width());
    // A list that is being typed ends in a comma, and not in a cell.
    let is_open = row.tokens.last().is_some_and(|last| last.is_blank(&row.text))
        && !grid.text.dialect.empty.trim().is_empty();
    let count = row.tokens.len() - usize::from(is_open);
    if row.index * side + width > side * side || count == 0 || count == width || count > 2 * width {
        return Vec::new();
    }
    let is_whole = |other: &Row| other.index == row.index || grid.text.is_placed(other);
    let miscount = Miscount {
        puzzle: &grid.puzzle,
        clues: grid.clues.as_ref(),
        is_full: grid.pair.solves.is_some(),
        is_alone: grid.text.rows.len() * width == side * side
            && grid.text.rows.iter().all(is_whole),
        start: row.index * side,
        cells: row.tokens[..count].iter().map(|token| token.value.digit()).collect(),
        width,
    };
    let offsets = match grid.in_record {
        Some(_) => (0..=count.min(width)).collect(),
        None => Style::of(document.text(), grid).offsets(grid, index, count),
    };
    let answer = grid.pair.solves.as_ref().and_then(|_| solution::answer(grid, is_cancelled));
    let before = answer.or_else(|| document.earlier(grid).next());
    let splices = miscount.splices(&offsets, before.as_ref(), is_cancelled);
    let drafts = splices.iter().take(MAX_SPLICES).map(|splice| {
        let surplus = splice.offset..splice.offset + count.saturating_sub(width);
        let scope = if surplus.is_empty() { Scope::Cells } else { Scope::Layout };
        let changes = [(count..row.tokens.len(), &[][..]), (surplus, &splice.inserted)];
        let draft = spliced(document, grid, title(grid, &miscount, splice), index, &changes);
        Draft { scope, ..draft }.preferred_if(splice.is_sure)
    });
    drafts.collect()
}

/// Puts new cells in the place of some of those of the row at `index`, one change after the other.
fn spliced(
    document: &Document,
    grid: &Grid,
    title: String,
    index: usize,
    changes: &[(Range<usize>, &[Option<Digit>])],
) -> Draft {
    let (mut values, first) =
        (grid.text.values().collect_vec(), grid.text.first_index(&grid.text.rows[index]));
    for (old, new) in changes {
        values
            .splice(first + old.start..first + old.end, new.iter().map(|&digit| Value::of(digit)));
    }
    let edits = match grid.in_record {
        Some(_) => changes
            .iter()
            .rev()
            .filter_map(|(old, new)| splice_in_record(grid, index, old, new))
            .collect(),
        None => splice_in_text(document, grid, index, changes),
    };
    Draft { values, ..Draft::new(grid, ActionKind::QuickFix, title, edits) }
}

fn splice_in_text(
    document: &Document,
    grid: &Grid,
    index: usize,
    changes: &[(Range<usize>, &[Option<Digit>])],
) -> Vec<Edit> {
    let (mut style, mut cells) = (Style::of(document.text(), grid), grid.text.texts());
    let first = grid.text.first_index(&grid.text.rows[index]);
    for (old, new) in changes {
        style.splice(grid, index, old.clone(), new.len());
        cells.splice(
            first + old.start..first + old.end,
            new.iter().map(|&digit| grid.text.dialect.symbol(digit)),
        );
    }
    Edit::of_lines(document.text(), style.lines.start, style.render(&cells))
}

/// In a data file, a cell comes and goes with the row's usual separator.
fn splice_in_record(
    grid: &Grid,
    index: usize,
    old: &Range<usize>,
    new: &[Option<Digit>],
) -> Option<Edit> {
    let row = &grid.text.rows[index];
    let (gap, _) = commonest(row.gaps()).filter(|_| old.len() + new.len() > 0)?;
    let cells = new.iter().map(|&digit| grid.text.dialect.symbol(digit));
    let (bytes, text) = match row.tokens.get(old.end) {
        Some(next) => (
            row.tokens[old.start].bytes().start..next.bytes().start,
            cells.map(|it| it + gap).join(""),
        ),
        None => {
            let last_kept = row.tokens.get(old.start.checked_sub(1)?)?;
            (
                last_kept.bytes().end..row.cells_span().end,
                cells.map(|it| gap.to_owned() + &it).join(""),
            )
        }
    };
    Some(Edit::new(Span::new(row.line, bytes), text))
}

fn title(grid: &Grid, miscount: &Miscount<'_>, splice: &Splice) -> String {
    let Miscount { start, width, ref cells, .. } = *miscount;
    let place = Place::from_index(start + splice.offset.min(width - 1), grid.side());
    let at = format!("{} {place}", if splice.offset < width { "at" } else { "after" });
    let name = |digit| Wording::of(grid).name(digit);
    match (splice.inserted.as_slice(), cells.len().saturating_sub(width)) {
        ([], 1) => match cells[splice.offset] {
            Some(digit) => format!("Remove the {} {at}", name(digit)),
            None => format!("Remove the empty cell {at}"),
        },
        ([], surplus) => format!("Remove {surplus} cells {at}"),
        (&[Some(digit)], _) => format!("Insert {} {at}", name(digit)),
        (inserted, _) if inserted.iter().any(Option::is_some) => {
            format!("Put back {} cells {at}", inserted.len())
        }
        (inserted, _) => {
            let padding = count_of(inserted.len(), "empty cell");
            match grid.text.form {
                Form::Rows => format!("Pad row {} with {padding} {at}", place.row() + 1),
                _ => format!("Insert {padding} {at}"),
            }
        }
    }
}
