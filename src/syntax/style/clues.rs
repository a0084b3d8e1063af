//! Writes the comment that says which digits of a board are its clues.

use super::layout::Layout;
use crate::board::Puzzle;
use crate::syntax::Alphabet;
use crate::syntax::declaration::directive_comment;
use crate::syntax::directive::clues::ClueComment;

pub(crate) fn clue_comment(clues: &Puzzle, alphabet: Alphabet) -> String {
    directive_comment(clue_directive(clues, alphabet))
}

/// The words after `sudoku:`.
pub(super) fn clue_directive(clues: &Puzzle, alphabet: Alphabet) -> String {
    format!("{} {}", ClueComment::WORD, clue_cells(clues, alphabet))
}

pub(crate) fn clue_cells(clues: &Puzzle, alphabet: Alphabet) -> String {
    Layout::Line.write(clues, alphabet, Layout::EMPTY).concat()
}
