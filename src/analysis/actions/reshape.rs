//! Writes a row again with more or fewer cells, spaced as the board's other rows are.

use itertools::Itertools;

use crate::syntax::{Cut, Grid, Row};

/// The row's line without one of its cells and the separator that it brought along.
pub(crate) fn without_cell(row: &Row, index: usize) -> String {
    let mut bytes = row.tokens[index].bytes();
    let gaps = row.gaps().collect_vec();
    let before = index.checked_sub(1).map(|gap| gaps[gap].len());
    match (before, gaps.get(index).map(|gap| gap.len())) {
        (Some(before), after) if after.is_none_or(|after| before <= after) => bytes.start -= before,
        (_, after) => bytes.end += after.unwrap_or(0),
    }
    [&row.text[..bytes.start], &row.text[bytes.end..]].concat()
}

/// The line of a short row with empty cells added, for each place that they could go. The places
/// that disturb the least come first: at the end, or in the box that is short.
pub(crate) fn paddings(grid: &Grid, row: &Row) -> Vec<String> {
    let missing = 9 - row.tokens.len();
    let own_gap = row.gaps().min_by_key(|gap| gap.len()).unwrap_or("");
    let model = grid.rows.iter().find(|other| grid.is_placed(other));
    let gaps = model.map_or_else(|| vec![own_gap; 8], |model| model.gaps().collect());
    let span = row.cells_span();
    let (before, mut after) = (&row.text[..span.start], &row.text[span.end..]);
    if let Some(model) = model.filter(|_| after.trim().is_empty()) {
        // A half-typed row also lacks the end of its frame.
        after = model.text[model.cells_span().end..model.body.end].trim_end();
    }

    let texts = (0..=row.tokens.len()).rev().map(|place| {
        let mut cells = row.tokens.iter().map(|token| row.text_of(token)).collect_vec();
        cells.splice(place..place, std::iter::repeat_n((&*grid.dialect.empty), missing));
        let cells: String = cells.into_iter().interleave(gaps.iter().copied()).collect();
        [before, &cells, after].concat()
    });
    let disturbance = |text: &String| {
        let removed = crate::analysis::edit::Edit::of_line(row, text).range;
        if grid.dialect.cut == Cut::Atoms { 0 } else { removed.end.byte - removed.start.byte }
    };
    texts.sorted_by_key(disturbance).collect()
}
