//! Gives a row whose spacing has drifted the shape of the board's other rows.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;

use crate::analysis::edit::Edit;
use crate::analysis::trial::Trial;
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::syntax::{Block, Class, Cut, Form, Grid, Row};

/// Where boards touch, tidying one can make it safe to tidy the one above, so that gets more tries.
const PASSES: usize = 3;

/// The edits for the rows among `lines`.
pub(crate) fn format(
    document: &Document,
    lines: Range<usize>,
    is_cancelled: IsCancelled<'_>,
) -> Vec<Edit> {
    let blocks = document.blocks_in(lines.clone()).take_while(|_| !is_cancelled());
    let mut untidy = blocks
        .map(|located| {
            (located.block.start.line..located.block.end.line, edits_for(&located.block))
        })
        .filter(|(_, edits)| !edits.is_empty())
        .collect_vec();
    let (mut tidied, mut all) = (document.clone(), Vec::new());
    for _ in 0..PASSES {
        let waiting = untidy.len();
        untidy.retain_mut(|(own_lines, edits)| {
            if is_cancelled() {
                return false;
            }
            let Some(after) = try_out(&tidied, own_lines.clone(), edits) else { return true };
            tidied = after;
            all.extend(edits.drain(..).filter(|edit| lines.contains(&edit.range.start.line)));
            false
        });
        if untidy.len() == waiting {
            break;
        }
    }
    all.sort_by_key(|edit| edit.range.start);
    all
}

/// The document after the edits to the board on `lines`, if that is then tidy and reads as it did.
fn try_out(document: &Document, lines: Range<usize>, edits: &[Edit]) -> Option<Document> {
    let trial = Trial::new(document, edits);
    let is_tidy = trial.after.blocks_in(lines).all(|located| edits_for(&located.block).is_empty());
    (is_tidy && trial.keeps_cells()).then_some(trial.after)
}

fn edits_for(block: &Block) -> Vec<Edit> {
    // Where spaces are cells, there is no spacing to mend.
    let has_spacing =
        |grid: &&Grid| grid.form == Form::Rows && !matches!(grid.dialect.cut, Cut::Columns { .. });
    block.grids().iter().filter(has_spacing).flat_map(edits_for_board).collect()
}

fn edits_for_board(grid: &Grid) -> Vec<Edit> {
    let rows = grid
        .rows
        .iter()
        .filter(|row| grid.is_placed(row) && row.count_invalid() == 0)
        .collect_vec();
    if rows.windows(2).all(|pair| spacing(pair[0]).eq(spacing(pair[1]))) {
        return Vec::new();
    }
    let Some((model, alignment)) = find_model(&rows) else { return Vec::new() };
    let margins = [lead, tail].map(|side| majority(rows.iter().map(|row| &row.text[side(row)])));
    // Pencil marks are laid out in many ways, centred for one. Bars that line up show that it is meant.
    let is_meant = |row: &Row| {
        grid.has_marks() && !bar_columns(row).is_empty() && bar_columns(row) == bar_columns(model)
    };
    let reshaped = rows
        .iter()
        .filter(|row| !is_meant(row))
        .map(|row| (row, reshaped(row, model, alignment, margins)));
    reshaped
        .filter(|(row, text)| **text != *row.text)
        .map(|(row, text)| Edit::of_line(row, &text))
        .collect()
}

/// All that stands around and between the cells.
fn spacing(row: &Row) -> impl Iterator<Item = &str> {
    row.gaps().chain([&row.text[lead(row)], &row.text[tail(row)]])
}

fn bar_columns(row: &Row) -> Vec<usize> {
    row.text[..row.body.end]
        .chars()
        .positions(|character| Class::of(character) == Class::Bar)
        .collect()
}

/// The ways in which rows with cells of several widths can look even.
#[derive(Clone, Copy)]
enum Alignment {
    /// The same text stands between the cells.
    Gaps,
    /// The cells start in the same columns.
    Starts,
    /// The cells end in the same columns.
    Ends,
}

impl Alignment {
    /// What two rows have in common if they are aligned in this way.
    fn shape(self, row: &Row) -> (Vec<usize>, Vec<Cow<'_, str>>) {
        match self {
            Alignment::Gaps => (Vec::new(), row.gaps().map(Cow::from).collect()),
            _ => (self.pitches(row), row.gaps().map(|gap| without_spaces(gap).into()).collect()),
        }
    }

    /// How many characters it is from each cell to the next.
    fn pitches(self, row: &Row) -> Vec<usize> {
        let edges = row.tokens.iter().map(|token| match self {
            Alignment::Ends => token.bytes().end,
            _ => token.bytes().start,
        });
        edges.tuple_windows().map(|(from, to)| row.text[from..to].chars().count()).collect()
    }
}

