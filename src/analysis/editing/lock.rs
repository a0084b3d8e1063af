//! Keeps a game from the keys that are typed around its cells.
//!
//! There are many ways to harm one from outside: a digit in its comment, a letter on its frame, a note that
//! is read as a tenth row. So the key is tried, and taken back if the game reads otherwise afterwards.

use std::ops::Range;

use itertools::Itertools;

use super::frame;
use crate::analysis::edit::Edit;
use crate::analysis::trial::Trial;
use crate::board::{Digit, RegionName};
use crate::document::{Document, Text};
use crate::syntax::{Block, Grid, Lines, Point, comment_start, frame_end, is_row};

/// The games around the cursor, as they are before a key.
pub(super) struct Lock {
    games: Vec<Game>,
    /// The numbers of the boards among which they are.
    boards: Range<usize>,
    /// Why a key is taken back.
    pub(super) objection: &'static str,
}

/// What has to stay of a game.
struct Game {
    clues: Vec<Option<Digit>>,
    comment: Option<String>,
    /// `None` for a malformed board, which has to be mended as text.
    board: Option<Drawing>,
}

/// A board's lines, and a jigsaw's regions.
struct Drawing {
    lines: Vec<DrawnLine>,
    regions: Vec<RegionName>,
    /// How many lines between the comment and the board could be taken for rows as the cells change.
    rows_above: usize,
}

struct DrawnLine {
    /// Its cells and its frame.
    text: String,
    /// Whether words follow that are no comment. As the cells change they could be read as more of
    /// them, so a key may edit such a note but not start one.
    has_bare_note: bool,
}

impl Lock {
    /// `None` if there is no game for a key at the cursor to reach: the board before, there, or after.
    pub(super) fn around(document: &Document, cursor: Point) -> Option<Lock> {
        let next = document.boards_before(cursor.line);
        let boards = next.saturating_sub(1)..next + 2;
        let grids = games_among(document, boards.clone());
        let is_on_comment =
            |grid: &Grid| grid.clue_comment_span().is_some_and(|it| it.line == cursor.line);
        let objection = if grids.iter().any(is_on_comment) {
            "These are the game's clues: Unlock the clues to change them"
        } else {
            "That key would change the game's board. A note starts with #"
        };
        let games = grids.iter().filter_map(|grid| Game::of(document.text(), grid)).collect_vec();
        (!games.is_empty()).then_some(Lock { games, boards, objection })
    }

    /// Whether the document still has these games.
    pub(super) fn holds_in(&self, document: &Document) -> bool {
        // The key may have made a board above them, or unmade one.
        let grids = games_among(document, self.boards.start.saturating_sub(1)..self.boards.end + 1);
        let mut grids = grids.iter();
        self.games.iter().all(|game| grids.any(|grid| game.is(document.text(), grid)))
    }
}

/// Whether the game would no longer be read as one after these `edits` to its cells. A note of digits and
/// dots can pass for a tenth row once the rows are as wide as it is.
pub(super) fn loses_clues(document: &Document, grid: &Grid, edits: &[Edit]) -> bool {
    if edits.is_empty() || grid.clues.is_none() || grid.clue_comment_span().is_none() {
        return false;
    }
    let has_clues = |block: Block| block.grids().iter().any(|after| after.clues == grid.clues);
    !Trial::new(document, edits).new_blocks().any(has_clues)
}

/// The games in the blocks of the boards with these numbers.
fn games_among(document: &Document, boards: Range<usize>) -> Vec<Grid> {
    let mut games = Vec::new();
    let mut board = boards.start;
    while board < boards.end
        && let Some(located) = document.block_of(board)
    {
        games.extend(located.block.grids().iter().filter(|it| it.clues.is_some()).cloned());
        board = located.boards().end;
    }
    games
}

impl Game {
    fn of(text: &Text, grid: &Grid) -> Option<Game> {
        let comment = comment_of(text, grid);
        let board = grid.is_well_formed().then(|| Drawing::of(text, grid));
        // Clues that are read off the cells change as a row is mended.
        if comment.is_none() && board.is_none() {
            return None;
        }
        Some(Game { clues: grid.given().cells().to_vec(), comment, board })
    }

    fn is(&self, text: &Text, grid: &Grid) -> bool {
        self.clues == grid.given().cells()
            && self.comment == comment_of(text, grid)
            && self.board.as_ref().is_none_or(|board| board.allows(&Drawing::of(text, grid)))
    }
}

fn comment_of(text: &Text, grid: &Grid) -> Option<String> {
    let span = grid.clue_comment_span()?;
    Some(text.line(span.line)?[span.bytes()].to_owned())
}

impl Drawing {
    fn of(text: &Text, grid: &Grid) -> Drawing {
        let first = frame::first_line(text, grid, grid.text.first_row().line);
        let last = frame::last_line(text, grid, grid.text.last_row().line);
        let drawn = |number: usize| {
            let line = text.line(number).unwrap_or_default();
            let row_end = grid.text.row_on(number).map(|row| row.framed_cells().end);
            let end = row_end.or_else(|| frame_end(text, grid, number)).unwrap_or(0);
            let note = &line[end..comment_start(&line).max(end)];
            DrawnLine {
                text: line[..end].trim_end().to_owned(),
                has_bare_note: !note.trim().is_empty(),
            }
        };
        let below_comment = grid.clue_comment_span().map_or(first, |comment| comment.line + 1);
        let above = (below_comment..first).filter_map(|number| text.line(number));
        Drawing {
            rows_above: above.filter(|line| is_row(line)).count(),
            lines: (first..=last).map(drawn).collect(),
            regions: grid.rule_text.map.iter().map(|cell| cell.region).collect(),
        }
    }

    fn allows(&self, new: &Drawing) -> bool {
        let allows_line = |(old, new): (&DrawnLine, &DrawnLine)| {
            old.text == new.text && (old.has_bare_note || !new.has_bare_note)
        };
        self.regions == new.regions
            && self.rows_above >= new.rows_above
            && self.lines.len() == new.lines.len()
            && self.lines.iter().zip(&new.lines).all(allows_line)
    }
}
