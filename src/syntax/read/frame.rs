//! The boxes that a board's borders and gaps show.

use std::ops::Range;

use itertools::Itertools;

use crate::board::{Boxes, CLASSIC_SIDE};
use crate::syntax::{Class, Row, Token, Value};

/// How far apart two rows are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Touching,
    Borders(u8),
    /// Blank lines or comments, with or without borders.
    Lines(u8),
    /// A title, a one-line board, or the end of the text or of the window.
    End,
}

impl Gap {
    pub(super) fn with_border(self) -> Gap {
        match self {
            Gap::Touching => Gap::Borders(1),
            Gap::Borders(count) => Gap::Borders(count + 1),
            wider => wider,
        }
    }

    pub(super) fn with_blank_line(self) -> Gap {
        if let Gap::Lines(count) = self { Gap::Lines(count + 1) } else { Gap::Lines(1) }
    }
}

/// How many rows stand between the wider of the `gaps` between rows, if they are regular.
pub(super) fn box_height(gaps: &[Gap], side: usize) -> Option<usize> {
    period(gaps, side, |outer, inner| outer > inner).filter(|_| gaps.len() + 1 == side)
}

/// How many columns stand between the wider gaps or the stronger bars of the rows, if they are regular.
pub(super) fn box_width(rows: &[Row], side: usize) -> Option<usize> {
    let whole = rows.iter().filter(|row| row.tokens.len() >= side).collect_vec();
    let first = whole.first().filter(|row| !row.is_packed())?;
    let bars = first.gaps().map(|gap| gap.replace(|c| Class::of(c) != Class::Bar, ""));
    let gaps = bars.zip(column_distances(&whole, side)).collect_vec();
    period(&gaps, side, |outer, inner| outer.0 != inner.0 || outer.1 > inner.1)
}

/// How far each column is from the next. It is 0 for all if the rows do not agree.
fn column_distances(rows: &[&Row], side: usize) -> Vec<usize> {
    type Measure = fn(Range<usize>, Range<usize>) -> Range<usize>;
    // Cells of several widths are evenly spaced by their gaps, by their starts or by their ends.
    const MEASURES: [Measure; 3] = [
        |left, right| left.end..right.start,
        |left, right| left.start..right.start,
        |left, right| left.end..right.end,
    ];
    let distances = |row: &Row, measure: Measure| {
        let pairs = row.tokens.iter().map(Token::bytes).tuple_windows().take(side - 1);
        pairs.map(|(left, right)| row.text[measure(left, right)].chars().count()).collect_vec()
    };
    let agreed = |measure| rows.iter().map(|row| distances(row, measure)).all_equal_value().ok();
    let Some(even) = MEASURES.into_iter().find_map(agreed) else { return vec![0; side - 1] };
    if !rows.iter().any(|row| has_pencil_marks(row, side)) {
        return even;
    }
    // A column of pencil marks is as wide as they are, so only the gap after the widest counts.
    let gaps = rows.iter().map(|row| distances(row, MEASURES[0]));
    let narrowest =
        gaps.reduce(|one, other| one.into_iter().zip(other).map(|(a, b)| a.min(b)).collect());
    narrowest.filter(|gaps| gaps.iter().unique().count() <= 2).unwrap_or(even)
}

fn has_pencil_marks(row: &Row, side: usize) -> bool {
    row.tokens.iter().any(|token| {
        let is_number = || side > CLASSIC_SIDE && row.text_of(token).parse::<usize>().is_ok();
        token.bytes().len() > 1 && token.value != Value::Empty && !is_number()
    })
}

/// The first length of a box such that each gap between two boxes stands out from each within one.
fn period<T>(gaps: &[T], side: usize, stands_out: impl Fn(&T, &T) -> bool) -> Option<usize> {
    Boxes::all(side).map(|boxes| boxes.rows).find(|&length| {
        let at = |is_outer: bool| {
            let numbered = gaps.iter().zip(1usize..);
            numbered.filter(move |(_, after)| after.is_multiple_of(length) == is_outer)
        };
        at(true).all(|(outer, _)| at(false).all(|(inner, _)| stands_out(outer, inner)))
    })
}

/// The boxes that have this `width` or else this `height`, and without either the usual ones.
pub(super) fn boxes(side: usize, width: Option<usize>, height: Option<usize>) -> Option<Boxes> {
    let rows = width.map(|width| side / width).or(height);
    rows.map(|rows| Boxes { rows, columns: side / rows }).or(Boxes::usual(side))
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
