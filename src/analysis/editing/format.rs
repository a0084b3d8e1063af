//! Gives a row whose spacing has drifted the shape of the board's other rows.

use std::ops::Range;

use crate::analysis::edit::Edit;
use crate::analysis::trial::Trial;
use crate::cancel::IsCancelled;
use crate::document::{Document, Located};
use crate::syntax::{Block, Grid, Lines, Style, differs_only_in_separators};

/// Where boards touch, tidying one can make it safe to tidy the one above, so that gets more tries.
const RETRIES: usize = 2;

/// The edits for the rows among `lines`. There are none if it is cancelled.
pub(crate) fn format(
    document: &Document,
    lines: Range<usize>,
    is_cancelled: IsCancelled<'_>,
) -> Vec<Edit> {
    let mut formatter = Formatter::new(document);
    formatter.tidy(lines.clone(), is_cancelled);
    let mut edits = formatter.finish(is_cancelled);
    edits.retain(|edit| lines.contains(&edit.range.start.line));
    if is_cancelled() { Vec::new() } else { edits }
}

/// Formats a document part by part.
pub(crate) struct Formatter<'a> {
    document: &'a Document,
    /// The document after the `edits`.
    tidied: Document,
    edits: Vec<Edit>,
    /// The lines and the edits of each board that could not be tidied safely so far.
    waiting: Vec<(Range<usize>, Vec<Edit>)>,
    /// The line after the last block that has been seen.
    end: usize,
}

impl<'a> Formatter<'a> {
    pub(crate) fn new(document: &'a Document) -> Formatter<'a> {
        Formatter {
            document,
            tidied: document.clone(),
            edits: Vec::new(),
            waiting: Vec::new(),
            end: 0,
        }
    }

    pub(crate) fn has_edits(&self) -> bool {
        !self.edits.is_empty()
    }

    /// Takes in the boards among `lines`, which are below those that it has had.
    pub(crate) fn tidy(&mut self, lines: Range<usize>, is_cancelled: IsCancelled<'_>) {
        for Located { block, .. } in
            self.document.drifted_blocks_in(lines).take_while(|_| !is_cancelled())
        {
            if block.end.line > self.end {
                self.end = block.end.line;
                self.try_or_keep(
                    block.start.line..block.end.line,
                    edits_for(self.document, &block),
                );
            }
        }
    }

    /// All the edits, in reading order.
    pub(crate) fn finish(mut self, is_cancelled: IsCancelled<'_>) -> Vec<Edit> {
        for _ in 0..RETRIES {
            let waiting = std::mem::take(&mut self.waiting).into_iter();
            for (lines, edits) in waiting.take_while(|_| !is_cancelled()) {
                self.try_or_keep(lines, edits);
            }
        }
        self.edits.sort_by_key(|edit| edit.range.start);
        self.edits
    }

    fn try_or_keep(&mut self, lines: Range<usize>, edits: Vec<Edit>) {
        if edits.is_empty() {
            return;
        }
        match try_out(&self.tidied, lines.clone(), &edits) {
            Some(after) => {
                self.tidied = after;
                self.edits.extend(edits);
            }
            None => self.waiting.push((lines, edits)),
        }
    }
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
    let is_tidy =
        after.drifted_blocks_in(lines).all(|located| edits_for(after, &located.block).is_empty());
    (keeps_words && is_tidy && trial.keeps_cells()).then_some(trial.after)
}

fn edits_for(document: &Document, block: &Block) -> Vec<Edit> {
    let text = document.text();
    let of_board = |grid: &Grid| {
        let style = grid.text.may_have_drifted().then(|| Style::of(text, grid))?;
        Some(Edit::of_lines(text, style.lines.start, style.tidy(grid)?))
    };
    block.grids().iter().filter_map(of_board).flatten().collect()
}
