//! Addresses that open a puzzle on a web site.

use super::figure::Figure;
use super::fpuzzles;
use crate::analysis::words::unchecked_rules;
use crate::board::Rules;
use crate::syntax::{Alphabet, Declaration, Layout};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Site {
    Exchange,
    Wiki,
    Pad,
}

impl Site {
    pub(crate) const ALL: [Site; 3] = [Site::Exchange, Site::Wiki, Site::Pad];

    /// As a layout of `convert`.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Site::Exchange => "sudokuexchange",
            Site::Wiki => "sudokuwiki",
            Site::Pad => "sudokupad",
        }
    }

    pub(crate) fn description(self) -> &'static str {
        match self {
            Site::Exchange => "a link to play on Sudoku Exchange",
            Site::Wiki => "a link to SudokuWiki's solver",
            Site::Pad => "a link to play on SudokuPad",
        }
    }

    /// Whether it tells a game's entries from its clues.
    pub(crate) fn has_entries(self) -> bool {
        self == Site::Pad
    }

    /// Why it cannot hold a board under these rules, if so.
    pub(crate) fn check_fit(self, rules: &Rules) -> Result<(), String> {
        if let Some(why) = unchecked_rules(rules.variants) {
            return Err(format!(
                "A link would lack a part of this puzzle that its text does not have: {why}"
            ));
        }
        if self == Site::Pad || rules.is_classic() {
            return Ok(());
        }
        let own = match Declaration::of(rules) {
            declared if declared.is_empty() => format!("is {0}x{0}", rules.side),
            declared => format!("has other rules ({declared})"),
        };
        Err(format!(
            "This site holds only a classic 9x9 board, and this one {own}: choose sudokupad"
        ))
    }

    /// The error is that of [`Site::check_fit`].
    pub(crate) fn link(self, figure: &Figure) -> Result<String, String> {
        self.check_fit(figure.puzzle.rules())?;
        let cells = || Layout::Line.write(&figure.puzzle, Alphabet::Numbers, '0').concat();
        Ok(match self {
            Site::Exchange => format!("https://sudokuexchange.com/play/?s={}", cells()),
            Site::Wiki => format!("https://www.sudokuwiki.org/sudoku.htm?bd={}", cells()),
            Site::Pad => {
                let payload = lz_str::compress_to_base64(&fpuzzles::json(figure));
                format!("https://sudokupad.app/fpuzzles{payload}")
            }
        })
    }
}
