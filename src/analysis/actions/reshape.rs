//! Gives a row, or a one-line board, the cells that it lost, or takes out those that it gained.

use itertools::Itertools;

use super::action::{ActionKind, Draft, Scope, first_index, value_of};
use super::margins::count_class;
use super::pieces::{Pieces, is_ink};
use super::verdict::Words;
use crate::analysis::edit::Edit;
use crate::analysis::words::{count_of, quoted};
use crate::board::Place;
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::solve::slips::{Miscount, Splice};
use crate::syntax::{Class, Form, Grid, Lines, Row, comment_start};

/// How many places are offered.
const MAX_SPLICES: usize = 3;

/// Takes out one invalid cell, and the separator that it brought along.
pub(super) fn without_stray(grid: &Grid, row: &Row, index: usize) -> Draft {
    let title = format!("Remove {}", quoted(row.text_of(&row.tokens[index])));
    let mut bytes = row.tokens[index].bytes();
    let gaps = row.gaps().collect_vec();
    let before = index.checked_sub(1).map(|gap| gaps[gap].len());
    match (before, gaps.get(index).map(|gap| gap.len())) {
        (Some(before), after) if after.is_none_or(|after| before <= after) => bytes.start -= before,
        (_, after) => bytes.end += after.unwrap_or(0),
    }
    let edit = Edit::of_line(row, &[&row.text[..bytes.start], &row.text[bytes.end..]].concat());
    let mut draft = Draft::new(grid, ActionKind::QuickFix, title, vec![edit]);
    draft.values.remove(first_index(grid, row) + index);
    draft
}

/// The fixes for a row of the wrong length, the likeliest first.
pub(super) fn resized(
    document: &Document,
    grid: &Grid,
    row: &Row,
    is_cancelled: IsCancelled<'_>,
) -> Vec<Draft> {
    let (side, width) = (grid.side(), grid.width());
    // A list that is being typed ends in a comma, and not in a cell.
    let is_open = row.tokens.last().is_some_and(|last| last.is_blank(&row.text))
        && !grid.dialect.empty.trim().is_empty();
    let count = row.tokens.len() - usize::from(is_open);
    if row.index * side + width > side * side || count == 0 || count == width || count > 2 * width {
        return Vec::new();
    }
    let shape = Shape::of(document, grid, row, count);
    let is_whole = |other: &Row| other.line == row.line || grid.is_placed(other);
    let miscount = Miscount {
        puzzle: &grid.puzzle,
        is_alone: grid.rows.len() * width == side * side && grid.rows.iter().all(is_whole),
        start: row.index * side,
        cells: row.tokens[..count].iter().map(|token| token.value.digit()).collect(),
        width,
    };
    let before = document.earlier(grid).next();
    let splices = miscount.splices(&shape.offsets(), before.as_ref(), is_cancelled);
    let drafts = splices.iter().take(MAX_SPLICES).map(|splice| {
        let edits = vec![Edit::of_line(row, &shape.line(grid, splice))];
        let mut draft =
            Draft::new(grid, ActionKind::QuickFix, title(grid, &miscount, splice), edits);
        let (first, surplus) = (first_index(grid, row), count.saturating_sub(width));
        draft.values.drain(first + count..first + row.tokens.len());
        let at = first + splice.offset;
        draft.values.splice(at..at + surplus, splice.inserted.iter().copied().map(value_of));
        let scope = if surplus > 0 { Scope::Layout } else { Scope::Cells };
        Draft { scope, ..draft }.preferred_if(splice.is_sure)
    });
    drafts.collect()
}

fn title(grid: &Grid, miscount: &Miscount<'_>, splice: &Splice) -> String {
    let Miscount { start, width, ref cells, .. } = *miscount;
    let place = Place::from_index(start + splice.offset.min(width - 1), grid.side());
    let at = format!("{} {place}", if splice.offset < width { "at" } else { "after" });
    let name = |digit| Words(grid).name(digit);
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
            match grid.form {
                Form::Rows => format!("Pad row {} with {padding} {at}", place.row() + 1),
                _ => format!("Insert {padding} {at}"),
            }
        }
    }
}

/// The row as it is, and how it should be spaced.
struct Shape<'a> {
    own: Pieces<'a>,
    /// What stands between the cells of a whole row.
    gaps: Vec<&'a str>,
    /// Whether all whole rows have just those gaps, and none pads its cells.
    is_regular: bool,
    tail: String,
}

