//! The boards of a collection, by title or number.

use std::ops::Range;

use super::memo::Memo;
use crate::analysis::words::{board_name, count_of, printable};
use crate::cancel::IsCancelled;
use crate::document::{Document, Located};
use crate::syntax::{self, Grid, Lines, Point, Span};

/// The most boards in an outline, so that a huge file stays quick.
const MAX_SECTIONS: usize = 5000;

/// One board in the outline, or the note that stands for those that are left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Section {
    pub(crate) name: String,
    pub(crate) detail: String,
    /// The board with its frame.
    pub(crate) range: Range<Point>,
    pub(crate) first_row: Span,
}

pub(crate) fn sections(
    document: &Document,
    memo: &Memo<Section>,
    is_cancelled: IsCancelled<'_>,
) -> Vec<Section> {
    let work = |located: &Located| {
        let grids = located.block.grids().iter().take(MAX_SECTIONS + 1);
        grids.map(|grid| section(document, grid)).collect()
    };
    let mut sections = Vec::new();
    for stretch in document.stretches_in(0..usize::MAX) {
        let Some((found, moved)) = memo.recall(&stretch, is_cancelled, work) else { break };
        for section in found.iter() {
            let mut section = section.moved(moved);
            if sections.len() == MAX_SECTIONS {
                sections.push(rest(document.totals().boards - MAX_SECTIONS, section.first_row));
                return sections;
            }
            if section.name.is_empty() {
                section.name = board_name(sections.len() + 1, None::<&str>);
            }
            sections.push(section);
        }
    }
    sections
}

/// A board without a title has no name yet, because its number depends on all before it.
fn section(document: &Document, grid: &Grid) -> Section {
    let text = document.text();
    let first_row = grid.text.first_row().cells_span();
    let (first, last) = syntax::extent(text, grid).into_inner();
    let range = if first == last {
        first_row.start_point()..first_row.end_point()
    } else {
        let end = Point { line: last, byte: text.line(last).map_or(0, |line| line.len()) };
        Point { line: first, byte: 0 }..end
    };
    let name = document.title(grid).map(|title| printable(&title)).unwrap_or_default();
    Section { name, detail: count_of(grid.puzzle.filled().len(), "digit"), range, first_row }
}

fn rest(boards: usize, first_row: Span) -> Section {
    Section {
        name: format!("… and {}, not listed", count_of(boards, "more board")),
        detail: format!("The outline is cut short at {MAX_SECTIONS}"),
        range: first_row.start_point()..first_row.end_point(),
        first_row,
    }
}

impl Section {
    fn moved(&self, lines: isize) -> Section {
        let mut moved = self.clone();
        for line in
            [&mut moved.range.start.line, &mut moved.range.end.line, &mut moved.first_row.line]
        {
            *line = line.saturating_add_signed(lines);
        }
        moved
    }
}
