//! The boxes that a board's borders and gaps show.

use itertools::Itertools;

use super::row_line::Gap;
use crate::board::{Boxes, CLASSIC_SIDE};
use crate::syntax::{Class, Row, Token, Value};

/// How many columns stand between the wider gaps or the stronger bars of the rows, if they are regular.
fn box_width(rows: &[Row], side: usize) -> Option<usize> {
    let whole = rows.iter().filter(|row| row.tokens.len() >= side).collect_vec();
    let first = whole.first()?;
    // Cells of several widths are evenly spaced by their gaps, by their starts or by their ends.
    let distances = |row: &Row, measure: usize| -> Vec<usize> {
        let ranges = row.tokens.windows(2).take(side - 1).map(|pair| {
            let (left, right) = (pair[0].bytes(), pair[1].bytes());
            [left.end..right.start, left.start..right.start, left.end..right.end][measure].clone()
        });
        ranges.map(|range| row.text[range].chars().count()).collect()
    };
    let even = (0..3)
        .find_map(|measure| whole.iter().map(|row| distances(row, measure)).all_equal_value().ok());
    // A column of pencil marks is as wide as they are, so only the gap after the widest counts.
    let is_marks = |row: &Row, token: &Token| {
        let is_number = side > CLASSIC_SIDE && row.text_of(token).parse::<usize>().is_ok();
        token.bytes().len() > 1 && token.value != Value::Empty && !is_number
    };
    let has_marks = whole.iter().any(|row| row.tokens.iter().any(|token| is_marks(row, token)));
    let narrowest = whole.iter().filter(|_| has_marks).map(|row| distances(row, 0));
    let narrowest = narrowest.reduce(|a, b| a.into_iter().zip(b).map(|(a, b)| a.min(b)).collect());
    let fitted = narrowest.filter(|gaps| even.is_some() && gaps.iter().unique().count() <= 2);
    let widths = fitted.or(even).unwrap_or_else(|| vec![0; side - 1]);
    let gaps = first
        .gaps()
        .map(|gap| gap.replace(|c| Class::of(c) != Class::Bar, ""))
        .zip(widths)
        .collect_vec();
    period(&gaps, side, |outer, inner| outer.0 != inner.0 || outer.1 > inner.1)
}

/// How many rows stand between the wider of the `gaps` between rows, if they are regular.
pub(super) fn box_height(gaps: &[Gap], side: usize) -> Option<usize> {
    period(gaps, side, |outer, inner| outer > inner).filter(|_| gaps.len() + 1 == side)
}

/// The first length of a box such that each gap between two boxes stands out from each within one.
fn period<T>(gaps: &[T], side: usize, stands_out: impl Fn(&T, &T) -> bool) -> Option<usize> {
    Boxes::all(side).map(|boxes| boxes.rows).find(|&length| {
        let at = |is_outer: bool| {
            gaps.iter()
                .zip(1usize..)
                .filter(move |(_, after)| after.is_multiple_of(length) == is_outer)
        };
        at(true)
            .cartesian_product(at(false))
            .all(|((outer, _), (inner, _))| stands_out(outer, inner))
    })
}

/// The boxes that the text shows, or else the usual ones, and how many cells each has if both its
/// sides are drawn. A 9x9 has no choice, so its bands are enough.
pub(super) fn boxes(rows: &[Row], gaps: &[Gap], side: usize) -> (Option<Boxes>, Option<usize>) {
    if side == CLASSIC_SIDE {
        return (Boxes::usual(side), box_height(gaps, side).map(|_| side));
    }
    let (width, height) = (box_width(rows, side), box_height(gaps, side));
    let shown =
        width.map(|width| side / width).or(height).map(|rows| Boxes { rows, columns: side / rows });
    (shown.or(Boxes::usual(side)), width.zip(height).map(|(width, height)| width * height))
}

/// Any row of a short board may be the missing one, so its rows have sure places only where gaps show
/// its bands. Says whether they do.
pub(super) fn place_in_bands(rows: &mut [Row], gaps: &[Gap], boxes: Boxes) -> bool {
    let bands = gaps.split(|&gap| gap != Gap::Touching).map(|band| band.len() + 1).collect_vec();
    let are_bands = (2..=boxes.columns).contains(&bands.len())
        && bands.iter().max() == Some(&boxes.rows)
        && bands[0] + 1 >= boxes.rows;
    if are_bands {
        let places =
            bands.iter().enumerate().flat_map(|(band, &size)| (band * boxes.rows..).take(size));
        for (row, index) in rows.iter_mut().zip(places) {
            (row.index, row.cells_before) = (index, index * boxes.rows * boxes.columns);
        }
    }
    are_bands
}