impl<'a> Shape<'a> {
    fn of(document: &Document, grid: &'a Grid, row: &'a Row, count: usize) -> Shape<'a> {
        let own = Pieces::of(row, count);
        let whole = grid.rows.iter().filter(|row| grid.is_placed(row));
        let whole = whole.map(Pieces::of_all).collect_vec();
        let Some(model) = whole.get(whole.len() / 2) else {
            let gaps = usual_gaps(&own.gaps, grid);
            return Shape { tail: own.tail.to_owned(), own, gaps, is_regular: false };
        };
        let is_regular = whole.iter().all(|other| other.gaps == model.gaps);
        let tail = closed(document, grid, row, own.tail, model.tail);
        Shape { own, gaps: model.gaps.clone(), is_regular, tail }
    }

    /// Where cells can go in or come out so that the others stay between their bars, or else anywhere.
    fn offsets(&self) -> Vec<usize> {
        let all = 0..=self.own.cells.len().min(self.gaps.len() + 1);
        let fitting = |is_exact: bool| {
            all.clone().filter(|&offset| self.fitted_gaps(offset, is_exact).is_some()).collect_vec()
        };
        let choices = [self.is_regular, false].map(fitting);
        choices.into_iter().find(|found| !found.is_empty()).unwrap_or_else(|| all.collect())
    }

    /// The row's own gaps after a splice at `offset`, if they then are like those of a whole row.
    fn fitted_gaps(&self, offset: usize, is_exact: bool) -> Option<Vec<&'a str>> {
        let (own, wanted) = (self.own.gaps.len(), self.gaps.len());
        // A cell comes and goes with the gap after it, or the one before it.
        let starts = [offset, offset.saturating_sub(1)].into_iter();
        starts.filter(|&at| at <= own.min(wanted)).find_map(|at| {
            let mut gaps = self.own.gaps.clone();
            let added = self.gaps[at..at + wanted.saturating_sub(own)]
                .iter()
                .map(|gap| unpadded(gap, is_exact));
            gaps.splice(at..at + own.saturating_sub(wanted), added);
            let is_like =
                |(a, b): (&&str, &&str)| if is_exact { a == b } else { a.trim() == b.trim() };
            gaps.iter().zip(&self.gaps).all(is_like).then_some(gaps)
        })
    }

    fn line(&self, grid: &Grid, splice: &Splice) -> String {
        let own_gaps = self.fitted_gaps(splice.offset, false).filter(|_| !self.is_regular);
        let is_padded = grid.rows.iter().flat_map(Row::gaps).any(|gap| gap.contains("  "));
        let width = if is_padded && !self.is_regular {
            grid.dialect.alphabet.width(grid.side())
        } else {
            0
        };
        let inserted =
            splice.inserted.iter().map(|&it| format!("{:>width$}", grid.dialect.symbol(it)));
        let mut cells = self.own.cells.iter().map(|&cell| cell.to_owned()).collect_vec();
        let surplus = cells.len().saturating_sub(self.gaps.len() + 1);
        cells.splice(splice.offset..splice.offset + surplus, inserted);
        let gaps = own_gaps.unwrap_or_else(|| self.gaps.clone());
        let cells: String = cells.iter().map(String::as_str).interleave(gaps).collect();
        [self.own.lead, &cells, &self.tail].concat()
    }
}

/// The gap with at most one space at each end, unless it is to stay as it is.
fn unpadded(mut gap: &str, stays: bool) -> &str {
    while !stays && gap.starts_with("  ") {
        gap = &gap[1..];
    }
    while !stays && gap.ends_with("  ") {
        gap = &gap[..gap.len() - 1];
    }
    gap
}

/// The gaps of a whole row where there is none to copy. On one line, rows may have a gap of their own.
fn usual_gaps<'a>(own: &[&'a str], grid: &Grid) -> Vec<&'a str> {
    let side = grid.side();
    let ranked =
        own.iter().copied().counts().into_iter().sorted_by_key(|&(gap, count)| (count, gap));
    let ranked = ranked.rev().collect_vec();
    let gap = ranked.first().map_or("", |&(gap, _)| gap);
    let between_rows = ranked.iter().find(|&&(_, count)| count + 1 == side).map_or(gap, |it| it.0);
    (1..grid.width()).map(|at| if at % side == 0 { between_rows } else { gap }).collect()
}

/// The frame at the start of a row's tail, and the rest.
fn split_frame(tail: &str) -> (&str, &str) {
    let end = tail.find(is_ink).unwrap_or(tail.len()).min(comment_start(tail));
    tail.split_at(tail[..end].trim_end().len())
}

/// The row's tail, with the end of its frame if it was typed only so far.
fn closed(document: &Document, grid: &Grid, row: &Row, own: &str, model: &str) -> String {
    let closes = |c: char| matches!(Class::of(c), Class::Bar | Class::Close | Class::Quote);
    let ((frame, rest), (wanted, _)) = (split_frame(own), split_frame(model));
    if frame.contains(closes) || !wanted.contains(closes) {
        return own.to_owned();
    }
    let mut frame = wanted.to_owned();
    if row.index + 1 == grid.side() && count_class(wanted, Class::Close) > 0 {
        // The last row of a list has no comma, and ends the list unless the next line does.
        frame.truncate(frame.trim_end_matches(',').len());
        let next = document.text().line(row.line + 1).unwrap_or_default();
        let is_ended = next.trim_start().starts_with(|c| Class::of(c) == Class::Close);
        let first = grid.first_row();
        let open = count_class(&first.text[..first.cells_span().start], Class::Open);
        if !is_ended && open > count_class(&frame, Class::Close) {
            frame.extend(frame.chars().next_back());
        }
    }
    frame + rest.trim_end()
}