/// The row that most others are like, if more are like it than like any other.
fn find_model<'a>(rows: &[&'a Row]) -> Option<(&'a Row, Alignment)> {
    let commonest = |alignment: Alignment| {
        let shapes = rows.iter().map(|row| alignment.shape(row)).collect_vec();
        let support = shapes.iter().map(|own| shapes.iter().filter(|shape| *shape == own).count());
        let best = rows.iter().zip(support).max_set_by_key(|&(_, support)| support);
        let &(&model, support) = best.first()?;
        let has_rival = best.len() > support;
        Some((support, (support > 1 && !has_rival).then_some((model, alignment))))
    };
    let choices = [Alignment::Gaps, Alignment::Starts, Alignment::Ends].into_iter();
    choices.filter_map(commonest).min_by_key(|&(support, _)| std::cmp::Reverse(support))?.1
}

/// `margins` is what most rows have before their first cell, and after their last.
fn reshaped(row: &Row, model: &Row, alignment: Alignment, margins: [Option<&str>; 2]) -> String {
    let span = row.cells_span();
    let own = &row.text[span.bytes()];
    let is_tidy = alignment.shape(row) == alignment.shape(model);
    let cells = if is_tidy { own.to_owned() } else { respaced(row, model, alignment) };
    // Quotes and commas are more than spacing, unless the row has none yet.
    let keeps_marks = punctuation(own).is_empty() || punctuation(own) == punctuation(&cells);
    let cells = if keeps_marks { &cells } else { own };

    // With cells of several widths, the room beside the outer ones differs from row to row.
    let is_even = matches!(alignment, Alignment::Gaps);
    let [before, after] =
        [(lead(row), 0, margins[0]), (tail(row), row.tokens.len() - 1, margins[1])].map(
            |(side, outer, usual)| {
                // Beside a blank cell, it is not certain which spaces are the cell.
                let is_even = is_even && !row.tokens[outer].is_blank(&row.text);
                let own = &row.text[side];
                usual.filter(|usual| is_even && unframed(usual) == unframed(own)).unwrap_or(own)
            },
        );
    [&row.text[..lead(row).start], before, cells, after, &row.text[tail(row).end..]].concat()
}

fn respaced(row: &Row, model: &Row, alignment: Alignment) -> String {
    let padded = model.gaps().any(|gap| gap.starts_with(' '));
    let cells = row.tokens.iter().map(|token| match row.text_of(token) {
        "" | " " if padded => " ",
        " " => "",
        text => text,
    });
    let cells = cells.collect_vec();
    let gaps = model.gaps().enumerate().map(|(index, gap)| {
        let surplus = |index: usize| {
            model.text_of(&model.tokens[index]).chars().count() as isize
                - cells[index].chars().count() as isize
        };
        let spaces = |length: usize, surplus: isize| {
            " ".repeat(length.saturating_add_signed(surplus).max(1))
        };
        match alignment {
            Alignment::Gaps => gap.to_owned(),
            Alignment::Starts => {
                spaces(gap.len() - gap.trim_start().len(), surplus(index)) + gap.trim_start()
            }
            Alignment::Ends => {
                gap.trim_end().to_owned()
                    + &spaces(gap.len() - gap.trim_end().len(), surplus(index + 1))
            }
        }
    });
    cells.iter().map(|&cell| cell.to_owned()).interleave(gaps).collect()
}

/// The indentation and the frame before the first cell.
fn lead(row: &Row) -> Range<usize> {
    let end = row.cells_span().start;
    row.body.start.min(end)..end
}

/// The frame after the last cell, without the spaces after it.
fn tail(row: &Row) -> Range<usize> {
    let start = row.cells_span().end;
    start..start + row.text[start..row.body.end.max(start)].trim_end().len()
}

fn majority<'a>(texts: impl ExactSizeIterator<Item = &'a str>) -> Option<&'a str> {
    let total = texts.len();
    texts.counts().into_iter().find(|&(_, count)| count * 2 > total).map(|(text, _)| text)
}

fn without_spaces(text: &str) -> String {
    text.chars().filter(|&c| Class::of(c) != Class::Space).collect()
}

fn unframed(text: &str) -> String {
    without_spaces(text).replace(|c| Class::of(c) == Class::Bar, "")
}

/// The separators other than spaces and bars.
fn punctuation(text: &str) -> String {
    text.chars()
        .filter(|&c| {
            matches!(Class::of(c), Class::Punctuation | Class::Quote | Class::Open | Class::Close)
        })
        .collect()
}
