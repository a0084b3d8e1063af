//! Gives a row whose spacing has drifted the shape of the board's other rows.

use std::ops::Range;

use itertools::Itertools;

use crate::analysis::edit::Edit;
use crate::analysis::trial::Trial;
use crate::cancel::IsCancelled;
use crate::document::Document;
use crate::syntax::{Block, Grid, Lines, Style, can_be_tidied, differs_only_in_separators};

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
            (located.block.start.line..located.block.end.line, edits_for(document, &located.block))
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

/// The document after the edits to the board on `lines`, if that is then tidy, reads as it did, and
/// has changed in nothing but spaces and separators.
fn try_out(document: &Document, lines: Range<usize>, edits: &[Edit]) -> Option<Document> {
    let trial = Trial::new(document, edits);
    let after = &trial.after;
    let keeps_words = edits.iter().all(|edit| {
        let [old, new] = [document, after].map(|it| it.text().line(edit.range.start.line));
        old.zip(new).is_some_and(|(old, new)| differs_only_in_separators(&old, &new))
    });
    let is_tidy = after.blocks_in(lines).all(|located| edits_for(after, &located.block).is_empty());
    (keeps_words && is_tidy && trial.keeps_cells()).then_some(trial.after)
}

fn edits_for(document: &Document, block: &Block) -> Vec<Edit> {
    let text = document.text();
    let of_board = |grid: &Grid| {
        let style = can_be_tidied(grid).then(|| Style::of(text, grid))?;
        Some(Edit::of_lines(text, style.lines.start, style.tidy(grid)?))
    };
    block.grids().iter().filter_map(of_board).flatten().collect()
}
