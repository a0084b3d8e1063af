//! The diagnostics of a whole document, within the limit on their number.

use std::collections::HashMap;

use super::checks::Require;
use super::shortfall::{Shortfall, findings_of};
use crate::analysis::finding::Finding;
use crate::board::Fingerprint;
use crate::cancel::IsCancelled;
use crate::document::{Document, LaterCopy, Located};
use crate::syntax::{Grid, Kind, Lines, MAX_ROW_BYTES, Point, Span};

/// How many blocks may be looked at in vain, because the solver has not caught up with them.
const MAX_UNSOLVED_BLOCKS: usize = 1000;

/// The solver's shortfalls on the boards that are shown. They are keyed by board and not by place, so
/// that they outlast every edit that leaves the board alone.
pub(crate) type Shortfalls = HashMap<Fingerprint, Shortfall>;

/// At most `limit` findings, and one that counts the rest. It never runs the solver.
pub(crate) fn diagnostics(
    document: &Document,
    limit: usize,
    shortfalls: &Shortfalls,
) -> Vec<Finding> {
    select(document, limit, |grid| recall(shortfalls, grid))
}

/// Runs the solver on unchecked boards until `should_pause`, and gives the shortfalls for what is now
/// shown. `known` saves solving those again that were shown before. Once `is_cancelled`, neither the
/// shortfalls nor the document are of any use.
pub(crate) fn refresh_warnings(
    document: &mut Document,
    require: Require,
    limit: usize,
    known: &Shortfalls,
    should_pause: IsCancelled<'_>,
    is_cancelled: IsCancelled<'_>,
) -> Shortfalls {
    let mut found = Shortfalls::new();
    let mut judge = |grid: &Grid| {
        let recalled = recall(known, grid).or_else(|| recall(&found, grid));
        if recalled.is_some() || is_cancelled() {
            return recalled;
        }
        let shortfall = Shortfall::of(grid, require, is_cancelled)?;
        found.insert(grid.given().fingerprint(), shortfall.clone());
        Some(shortfall)
    };
    document.count_warnings(should_pause, |grid| judge(grid).map_or(0, |it| it.count_findings()));
    let mut shown = Shortfalls::new();
    select(document, limit, |grid| {
        judge(grid)
            .inspect(|shortfall| _ = shown.insert(grid.given().fingerprint(), shortfall.clone()))
    });
    shown
}

fn recall(shortfalls: &Shortfalls, grid: &Grid) -> Option<Shortfall> {
    shortfalls.get(&grid.given().fingerprint()).filter(|_| Shortfall::applies_to(grid)).cloned()
}

fn select(
    document: &Document,
    limit: usize,
    mut shortfall: impl FnMut(&Grid) -> Option<Shortfall>,
) -> Vec<Finding> {
    if let Some(finding) = of_whole_document(document) {
        return vec![finding];
    }
    let total = document.count_findings();
    if total == 0 {
        return Vec::new();
    }

    let edited = (total > limit).then(|| document.last_edited_block()).flatten();
    let edited_start = edited.as_ref().map(|edited| edited.block.start);
    let troubled = document.troubled_blocks().take(limit + MAX_UNSOLVED_BLOCKS);
    let others = troubled.filter(|other| Some(other.block.start) != edited_start);
    let mut first_copies = FirstCopies { document, block: None };
    let mut shown = Vec::new();
    for located in edited.into_iter().chain(others) {
        shown.extend(located.block.unread().map(Finding::of_unread));
        let mut repeats = document.repeats(located.boards()).peekable();
        let found = located.boards().zip(located.block.grids()).flat_map(|(board, grid)| {
            let repeat = repeats.next_if(|it| it.board == board);
            let repeat = repeat.and_then(|it| first_copies.finding(grid, it));
            findings_of(grid, shortfall(grid)).chain(repeat)
        });
        // One more than fits, to see where the rest begins.
        shown.extend(found.take((limit + 1).saturating_sub(shown.len())));
        if shown.len() > limit {
            break;
        }
    }

    let rest = shown.get(limit).map(|first| {
        let mut rest = Finding::too_many(total.max(shown.len()) - limit, first.span);
        if !document.is_read() {
            rest.message.insert_str(0, "At least ");
        }
        rest
    });
    shown.truncate(limit);
    shown.sort_by_key(|finding| finding.span.start_point());
    shown.extend(rest);
    shown
}

/// The findings on the cursor's line, whatever the limit. Of the boards there, only `board` is looked at, which
/// comes with its number.
pub(crate) fn findings_on(
    document: &Document,
    cursor: Point,
    board: Option<(usize, &Grid)>,
    require: Require,
    is_cancelled: IsCancelled<'_>,
) -> Vec<Finding> {
    let mut found = Vec::from_iter(of_whole_document(document));
    found
        .extend(document.block_at(cursor).and_then(|it| it.block.unread().map(Finding::of_unread)));
    if let Some((number, grid)) = board {
        found.extend(findings_of(grid, Shortfall::of(grid, require, is_cancelled)));
        found.extend(repeat_of(document, number, grid));
    }
    found.retain(|finding| finding.span.line == cursor.line);
    found
}

/// The finding of the board with this number, if it repeats a puzzle.
pub(crate) fn repeat_of(document: &Document, board: usize, grid: &Grid) -> Option<Finding> {
    let repeat = document.repeats(board..board + 1).next()?;
    FirstCopies { document, block: None }.finding(grid, repeat)
}

/// Finds boards by their number. It keeps the last block, which may be a line of thousands.
struct FirstCopies<'d> {
    document: &'d Document,
    block: Option<Located>,
}

impl FirstCopies<'_> {
    fn finding(&mut self, grid: &Grid, copy: LaterCopy) -> Option<Finding> {
        let first = self.span_of(copy.first)?;
        let related = vec![(first, "The first copy".to_owned())];
        Some(Finding { related, ..Finding::repeated(grid, copy.repeat, None, first.line + 1) })
    }

    fn span_of(&mut self, board: usize) -> Option<Span> {
        if !self.block.as_ref().is_some_and(|located| located.boards().contains(&board)) {
            self.block = self.document.block_of(board);
        }
        let located = self.block.as_ref()?;
        Some(
            located.block.grids().get(board - located.boards_before)?.text.first_row().cells_span(),
        )
    }
}

/// The one finding of a document that is too large to read, or holds no board.
fn of_whole_document(document: &Document) -> Option<Finding> {
    if document.is_too_large() {
        return Some(Finding::document_too_large());
    }
    let totals = document.totals();
    if totals.boards == 0 && totals.problems == 0 { no_board(document) } else { None }
}

/// A buffer with nothing in it yet is not a mistake, nor is prose or code without a board.
fn no_board(document: &Document) -> Option<Finding> {
    let text = document.text();
    let is_blank = |line: usize| text.line(line).is_none_or(|line| line.trim().is_empty());
    let is_empty = text.len_bytes() <= MAX_ROW_BYTES && (0..text.len_lines()).all(is_blank);
    if is_empty || document.options().kind == Kind::Host {
        return None;
    }
    Some(Finding::no_board(&text.line(0)?))
}
