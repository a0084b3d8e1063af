//! Addresses that open a puzzle on a web site.

use crate::board::Puzzle;
use crate::syntax::{Alphabet, Declaration, Layout};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Site {
    /// As a layout of `convert`.
    pub(crate) name: &'static str,
    pub(crate) description: &'static str,
    /// What stands before the cells.
    address: &'static str,
}

impl Site {
    pub(crate) const ALL: [Site; 2] = [
        Site {
            name: "sudokuexchange",
            description: "a link to play on Sudoku Exchange",
            address: "https://sudokuexchange.com/play/?s=",
        },
        Site {
            name: "sudokuwiki",
            description: "a link to SudokuWiki's solver",
            address: "https://www.sudokuwiki.org/sudoku.htm?bd=",
        },
    ];

    /// The error says why the site cannot hold the puzzle.
    pub(crate) fn link(self, puzzle: &Puzzle) -> Result<String, String> {
        let (side, rules) = (puzzle.side(), Declaration::of(puzzle.rules()));
        if !puzzle.rules().is_classic() {
            let own = if rules.is_empty() {
                format!("is {side}x{side}")
            } else {
                format!("has other rules ({rules})")
            };
            return Err(format!("A link holds only a classic 9x9 board, and this one {own}"));
        }
        Ok(self.address.to_owned() + &Layout::Line.write(puzzle, Alphabet::Numbers, '0').concat())
    }
}
